"""Finds the variants whose text needs a check of its own. See note [checked variants]."""

from dataclasses import dataclass

from ..front.constraints import JSON_TYPES, AllOf, Constraint, JsonType, Node, Not, OfType, Origin
from ..front.load import spell
from ..logic.expand import Expander
from ..types.layout import Layout
from ..types.shapes import RAW, Field, Struct, Union, Variant
from .conditions import YES
from .constants import Fixed
from .formula_proofs import ProofGoal
from .proofs import MOST_RIVALS, Prover
from .type_facts import TypeFacts
from .values import StoredValue, variant_of

_MOST_EXPLAINED = 24  # Checks in one source file.


@dataclass(frozen=True)
class OptionalTag:
    """An optional member that has one value in its variant, and others in the rest."""

    field: Field
    text: str  # As a member of an object.


@dataclass(frozen=True)
class VariantCheck:
    node: Node  # What the variant's text must satisfy.
    tag: OptionalTag | None
    tag_settles: bool


class VariantChecker:
    def __init__(self, expander: Expander, layout: Layout, type_facts: TypeFacts) -> None:
        self._expander = expander
        self._layout = layout
        self._facts = type_facts
        self._prover = Prover(expander, layout, type_facts)
        self._node_count = 0
        self._rivals: dict[tuple[Union, Variant], list[Variant]] = {}

    def has_rivals(self, union: Union, variant: Variant) -> bool:
        return bool(self._live_rivals(union, variant))

    def _live_rivals(self, union: Union, variant: Variant) -> list[Variant]:
        """The other variants that a value of this one's C type might satisfy."""
        if variant.json_types == (JsonType.OBJECT,) and self._prover.is_tagged(union):
            return []
        if (union, variant) not in self._rivals:
            json_types = set(variant.json_types)
            self._rivals[union, variant] = [
                rival
                for rival in union.variants
                if rival is not variant and not json_types.isdisjoint(rival.json_types)
                if not self._is_ruled_out(union, variant, rival)
            ]
        return self._rivals[union, variant]

    def check(self, union: Union, variant: Variant) -> VariantCheck | None:
        if not variant.json_types:  # An entry's name picks this one.
            return None
        live = self._live_rivals(union, variant)
        if not live and variant.shape is not RAW:
            return None

        # The text may satisfy a rival too, unless a tag or a conditional would then make a reader pick it.
        earlier = set(union.variants[: union.variants.index(variant)])
        telling = {rival: self._telling_tags(variant, rival) for rival in live}
        barred = [
            rival
            for rival in live
            if (rival in earlier and (telling[rival] or _is_conditional(rival, variant)))
            or (telling[rival] and _is_exclusive(rival, variant))
        ]
        node = self._node(variant, union, barred)
        if self._prover.prove((node,), variant_of(self._layout, StoredValue("*in", union), variant)) == YES:
            return None
        tag = self._optional_tag(variant, [name for rival in barred for name in telling[rival]])
        return VariantCheck(
            node, tag, bool(tag and all(str(tag.field.key) in names for names in telling.values()))
        )

    def _is_ruled_out(self, union: Union, variant: Variant, rival: Variant) -> bool:
        """Whether no value of the variant's C type can satisfy the rival."""
        if any(self._prover.is_fixed(variant.shape, name) for name in self._telling_tags(variant, rival)):
            return True
        if not rival.conditions or len(union.variants) > MOST_RIVALS:
            return False
        value = variant_of(self._layout, StoredValue("*in", union), variant)
        return self._prover.prove(rival.conditions, value, ProofGoal(holds=False)) == YES

    def _telling_tags(self, variant: Variant, rival: Variant) -> list[str]:
        """The members whose values in the two have none in common."""
        theirs = self._facts.tags_of(rival)
        return [
            name
            for name, values in self._facts.tags_of(variant).items()
            if isinstance(name, str) and name in theirs and set(values).isdisjoint(theirs[name])
        ]

    def _optional_tag(self, variant: Variant, names: list[str]) -> OptionalTag | None:
        shape = variant.shape
        for name in sorted(dict.fromkeys(names), key=names.count, reverse=True):
            field = shape.fields.get(name) if isinstance(shape, Struct) else None
            values = self._facts.tags_of(variant)[name]
            if field and not field.required and len(values) == 1:
                return OptionalTag(field, f"{spell(name)}:{Fixed(*values[0]).text}")
        return None

    def _node(self, variant: Variant, union: Union, barred: list[Variant]) -> Node:
        graph, where = self._expander.graph, union.home.location
        origin = Origin("oneOf", where, "does not fit the variant that .variant names")
        constraints: list[Constraint] = [OfType(origin, frozenset(variant.json_types))] * (
            len(variant.json_types) < len(JSON_TYPES)
        )
        constraints.append(AllOf(variant.conditions))
        self._node_count += 1
        if self._node_count > _MOST_EXPLAINED:
            # Under two negations the branch is only asked about. That needs far fewer new states, and its
            # error names the union instead of the member.
            constraints[-1] = Not(origin, graph.add(where, Not(origin, graph.add(where, constraints[-1]))))
        constraints += [Not(origin, graph.add(where, AllOf(rival.conditions))) for rival in barred]
        return graph.add(where, *constraints)


def _parting(rival: Variant, variant: Variant) -> list[str]:
    """The tokens of the first of the rival's conditions that the variant does not share."""
    return next((node.location.tokens for node in rival.conditions if node not in variant.conditions), [])


def _is_conditional(rival: Variant, variant: Variant) -> bool:
    return _parting(rival, variant)[-1:] == ["if"]


def _is_exclusive(rival: Variant, variant: Variant) -> bool:
    return _parting(rival, variant)[-2:-1] == ["oneOf"]
