"""Validates a loaded value against a node, at build time.

It reads the constraints and not the formulas, so that a fault in the search cannot confirm its own result.
"""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache

from ..errors import Location
from ..front.constraints import (
    AllOf,
    Among,
    AnyOf,
    At,
    AtLeast,
    Atom,
    Compare,
    Conditional,
    Constraint,
    Contains,
    Dependent,
    Each,
    Equals,
    Evaluates,
    From,
    Has,
    IsInteger,
    Matches,
    Matching,
    MultipleOf,
    Named,
    Names,
    Node,
    Not,
    OfType,
    Origin,
    Other,
    Selector,
    Test,
    Unevaluated,
    Unique,
    json_type_of,
)
from ..front.load import Json, Number, is_integer
from ..logic.equivalence import admits_none, unalias
from ..patterns import Pattern

PartKey = str | int  # A member's name, or an item's index.

_matches = cache(Pattern.matches)


@dataclass(frozen=True)
class Failure:
    origin: Origin
    path: tuple[PartKey, ...] = ()

    def __str__(self) -> str:
        pointer = Location("", "").child(*self.path).pointer
        return f"at {pointer or 'the root'}: {self.origin.cause} ({self.origin.location})"


def fingerprint(value: Json) -> Hashable:
    """Equal exactly where JSON values are. Python alone would take true for 1."""
    if isinstance(value, dict):
        return frozenset((name, fingerprint(member)) for name, member in value.items())
    return json_type_of(value), (tuple(map(fingerprint, value)) if isinstance(value, list) else value)


def selects(selector: Selector, key: PartKey) -> bool:
    match selector, key:
        case Named(name), str():
            return key == name
        case Matching(pattern), str(name):
            return _matches(pattern, name)
        case Other(names, patterns), str(name):
            return name not in names and not any(_matches(pattern, name) for pattern in patterns)
        case At(index), int():
            return key == index
        case From(index), int(position):
            return position >= index
    return isinstance(selector, Names)


def scalar_holds(atom: Atom, value: Json) -> bool:
    """For the atoms that name no node."""
    match atom:
        case IsInteger():
            return is_integer(value)
        case Compare(operator, bound):
            return bool(value > bound if operator == ">" else value >= bound)
        case MultipleOf(step):
            return _is_multiple(value, step)
        case Among(values):
            return value in values
        case AtLeast(count):
            return len(value) >= count
        case Matches(pattern):
            return _matches(pattern, value)
        case Has(name):
            return name in value
        case Unique():
            return len(set(map(fingerprint, value))) == len(value)
    raise TypeError(atom)


def _is_multiple(value: Number, step: Number) -> bool:
    """Never expands an exponent, which may have 18 digits."""
    (digits, exponent), (divisor, step_exponent) = _scientific(value), _scientific(step)
    shift = exponent - step_exponent
    return not digits or (shift >= 0 and digits * pow(10, shift, divisor) % divisor == 0)


def _scientific(value: Number) -> tuple[int, int]:
    _, digits, exponent = Decimal(value).as_tuple()
    significant = bytes(digits).rstrip(b"\0")
    return int(Decimal((0, tuple(significant), 0))), int(exponent) + len(digits) - len(significant)


def _keys(value: Json) -> Iterable[PartKey]:
    return value if isinstance(value, dict) else range(len(value))


def _selected(selector: Selector, value: Json) -> Iterable[PartKey]:
    if isinstance(selector, Named):
        return [selector.name] if selector.name in value else []
    return (key for key in _keys(value) if selects(selector, key))


class Validator:
    def __init__(self) -> None:
        # Each entry holds its value, so that no other value can get the same id.
        self._failures: dict[tuple[Node, int], tuple[Failure | None, Json]] = {}
        self._evaluated_keys: dict[tuple[Node, int], set[PartKey]] = {}

    def accepts(self, node: Node, value: Json) -> bool:
        return self.failure(node, value) is None

    def failure(self, node: Node, value: Json) -> Failure | None:
        key = node, id(value)
        if key not in self._failures:
            json_type = json_type_of(value)
            constraints = (
                r
                for r in node.constraints
                if not isinstance(r, (Test, Unevaluated)) or r.json_type is json_type
            )
            self._failures[key] = (
                _first(self._constraint_failure(node, constraint, value) for constraint in constraints),
                value,
            )
        return self._failures[key][0]

    def atom_holds(self, atom: Atom, value: Json) -> bool:
        match atom:
            case Each(Names(), node):
                return all(self.accepts(node, name) for name in value)
            case Each(selector, node):
                return all(self.accepts(node, value[key]) for key in _selected(selector, value))
            case Contains(node, count):
                return sum(self.accepts(node, item) for item in value) >= count
        return scalar_holds(atom, value)

    def _constraint_failure(self, owner: Node, constraint: Constraint, value: Json) -> Failure | None:
        match constraint:
            case Test(origin, _, Each(selector, node), True):
                keys = _selected(selector, value)
                is_names = isinstance(selector, Names)
                return _first(self._inside(origin, node, k, k if is_names else value[k]) for k in keys)
            case Unevaluated(origin, _, node):
                done = self._evaluated_by(
                    [other for other in owner.constraints if other is not constraint], value
                )
                return _first(self._inside(origin, node, k, value[k]) for k in _keys(value) if k not in done)
            case AllOf() | Conditional() | Dependent():
                return _first(self.failure(node, value) for node in self._applied(constraint, value))
            case AnyOf():
                return self._union_failure(constraint, value)
            case Evaluates():
                return None
            case Test(_, _, atom, expected):
                holds = self.atom_holds(atom, value) == expected
            case OfType(_, json_types):
                holds = json_type_of(value) in json_types
            case Equals(_, scalars, nodes):
                holds = (json_type_of(value), value) in scalars or any(self.accepts(n, value) for n in nodes)
            case Not(_, node):
                holds = not self.accepts(node, value)
        return None if holds else Failure(constraint.origin)

    def _inside(self, origin: Origin, node: Node, key: PartKey, part: Json) -> Failure | None:
        if admits_none(node):  # The keyword that holds `false` has the better message.
            return Failure(origin, (key,))
        failure = self.failure(node, part)
        return failure and Failure(failure.origin, (key, *failure.path))

    def _applied(self, constraint: AllOf | Conditional | Dependent, value: Json) -> Iterable[Node]:
        if isinstance(constraint, AllOf):
            return constraint.nodes
        if isinstance(constraint, Dependent):
            return [constraint.node] if isinstance(value, dict) and constraint.name in value else []
        return filter(
            None, [constraint.then if self.accepts(constraint.condition, value) else constraint.otherwise]
        )

    def _union_failure(self, constraint: AnyOf, value: Json) -> Failure | None:
        accepting = sum(self.accepts(node, value) for node in constraint.nodes)
        if constraint.exclusive and accepting > 1:
            return Failure(
                replace(constraint.origin, cause=f"matches {accepting} alternatives, and only one may")
            )
        if accepting:
            return None
        meant = [node for node in constraint.nodes if self._has_type_and_tag(node, value)]
        return self.failure(meant[0], value) if len(meant) == 1 else Failure(constraint.origin)

    def _has_type_and_tag(self, branch: Node, value: Json) -> bool:
        """Whether the value could be meant for this branch of a union, which then explains the failure."""
        pending, seen = [branch], {branch}
        while pending:
            for constraint in pending.pop().constraints:
                match constraint:
                    case AllOf(nodes):
                        pending += set(nodes) - seen
                        seen.update(nodes)
                    case OfType(_, json_types) if json_type_of(value) not in json_types:
                        return False
                    case Test(_, json_type, Each(Named(), node) as each) if json_type is json_type_of(value):
                        if _is_constant(node) and not self.atom_holds(each, value):
                            return False
        return True

    def _evaluated_by(self, constraints: Iterable[Constraint], value: Json) -> set[PartKey]:
        """The members or items that these constraints evaluate, if they all hold."""
        keys: set[PartKey] = set()
        for constraint in constraints:
            match constraint:
                case Test(_, json_type, Each(selector)) if (
                    json_type is json_type_of(value) and selector != Names()
                ):
                    keys.update(_selected(selector, value))
                case Unevaluated(_, json_type) if json_type is json_type_of(value):
                    keys.update(_keys(value))
                case Evaluates(node) if isinstance(value, list):
                    keys.update(index for index, item in enumerate(value) if self.accepts(node, item))
            for node in self._passed(constraint, value):
                if (node, id(value)) not in self._evaluated_keys:
                    self._evaluated_keys[node, id(value)] = self._evaluated_by(node.constraints, value)
                keys |= self._evaluated_keys[node, id(value)]
        return keys

    def _passed(self, constraint: Constraint, value: Json) -> Iterator[Node]:
        """The subschemas that the constraint applies to the value itself, and that accept it."""
        nodes = list(constraint.nodes) if isinstance(constraint, AnyOf) else []
        if isinstance(constraint, (AllOf, Conditional, Dependent)):
            nodes += self._applied(constraint, value)
        if isinstance(constraint, Conditional):
            nodes.append(constraint.condition)
        return (node for node in nodes if self.accepts(node, value))


def _is_constant(node: Node) -> bool:
    return any(
        isinstance(constraint, Equals) and len(constraint.scalars) == 1
        for constraint in unalias(node).constraints
    )


def _first(failures: Iterable[Failure | None]) -> Failure | None:
    for failure in failures:
        if failure:
            return failure
    return None
