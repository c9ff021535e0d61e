"""The logic of an object or a tuple once its tags are known. Most of a tagged union then folds away."""

from dataclasses import dataclass
from enum import Enum

from ..front.constraints import (
    Among,
    At,
    AtLeast,
    Atom,
    Constraint,
    Each,
    Has,
    IsInteger,
    JsonType,
    Named,
    Node,
    Test,
)
from ..logic import facts
from ..logic.demands import Check, Demands, Gatherer
from ..logic.expand import Expander
from ..logic.facts import Scalar, Tag
from ..logic.formula import FALSE, TRUE, Formula, constant
from ..logic.unevaluated import Evaluation


class Unlisted(Enum):
    ABSENT = "absent"
    OTHER = "other"  # The tag is present, but has none of the listed values.


@dataclass(frozen=True)
class Assumption:
    json_type: JsonType
    tag: Tag
    value: Scalar | Unlisted
    listed: frozenset[Scalar] = frozenset()  # For OTHER.


def admits(expander: Expander, node: Node, known: Assumption) -> bool | None:
    """Whether the tag satisfies the node, if that is plain to see."""
    if known.value is Unlisted.ABSENT:
        return True
    if known.value is Unlisted.OTHER:
        scalars = facts.scalars(expander, node)
        return False if scalars is not None and known.listed.issuperset(scalars) else None
    json_type, value = known.value
    formula = expander.holds(node, json_type)
    if formula in (TRUE, FALSE):
        return formula is TRUE
    if isinstance(formula.atom, Among):
        return value in formula.atom.values
    values = facts.values(formula)
    if values is not None and value not in values:
        return False
    # `type: integer` beside a constant is the usual way to write a number's tag.
    is_list = formula.operator == "and" and all(
        isinstance(part.atom, Among) or part.atom == IsInteger() for part in formula.operands
    )
    return True if is_list and values is not None else None


class AssumingExpander(Expander):
    def __init__(self, base: Expander, assumptions: tuple[Assumption, ...]) -> None:
        super().__init__(base.graph)
        self.base = base
        self.logic, self.representative = base.logic, base.representative
        self.evaluation = Evaluation(base.graph, base.logic, self.holds)
        self._json_type = assumptions[0].json_type
        self._known = {known.tag: known for known in assumptions}

    def holds(self, node: Node, json_type: JsonType) -> Formula:
        if json_type is not self._json_type:
            return self.base.holds(node, json_type)
        # This spares a union of many branches from expanding each of them for each value.
        for tag, scalars in facts.tags(self.base, node, json_type).items():
            known = self._known.get(tag)
            if known and not isinstance(known.value, Unlisted) and known.value not in scalars:
                return FALSE
        return super().holds(node, json_type)

    def atom(self, atom: Atom) -> Formula:
        match atom:
            case Has(name) if name in self._known:
                return constant(self._known[name].value is not Unlisted.ABSENT)
            case Each(Named(tag) | At(tag), node) if tag in self._known:
                if (verdict := admits(self.base, node, self._known[tag])) is not None:
                    return constant(verdict)
            case AtLeast(count) if self._json_type is JsonType.ARRAY:
                for position, known in self._known.items():
                    is_there, reaches_tag = known.value is not Unlisted.ABSENT, count > int(position)
                    if count <= int(position) + 1 if is_there else reaches_tag:
                        return constant(is_there)
        return super().atom(atom)


class AssumingGatherer(Gatherer):
    def __init__(self, expander: AssumingExpander) -> None:
        super().__init__(expander)
        self._base = expander.base

    def _add_constraint(
        self, found: Demands, owner: Node, constraint: Constraint, json_type: JsonType
    ) -> None:
        """`required` and item counts are not folded away, so the tag is checked like any other member."""
        if isinstance(constraint, Test) and isinstance(constraint.atom, (Has, AtLeast)):
            found.checks.append(
                Check(self._base.constraint_holds(owner, constraint, json_type), constraint.origin)
            )
        else:
            super()._add_constraint(found, owner, constraint, json_type)
