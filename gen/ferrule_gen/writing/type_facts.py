"""What the subschemas of a C type say about it, as far as writing it needs to know."""

from ..front.constraints import (
    Each,
    Named,
    Node,
)
from ..logic import facts
from ..logic.demands import Gatherer
from ..logic.expand import Expander
from ..types.shapes import (
    Field,
    Real,
    Shape,
    Struct,
    Variant,
    json_types_of,
    without_null,
)
from .constants import Fixed, constant_of
from .reals import RealConstraints, real_constraints


class TypeFacts:
    def __init__(self, expander: Expander, gatherer: Gatherer) -> None:
        self._expander = expander
        self._gather = gatherer.gather
        self._constants: dict[Shape, Fixed | None] = {}
        self._real_constraints: dict[Real, RealConstraints] = {}
        self._tags: dict[Variant, facts.Tags] = {}

    def demands_on_contents(self, container: Shape) -> list[Each]:
        """What a container's own subschemas demand of its members or items."""
        return [child.each for child in self._gather(container.nodes, json_types_of(container)[0]).children]

    def nodes_of(self, container: Shape, key: str | int) -> tuple[Node, ...]:
        """What a container's own subschemas demand of one member or item."""
        json_type = json_types_of(container)[0]
        return tuple(child.each.node for child in self._gather(container.nodes, json_type).applying(key))

    def constraints_of(self, shape: Real) -> RealConstraints:
        if shape not in self._real_constraints:
            self._real_constraints[shape] = real_constraints(self._expander, shape)
        return self._real_constraints[shape]

    def constant_of(self, shape: Shape) -> Fixed | None:
        if shape not in self._constants:
            self._constants[shape] = constant_of(self._expander, shape)
        return self._constants[shape]

    def constant_in(self, struct: Struct, field: Field) -> Fixed | None:
        return constant_of(self._expander, without_null(field.shape), self.nodes_of(struct, field.key))

    def declared_names(self, struct: Shape) -> list[str]:
        """The names that dedicated code lets no entry have without a doubt."""
        assert isinstance(struct, Struct)
        selectors = [each.selector for each in self.demands_on_contents(struct)]
        return [*map(str, struct.fields), *(each.name for each in selectors if isinstance(each, Named))]

    def tags_of(self, variant: Variant) -> facts.Tags:
        if variant not in self._tags:
            found = (facts.tags(self._expander, node) for node in variant.conditions)
            self._tags[variant] = {name: values for tags in found for name, values in tags.items()}
        return self._tags[variant]
