"""The small functions that states share: look-ups of strings and of numbers, and pattern matchers."""

from itertools import groupby
from operator import itemgetter

from .. import patterns
from ..ctext import CWriter, string_literal
from ..identifiers import Namespace, word
from ..load import Number, decompose, spell

_MOST_IN_A_SWITCH = 512
_LONGEST_COMPARED_INLINE = 256
_MOST_IN_A_ROW = 2
_LONGEST_STEM = 24
INT64 = range(-(2**63) + 1, 2**63)


def integer_literal(value: int) -> str:
    if value == -(2**63):
        return "INT64_MIN"
    if abs(value) < 2**31:
        return str(value)
    return f"{'U' if value >= 2**63 else ''}INT64_C({value})"


def comparison(value: Number) -> str:
    """An expression with the sign of `number` minus the value."""
    digits, exponent = decompose(value)
    if isinstance(value, int) and value in INT64:
        return f"frl_number_compare(&number, {integer_literal(value)}, 0)"
    if len(digits) <= 18 and abs(exponent) < 2**31:
        signed = -int(digits) if value < 0 else int(digits)
        return f"frl_number_compare(&number, {integer_literal(signed)}, {exponent})"
    return f"frl_number_compare_text(&number, {string_literal(spell(value))}, {len(spell(value))})"


def text_literal(text: str) -> str:
    """The initializer of an frl_str."""
    return f"{{{string_literal(text)}, {len(text.encode())}}}"


class Helpers:
    def __init__(self, prefix: str, names: Namespace) -> None:
        self._prefix = prefix
        self._names = names
        self._string_sets: dict[tuple[str, ...], str] = {}
        self._number_sets: dict[tuple[Number, ...], str] = {}
        self._patterns: dict[patterns.Pattern, str] = {}

    @property
    def used_patterns(self) -> list[patterns.Pattern]:
        return list(self._patterns)

    def _name(self, verb: str, hint: str, identity: str) -> str:
        return self._names.claim(
            [f"{self._prefix}__{verb}_{word(hint)[:_LONGEST_STEM].rstrip('_')}"], identity
        )

    def index_of(self, strings: tuple[str, ...]) -> str:
        """The function that gives a string's position, or their count."""
        if strings not in self._string_sets:
            self._string_sets[strings] = self._name("find", " ".join(map(word, strings[:3])), repr(strings))
        return self._string_sets[strings]

    def among(self, numbers: tuple[Number, ...]) -> str:
        if numbers not in self._number_sets:
            self._number_sets[numbers] = self._name("among", " ".join(map(str, numbers[:3])), repr(numbers))
        return self._number_sets[numbers]

    def matcher(self, pattern: patterns.Pattern) -> str:
        if pattern not in self._patterns:
            self._patterns[pattern] = self._names.claim(
                [f"{self._prefix}__pattern_{len(self._patterns) + 1}"], ""
            )
        return self._patterns[pattern]

    def emit(self, c: CWriter) -> None:
        if self._patterns:
            c.lines(
                patterns.emit_matchers({name: pattern for pattern, name in self._patterns.items()})
                .rstrip()
                .split("\n")
            )
            c.line()
        for strings, name in self._string_sets.items():
            with c.block(f"FRL_INLINE uint32_t {name}(frl_str plain)"):
                _emit_string_set(c, {text.encode(): index for index, text in enumerate(strings)})
            c.line()
        for numbers, name in self._number_sets.items():
            with c.block(f"static bool {name}(frl_number number)"):
                _emit_number_set(c, numbers)
            c.line()


def _emit_string_set(c: CWriter, indexes: dict[bytes, int]) -> None:
    ordered = sorted(indexes, key=lambda text: (len(text), text))
    if len(ordered) > _MOST_IN_A_SWITCH or len(ordered[-1]) > _LONGEST_COMPARED_INLINE:
        with c.block("static const frl_str sorted[] =", "};"):
            c.items(text_literal(text.decode()) for text in ordered)
        with c.block("static const uint32_t positions[] =", "};"):
            c.items(map(str, [*(indexes[text] for text in ordered), len(ordered)]))
        c.line(f"return positions[frl_lookup(sorted, {len(ordered)}, plain)];")
        return
    _emit_switch(c, "plain.len", [(str(size), list(texts)) for size, texts in groupby(ordered, len)], indexes)
    c.line(f"return {len(ordered)};")


def _emit_switch(
    c: CWriter, subject: str, cases: list[tuple[str, list[bytes]]], indexes: dict[bytes, int]
) -> None:
    with c.switch(subject):
        for label, texts in cases:
            with c.case(label):
                if len(texts) > _MOST_IN_A_ROW:
                    at = max(range(len(texts[0])), key=lambda index: len({text[index] for text in texts}))
                    groups = groupby(sorted(texts, key=itemgetter(at)), itemgetter(at))
                    inner = [(_byte_literal(byte), list(group)) for byte, group in groups]
                    _emit_switch(c, f"(unsigned char)plain.text[{at}]", inner, indexes)
                else:
                    c.lines(
                        f"if (FRL_IS(plain, {string_literal(text)})) return {indexes[text]};"
                        for text in texts
                    )
                c.line("break;")
        c.line("default: break;")


def _byte_literal(byte: int) -> str:
    return f"'{chr(byte)}'" if chr(byte).isascii() and chr(byte).isalnum() else f"0x{byte:02x}"


def _emit_number_set(c: CWriter, numbers: tuple[Number, ...]) -> None:
    integers = dict.fromkeys(value for value in numbers if isinstance(value, int) and value in INT64)
    if integers:
        c.line("int64_t value;")
        with c.block("if (frl_number_to_int64(&number, &value))"), c.switch("value"):
            c.lines(f"case {integer_literal(value)}: return true;" for value in integers)
            c.line("default: break;")
    c.lines(f"if ({comparison(value)} == 0) return true;" for value in numbers if value not in integers)
    c.line("return false;")
