"""Reads a string and finds it in a list. See note [string lists]."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import groupby
from operator import itemgetter

from ...ctext import CWriter, string_literal

_FEW = 32
_LONGEST_OF_FEW = 126
_MOST_COMPARED = 512
_MOST_IN_A_ROW = 3
_LONGEST_COMPARED = 128


def needs_no_escape(string: str) -> bool:
    return json.dumps(string, ensure_ascii=False) == f'"{string}"'


def are_comparable(strings: Sequence[str]) -> bool:
    """Whether code that compares the input with each string stays small."""
    return len(strings) <= _MOST_COMPARED and max(map(len, strings)) <= _LONGEST_COMPARED


@dataclass
class StringList:
    strings: tuple[str, ...]
    table: str
    reader: str  # The function that compares the input with each string itself...
    is_compared: bool = False  # ...if any caller wants it.

    @cached_property
    def _are_few(self) -> bool:
        is_small = len(self.strings) <= _FEW and all(
            len(string.encode()) <= _LONGEST_OF_FEW for string in self.strings
        )
        return is_small and all(map(needs_no_escape, self.strings))

    def find(self, text: str) -> str:
        """The call that gives the index of an accepted frl_text."""
        return self._call("find", f"{text}.at")

    def _call(self, verb: str, arguments: str) -> str:
        if self._are_few:
            return f"frl_{verb}_few({arguments}, {self.table})"
        return f"frl_{verb}_many({arguments}, &{self.table})"

    def read(self, variable: str, *, at: str = "p", compact: bool) -> str:
        """The call that reads the string at the cursor `at` into the variable."""
        if compact or not are_comparable(self.strings):
            return self._call("read", f"s, {at}, &{variable}")
        self.is_compared = True
        return f"{self.reader}(s, {at}, &{variable})"

    def emit(self, c: CWriter) -> None:
        indexes = {string.encode(): index for index, string in enumerate(self.strings)}
        if self._are_few:
            literals = [f'"\\{len(text) + 1:03o}{string_literal(text)[1:]}' for text in indexes]
            c.expression(f"static const char {self.table}[] =", literals, "")
        else:
            _emit_table(c, self.table, list(indexes))
        c.line()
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


def _emit_table(c: CWriter, name: str, texts: list[bytes]) -> None:
    slots = [0] * (2 * len(texts) + 1)
    for number, text in enumerate(texts, 1):
        slot = reduce(lambda state, byte: (state ^ byte) * 16777619 % 2**32, text, 2166136261) % len(slots)
        while slots[slot]:
            slot = (slot + 1) % len(slots)
        slots[slot] = number
    with c.block(f"static const frl_string_list {name} =", "};"):
        with c.block("(const frl_str[])", "},"):
            c.items(f"{{{string_literal(text)}, {len(text)}}}" for text in texts)
        with c.block("(const uint32_t[])", "},"):
            c.items(map(str, slots))
        c.items([str(len(texts)), str(len(slots))])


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
