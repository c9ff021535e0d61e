"""Builds a number that satisfies some literals, in exact arithmetic. It prefers few digits."""

import math
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from ..front.constraints import Among, Compare, IsInteger, MultipleOf
from ..front.load import Number
from .outcomes import Budget, Doubt, Found, Literal, Outcome
from .validator import scalar_holds

_MOST_DIGITS = 1000
_EXACT_IN_A_DOUBLE = 2**53


class _Bound(NamedTuple):
    value: Fraction
    is_open: bool


class _Range(NamedTuple):
    low: _Bound
    high: _Bound

    def __and__(self, other: "_Range") -> "_Range":
        high = min(self.high, other.high, key=lambda bound: (bound.value, not bound.is_open))
        return _Range(max(self.low, other.low), high)

    def holds(self, value: Number | Fraction) -> bool:
        return (self.low.value < value if self.low.is_open else self.low.value <= value) and (
            value < self.high.value if self.high.is_open else value <= self.high.value
        )


def _between(low: int | Fraction, high: int | Fraction, *, is_open: bool = False) -> _Range:
    return _Range(_Bound(Fraction(low), is_open), _Bound(Fraction(high), is_open))


class Domain(NamedTuple):
    """The numbers that a profile admits, under some spelling."""

    ranges: tuple[_Range, ...] = ()  # None at all stands for no limit.
    only_integers: bool = False

    def admit(self, value: Number) -> Number | None:
        """The value as the profile wants it spelt, or None if it is not admitted."""
        if self.ranges and not any(each.holds(value) for each in self.ranges):
            return None
        if self.only_integers:
            return value if isinstance(value, int) else None
        # RFC 8785 refuses a plain integer that a double would change, but rounds one with a fraction.
        is_unsafe = self.ranges and isinstance(value, int) and abs(value) > _EXACT_IN_A_DOUBLE
        return Decimal(f"{value}.0") if is_unsafe else value


_UNDERFLOW, _OVERFLOW = Fraction(1, 2**1075), 2**1024 - 2**970
DOMAINS = {
    None: Domain(),
    "jcs-rfc8785-integer-v1": Domain((_between(1 - 2**53, 2**53 - 1),), only_integers=True),
    "jcs-integer64-v1": Domain((_between(-(2**63), 2**64 - 1),), only_integers=True),
    "jcs-rfc8785-v1": Domain(
        (
            _between(0, 0),
            _between(_UNDERFLOW, _OVERFLOW, is_open=True),
            _between(-_OVERFLOW, -_UNDERFLOW, is_open=True),
        )
    ),
}


def build_number(literals: Sequence[Literal], domain: Domain, budget: Budget) -> Outcome:
    listed = next((atom.values for atom, holds, _ in literals if holds and isinstance(atom, Among)), None)
    sets = [(frozenset(atom.values), holds) for atom, holds, _ in literals if isinstance(atom, Among)]
    tests = [literal for literal in literals if not isinstance(literal.atom, Among)]
    if listed is None and not all(map(_is_modest, tests)):
        return Doubt(f"a bound or step has more than {_MOST_DIGITS} digits when written out")
    for value in _candidates(tests, domain) if listed is None else listed:
        budget.spend(len(literals) + 1)
        if (
            all((value in values) == holds for values, holds in sets)
            and all(scalar_holds(atom, value) == holds for atom, holds, _ in tests)
            and (admitted := domain.admit(value)) is not None
        ):
            return Found(admitted)
    return None


def _is_modest(literal: Literal) -> bool:
    match literal.atom:
        case Compare(_, number) | MultipleOf(number):
            exact = Decimal(number)
            return exact.adjusted() < _MOST_DIGITS and int(exact.as_tuple().exponent) > -_MOST_DIGITS
    return True


def _candidates(literals: Sequence[Literal], domain: Domain) -> Iterator[Number]:
    """If any number satisfies the literals and is none of a finite set, then one of these does."""
    steps: dict[bool, list[Fraction]] = {True: [Fraction(1)] if domain.only_integers else [], False: []}
    bounds: dict[bool, list[_Bound]] = {True: [], False: []}
    for atom, holds, _ in literals:
        if isinstance(atom, Compare):
            bounds[holds].append(_Bound(Fraction(atom.bound), (atom.operator == ">") == holds))
        elif isinstance(atom, (IsInteger, MultipleOf)):
            steps[holds].append(Fraction(atom.step if isinstance(atom, MultipleOf) else 1))
        else:
            raise TypeError(atom)
    step = _least_common_multiple(steps[True]) if steps[True] else None

    # Far enough out to stand for infinity: the budget ends before a walk from any bound gets there.
    far = (max((abs(bound.value) for side in bounds.values() for bound in side), default=0) + 1) * 2
    far += (step or 1) * 2**64
    for span in domain.ranges or [_between(-far, far)]:
        for low in bounds[True]:
            span &= _Range(low, span.high)  # noqa: PLW2901
        for high in bounds[False]:
            span &= _Range(span.low, high)  # noqa: PLW2901
        if span.low.value > span.high.value or not span.holds((span.low.value + span.high.value) / 2):
            continue
        if step or span.low.value < span.high.value:
            # Without a step, finer and finer decimals are tried. An interval holds one that fits.
            for each in [step] if step else (Fraction(1, 10**places) for places in count()):
                if all(each % forbidden for forbidden in steps[False]):
                    yield from map(_as_number, _multiples(each, span))
        else:
            yield _as_number(span.low.value)


def _least_common_multiple(steps: list[Fraction]) -> Fraction:
    return Fraction(
        math.lcm(*(step.numerator for step in steps)), math.gcd(*(step.denominator for step in steps))
    )


def _multiples(step: Fraction, span: _Range) -> Iterator[Fraction]:
    """From the one nearest to zero: upward, then downward."""
    first, last = math.ceil(span.low.value / step), math.floor(span.high.value / step)
    for factors in (range(max(first, 0), last + 1), range(min(last, -1), first - 1, -1)):
        yield from (factor * step for factor in factors if span.holds(factor * step))


def _as_number(value: Fraction) -> Number:
    """The denominator divides a power of ten. Decimal's own division would round."""
    if value.denominator == 1:
        return value.numerator
    places = next(places for places in count(1) if 10**places % value.denominator == 0)
    sign, digits, _ = Decimal(int(value * 10**places)).as_tuple()
    return Decimal((sign, digits, -places))
