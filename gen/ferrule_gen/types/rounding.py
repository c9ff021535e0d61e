"""Finds where rounding to binary floating point could carry a valid number past one of its bounds."""

import math
import struct
from decimal import Decimal

from ..logic.facts import Bound

_LARGEST_SINGLE = 3.4028234663852886e38


def _to_single(value: float) -> float:
    return (
        float(struct.unpack("<f", struct.pack("<f", value))[0])
        if abs(value) <= _LARGEST_SINGLE
        else math.copysign(math.inf, value)
    )


def _written(value: float, *, single: bool) -> Decimal:
    """The number that the encoder would write."""
    if not single:
        return Decimal(repr(value))
    return Decimal(
        next(
            text
            for digits in range(9)
            if _to_single(float(text := f"{value:.{digits}e}")) == value or digits == 8
        )
    )


def _neighbours(value: float, *, single: bool) -> list[float]:
    real, integer = ("<f", "<i") if single else ("<d", "<q")
    (bits,) = struct.unpack(integer, struct.pack(real, value))
    found = (struct.unpack(real, struct.pack(integer, bits + step))[0] for step in (-1, 0, 1))
    return [each for each in found if math.isfinite(each)]


def forbidden_edge(bound: Bound, *, lower: bool, single: bool) -> float | None:
    """The value nearest to the bound that breaks it, unless no valid number can round to one."""
    nearest = float(Decimal(bound.value))
    nearest = _to_single(nearest) if single else nearest
    if nearest == 0 or math.isinf(nearest):
        return None  # The conversion itself refuses what underflows or overflows.
    if not bound.exclusive and _written(nearest, single=single) == bound.value:
        return None

    def breaks(value: float) -> bool:
        written = _written(value, single=single)
        return bound.exclusive if written == bound.value else (written < bound.value) == lower

    return (max if lower else min)(filter(breaks, _neighbours(nearest, single=single)), default=None)
