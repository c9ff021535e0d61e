"""A goal says which nodes a value must satisfy and which it must fail."""

from collections.abc import Callable, Hashable
from typing import Protocol

from ..errors import Location
from ..front.constraints import Constraint, Graph, JsonType, Matches, Node, OfType, Origin, Test
from ..front.keywords import equals
from ..front.load import Json
from ..patterns import Pattern
from .outcomes import Budget, Outcome
from .validator import Validator

Claim = int  # A node's number if it must hold, and the negated number if it must fail.
Goal = frozenset[Claim]

_NOWHERE = Origin("", Location("", ""), "")


class Claims:
    """Numbers the nodes, equal ones alike, and makes those that the search needs beyond the schemas'."""

    def __init__(self, graph: Graph, representative: Callable[[Node], Node]) -> None:
        self._graph = graph
        self._representative = representative
        self._nodes = [graph.add(_NOWHERE.location)]  # 0 has no sign, so it stays unused.
        self._numbers: dict[Node, Claim] = {}
        self._made: dict[Hashable, Claim] = {}
        self.is_string = self._of_constraint(OfType(_NOWHERE, frozenset([JsonType.STRING])))
        self.impossible = self._of_constraint(OfType(_NOWHERE, frozenset()))

    def of(self, node: Node, *, holds: bool = True) -> Claim:
        if node not in self._numbers:
            chosen = self._representative(node)
            if chosen not in self._numbers:
                self._numbers[chosen] = len(self._nodes)
                self._nodes.append(chosen)
            self._numbers[node] = self._numbers[chosen]
        return self._numbers[node] if holds else -self._numbers[node]

    def node(self, claim: Claim) -> Node:
        return self._nodes[abs(claim)]

    def location(self, goal: Goal) -> Location | None:
        """Where to look for the goal in the schemas. What must fail is usually what was edited."""
        locations = (self.node(claim).location for claim in sorted(goal))
        return next((location for location in locations if location.shown), None)

    def matches(self, pattern: Pattern) -> Claim:
        if pattern not in self._made:
            self._made[pattern] = self._of_constraint(Test(_NOWHERE, JsonType.STRING, Matches(pattern)))
        return self._made[pattern]

    def is_among(self, values: list[Json], key: Hashable) -> Claim:
        """The same `key` stands for the same values."""
        if key not in self._made:
            self._made[key] = self._of_constraint(equals(self._graph, _NOWHERE, values))
        return self._made[key]

    def _of_constraint(self, constraint: Constraint) -> Claim:
        return self.of(self._graph.add(_NOWHERE.location, constraint))


class Finder(Protocol):
    """What the builders of arrays and objects need of the solver, for their items and members."""

    claims: Claims
    budget: Budget
    validator: Validator

    def find(self, goal: Goal) -> Outcome: ...
    def find_nth(self, goal: Goal, index: int) -> Outcome: ...
    def size(self, value: Json) -> int: ...
