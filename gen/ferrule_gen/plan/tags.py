"""Decides where a union is read by its tag. See note [tags] in runtime/include/internal/frl_tag.h."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from ..front.constraints import (
    AnyOf,
    At,
    AtLeast,
    Conditional,
    Contains,
    Each,
    Equals,
    JsonType,
    Named,
    Node,
    Origin,
    Test,
    Unevaluated,
    in_place,
)
from ..graphs import components
from ..logic import facts
from ..logic.demands import Demands, Gatherer
from ..logic.expand import Expander
from ..logic.facts import Scalar, Tag, Tags
from ..logic.formula import FALSE, TRUE
from ..logic.tagged import first_to_read
from .assuming import AssumingExpander, AssumingGatherer, Assumption, Unlisted, admits

_MOST_REPEATED = 4000  # Each branch's state repeats the members that all share.
_MOST_TAGS = 3
_NEVER_REACHED = 2**31 - 1
_INT32 = range(-(2**31) + 1, 2**31)

Assumptions = tuple[Assumption, ...]


@dataclass(frozen=True)
class Tagging:
    """What follows from each value of a tag: an assumption to go on under, or, where the value is sure to be
    refused, a node that gives the error."""

    tag: Tag
    outcomes: dict[Scalar | Unlisted, Assumption | Node]
    is_recursive: bool


def _children(node: Node) -> Iterator[Node]:
    yield from in_place(node)
    for constraint in node.constraints:
        if isinstance(constraint, Test) and isinstance(constraint.atom, (Each, Contains)):
            yield constraint.atom.node
        elif isinstance(constraint, Unevaluated):
            yield constraint.node
        elif isinstance(constraint, Equals):
            yield from constraint.nodes


def _selector(tag: Tag) -> Named | At:
    return Named(tag) if isinstance(tag, str) else At(tag)


def _is_simple(scalar: Scalar) -> bool:
    json_type, value = scalar
    return json_type is JsonType.STRING or (
        json_type is JsonType.NUMBER and isinstance(value, int) and value in _INT32
    )


class TagFinder:
    def __init__(self, expander: Expander, gatherer: Gatherer) -> None:
        self._base = expander
        self._logics: dict[Assumptions, tuple[Expander, Gatherer]] = {(): (expander, gatherer)}
        self._refusals: dict[object, Node] = {}

    def logic(self, given: Assumptions) -> tuple[Expander, Gatherer]:
        if given not in self._logics:
            expander = AssumingExpander(self._base, given)
            self._logics[given] = expander, AssumingGatherer(expander)
        return self._logics[given]

    @cached_property
    def _in_cycles(self) -> set[Node]:
        cycles = components(list(self._base.graph.nodes), _children)
        return {node for cycle in cycles if len(cycle) > 1 for node in cycle}

    def find(
        self, must: tuple[Node, ...], json_type: JsonType, given: Assumptions, *, is_union: bool
    ) -> Tagging | None:
        """Picks the tag to branch on, if any. `if` chains count only if the value is stored as a C union."""
        expander, gatherer = self.logic(given)
        demands = gatherer.gather(must, json_type)
        if len(given) == _MOST_TAGS or any(isinstance(known.value, Unlisted) for known in given):
            return None
        # If several unions apply to one value, only the first is read by its tag, or states would multiply.
        beside = self.logic(())[1].gather(must, json_type).choices if given else []
        first = next((constraint for constraint in beside if isinstance(constraint, AnyOf)), None)
        choices = [
            constraint for constraint in demands.choices if constraint is first or constraint not in beside
        ]
        union = next((constraint for constraint in choices if isinstance(constraint, AnyOf)), None)
        if union:
            branches = [node for node in union.nodes if expander.holds(node, json_type) is not FALSE]
        else:
            branches = [
                constraint.condition
                for constraint in choices
                if isinstance(constraint, Conditional) and is_union
            ]
        known = {each.tag for each in given}
        tags: list[Tags] = [
            {
                tag: listed
                for tag, listed in facts.tags(self._base, node, json_type).items()
                if tag not in known
            }
            for node in branches
        ]
        tag = first_to_read(tags) if len(branches) > 1 else None
        if tag is None or len(branches) * len(demands.children) > _MOST_REPEATED:
            return None
        own = [child.each.node for child in demands.children if child.each.selector == _selector(tag)]
        lists = [each.get(tag, ()) for each in tags] + [facts.scalars(self._base, node) or () for node in own]
        values = list(dict.fromkeys(scalar for listed in lists for scalar in listed))
        if not all(map(_is_simple, values)):
            return None
        nodes = [
            *branches,
            *(
                constraint.then
                for constraint in choices
                if isinstance(constraint, Conditional) and constraint.then
            ),
        ]
        is_recursive = any(node in self._in_cycles for node in nodes)
        # A branch that takes any tag stays in question under each value, and recursion would multiply that.
        if is_recursive and not all(tag in each for each in tags):
            return None
        other = Assumption(json_type, tag, Unlisted.OTHER, frozenset(values))
        return Tagging(tag, self._outcomes(must, given, demands, other, lists), is_recursive)

    def _outcomes(
        self,
        must: tuple[Node, ...],
        given: Assumptions,
        demands: Demands,
        other: Assumption,
        lists: list[tuple[Scalar, ...]],
    ) -> dict[Scalar | Unlisted, Assumption | Node]:
        json_type, tag = other.json_type, other.tag
        asked = self._asked_of_tag(must, json_type, tag)
        # Values that every subschema treats alike share one state.
        alike: dict[object, Assumption] = {}
        assumptions: dict[Scalar | Unlisted, Assumption] = {}
        for value in dict.fromkeys(scalar for listed in lists for scalar in listed):
            known = Assumption(json_type, tag, value)
            assumptions[value] = alike.setdefault(
                tuple(admits(self._base, node, known) for node in asked), known
            )
        assumptions |= {Unlisted.OTHER: other, Unlisted.ABSENT: Assumption(json_type, tag, Unlisted.ABSENT)}
        outcomes: dict[Scalar | Unlisted, Assumption | Node] = {}
        for key, known in assumptions.items():
            refusal = self.logic((*given, known))[1].gather(must, json_type).refusal
            outcomes[key] = self._refusing(demands, json_type, refusal) if refusal else known
        return outcomes

    def _asked_of_tag(self, must: tuple[Node, ...], json_type: JsonType, tag: Tag) -> list[Node]:
        """Every subschema that the tag itself may be held to."""
        found, seen = list(must), set(must)
        for node in found:
            more = [
                *in_place(node),
                *(
                    each
                    for constraint in node.constraints
                    if isinstance(constraint, Equals)
                    for each in constraint.nodes
                ),
            ]
            found += [each for each in dict.fromkeys(more) if each not in seen]
            seen.update(more)
        selector = _selector(tag)
        constraints = [constraint for node in found for constraint in node.constraints]
        asked = [
            constraint.atom.node
            for constraint in constraints
            if isinstance(constraint, Test)
            and isinstance(constraint.atom, Each)
            and constraint.atom.selector == selector
        ]
        return asked + [
            constraint.node
            for constraint in constraints
            if isinstance(constraint, Unevaluated) and constraint.json_type is json_type
        ]

    def _refusing(self, demands: Demands, json_type: JsonType, refusal: Origin) -> Node:
        """A node that always fails. It checks the tag first, since that gives the most useful error."""
        union = next((check for check in demands.checks if check.origin.location == refusal.location), None)
        origin = union.origin if union else refusal
        of_tag = [node for when, node in union.reruns[-1:] if when is TRUE] if union else []
        key = origin, json_type, *of_tag
        if key not in self._refusals:
            constraints = [constraint for node in of_tag for constraint in node.constraints]
            self._refusals[key] = self._base.graph.add(
                origin.location, *constraints, Test(origin, json_type, AtLeast(_NEVER_REACHED))
            )
        return self._refusals[key]
