"""What a `double` or a `float` needs so that whatever parses also encodes. See note [rounding]."""

import math
import struct
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from ..front.constraints import Compare, JsonType, MultipleOf
from ..front.load import Number, decompose
from ..logic import facts
from ..logic.expand import Expander
from ..logic.formula import Formula
from ..types.shapes import Real

_LARGEST_SINGLE = 3.4028234663852886e38
_LONGEST_STEP = 18  # Digits.


def nearest(value: Number | float, *, single: bool) -> float:
    real = float(Decimal(value))
    if not single:
        return real
    if abs(real) > _LARGEST_SINGLE:
        return math.copysign(math.inf, real)
    return float(struct.unpack("<f", struct.pack("<f", real))[0])


def written(value: float, *, single: bool) -> Decimal:
    """The number that the encoder writes."""
    if not single or math.isinf(value):
        return Decimal(repr(value))
    texts = (Decimal(f"{value:.{digits}e}") for digits in range(8))
    return next((text for text in texts if nearest(text, single=True) == value), Decimal(f"{value:.8e}"))


def least_above(bound: Number, *, inclusive: bool, single: bool) -> float:
    """The least value whose text is above the bound; infinity if there is none."""
    middle = nearest(bound, single=single)
    candidates = (_neighbour(middle, step, single=single) for step in (-1, 0, 1, 2))
    return next(
        value
        for value in candidates
        if (text := written(value, single=single)) > bound or (inclusive and text == bound)
    )


def _neighbour(value: float, step: int, *, single: bool) -> float:
    real, integer = ("<f", "<I") if single else ("<d", "<Q")
    (bits,), (infinite,) = (
        struct.unpack(integer, struct.pack(real, each)) for each in (abs(value), math.inf)
    )
    rank = (-bits if value < 0 else bits) + step
    return math.copysign(struct.unpack(real, struct.pack(integer, min(abs(rank), infinite)))[0], rank)


def real_literal(value: float, *, single: bool) -> str:
    """Infinity gives the largest finite value."""
    finite = _neighbour(value, -1 if value > 0 else 1, single=single) if math.isinf(value) else value
    mantissa, exponent = finite.hex().split("p")
    return f"{mantissa.rstrip('0').rstrip('.')}p{exponent}{'F' * single}" if finite else f"0.0{'F' * single}"


@dataclass(frozen=True)
class RealConstraints:
    """An frl_real_constraints."""

    single: bool
    limits: tuple[float, float] | None  # None if no valid number can round to a value outside its bounds.
    step: Number | None
    listed: tuple[tuple[float, float], ...]
    decimals: int | None  # The most that are written.
    is_complete: bool  # Whether the number has no constraint that these leave out.

    @property
    def respells(self) -> bool:
        """Whether a value may be written as another text than its shortest."""
        return bool(self.step or self.listed) or self.decimals is not None

    @property
    def members(self) -> dict[str, str]:
        if not (self.limits or self.respells):
            return {}
        limits = (real_literal(limit, single=self.single) for limit in self.limits or (-math.inf, math.inf))
        members = {f"limits.as_{'float' if self.single else 'double'}": f"{{{', '.join(limits)}}}"}
        if self.step:
            digits, exponent = decompose(self.step)
            members |= {"step_digits": f"{digits}U", "step_exponent": str(exponent)}
        if self.decimals is not None:
            members |= {"has_decimals": "true", "decimals": str(self.decimals)}
        if self.listed:
            members["listed_count"] = str(len(self.listed))
        return members


def real_constraints(expander: Expander, shape: Real) -> RealConstraints:
    formula, single = expander.all_hold(shape.nodes, JsonType.NUMBER), shape.single
    values = facts.values(formula) or ()
    own_text = {
        stored
        for value in values
        if written(stored := nearest(value, single=single), single=single) == value or math.isinf(stored)
    }
    listed = {
        stored: float(value)
        for value in reversed(values)
        if single and (stored := nearest(value, single=True)) not in own_text
    }
    steps = (part.atom.step for part in _conjuncts(formula) if isinstance(part.atom, MultipleOf))
    step = max((step for step in steps if _is_short(step)), default=None)
    spelt = {*map(Decimal, map(repr, listed.values())), *(written(each, single=single) for each in own_text)}
    if values:
        is_complete = all(value in spelt or nearest(value, single=single) in listed for value in values)
        is_complete &= all(Decimal(repr(text)) in values for text in listed.values())
        return RealConstraints(single, None, None, tuple(listed.items()), None, is_complete)
    is_complete = all(_is_bound(part) or part.atom == MultipleOf(step or 0) for part in _conjuncts(formula))
    return RealConstraints(single, _limits(shape), step, (), shape.decimals, is_complete)


def _is_short(step: Number) -> bool:
    digits, exponent = decompose(step)
    return len(digits) <= _LONGEST_STEP and abs(exponent) < 400


def _conjuncts(formula: Formula) -> Iterable[Formula]:
    return formula.operands if formula.operator == "and" else [formula]


def _limits(shape: Real) -> tuple[float, float] | None:
    limits, may_be_passed = [], False
    for bound, sign in ((shape.low, 1), (shape.high, -1)):
        if bound is None:
            limits.append(-sign * math.inf)
            continue
        mirrored = Decimal(bound.value).copy_negate() if sign < 0 else bound.value
        limit = least_above(mirrored, inclusive=not bound.exclusive, single=shape.single)
        rounded = nearest(mirrored, single=shape.single)
        # A double that underflows or overflows is refused in any case.
        may_be_passed |= rounded < limit and (shape.single or rounded != 0)
        limits.append(sign * limit)
    return (limits[0], limits[1]) if may_be_passed or shape.decimals is not None else None


def _is_bound(formula: Formula) -> bool:
    return isinstance(formula.atom or formula.negated_atom, Compare)
