"""C conditions under which a stored string or number is certain to satisfy an atom, or certain not to."""

import math
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction

from ..ctext import integer_literal, string_literal
from ..front.constraints import Among, AtLeast, Atom, Compare, IsInteger, Matches, MultipleOf
from ..front.load import Json, is_integer
from ..logic.facts import Bound
from ..patterns import Pattern
from ..types.integers import scaled, whole_bound
from ..types.layout import Layout
from ..types.shapes import Enumeration, FixedPoint, Instant, Real, Uuid
from .conditions import NO, any_of, call, signed, truth
from .reals import RealConstraints, least_above, nearest, real_literal, written
from .values import StoredValue

_MOST_LISTED = 64


def of_integer(atom: Atom, lvalue: str, held: range, *, holds: bool) -> str:
    least, most = held[0], held[-1]
    match atom:
        case IsInteger():
            return truth(holds)
        case Compare(operator, bound):
            first = whole_bound(Bound(bound, operator == ">"), lower=True)
            assert first is not None
            if not least < first <= most:
                return truth((first <= least) == holds)
            return f"({lvalue} {'>=' if holds else '<'} {integer_literal(first)})"
        case Among(values):
            inside = [int(value) for value in values if least <= value <= most and value == int(value)]
            if len(inside) == most - least + 1:
                return truth(holds)
            if len(inside) <= _MOST_LISTED:
                return signed(
                    any_of(f"({lvalue} == {integer_literal(each)})" for each in inside), holds=holds
                )
        case MultipleOf(step) if Decimal("1e-18") <= step <= max(most, 1):
            divisor = Fraction(step).numerator
            if divisor == 1:
                return truth(holds)
            if divisor < 2**63:
                return f"({lvalue} % {integer_literal(divisor)} {'==' if holds else '!='} 0)"
    return NO


def of_converted(atom: Atom, value: StoredValue, *, holds: bool) -> str:
    shape = value.shape
    if isinstance(shape, FixedPoint):
        match atom:
            case Compare(operator, bound):
                counted: Atom = Compare(operator, scaled(bound, shape.decimals))
            case Among(values):
                counted = Among(tuple(scaled(each, shape.decimals) for each in values))
            case _:
                step = atom.step if isinstance(atom, MultipleOf) else 1
                counted = MultipleOf(scaled(step, shape.decimals))
        return of_integer(counted, value.lvalue, shape.range, holds=holds)
    own_format = "date-time" if isinstance(shape, Instant) else "uuid" if isinstance(shape, Uuid) else None
    is_own = isinstance(atom, Matches) and atom.pattern.is_format and atom.pattern.source == own_format
    return truth(is_own and holds)


def of_real(atom: Atom, value: StoredValue, constraints: RealConstraints, *, holds: bool) -> str:
    """Assumes that the value was written as its shortest text, and that this was a multiple of its step."""
    assert isinstance(value.shape, Real)
    single = value.shape.single
    match atom:
        case Compare(operator, bound):
            first = least_above(bound, inclusive=operator == ">=", single=single)
            if math.isinf(first):
                return truth((first < 0) == holds)
            return f"({value.lvalue} {'>=' if holds else '<'} {real_literal(first, single=single)})"
        case Among(values) if len(values) <= _MOST_LISTED:
            stored = (nearest(each, single=single) for each in values)
            exact = (each for each in stored if written(each, single=single) in values)
            listed = any_of(
                f"FRL_SAME_REAL({value.lvalue}, {real_literal(each, single=single)})" for each in exact
            )
            return signed(listed, holds=holds)
        case MultipleOf(step) if step == constraints.step:
            return truth(holds)
    return NO


def of_string(atom: Atom, text: str, matcher: Callable[[Pattern], str], *, holds: bool) -> str:
    """`text` is two arguments: a pointer to UTF-8, and its length."""
    match atom:
        case AtLeast(count):
            return signed(f"frl_has_characters({text}, {count})", holds=holds)
        case Matches(pattern) if pattern.work == (0, 0):
            return signed(call(matcher(pattern), text), holds=holds)
        case Among(values) if len(values) <= _MOST_LISTED:
            listed = (f"frl_is_text({text}, {string_literal(each)}, {len(each.encode())})" for each in values)
            return signed(any_of(listed), holds=holds)
    return NO


def satisfies(atom: Atom, value: Json) -> bool | None:
    """None if it is too much trouble to tell."""
    match atom:
        case AtLeast(count):
            return len(value) >= count
        case Matches(pattern):
            return pattern.matches(value)
        case Among(values):
            return value in values
        case IsInteger():
            return is_integer(value)
        case Compare(operator, bound):
            return bool(value > bound or (operator == ">=" and value == bound))
    return None


def of_enum(layout: Layout, value: StoredValue, chosen: list[str]) -> str:
    """Whether the enum is one of these values."""
    shape = value.shape
    assert isinstance(shape, Enumeration)
    others = sorted(set(shape.values) - set(chosen))
    fewer = min(chosen, others, key=len)
    listed = any_of(f"({value.lvalue} == {layout.enumerators[shape, text]})" for text in fewer)
    return signed(listed, holds=fewer is chosen)
