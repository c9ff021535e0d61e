"""The small functions that states share: look-ups of strings and of numbers, and pattern matchers."""

from ... import patterns
from ...ctext import CWriter, own_text, string_literal
from ...front.load import Number, decompose, spell
from ...types.identifiers import Namespace, word
from .words import WordList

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
    return f"{{{own_text(text)}, {len(text.encode())}}}"


class Helpers:
    def __init__(self, prefix: str, names: Namespace) -> None:
        self._prefix = prefix
        self._names = names
        self._word_lists: dict[tuple[str, ...], WordList] = {}
        self._number_sets: dict[tuple[Number, ...], str] = {}
        self._patterns: dict[patterns.Pattern, str] = {}

    @property
    def used_patterns(self) -> list[patterns.Pattern]:
        return list(self._patterns)

    def _name(self, verb: str, hint: str, identity: str) -> str:
        return self._names.claim(
            [f"{self._prefix}__{verb}_{word(hint)[:_LONGEST_STEM].rstrip('_')}"], identity
        )

    def word_list(self, words: tuple[str, ...]) -> WordList:
        if words not in self._word_lists:
            self._word_lists[words] = WordList(
                words, self._name("words", " ".join(map(word, words[:3])), repr(words))
            )
        return self._word_lists[words]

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
        for word_list in self._word_lists.values():
            word_list.emit(c)
        for numbers, name in self._number_sets.items():
            with c.block(f"static bool {name}(frl_number number)"):
                _emit_number_set(c, numbers)
            c.line()


def _emit_number_set(c: CWriter, numbers: tuple[Number, ...]) -> None:
    integers = dict.fromkeys(value for value in numbers if isinstance(value, int) and value in INT64)
    if integers:
        c.line("int64_t value;")
        with c.block("if (frl_number_to_int64(&number, &value))"), c.switch("value"):
            c.lines(f"case {integer_literal(value)}: return true;" for value in integers)
            c.line("default: break;")
    c.lines(f"if ({comparison(value)} == 0) return true;" for value in numbers if value not in integers)
    c.line("return false;")
