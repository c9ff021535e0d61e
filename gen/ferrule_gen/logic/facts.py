"""What a formula implies about a value: bounds, required members, tags. When in doubt, it knows nothing."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain
from typing import TypeVar

from ..front.constraints import (
    CONTAINERS,
    JSON_TYPES,
    Among,
    At,
    AtLeast,
    Compare,
    Each,
    Has,
    IsInteger,
    JsonType,
    Matches,
    MultipleOf,
    Named,
    Node,
)
from ..front.load import Json, Number, is_integer
from .expand import Expander
from .formula import FALSE, TRUE, Formula

T = TypeVar("T")
Scalar = tuple[JsonType, Json]  # The JSON type keeps true apart from 1.
Tag = str | int  # A member's name, or a position in a tuple.
Tags = dict[Tag, tuple[Scalar, ...]]


def _fold(
    fact: str,
    formula: Formula,
    leaf: Callable[[Formula], T | None],
    every: Callable[[list[T]], T],
    some: Callable[[list[T]], T],
) -> T | None:
    """Combines what `leaf` knows of each atom: with `every` across an "and", and `some` across an "or".

    None means that nothing is known. Formulas share their parts, so each caches its answer under `fact`.
    """

    def of(part: Formula) -> T | None:
        if part.operator in ("and", "or"):
            found = (each.facts[fact] if fact in each.facts else of(each) for each in part.operands)
            known = [each for each in found if each is not None]
            is_known = known and (part.operator == "and" or len(known) == len(part.operands))
            answer = (every if part.operator == "and" else some)(known) if is_known else None
        else:
            answer = leaf(part)
        part.facts[fact] = answer
        return answer

    return formula.facts[fact] if fact in formula.facts else of(formula)


def _common(lists: list[tuple[T, ...]]) -> tuple[T, ...]:
    shared = set(lists[0]).intersection(*lists[1:])
    return tuple(value for value in lists[0] if value in shared)


def _united(lists: list[tuple[T, ...]]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(chain.from_iterable(lists)))


def values(formula: Formula) -> tuple[Json, ...] | None:
    def leaf(part: Formula) -> tuple[Json, ...] | None:
        return part.atom.values if isinstance(part.atom, Among) else None

    return _fold("values", formula, leaf, _common, _united)


def required(formula: Formula) -> tuple[str, ...]:
    def leaf(part: Formula) -> tuple[str, ...] | None:
        return (part.atom.name,) if isinstance(part.atom, Has) else None

    return _fold("required", formula, leaf, _united, _common) or ()


def one_of_these(formula: Formula, name: str) -> tuple[Node, ...] | None:
    """Subschemas of which the member, if it is there, satisfies at least one."""

    def leaf(part: Formula) -> tuple[Node, ...] | None:
        atom = part.atom
        return (atom.node,) if isinstance(atom, Each) and atom.selector == Named(name) else None

    return _fold(f"member {name}", formula, leaf, lambda found: found[0], _united)


def most(formula: Formula) -> int | None:
    """The greatest length or count."""

    def leaf(part: Formula) -> int | None:
        return part.negated_atom.count - 1 if isinstance(part.negated_atom, AtLeast) else None

    return _fold("most", formula, leaf, min, max)


def longest(formula: Formula) -> int | None:
    """The most characters of an ASCII string, by its `maxLength` or its pattern."""

    def leaf(part: Formula) -> int | None:
        return part.atom.pattern.longest if isinstance(part.atom, Matches) else most(part)

    return _fold("longest", formula, leaf, min, max)


def is_interval(formula: Formula) -> bool:
    """Whether a number's only constraints are bounds."""
    parts = formula.operands if formula.operator == "and" else (formula,)
    return all(isinstance(part.atom or part.negated_atom, Compare) for part in parts)


def least(formula: Formula) -> int:
    def leaf(part: Formula) -> int | None:
        return part.atom.count if isinstance(part.atom, AtLeast) else None

    return _fold("least", formula, leaf, max, min) or 0


def only_integers(formula: Formula) -> bool:
    def leaf(part: Formula) -> bool:
        match part.atom:
            case MultipleOf(step):
                return is_integer(step)
            case Among(numbers):
                return all(map(is_integer, numbers))
        return isinstance(part.atom, IsInteger)

    return _fold("integers", formula, leaf, any, all) is True


@dataclass(frozen=True)
class Bound:
    value: Number
    exclusive: bool


def lower_bound(formula: Formula) -> Bound | None:
    def leaf(part: Formula) -> tuple[Number, bool] | None:
        if isinstance(part.atom, Among):
            return min(part.atom.values), False
        return (part.atom.bound, part.atom.operator == ">") if isinstance(part.atom, Compare) else None

    found = _fold("lower", formula, leaf, max, min)
    return Bound(*found) if found else None


def upper_bound(formula: Formula) -> Bound | None:
    def leaf(part: Formula) -> tuple[Number, bool] | None:
        if isinstance(part.atom, Among):
            return max(part.atom.values), True
        atom = part.negated_atom
        return (atom.bound, atom.operator == ">") if isinstance(atom, Compare) else None

    found = _fold("upper", formula, leaf, min, max)
    return Bound(found[0], exclusive=not found[1]) if found else None


def scalars(expander: Expander, node: Node) -> tuple[Scalar, ...] | None:
    """The values that might satisfy the node, if they are scalars that the schema lists."""
    found: list[Scalar] = []
    for json_type in JSON_TYPES:
        formula = expander.holds(node, json_type)
        if formula is FALSE:
            continue
        literal = {JsonType.NULL: (None,), JsonType.TRUE: (True,), JsonType.FALSE: (False,)}.get(json_type)
        listed = None if json_type in CONTAINERS else literal or values(formula)
        if listed is None:
            return None
        found += [(json_type, value) for value in listed]
    return tuple(found)


def is_exact_list(expander: Expander, node: Node) -> bool:
    """Whether every value that `scalars` lists satisfies the node."""
    formulas = (expander.holds(node, json_type) for json_type in JSON_TYPES)
    return all(formula in (TRUE, FALSE) or isinstance(formula.atom, Among) for formula in formulas)


def tags(expander: Expander, node: Node, json_type: JsonType = JsonType.OBJECT) -> Tags:
    """The members or items that can only take listed values, in a value that satisfies the node."""

    def leaf(part: Formula) -> Tags | None:
        match part.atom:
            case Each(Named(name) | At(name), member) if listed := scalars(expander, member):
                return {name: listed}
        return None

    def by_name(parts: list[Tags]) -> dict[Tag, list[tuple[Scalar, ...]]]:
        found: dict[Tag, list[tuple[Scalar, ...]]] = {}
        for name, listed in chain.from_iterable(part.items() for part in parts):
            found.setdefault(name, []).append(listed)
        return found

    def every(parts: list[Tags]) -> Tags:
        return {name: _common(lists) for name, lists in by_name(parts).items()}

    def some(parts: list[Tags]) -> Tags:
        return {name: _united(lists) for name, lists in by_name(parts).items() if len(lists) == len(parts)}

    return _fold("tags", expander.holds(node, json_type), leaf, every, some) or {}


def find_tag(branches: list[Tags]) -> Tag | None:
    """The member or item whose value tells the most branches apart."""
    spellings: dict[Tag, set[tuple[Scalar, ...]]] = {}
    for branch in branches:
        for name, listed in branch.items():
            spellings.setdefault(name, set()).add(listed)
    return max(
        (name for name in spellings if len(spellings[name]) > 1),
        key=lambda name: len(spellings[name]),
        default=None,
    )
