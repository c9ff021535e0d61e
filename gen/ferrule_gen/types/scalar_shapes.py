"""Chooses the C type of a string or a number, from its constraints and from its options."""

from collections.abc import Hashable

from ..errors import Refusal
from ..front.constraints import BOOLEAN, JsonType, Node
from ..logic import facts
from ..logic.demands import Gatherer
from ..logic.expand import Expander
from ..logic.formula import Formula
from .integers import narrowest, scaled, whole_bound
from .known_values import known_values
from .options import INTEGER_TYPES, Options
from .scalar_options import NumberOptions, OptionReader, StringOptions
from .shapes import Boolean, Bytes, Enumeration, FixedPoint, Home, Instant, Integer, Real, Shape, String, Uuid

MAX_INLINE_STRING = 256  # Bytes.
MAX_UTF8 = 4


class ScalarShaper:
    def __init__(
        self, expander: Expander, gatherer: Gatherer, options: Options, *, only_integers: bool
    ) -> None:
        self._expander = expander
        self._gather = gatherer.gather
        self._options = options
        self._only_integers = only_integers

    def is_integer(self, nodes: tuple[Node, ...]) -> bool:
        return self._only_integers or facts.only_integers(self._expander.all_hold(nodes, JsonType.NUMBER))

    def sharing_key(self, nodes: tuple[Node, ...], json_type: JsonType) -> Hashable:
        """Values with equal keys get the same shape."""
        if json_type in BOOLEAN:
            return BOOLEAN
        return self._expander.all_hold(nodes, json_type), self._options_of(nodes, json_type)

    def make(self, nodes: tuple[Node, ...], json_type: JsonType, home: Home) -> Shape:
        if json_type in BOOLEAN:
            return Boolean(home)
        formula, options = self._expander.all_hold(nodes, json_type), self._options_of(nodes, json_type)
        if isinstance(options, StringOptions):
            shape = _string(home, formula, options)
        elif self.is_integer(nodes):
            shape = _integer(home, formula, options)
        elif options.fixed is not None:
            shape = _fixed_point(home, formula, options.fixed, options)
        else:
            shape = _real(home, formula, options)
        if json_type is JsonType.NUMBER or isinstance(shape, String):
            shape.constants = known_values(nodes, json_type, formula)
        return shape

    def _options_of(self, nodes: tuple[Node, ...], json_type: JsonType) -> StringOptions | NumberOptions:
        reader = OptionReader(self._options, self._gather(nodes, json_type).parts)
        if json_type is JsonType.STRING:
            return reader.of_string()
        return reader.of_integer() if self.is_integer(nodes) else reader.of_real()


def _string(home: Home, formula: Formula, options: StringOptions) -> Shape:
    values = facts.values(formula)
    if values and options.capacity is None and not options.is_streamed:
        return Enumeration(home, values)
    if options.conversion == "date-time":
        return Instant(home, options.rounds)
    if options.conversion == "uuid":
        return Uuid(home)
    if options.conversion:
        length, bits_each = facts.longest(formula), 4 if options.conversion.startswith("hex") else 6
        most = None if length is None else max(length * bits_each // 8, 1)
        return Bytes(home, options.conversion, _capacity(most, options), most)
    most = facts.most(formula)
    most_bytes = most and most * MAX_UTF8
    limits = {"MIN_LENGTH": facts.least(formula) or None, "MAX_LENGTH": most}
    return String(home, _capacity(most_bytes, options), most_bytes, options.is_streamed, limits=limits)


def _capacity(most_bytes: int | None, options: StringOptions) -> int | None:
    """None for a value that is not held inline."""
    if options.capacity or options.is_compact or options.is_streamed:
        return options.capacity
    if most_bytes is not None and most_bytes <= MAX_INLINE_STRING:
        return most_bytes
    return options.default_capacity and min(options.default_capacity, most_bytes or options.default_capacity)


def _whole_bounds(formula: Formula, decimals: int = 0) -> tuple[int | None, int | None]:
    """The least and the greatest valid value, in units of the last of these decimals."""
    low, high = (
        bound and facts.Bound(scaled(bound.value, decimals), bound.exclusive)
        for bound in (facts.lower_bound(formula), facts.upper_bound(formula))
    )
    return whole_bound(low, lower=True), whole_bound(high, lower=False)


def _integer(home: Home, formula: Formula, options: NumberOptions) -> Shape:
    low, high = _whole_bounds(formula)
    bits, signed = narrowest(low, high)
    if options.integer:
        bits, signed = INTEGER_TYPES[options.integer]
    elif options.default_integer and INTEGER_TYPES[options.default_integer][0] < bits:
        bits, signed = INTEGER_TYPES[options.default_integer]
    shape = Integer(home, bits, signed, limits={"MIN": low, "MAX": high})
    shape.may_overflow = low is None or high is None or low not in shape.range or high not in shape.range
    return shape


def _fixed_point(home: Home, formula: Formula, decimals: int, options: NumberOptions) -> Shape:
    low, high = _whole_bounds(formula, decimals)
    if low is not None and high is not None and low > high:
        raise Refusal(
            home.location, f'no valid number has only {decimals} decimals; raise the option "fixed"'
        )
    is_wide = any(abs(bound) >= 2**31 for bound in (low, high) if bound is not None)
    bits, signed = INTEGER_TYPES[options.integer or ("int64" if is_wide else "int32")]
    # Rounding can keep a value within its bounds, but it could break any other constraint.
    rounds = options.rounds and facts.is_interval(formula)
    return FixedPoint(
        home, decimals, bits, signed, rounds, limits={"MIN": low, "MAX": high, "SCALE": 10**decimals}
    )


def _real(home: Home, formula: Formula, options: NumberOptions) -> Shape:
    low, high = facts.lower_bound(formula), facts.upper_bound(formula)
    limits = {
        ("EXCLUSIVE_" if bound.exclusive else "") + name: bound.value
        for name, bound in (("MIN", low), ("MAX", high))
        if bound
    }
    return Real(home, options.single, low, high, options.decimals, limits=limits)
