"""Chooses the C type of a string or a number, from its rules, its format and the options."""

from collections.abc import Hashable
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal

from ..front.load import Json
from ..front.rules import BOOLEAN, Kind, Node
from ..logic import facts
from ..logic.demands import Gatherer
from ..logic.expand import Expander
from ..logic.formula import Formula
from .known_values import known_values
from .options import INTEGER_TYPES, Options
from .shapes import Boolean, Enumeration, Home, Integer, Real, Shape, String

MAX_INLINE_STRING = 256  # Bytes.
MAX_UTF8 = 4
_BEYOND_64_BITS = 2**65

_STRING_OPTIONS = ("capacity", "compact", "stream")
_INTEGER_OPTIONS = ("integer", "convert")
_REAL_OPTIONS = ("float", "convert")

Wishes = dict[str, Json]  # The options that are set for one value, and its format where that picks a type.


class ScalarShaper:
    def __init__(
        self, expander: Expander, gatherer: Gatherer, options: Options, *, only_integers: bool
    ) -> None:
        self._expander = expander
        self._gather = gatherer.gather
        self._options = options
        self._only_integers = only_integers

    def is_integer(self, nodes: tuple[Node, ...]) -> bool:
        return self._only_integers or facts.only_integers(self._expander.all_hold(nodes, Kind.NUMBER))

    def essence(self, nodes: tuple[Node, ...], kind: Kind) -> Hashable:
        """All that the shape depends on."""
        if kind in BOOLEAN:
            return BOOLEAN
        return kind, self._expander.all_hold(nodes, kind), *self._wishes(nodes, kind).items()

    def make(self, nodes: tuple[Node, ...], kind: Kind, home: Home) -> Shape:
        if kind in BOOLEAN:
            return Boolean(home)
        formula, wishes = self._expander.all_hold(nodes, kind), self._wishes(nodes, kind)
        make = (
            self._string if kind is Kind.STRING else self._integer if self.is_integer(nodes) else self._real
        )
        shape = make(home, formula, wishes)
        if not isinstance(shape, Enumeration):
            shape.constants = known_values(nodes, kind, formula)
        return shape

    def _wishes(self, nodes: tuple[Node, ...], kind: Kind) -> Wishes:
        parts = self._gather(nodes, kind).parts
        is_integer = kind is Kind.NUMBER and self.is_integer(nodes)
        names = _STRING_OPTIONS if kind is Kind.STRING else _INTEGER_OPTIONS if is_integer else _REAL_OPTIONS
        found = {name: self._options.get(name, (part.location for part in parts)) for name in names}
        if kind is Kind.NUMBER:
            formatted = (part.annotations for part in parts if "format" in part.annotations)
            annotations, convert = next(formatted, {}), found.pop("convert")
            if convert is None:
                convert = annotations.get("format_is_type") or "numbers" in (
                    self._options.default("convert") or ()
                )
            is_type = annotations.get("format") in (tuple(INTEGER_TYPES) if is_integer else ("float",))
            found["format"] = annotations["format"] if convert and is_type else None
        return {name: value for name, value in found.items() if value is not None}

    def _string(self, home: Home, formula: Formula, wishes: Wishes) -> Shape:
        values, capacity = facts.values(formula), wishes.get("capacity")
        is_streamed = bool(wishes.get("stream"))
        if is_streamed:
            self._options.refuse_if_set("capacity", home.location, "a streamed string has no capacity")
            capacity = None
        elif values and capacity is None:
            return Enumeration(home, values)
        most = facts.most(formula)
        most_bytes = most and most * MAX_UTF8
        if (
            capacity is None
            and not is_streamed
            and not wishes.get("compact", self._options.default("compact"))
        ):
            if most_bytes is not None and most_bytes <= MAX_INLINE_STRING:
                capacity = most_bytes
            elif default := self._options.default("string_capacity"):
                capacity = min(default, most_bytes or default)
        limits = {"MIN_LENGTH": facts.least(formula) or None, "MAX_LENGTH": most}
        return String(home, capacity, most_bytes, is_streamed, limits=limits)

    def _integer(self, home: Home, formula: Formula, wishes: Wishes) -> Shape:
        low = whole_bound(facts.lower_bound(formula), lower=True)
        high = whole_bound(facts.upper_bound(formula), lower=False)
        bits, signed = _narrowest(low, high)
        default = self._options.default("integer")
        if chosen := wishes.get("integer") or wishes.get("format"):
            bits, signed = INTEGER_TYPES[chosen]
        elif default and INTEGER_TYPES[default][0] < bits:
            bits, signed = INTEGER_TYPES[default]
        shape = Integer(home, bits, signed, limits={"MIN": low, "MAX": high})
        shape.may_overflow = low is None or high is None or low not in shape.range or high not in shape.range
        return shape

    def _real(self, home: Home, formula: Formula, wishes: Wishes) -> Shape:
        low, high = facts.lower_bound(formula), facts.upper_bound(formula)
        limits = {
            ("EXCLUSIVE_" if bound.exclusive else "") + name: bound.value
            for name, bound in (("MIN", low), ("MAX", high))
            if bound
        }
        single = wishes.get("float", "format" in wishes or self._options.default("float"))
        return Real(home, bool(single), low, high, limits=limits)


def whole_bound(bound: facts.Bound | None, *, lower: bool) -> int | None:
    """The last integer inside the bound. One far beyond 64 bits comes out as merely beyond them."""
    if bound is None:
        return None
    value = Decimal(max(-_BEYOND_64_BITS, min(_BEYOND_64_BITS, bound.value)))
    whole = int(value.to_integral_value(ROUND_CEILING if lower else ROUND_FLOOR))
    return whole + (1 if lower else -1) * (bound.exclusive and whole == value)


def _narrowest(low: int | None, high: int | None) -> tuple[int, bool]:
    """The bits and the signedness of the smallest integer type that holds both bounds."""
    signed = low is None or low < 0
    if low is None or high is None:
        return 64, signed
    needed = max(max(high, 0).bit_length(), max(-low - 1, 0).bit_length()) + signed
    return next((width for width in (8, 16, 32) if needed <= width), 64), signed
