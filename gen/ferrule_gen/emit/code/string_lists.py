"""Reads a string and finds it in a list. See note [string lists]."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from ...ctext import CWriter, string_literal
from ...tables.atoms import enum_members
from ...tables.constants import Table
from ...tables.lexicon import spelling
from ..tables import emit_alone

_MOST_COMPARED = 512
_MOST_IN_A_ROW = 3
_LONGEST_COMPARED = 128


def needs_no_escape(string: str) -> bool:
    return spelling(string) == string


def are_comparable(strings: Sequence[str]) -> bool:
    """Whether code that compares the input with each string stays small."""
    return len(strings) <= _MOST_COMPARED and max(map(len, strings)) <= _LONGEST_COMPARED


@dataclass
class StringList:
    strings: tuple[str, ...]
    table: str
    reader: str  # The function that compares the input with each string itself...
    is_compared: bool = False  # ...if any caller wants it.

    def find(self, text: str) -> str:
        """The call that gives the index of an accepted frl_text."""
        return f"frl_find_listed(s, &{text}, &{self.table})"

    def read(self, variable: str, *, at: str = "p", compact: bool) -> str:
        """The call that reads the string at the cursor `at` into the variable."""
        if compact or not are_comparable(self.strings):
            return f"frl_read_listed(s, {at}, &{variable}, &{self.table})"
        self.is_compared = True
        return f"{self.reader}(s, {at}, &{variable})"

    def emit(self, c: CWriter) -> None:
        emit_alone(c, Table("frl_enum_table", self.table, enum_members(self.strings, self.table)), self.table)
        if not self.is_compared:
            return
        with c.block(f"FRL_INLINE const char *{self.reader}(frl_scan *s, const char *p, frl_listed *found)"):
            emit_comparisons(
                c,
                self.strings,
                lambda index: f"FRL_TRY_STRING({string_literal(self.strings[index])}, {index});",
            )
            c.line(f"FRL_TRY_UNLISTED({len(self.strings)});")
            c.line(f"found->index = {self.find('found->text')};")
            c.line("return found->text.at + found->text.len + 1;")
        c.line()


def emit_comparisons(c: CWriter, strings: Sequence[str], attempt: Callable[[int], str]) -> None:
    """Picks among the strings by their letters. `attempt` gives the statement that tries one, by index."""
    attempts = {
        string.encode(): attempt(index) for index, string in enumerate(strings) if needs_no_escape(string)
    }
    _emit_comparisons(c, list(attempts), attempts)


def _emit_comparisons(c: CWriter, texts: list[bytes], attempts: dict[bytes, str]) -> None:
    if len(texts) <= _MOST_IN_A_ROW:
        c.lines(attempts[text] for text in texts)
        return
    # The letter that tells the most strings apart. The closing quote counts as one, so there always is one.
    spelt = [text + b'"' for text in texts]
    at = max(range(min(map(len, spelt))), key=lambda index: len({text[index] for text in spelt}))
    with c.switch(f"FRL_LETTER({at})"):
        for byte, group in groupby(sorted(spelt, key=itemgetter(at)), itemgetter(at)):
            with c.case(f"'{chr(byte)}'" if bytes([byte]).isalnum() else f"0x{byte:02x}"):
                _emit_comparisons(c, [text[:-1] for text in group], attempts)
                c.line("break;")
        c.line("default: break;")
