"""Applies constraints to a struct rather than to its text.

Note [proofs]. A proof is a C condition under which a value is certain to satisfy a formula, or certain not
to. It errs only towards `false`, so whatever is too hard or too costly to decide here is left to a check of
the text. It may be evaluated only after the value has been written, which shows that its counts and pointers
are sound.
"""

from collections.abc import Callable

from ..front.constraints import (
    JsonType,
    Node,
)
from ..logic import facts
from ..logic.expand import Expander
from ..logic.formula import TRUE, Formula
from ..patterns import Pattern
from ..types.layout import Layout
from ..types.shapes import (
    Shape,
    Struct,
    Union,
    json_types_of,
)
from .conditions import NO, YES, all_of, any_of, choice, truth
from .constants import Fixed
from .content_proofs import ContentProver
from .formula_proofs import DEEPEST, HOLDS, FormulaProver, ProofGoal
from .helpers import Helpers
from .scalar_proofs import ScalarProver
from .type_facts import TypeFacts
from .values import StoredValue, field_of, is_container, variant_of

MOST_RIVALS = 40  # Object variants of a union without a tag, which are compared in pairs.
_MOST_INNER_RIVALS = 4  # The same for a union inside the value that the proof is about.
_MOST_INLINE = 100  # Characters of a container's proof that need no function of their own.


class Prover:
    """With a `matcher`, proofs are for dedicated code, and may assume that each container has checked what
    its own subschemas demand of its contents. Without one they rest on the C types alone."""

    def __init__(
        self,
        expander: Expander,
        layout: Layout,
        type_facts: TypeFacts,
        matcher: Callable[[Pattern], str] | None = None,
        prefix: str = "",
    ) -> None:
        formulas = FormulaProver()
        self.helpers = Helpers(prefix)
        self.scalars = ScalarProver(expander, layout, type_facts, formulas, matcher)
        self.contents = ContentProver(
            expander,
            layout,
            type_facts,
            formulas,
            self.scalars,
            self.helpers,
            self.prove,
            trusts_contents=matcher is not None,
        )
        self._expander = expander
        self._layout = layout
        self._facts = type_facts
        self._known: dict[tuple[tuple[Node, ...], Shape, ProofGoal], str] = {}
        self._tagged: dict[Union, bool] = {}

    def prove(
        self,
        nodes: tuple[Node, ...],
        value: StoredValue,
        goal: ProofGoal = HOLDS,
        constant: Fixed | None = None,
    ) -> str:
        if_null = truth((self._expander.all_hold(nodes, JsonType.NULL) is TRUE) == goal.holds)
        if value.is_null == YES:
            return if_null
        if is_container(value.shape):
            return choice(value.is_null, if_null, self._of_container(nodes, value, goal))
        constant = constant or self._facts.constant_of(value.shape)
        return choice(value.is_null, if_null, self.scalars.prove(nodes, value, goal, constant))

    def prove_written(self, nodes: tuple[Node, ...], value: StoredValue) -> str:
        """For a value that is not null, and was written as it is stored, not as its constant."""
        if is_container(value.shape):
            return self._of_container(nodes, value, HOLDS)
        return self.scalars.prove(nodes, value, HOLDS, None)

    def is_tagged(self, union: Union) -> bool:
        """Whether the C type of each object variant has a required tag that no other's branch admits."""
        if union not in self._tagged:
            variants = union.of_json_type(JsonType.OBJECT)
            tags = [self._facts.tags_of(variant) for variant in variants]
            name = str(facts.find_tag(tags) or "")
            values = [value for own in tags for value in own.get(name, ())]
            self._tagged[union] = len(values) == len(set(values)) and all(
                name in own and self.is_fixed(variant.shape, name)
                for variant, own in zip(variants, tags, strict=True)
            )
        return self._tagged[union]

    def is_fixed(self, shape: Shape, name: str) -> bool:
        """Whether the member is required, and its C type holds only values that it may have."""
        if (
            not isinstance(shape, Struct)
            or shape.untyped
            or name not in shape.fields
            or not shape.fields[name].required
        ):
            return False
        field = shape.fields[name]
        value = field_of(self._layout, StoredValue("*in", shape), field)
        return (
            self.prove(self._facts.nodes_of(shape, name), value, HOLDS, self._facts.constant_in(shape, field))
            == YES
        )

    def _of_container(self, nodes: tuple[Node, ...], value: StoredValue, goal: ProofGoal) -> str:
        key = nodes, value.shape, goal
        if key not in self._known:
            self._known[key] = self._of_whole(nodes, StoredValue("*in", value.shape), goal)
        proof = self._known[key]
        if proof in (YES, NO) or (value.lvalue == "*in" and len(proof) <= _MOST_INLINE):
            return proof
        return self.helpers.returning(proof, value)

    def _of_whole(self, nodes: tuple[Node, ...], value: StoredValue, goal: ProofGoal) -> str:
        shape = value.shape
        if isinstance(shape, Union):
            return self._of_union(nodes, value, shape, goal)
        return self.contents.prove(
            self._expander.all_hold(nodes, json_types_of(shape)[0]), nodes, value, goal
        )

    def _of_union(self, nodes: tuple[Node, ...], value: StoredValue, union: Union, goal: ProofGoal) -> str:
        """Each variant is compared with each branch, so only a small or a tagged union gets a proof."""
        others = self._beside_branches(nodes, union) if goal.holds and self.is_tagged(union) else None
        most = MOST_RIVALS if goal.depth >= DEEPEST else _MOST_INNER_RIVALS
        if others is None and len(union.of_json_type(JsonType.OBJECT)) > most:
            return NO
        proofs = {}
        for variant in union.variants:
            part = variant_of(self._layout, value, variant)
            if others is not None and JsonType.OBJECT in variant.json_types:
                formula = self._expander.logic.all(
                    [others, self._expander.all_hold(variant.conditions, JsonType.OBJECT)]
                )
                proof = self.contents.prove(formula, nodes, StoredValue("*in", part.shape), goal)
                proof = proof if proof in (YES, NO) else self.helpers.returning(proof, part)
            else:
                proof = self.prove(nodes, part, goal)
            proofs[f"(in->variant == {self._layout.enumerators[union, variant]})"] = proof
        return YES if set(proofs.values()) == {YES} else any_of(all_of(pair) for pair in proofs.items())

    def _beside_branches(self, nodes: tuple[Node, ...], union: Union) -> Formula | None:
        """What an object must satisfy apart from the choice among the branches; None if that is not all."""
        formula = self._expander.all_hold(nodes, JsonType.OBJECT)
        branches = {
            self._expander.all_hold(each.conditions, JsonType.OBJECT)
            for each in union.of_json_type(JsonType.OBJECT)
        }
        parts = formula.operands if formula.operator == "and" else (formula,)
        choices = [
            part
            for part in parts
            if part.operator in ("or", "at most one") and set(part.operands) == branches
        ]
        return self._expander.logic.all(part for part in parts if part not in choices) if choices else None
