"""Finds the members that are declared only by subschemas which may or may not apply to a value."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from ..errors import Location
from ..front.constraints import (
    CONTAINERS,
    JSON_TYPES,
    AllOf,
    AnyOf,
    At,
    Conditional,
    Constraint,
    Dependent,
    Each,
    From,
    JsonType,
    Matching,
    Named,
    Names,
    Node,
    Selector,
    Test,
)
from .definitions import is_definition
from .demands import Gatherer
from .equivalence import admits_all, admits_none, unalias
from .expand import Expander
from .formula import FALSE
from .selection import Key, declared_names

_DEEPEST_SEARCH = 6


@dataclass(frozen=True)
class ValueSchemas:
    """The subschemas that speak of one value."""

    certain: tuple[Node, ...]
    possible: tuple[Node, ...] = ()  # They apply only if a condition on an enclosing value holds.
    excluded: frozenset[Node] = frozenset()  # Branches that belong to other variants of the value's union.
    is_bare: bool = False  # If set, a member that only a branch declares gets no field.


class Declarations:
    def __init__(self, expander: Expander, gatherer: Gatherer) -> None:
        self._expander = expander
        self._gather = gatherer.gather
        # Members that a branch adds to a shared definition. They get no field, since its type must not vary.
        self.withheld: dict[Location, None] = {}
        self._cached = cache(self._adding)

    def conditional(self, schemas: ValueSchemas, json_type: JsonType) -> tuple[Each, ...]:
        """What a `then`, an `else`, a dependent schema or a branch says, if it brings new members."""
        return () if schemas.is_bare else self._cached(schemas, json_type, _DEEPEST_SEARCH)

    def _adding(self, schemas: ValueSchemas, json_type: JsonType, depth: int) -> tuple[Each, ...]:
        demands = self._gather(schemas.certain, json_type)
        is_union = any(isinstance(constraint, AnyOf) for constraint in demands.choices)
        if not schemas.possible or not (is_union or self._is_definition(schemas.certain)):
            return self._new_members(schemas, json_type, depth)
        own = self._cached(replace(schemas, possible=()), json_type, depth)
        added = () if is_union else self._new_members(schemas, json_type, depth)
        self.withheld.update((each.node.location, None) for each in added if each not in own)
        return own

    def _new_members(self, schemas: ValueSchemas, json_type: JsonType, depth: int) -> tuple[Each, ...]:
        demands = self._gather(schemas.certain, json_type)
        selectors = [child.each.selector for child in demands.children]
        declared = {selector.name for selector in selectors if isinstance(selector, Named)}
        # Beside unevaluatedProperties, even an `if` allows the members that it tests.
        allowed = {Named(name) for name in declared_names(selectors) if name not in declared}
        tested = self._uncertain(schemas, json_type, with_conditions=True) if allowed else ()
        uncertain = dict.fromkeys(
            [*self._uncertain(schemas, json_type), *(each for each in tested if each.selector in allowed)]
        )

        def adds(each: Each) -> bool:
            own = tuple(child.each.node for child in demands.applying(_key_of(each.selector)))
            json_types = self._expander.json_types(*own)
            if isinstance(each.selector, Named) and each.selector.name not in declared:
                return bool(json_types)
            # The certain subschemas may declare it only as a placeholder, such as `true`.
            if isinstance(each.selector, Named) and all(map(admits_all, own)):
                return len(self._expander.json_types(each.node)) < len(JSON_TYPES) or bool(
                    self._gather((each.node,), JsonType.OBJECT).children
                )
            inner = ValueSchemas(own, (each.node,))
            return depth > 0 and any(
                set(self._cached(inner, part, depth - 1))
                - set(self._cached(ValueSchemas(own), part, depth - 1))
                for part in json_types
                if part in CONTAINERS
            )

        return tuple(filter(adds, uncertain))

    @staticmethod
    def _is_definition(nodes: tuple[Node, ...]) -> bool:
        """A definition has one type for all its references, so a condition around one must not change it."""
        locations = (unalias(node).location for node in nodes if not admits_all(node))
        return any(is_definition(location) or not location.pointer for location in locations)

    def _uncertain(
        self, schemas: ValueSchemas, json_type: JsonType, *, with_conditions: bool = False
    ) -> Iterator[Each]:
        certain = self._gather(schemas.certain, json_type).parts
        queue = list(dict.fromkeys([*certain, *schemas.possible]))
        seen = set(queue)
        for node in queue:
            is_certain = node in certain
            for constraint in (
                node.constraints if is_certain or self._expander.holds(node, json_type) is not FALSE else ()
            ):
                if not isinstance(constraint, Test):
                    tests = (
                        [constraint.condition]
                        if with_conditions and isinstance(constraint, Conditional)
                        else []
                    )
                    for branch in (*self._branches(constraint, json_type, certain), *tests):
                        if branch not in seen and branch not in schemas.excluded:
                            seen.add(branch)
                            queue.append(branch)
                elif (
                    not is_certain and constraint.json_type is json_type and isinstance(constraint.atom, Each)
                ):
                    is_telling = constraint.atom.selector != Names() and not admits_none(constraint.atom.node)
                    yield from [constraint.atom] * is_telling

    def _branches(
        self, constraint: Constraint, json_type: JsonType, certain: dict[Node, None]
    ) -> Iterator[Node]:
        match constraint:
            case AllOf(nodes) | AnyOf(_, nodes):
                yield from nodes
            case Conditional(condition, then) if condition in certain:
                yield from filter(None, [then])
            case Conditional() | Dependent():
                consequences = self._expander.consequences(constraint, json_type)
                yield from (node for when, node in consequences if when is not FALSE)


def _key_of(selector: Selector) -> Key:
    """A member or an item that the selector picks."""
    match selector:
        case Named(name):
            return name
        case At(index) | From(index):
            return index
        case Matching(pattern):
            return pattern
    return None
