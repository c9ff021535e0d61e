"""Chooses the C representation of a string or a number from what its formula implies."""

from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal

from ..logic import facts
from ..logic.formula import Formula
from .shapes import Enumeration, Home, Integer, Real, Shape, String

MAX_INLINE_STRING = 256  # Bytes.
MAX_UTF8 = 4
_BEYOND_64_BITS = 2**65


def string_shape(home: Home, formula: Formula, capacity: int | None) -> Shape:
    """`capacity` is the user's, and overrides all else."""
    values = facts.values(formula)
    if values and capacity is None:
        return Enumeration(home, values)
    most = facts.most(formula)
    most_bytes = most and most * MAX_UTF8
    if capacity is None and most_bytes is not None and most_bytes <= MAX_INLINE_STRING:
        capacity = most_bytes
    limits = {"MIN_LENGTH": facts.least(formula) or None, "MAX_LENGTH": most}
    return String(home, capacity, most_bytes, limits=limits)


def whole_bound(bound: facts.Bound | None, *, lower: bool) -> int | None:
    """The last integer inside the bound. One far beyond 64 bits comes out as merely beyond them."""
    if bound is None:
        return None
    value = Decimal(max(-_BEYOND_64_BITS, min(_BEYOND_64_BITS, bound.value)))
    whole = int(value.to_integral_value(ROUND_CEILING if lower else ROUND_FLOOR))
    return whole + (1 if lower else -1) * (bound.exclusive and whole == value)


def integer_shape(home: Home, formula: Formula) -> Shape:
    low = whole_bound(facts.lower_bound(formula), lower=True)
    high = whole_bound(facts.upper_bound(formula), lower=False)
    signed = low is None or low < 0
    bits = 64
    if low is not None and high is not None:
        needed = max(max(high, 0).bit_length(), max(-low - 1, 0).bit_length()) + signed
        bits = next((width for width in (8, 16, 32) if needed <= width), 64)
    return Integer(home, bits, signed, limits={"MIN": low, "MAX": high})


def real_shape(home: Home, formula: Formula, *, single: bool) -> Shape:
    low, high = facts.lower_bound(formula), facts.upper_bound(formula)
    limits = {
        ("EXCLUSIVE_" if bound.exclusive else "") + name: bound.value
        for name, bound in (("MIN", low), ("MAX", high))
        if bound
    }
    return Real(home, single, low, high, limits=limits)
