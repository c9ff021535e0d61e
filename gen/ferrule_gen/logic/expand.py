"""Expands a node, for one kind of value, into a formula. Most branches fold away once the kind is known."""

from dataclasses import replace

from ..front.rules import (
    KINDS,
    AllOf,
    Among,
    AnyOf,
    Atom,
    Conditional,
    Contains,
    Dependent,
    Each,
    Equals,
    Evaluates,
    Graph,
    Has,
    Kind,
    Node,
    Not,
    OfKind,
    Rule,
    Test,
    Unevaluated,
)
from .equivalence import Equivalence, admits_all
from .formula import FALSE, TRUE, Formula, Logic, constant
from .unevaluated import Evaluation


class Expander:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.logic = Logic()
        self.representative = Equivalence().representative
        self.evaluation = Evaluation(graph, self.logic, self.holds)
        self._formulas: dict[tuple[Node, Kind], Formula] = {}
        self._conjunctions: dict[tuple[tuple[Node, ...], Kind], Formula] = {}

    def holds(self, node: Node, kind: Kind) -> Formula:
        formula = self._formulas.get((node, kind))
        if formula is None:
            formula = self.logic.all(self.rule_holds(node, rule, kind) for rule in node.rules)
            self._formulas[node, kind] = formula
        return formula

    def all_hold(self, nodes: tuple[Node, ...], kind: Kind) -> Formula:
        if (nodes, kind) not in self._conjunctions:
            self._conjunctions[nodes, kind] = self.logic.all([self.holds(node, kind) for node in nodes])
        return self._conjunctions[nodes, kind]

    def kinds(self, *nodes: Node) -> list[Kind]:
        """The kinds that are not plainly ruled out."""
        return [kind for kind in KINDS if self.all_hold(nodes, kind) is not FALSE]

    def atom(self, atom: Atom) -> Formula:
        if isinstance(atom, Each) and admits_all(atom.node):
            return TRUE
        if isinstance(atom, (Each, Contains)):
            atom = replace(atom, node=self.representative(atom.node))
        return self.logic.atom(atom)

    def rule_holds(self, owner: Node, rule: Rule, kind: Kind) -> Formula:
        logic = self.logic
        match rule:
            case Test() | Unevaluated() if rule.kind is not kind:
                return TRUE
            case Test(_, _, atom, expected):
                return self.atom(atom) if expected else logic.negate(self.atom(atom))
            case OfKind(_, kinds):
                return constant(kind in kinds)
            case AllOf(nodes):
                return self.all_hold(nodes, kind)
            case AnyOf(_, nodes, exclusive):
                branches = [self.holds(node, kind) for node in nodes]
                return logic.all([logic.any(branches), logic.at_most_one(branches) if exclusive else TRUE])
            case Equals(_, scalars, nodes):
                values = tuple(value for value_kind, value in scalars if value_kind is kind)
                scalar = logic.atom(Among(values)) if kind in (Kind.STRING, Kind.NUMBER) else constant(values)
                return logic.any([scalar, *(self.holds(node, kind) for node in nodes)])
            case Not(_, node):
                return logic.negate(self.holds(node, kind))
            case Conditional() | Dependent():
                return logic.all(
                    logic.implies(when, self.holds(node, kind))
                    for when, node in self.consequences(rule, kind)
                )
            case Unevaluated():
                clauses = self.evaluation.clauses(owner, rule)
                return logic.all(logic.any([clause.unless, self.atom(clause.each)]) for clause in clauses)
            case Evaluates():
                return TRUE

    def consequences(self, rule: Conditional | Dependent, kind: Kind) -> list[tuple[Formula, Node]]:
        """The nodes that the rule applies, each with the condition under which it does."""
        if isinstance(rule, Dependent):
            return [(self.logic.atom(Has(rule.name)), rule.node)] if kind is Kind.OBJECT else []
        holds = self.holds(rule.condition, kind)
        branches = [(holds, rule.then), (self.logic.negate(holds), rule.otherwise)]
        return [(when, node) for when, node in branches if node]
