"""The function that reads a string and finds it in a list. See note [words]."""

import json
from itertools import groupby
from operator import itemgetter

from ..ctext import CWriter, string_literal

_MOST_COMPARED = 512
_MOST_IN_A_ROW = 3
_LONGEST_COMPARED = 128

Indexes = dict[bytes, int]


def emit_word_reader(c: CWriter, name: str, words: tuple[str, ...]) -> None:
    indexes = {word.encode(): index for index, word in enumerate(words)}
    ordered = sorted(indexes, key=lambda text: (len(text), text))
    table = f"found, sorted, {len(words)}"
    with c.block(f"FRL_INLINE const char *{name}(frl_scan *s, const char *p, frl_listed *found)"):
        with c.block("static const frl_word sorted[] =", "};"):
            c.items(f"{{{string_literal(text)}, {len(text)}, {indexes[text]}}}" for text in ordered)
        if len(words) <= _MOST_COMPARED and len(ordered[-1]) <= _LONGEST_COMPARED:
            plain = [word.encode() for word in words if json.dumps(word, ensure_ascii=False) == f'"{word}"']
            if plain:
                with c.block("if (FRL_FOR_SPEED)"):
                    _emit_comparisons(c, plain, indexes)
            c.line(f"return frl_read_other(s, p, {table});")
        else:
            c.line(f"return frl_read_listed(s, p, {table}, false);")


def _emit_comparisons(c: CWriter, texts: list[bytes], indexes: Indexes) -> None:
    if len(texts) <= _MOST_IN_A_ROW:
        c.lines(f"FRL_TRY_WORD({string_literal(text)}, {indexes[text]});" for text in texts)
        return
    # The letter that tells the most words apart. The closing quote counts as one, so there always is one.
    spelt = [text + b'"' for text in texts]
    at = max(range(min(map(len, spelt))), key=lambda index: len({text[index] for text in spelt}))
    with c.switch(f"FRL_LETTER({at})"):
        for byte, group in groupby(sorted(spelt, key=itemgetter(at)), itemgetter(at)):
            with c.case(f"'{chr(byte)}'" if bytes([byte]).isalnum() else f"0x{byte:02x}"):
                _emit_comparisons(c, [text[:-1] for text in group], indexes)
                c.line("break;")
        c.line("default: break;")
