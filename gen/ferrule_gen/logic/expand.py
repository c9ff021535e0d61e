"""Expands a node, for one JSON type, into a formula. Most branches fold away once the type is known."""

from dataclasses import replace

from ..front.constraints import (
    JSON_TYPES,
    AllOf,
    Among,
    AnyOf,
    Atom,
    Conditional,
    Constraint,
    Contains,
    Dependent,
    Each,
    Equals,
    Evaluates,
    Graph,
    Has,
    JsonType,
    Node,
    Not,
    OfType,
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
        self._formulas: dict[tuple[Node, JsonType], Formula] = {}
        self._conjunctions: dict[tuple[tuple[Node, ...], JsonType], Formula] = {}

    def holds(self, node: Node, json_type: JsonType) -> Formula:
        formula = self._formulas.get((node, json_type))
        if formula is None:
            formula = self.logic.all(
                self.constraint_holds(node, constraint, json_type) for constraint in node.constraints
            )
            self._formulas[node, json_type] = formula
        return formula

    def all_hold(self, nodes: tuple[Node, ...], json_type: JsonType) -> Formula:
        if (nodes, json_type) not in self._conjunctions:
            self._conjunctions[nodes, json_type] = self.logic.all(
                [self.holds(node, json_type) for node in nodes]
            )
        return self._conjunctions[nodes, json_type]

    def json_types(self, *nodes: Node) -> list[JsonType]:
        """The JSON types that are not plainly ruled out."""
        return [json_type for json_type in JSON_TYPES if self.all_hold(nodes, json_type) is not FALSE]

    def atom(self, atom: Atom) -> Formula:
        if isinstance(atom, Each) and admits_all(atom.node):
            return TRUE
        if isinstance(atom, (Each, Contains)):
            atom = replace(atom, node=self.representative(atom.node))
        return self.logic.atom(atom)

    def constraint_holds(self, owner: Node, constraint: Constraint, json_type: JsonType) -> Formula:
        logic = self.logic
        match constraint:
            case Test() | Unevaluated() if constraint.json_type is not json_type:
                return TRUE
            case Test(_, _, atom, expected):
                return self.atom(atom) if expected else logic.negate(self.atom(atom))
            case OfType(_, json_types):
                return constant(json_type in json_types)
            case AllOf(nodes):
                return self.all_hold(nodes, json_type)
            case AnyOf(_, nodes, exclusive):
                branches = [self.holds(node, json_type) for node in nodes]
                return logic.all([logic.any(branches), logic.at_most_one(branches) if exclusive else TRUE])
            case Equals(_, scalars, nodes):
                values = tuple(value for value_json_type, value in scalars if value_json_type is json_type)
                scalar = (
                    logic.atom(Among(values))
                    if json_type in (JsonType.STRING, JsonType.NUMBER)
                    else constant(values)
                )
                return logic.any([scalar, *(self.holds(node, json_type) for node in nodes)])
            case Not(_, node):
                return logic.negate(self.holds(node, json_type))
            case Conditional() | Dependent():
                return logic.all(
                    logic.implies(when, self.holds(node, json_type))
                    for when, node in self.consequences(constraint, json_type)
                )
            case Unevaluated():
                clauses = self.evaluation.clauses(owner, constraint)
                return logic.all(logic.any([clause.unless, self.atom(clause.each)]) for clause in clauses)
            case Evaluates():
                return TRUE

    def consequences(
        self, constraint: Conditional | Dependent, json_type: JsonType
    ) -> list[tuple[Formula, Node]]:
        """The nodes that the constraint applies, each with the condition under which it does."""
        if isinstance(constraint, Dependent):
            return (
                [(self.logic.atom(Has(constraint.name)), constraint.node)]
                if json_type is JsonType.OBJECT
                else []
            )
        holds = self.holds(constraint.condition, json_type)
        branches = [(holds, constraint.then), (self.logic.negate(holds), constraint.otherwise)]
        return [(when, node) for when, node in branches if node]
