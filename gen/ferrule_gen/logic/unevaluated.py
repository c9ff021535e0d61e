"""Restates unevaluatedProperties and unevaluatedItems with ordinary atoms.

Which keyword evaluates a member or an item is known at build time, given which branches hold.
So each becomes clauses of the form "this condition holds, or each of these values fits the node".
"""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import TypeVar

from ..errors import Refusal
from ..front.constraints import (
    AllOf,
    AnyOf,
    At,
    Conditional,
    Constraint,
    Dependent,
    Each,
    Evaluates,
    From,
    Graph,
    Has,
    JsonType,
    Matching,
    Named,
    Node,
    OfType,
    Other,
    Test,
    Unevaluated,
)
from .equivalence import admits_none
from .formula import FALSE, TRUE, Formula, Logic

MAX_CONDITIONS = 12

EVERYTHING = Other()
Source = Named | Matching | At | Node | Other  # A node stands for the items that satisfy it.
Evaluated = dict[Source, Formula]
T = TypeVar("T", bound=Hashable)


@dataclass(frozen=True)
class Clause:
    """Either `unless` is true, or else `each` must be."""

    unless: Formula
    each: Each


class Evaluation:
    def __init__(self, graph: Graph, logic: Logic, holds: Callable[[Node, JsonType], Formula]) -> None:
        self._graph = graph
        self._logic = logic
        self._holds = holds
        self._evaluated: dict[tuple[Node, JsonType], Evaluated] = {}
        self._clauses: dict[Unevaluated, list[Clause]] = {}

    def clauses(self, owner: Node, constraint: Unevaluated) -> list[Clause]:
        if constraint not in self._clauses:
            evaluated = self._collect(
                [other for other in owner.constraints if other is not constraint], constraint.json_type
            )
            always = evaluated.pop(EVERYTHING, FALSE)
            restate = self._for_members if constraint.json_type is JsonType.OBJECT else self._for_items
            clauses = [
                Clause(self._logic.any([always, *unless]), each)
                for unless, each in restate(constraint, evaluated)
            ]
            self._clauses[constraint] = [clause for clause in clauses if clause.unless is not TRUE]
        return self._clauses[constraint]

    def _for_members(
        self, constraint: Unevaluated, evaluated: Evaluated
    ) -> Iterator[tuple[list[Formula], Each]]:
        names = {source.name: when for source, when in evaluated.items() if isinstance(source, Named)}
        patterns = {
            source.pattern: when for source, when in evaluated.items() if isinstance(source, Matching)
        }
        for name, when in names.items():
            unless = [when, *(other for pattern, other in patterns.items() if pattern.matches(name))]
            yield unless, Each(Named(name), constraint.node)
        for unless, active in self._cases(constraint, patterns):
            yield unless, Each(Other(frozenset(names), active), constraint.node)

    def _for_items(
        self, constraint: Unevaluated, evaluated: Evaluated
    ) -> Iterator[tuple[list[Formula], Each]]:
        positions = {source.index: when for source, when in evaluated.items() if isinstance(source, At)}
        contained = {source: when for source, when in evaluated.items() if isinstance(source, Node)}
        for unless, active in self._cases(constraint, contained):
            node = self._unless_contained(constraint, active) if active else constraint.node
            for index, when in positions.items():
                yield [when, *unless], Each(At(index), node)
            yield unless, Each(From(len(positions)), node)

    def _unless_contained(self, constraint: Unevaluated, contained: tuple[Node, ...]) -> Node:
        """A node for items that match a `contains` or else satisfy the constraint. It is a conditional and
        not a union, so that the error names this constraint."""
        where = constraint.origin.location
        condition = self._graph.add(where, AnyOf(constraint.origin, contained))
        rest = (
            self._graph.add(where, OfType(constraint.origin, frozenset()))
            if admits_none(constraint.node)
            else constraint.node
        )
        return self._graph.add(where, Conditional(condition, None, rest))

    @staticmethod
    def _cases(
        constraint: Unevaluated, sources: dict[T, Formula]
    ) -> Iterator[tuple[list[Formula], tuple[T, ...]]]:
        """Each set of conditions that might be false, with the sources that could then still evaluate."""
        conditions = list(dict.fromkeys(when for when in sources.values() if when is not TRUE))
        if len(conditions) > MAX_CONDITIONS:
            cause = f"it depends on patterns or contains in more than {MAX_CONDITIONS} separate branches"
            raise Refusal(constraint.origin.location, f"{cause}; move it into the branches")
        for size in range(len(conditions) + 1):
            for false in combinations(conditions, size):
                yield list(false), tuple(source for source, when in sources.items() if when not in false)

    def _of_node(self, node: Node, json_type: JsonType) -> Evaluated:
        if (node, json_type) not in self._evaluated:
            self._evaluated[node, json_type] = self._collect(list(node.constraints), json_type)
        return self._evaluated[node, json_type]

    def _collect(self, constraints: list[Constraint], json_type: JsonType) -> Evaluated:
        """The condition under which each source evaluates its values, given that `constraints` hold."""
        found: dict[Source, list[Formula]] = {}
        for constraint in constraints:
            if source := self._source(constraint, json_type):
                found.setdefault(source, []).append(TRUE)
            for condition, node in self._branches(constraint, json_type):
                for source, when in self._of_node(node, json_type).items() if condition is not FALSE else ():
                    found.setdefault(source, []).append(self._logic.all([condition, when]))
        return {source: self._logic.any(conditions) for source, conditions in found.items()}

    @staticmethod
    def _source(constraint: Constraint, json_type: JsonType) -> Source | None:
        match constraint:
            case Test(_, applies_to, Each(Named() | Matching() | At() as selector)) if (
                applies_to is json_type
            ):
                return selector
            case Test(_, applies_to, Each(Other() | From())) | Unevaluated(_, applies_to) if (
                applies_to is json_type
            ):
                return EVERYTHING
            case Evaluates(node) if json_type is JsonType.ARRAY:
                return node
        return None

    def _branches(self, constraint: Constraint, json_type: JsonType) -> Iterator[tuple[Formula, Node]]:
        match constraint:
            case AllOf(nodes):
                yield from ((TRUE, node) for node in nodes)
            case AnyOf(_, nodes):
                yield from ((self._holds(node, json_type), node) for node in nodes)
            case Conditional(condition, then, otherwise):
                holds = self._holds(condition, json_type)
                branches = [(holds, condition), (holds, then), (self._logic.negate(holds), otherwise)]
                yield from ((when, node) for when, node in branches if node)
            case Dependent(name, node) if json_type is JsonType.OBJECT:
                yield self._logic.atom(Has(name)), node
