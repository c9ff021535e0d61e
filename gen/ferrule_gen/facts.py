"""What a formula plainly implies about a value. Every answer errs on the side of "anything"."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import TypeVar

from .expand import Expander
from .formula import FALSE, TRUE, Formula, walk
from .load import Json, Number, is_integer
from .rules import (
    CONTAINERS,
    KINDS,
    Among,
    AtLeast,
    Compare,
    Each,
    Has,
    IsInteger,
    Kind,
    MultipleOf,
    Named,
    Node,
)

T = TypeVar("T")
Scalar = tuple[Kind, Json]  # The kind keeps true apart from 1.
Tags = dict[str, tuple[Scalar, ...]]


def _fold(
    formula: Formula,
    leaf: Callable[[Formula], T | None],
    both: Callable[[T, T], T],
    either: Callable[[T, T], T],
) -> T | None:
    """None means that nothing is known."""
    facts: dict[Formula, T | None] = {}
    for part in walk([formula]):
        known = [fact for operand in part.operands if (fact := facts[operand]) is not None]
        if part.operator == "and":
            facts[part] = reduce(both, known) if known else None
        elif part.operator == "or":
            facts[part] = reduce(either, known) if known and len(known) == len(part.operands) else None
        else:
            facts[part] = leaf(part)
    return facts[formula]


def _common(a: tuple[T, ...], b: tuple[T, ...]) -> tuple[T, ...]:
    others = set(b)
    return tuple(value for value in a if value in others)


def _united(a: tuple[T, ...], b: tuple[T, ...]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(a + b))


def values(formula: Formula) -> tuple[Json, ...] | None:
    return _fold(formula, lambda f: f.atom.values if isinstance(f.atom, Among) else None, _common, _united)


def required(formula: Formula) -> tuple[str, ...]:
    return (
        _fold(formula, lambda f: (f.atom.name,) if isinstance(f.atom, Has) else None, _united, _common) or ()
    )


def most(formula: Formula) -> int | None:
    """The greatest length or count."""
    return _fold(
        formula, lambda f: f.negated_atom.count - 1 if isinstance(f.negated_atom, AtLeast) else None, min, max
    )


def least(formula: Formula) -> int:
    return _fold(formula, lambda f: f.atom.count if isinstance(f.atom, AtLeast) else None, max, min) or 0


def only_integers(formula: Formula) -> bool:
    def leaf(part: Formula) -> bool:
        match part.atom:
            case MultipleOf(step):
                return is_integer(step)
            case Among(numbers):
                return all(map(is_integer, numbers))
        return isinstance(part.atom, IsInteger)

    return _fold(formula, leaf, bool.__or__, bool.__and__) is True


@dataclass(frozen=True)
class Bound:
    value: Number
    exclusive: bool


def lower_bound(formula: Formula) -> Bound | None:
    def leaf(part: Formula) -> tuple[Number, bool] | None:
        if isinstance(part.atom, Among):
            return min(part.atom.values), False
        return (part.atom.bound, part.atom.operator == ">") if isinstance(part.atom, Compare) else None

    found = _fold(formula, leaf, max, min)
    return Bound(*found) if found else None


def upper_bound(formula: Formula) -> Bound | None:
    def leaf(part: Formula) -> tuple[Number, bool] | None:
        if isinstance(part.atom, Among):
            return max(part.atom.values), True
        atom = part.negated_atom
        return (atom.bound, atom.operator == ">") if isinstance(atom, Compare) else None

    found = _fold(formula, leaf, min, max)
    return Bound(found[0], exclusive=not found[1]) if found else None


def scalars(expander: Expander, node: Node) -> tuple[Scalar, ...] | None:
    """All that can satisfy the node, if that is a list of scalars."""
    found: list[Scalar] = []
    for kind in KINDS:
        formula = expander.holds(node, kind)
        if formula is FALSE:
            continue
        literal = {Kind.NULL: (None,), Kind.TRUE: (True,), Kind.FALSE: (False,)}.get(kind)
        listed = None if kind in CONTAINERS else literal or values(formula)
        if listed is None:
            return None
        found += [(kind, value) for value in listed]
    return tuple(found)


def is_plain_list(expander: Expander, node: Node) -> bool:
    """Whether everything that `scalars` lists does satisfy the node."""
    formulas = (expander.holds(node, kind) for kind in KINDS)
    return all(formula in (TRUE, FALSE) or isinstance(formula.atom, Among) for formula in formulas)


def tags(expander: Expander, node: Node) -> Tags:
    """The members that can only take listed values, in an object that satisfies the node."""

    def leaf(part: Formula) -> Tags | None:
        match part.atom:
            case Each(Named(name), member) if listed := scalars(expander, member):
                return {name: listed}
        return None

    def both(a: Tags, b: Tags) -> Tags:
        return a | b | {name: _common(a[name], b[name]) for name in a if name in b}

    def either(a: Tags, b: Tags) -> Tags:
        return {name: _united(a[name], b[name]) for name in a if name in b}

    return _fold(expander.holds(node, Kind.OBJECT), leaf, both, either) or {}


def find_tag(branches: list[Tags]) -> str | None:
    """The member whose value tells the most branches apart."""
    spellings: dict[str, set[tuple[Scalar, ...]]] = {}
    for branch in branches:
        for name, listed in branch.items():
            spellings.setdefault(name, set()).add(listed)
    return max(
        (name for name in spellings if len(spellings[name]) > 1),
        key=lambda name: len(spellings[name]),
        default=None,
    )
