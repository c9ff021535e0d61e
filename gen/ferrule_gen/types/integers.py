"""The ranges of integers: those that bounds allow, and those that C types hold."""

from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal

from ..front.load import Number, decompose
from ..logic import facts

_BEYOND_64_BITS = 2**65
_HUGE_EXPONENT = 40


def whole_bound(bound: facts.Bound | None, *, lower: bool) -> int | None:
    """The integer nearest to the bound that satisfies it. Bounds far beyond 64 bits are clamped to 2**65."""
    if bound is None:
        return None
    value = Decimal(max(-_BEYOND_64_BITS, min(_BEYOND_64_BITS, bound.value)))
    whole = int(value.to_integral_value(ROUND_CEILING if lower else ROUND_FLOOR))
    return whole + (1 if lower else -1) * (bound.exclusive and whole == value)


def narrowest(low: int | None, high: int | None) -> tuple[int, bool]:
    """The bits and the signedness of the smallest integer type that holds both bounds."""
    signed = low is None or low < 0
    if low is None or high is None:
        return 64, signed
    needed = max(max(high, 0).bit_length(), max(-low - 1, 0).bit_length()) + signed
    return next((width for width in (8, 16, 32) if needed <= width), 64), signed


def integer_range(bits: int, *, signed: bool) -> range:
    lowest = -(2 ** (bits - 1)) if signed else 0
    return range(lowest, lowest + 2**bits)


def scaled(value: Number, decimals: int) -> Number:
    """`value` times ten to the `decimals`, exactly. A whole result that a C type might hold is an int."""
    digits, exponent = decompose(value)
    if not value or not decimals:
        return value
    result = Decimal(f"{'-' * (value < 0)}{digits}e{min(exponent + decimals, _HUGE_EXPONENT)}")
    return int(result) if 0 <= exponent + decimals < _HUGE_EXPONENT else result
