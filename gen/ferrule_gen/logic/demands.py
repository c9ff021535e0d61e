"""Splits the nodes that must hold into separate checks, so that a failure names its own keyword."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from ..front.constraints import (
    CONTAINERS,
    AllOf,
    Among,
    AnyOf,
    Conditional,
    Constraint,
    Dependent,
    Each,
    Evaluates,
    Has,
    JsonType,
    Named,
    Node,
    Origin,
    Test,
    Unevaluated,
)
from ..front.wording import must_be_of_json_type, must_be_one_of
from . import facts
from .expand import Expander
from .formula import FALSE, TRUE, Formula
from .selection import Index, Key
from .tagged import Reruns, tagged_reruns

_MOST_GUARDED = 16


@dataclass(frozen=True)
class Check:
    """A formula that must be true.

    A false formula does not tell which constraint failed. So the first of `reruns` whose condition holds
    checks the value again, against its node, to find the error. If that finds none, `origin` gives it.
    """

    formula: Formula
    origin: Origin
    reruns: Reruns = ()

    @property
    def required_name(self) -> str | None:
        """The name, if this is one entry of a `required` that always applies."""
        atom = self.formula.atom
        return (
            atom.name
            if isinstance(atom, Has) and self.origin.keyword == "required" and not self.reruns
            else None
        )


@dataclass(frozen=True)
class Demand:
    """What certain members or items must satisfy. `origin` is blamed if the node is `false`."""

    each: Each
    origin: Origin


@dataclass
class Demands:
    """What some subschemas require of a value of one JSON type."""

    checks: list[Check] = field(default_factory=list)
    children: list[Demand] = field(default_factory=list)
    # Every node that is certain to apply, outermost first.
    parts: dict[Node, None] = field(default_factory=dict)
    # The unions and conditionals whose outcome depends on more than the JSON type.
    choices: list[AnyOf | Conditional] = field(default_factory=list)

    @cached_property
    def _index(self) -> Index[Demand]:
        return Index((child.each.selector, child) for child in self.children)

    def applying(self, key: Key) -> list[Demand]:
        return self._index.selecting(key)

    @property
    def refusal(self) -> Origin | None:
        """The constraint that refuses every value of this JSON type, if there is one."""
        return next((check.origin for check in self.checks if check.formula is FALSE), None)


class Gatherer:
    def __init__(self, expander: Expander) -> None:
        self._expander = expander
        self._logic = expander.logic
        self._known: dict[tuple[tuple[Node, ...], JsonType], Demands] = {}
        self._reruns: dict[object, Reruns] = {}

    def gather(self, nodes: tuple[Node, ...], json_type: JsonType) -> Demands:
        if (nodes, json_type) not in self._known:
            # The variants of a union all start with the same node, which may be large.
            first = self.gather(nodes[:1], json_type) if len(nodes) > 1 else Demands()
            found = self._known[nodes, json_type] = Demands(
                first.checks.copy(), first.children.copy(), first.parts.copy(), first.choices.copy()
            )
            for node in nodes:
                self._add_node(found, node, json_type)
            distinct: dict[Formula, Check] = {}
            for check in found.checks:
                distinct.setdefault(check.formula, check)
            found.checks = [check for formula, check in distinct.items() if formula is not TRUE]
        return self._known[nodes, json_type]

    def _add_node(self, found: Demands, node: Node, json_type: JsonType) -> None:
        if node not in found.parts:
            found.parts[node] = None
            for constraint in node.constraints:
                self._add_constraint(found, node, constraint, json_type)

    def _add_constraint(
        self, found: Demands, owner: Node, constraint: Constraint, json_type: JsonType
    ) -> None:
        match constraint:
            case Evaluates():
                pass
            case Test() | Unevaluated() if constraint.json_type is not json_type:
                pass
            case Test(origin, _, Each() as each):
                found.children.append(Demand(each, origin))
            case AllOf(nodes):
                for node in nodes:
                    self._add_node(found, node, json_type)
            case AnyOf():
                self._add_union(found, owner, constraint, json_type)
            case Conditional() | Dependent():
                self._add_conditional(found, constraint, json_type)
            case Unevaluated():
                self._add_unevaluated(found, owner, constraint)
            case _:
                found.checks.append(
                    Check(self._expander.constraint_holds(owner, constraint, json_type), constraint.origin)
                )

    def _add_union(self, found: Demands, owner: Node, constraint: AnyOf, json_type: JsonType) -> None:
        live = [node for node in constraint.nodes if self._expander.holds(node, json_type) is not FALSE]
        if len(live) == 1:
            self._add_node(found, live[0], json_type)
            return
        branches = [self._expander.holds(node, json_type) for node in live]
        some = self._logic.any(branches)
        origin = constraint.origin
        if not live and origin.keyword in ("anyOf", "oneOf"):
            integers = facts.only_integers(self._expander.holds(owner, JsonType.NUMBER))
            origin = replace(
                origin, cause=must_be_of_json_type(self._expander.json_types(owner), integers=integers)
            )
        elif isinstance(some.atom, Among):
            origin = replace(origin, cause=must_be_one_of(some.atom.values))
        found.checks.append(
            Check(
                some,
                origin,
                self._tagged_reruns(constraint, live, json_type) if json_type in CONTAINERS else (),
            )
        )
        if constraint.exclusive:
            origin = replace(origin, cause="matches more than one of the alternatives")
            found.checks.append(Check(self._logic.at_most_one(branches), origin))
        if live:
            found.choices.append(constraint)

    def _add_conditional(
        self, found: Demands, constraint: Conditional | Dependent, json_type: JsonType
    ) -> None:
        consequences = self._expander.consequences(constraint, json_type)
        if isinstance(constraint, Conditional) and any(when not in (TRUE, FALSE) for when, _ in consequences):
            found.choices.append(constraint)
        for when, node in consequences:
            if when is TRUE:
                self._add_node(found, node, json_type)
            elif when is not FALSE:
                found.checks += self._guarded(when, node, json_type)

    def _guarded(self, when: Formula, node: Node, json_type: JsonType) -> list[Check]:
        """The checks of a branch that applies only `when`. If they are few and concern no child, each keeps
        its own error. Otherwise a failure is explained by reading the value again."""
        branch = self.gather((node,), json_type)
        if not branch.children and len(branch.checks) <= _MOST_GUARDED:
            return [
                replace(check, formula=self._logic.implies(when, check.formula)) for check in branch.checks
            ]
        origin = branch.children[0].origin if branch.children else branch.checks[0].origin
        return [
            Check(self._logic.implies(when, self._expander.holds(node, json_type)), origin, ((TRUE, node),))
        ]

    def _add_unevaluated(self, found: Demands, owner: Node, constraint: Unevaluated) -> None:
        for clause in self._expander.evaluation.clauses(owner, constraint):
            origin = constraint.origin
            if isinstance(clause.each.selector, Named):  # Only a branch that does not hold declares it.
                origin = replace(origin, cause="this member is not allowed here")
            if clause.unless is FALSE:
                found.children.append(Demand(clause.each, origin))
                continue
            if clause not in self._reruns:
                alone = self._expander.graph.add(
                    origin.location, Test(origin, constraint.json_type, clause.each)
                )
                self._reruns[clause] = ((TRUE, alone),)
            formula = self._logic.any([clause.unless, self._expander.atom(clause.each)])
            found.checks.append(Check(formula, origin, self._reruns[clause]))

    def _tagged_reruns(self, constraint: AnyOf, live: list[Node], json_type: JsonType) -> Reruns:
        if (constraint, json_type) not in self._reruns:
            self._reruns[constraint, json_type] = tagged_reruns(self._expander, constraint, live, json_type)
        return self._reruns[constraint, json_type]
