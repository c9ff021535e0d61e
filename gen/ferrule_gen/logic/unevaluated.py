"""Restates unevaluatedProperties and unevaluatedItems with ordinary atoms.

Which keyword evaluates a member or an item is known at build time, given which branches hold.
So each such rule becomes clauses of the form "this condition holds, or each of these values fits the node".
"""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import TypeVar

from ..errors import Refusal
from ..front.rules import (
    AllOf,
    AnyOf,
    At,
    Conditional,
    Dependent,
    Each,
    Evaluates,
    From,
    Graph,
    Has,
    Kind,
    Matching,
    Named,
    Node,
    OfKind,
    Other,
    Rule,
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
    def __init__(self, graph: Graph, logic: Logic, holds: Callable[[Node, Kind], Formula]) -> None:
        self._graph = graph
        self._logic = logic
        self._holds = holds
        self._evaluated: dict[tuple[Node, Kind], Evaluated] = {}
        self._clauses: dict[Unevaluated, list[Clause]] = {}

    def clauses(self, owner: Node, rule: Unevaluated) -> list[Clause]:
        if rule not in self._clauses:
            evaluated = self._collect([other for other in owner.rules if other is not rule], rule.kind)
            always = evaluated.pop(EVERYTHING, FALSE)
            restate = self._for_members if rule.kind is Kind.OBJECT else self._for_items
            clauses = [
                Clause(self._logic.any([always, *unless]), each) for unless, each in restate(rule, evaluated)
            ]
            self._clauses[rule] = [clause for clause in clauses if clause.unless is not TRUE]
        return self._clauses[rule]

    def _for_members(self, rule: Unevaluated, evaluated: Evaluated) -> Iterator[tuple[list[Formula], Each]]:
        names = {source.name: when for source, when in evaluated.items() if isinstance(source, Named)}
        patterns = {
            source.pattern: when for source, when in evaluated.items() if isinstance(source, Matching)
        }
        for name, when in names.items():
            unless = [when, *(other for pattern, other in patterns.items() if pattern.matches(name))]
            yield unless, Each(Named(name), rule.node)
        for unless, active in self._cases(rule, patterns):
            yield unless, Each(Other(frozenset(names), active), rule.node)

    def _for_items(self, rule: Unevaluated, evaluated: Evaluated) -> Iterator[tuple[list[Formula], Each]]:
        positions = {source.index: when for source, when in evaluated.items() if isinstance(source, At)}
        contained = {source: when for source, when in evaluated.items() if isinstance(source, Node)}
        for unless, active in self._cases(rule, contained):
            node = self._unless_contained(rule, active) if active else rule.node
            for index, when in positions.items():
                yield [when, *unless], Each(At(index), node)
            yield unless, Each(From(len(positions)), node)

    def _unless_contained(self, rule: Unevaluated, contained: tuple[Node, ...]) -> Node:
        """A node for items that match a `contains` or else satisfy the rule. It is a conditional and not a
        union, so that the error names this rule."""
        where = rule.origin.location
        condition = self._graph.add(where, AnyOf(rule.origin, contained))
        rest = (
            self._graph.add(where, OfKind(rule.origin, frozenset())) if admits_none(rule.node) else rule.node
        )
        return self._graph.add(where, Conditional(condition, None, rest))

    @staticmethod
    def _cases(rule: Unevaluated, sources: dict[T, Formula]) -> Iterator[tuple[list[Formula], tuple[T, ...]]]:
        """Each set of conditions that might be false, with the sources that could then still evaluate."""
        conditions = list(dict.fromkeys(when for when in sources.values() if when is not TRUE))
        if len(conditions) > MAX_CONDITIONS:
            cause = f"it depends on patterns or contains in more than {MAX_CONDITIONS} separate branches"
            raise Refusal(rule.origin.location, f"{cause}; move it into the branches")
        for size in range(len(conditions) + 1):
            for false in combinations(conditions, size):
                yield list(false), tuple(source for source, when in sources.items() if when not in false)

    def _of_node(self, node: Node, kind: Kind) -> Evaluated:
        if (node, kind) not in self._evaluated:
            self._evaluated[node, kind] = self._collect(list(node.rules), kind)
        return self._evaluated[node, kind]

    def _collect(self, rules: list[Rule], kind: Kind) -> Evaluated:
        """The condition under which each source evaluates its values, given that all of `rules` hold."""
        found: dict[Source, list[Formula]] = {}
        for rule in rules:
            if source := self._source(rule, kind):
                found.setdefault(source, []).append(TRUE)
            for condition, node in self._branches(rule, kind):
                for source, when in self._of_node(node, kind).items() if condition is not FALSE else ():
                    found.setdefault(source, []).append(self._logic.all([condition, when]))
        return {source: self._logic.any(conditions) for source, conditions in found.items()}

    @staticmethod
    def _source(rule: Rule, kind: Kind) -> Source | None:
        match rule:
            case Test(_, applies_to, Each(Named() | Matching() | At() as selector)) if applies_to is kind:
                return selector
            case Test(_, applies_to, Each(Other() | From())) | Unevaluated(_, applies_to) if (
                applies_to is kind
            ):
                return EVERYTHING
            case Evaluates(node) if kind is Kind.ARRAY:
                return node
        return None

    def _branches(self, rule: Rule, kind: Kind) -> Iterator[tuple[Formula, Node]]:
        match rule:
            case AllOf(nodes):
                yield from ((TRUE, node) for node in nodes)
            case AnyOf(_, nodes):
                yield from ((self._holds(node, kind), node) for node in nodes)
            case Conditional(condition, then, otherwise):
                holds = self._holds(condition, kind)
                branches = [(holds, condition), (holds, then), (self._logic.negate(holds), otherwise)]
                yield from ((when, node) for when, node in branches if node)
            case Dependent(name, node) if kind is Kind.OBJECT:
                yield self._logic.atom(Has(name)), node
