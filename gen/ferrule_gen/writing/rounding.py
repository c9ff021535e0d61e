"""Finds the stored numbers whose rounding might break a constraint that their decoder does not know.

See note [rounding].
"""

from collections.abc import Callable, Iterable

from ..front.constraints import CONTAINERS, Contains, Each, JsonType, Named, Node, Unique
from ..logic.demands import Gatherer
from ..logic.expand import Expander
from ..logic.formula import atoms_of
from ..types.shapes import Array, Entry, Real, Shape, Struct, Union, Variant, reachable, without_null
from .reals import RealConstraints

# The last is true for a variant that no other could be taken for.
_Visit = tuple[tuple[Node, ...], Shape, bool]


class RoundingRisks:
    def __init__(
        self,
        expander: Expander,
        gatherer: Gatherer,
        constraints_of: Callable[[Real], RealConstraints],
        has_rivals: Callable[[Union, Variant], bool],
    ) -> None:
        self._expander = expander
        self._gather = gatherer.gather
        self._constraints_of = constraints_of
        self._has_rivals = has_rivals
        self._asks_of_numbers: dict[Node, bool] = {}

    def find(self, roots: Iterable[tuple[Node, Shape]]) -> set[Shape]:
        queue: list[_Visit] = [((node,), shape, False) for node, shape in roots]
        if not any(isinstance(shape, Real) for shape in reachable(*(shape for _, shape, _ in queue))):
            return set()
        seen = set(queue)
        risky: list[Shape] = []
        for nodes, whole, is_settled in queue:
            shape = without_null(whole)
            risky += self._at_risk(nodes, shape, is_settled=is_settled)
            for visit in self._parts(nodes, shape):
                if visit not in seen:
                    seen.add(visit)
                    queue.append(visit)
        return {shape for shape in reachable(*risky) if isinstance(shape, Real)}

    def _parts(self, nodes: tuple[Node, ...], shape: Shape) -> Iterable[_Visit]:
        if isinstance(shape, Union):
            for variant in shape.variants:
                yield (*nodes, *variant.shape.nodes), variant.shape, not self._has_rivals(shape, variant)
        elif isinstance(shape, (Struct, Array)):
            fields = shape.fields if isinstance(shape, Struct) else {}
            demands = self._gather(
                shape.nodes, shape.json_type if isinstance(shape, Struct) else JsonType.ARRAY
            )
            for key, field in fields.items():
                yield tuple(child.each.node for child in demands.applying(key)), field.shape, False
            if rest := shape.extra if isinstance(shape, Struct) else shape:
                item = rest.item.value if isinstance(rest.item, Entry) else rest.item
                for child in demands.children:
                    if not isinstance(child.each.selector, Named):
                        yield (child.each.node,), item, False

    def _at_risk(self, nodes: tuple[Node, ...], shape: Shape, *, is_settled: bool) -> Iterable[Shape]:
        if isinstance(shape, Real) and not self._constraints_of(shape).is_complete:
            yield shape
        if not isinstance(shape, (Struct, Array)):
            return
        checks = self._gather(nodes, shape.json_type if isinstance(shape, Struct) else JsonType.ARRAY).checks
        open_checks = (c for c in checks if not (is_settled and c.origin.keyword in ("anyOf", "oneOf")))
        for atom in atoms_of(check.formula for check in open_checks):
            if atom == Unique() or (
                isinstance(atom, (Each, Contains)) and self._has_number_constraints(atom.node)
            ):
                name = (
                    atom.selector.name
                    if isinstance(atom, Each) and isinstance(atom.selector, Named)
                    else None
                )
                if name is None or not isinstance(shape, Struct):
                    yield shape
                elif part := shape.fields[name].shape if name in shape.fields else shape.extra:
                    yield part

    def _has_number_constraints(self, node: Node) -> bool:
        """Whether it asks anything of a number's value, at any depth."""
        if node not in self._asks_of_numbers:
            queue, seen, found = [node], {node}, False
            for each in queue:
                inner = atoms_of(self._expander.holds(each, json_type) for json_type in CONTAINERS)
                found = self._asks_of_numbers.get(each) or Unique() in inner
                if found or (found := bool(atoms_of([self._expander.holds(each, JsonType.NUMBER)]))):
                    break
                nodes = {atom.node for atom in inner if isinstance(atom, (Each, Contains))} - seen
                seen |= nodes
                queue += (
                    other
                    for other in nodes
                    if other not in self._asks_of_numbers or self._asks_of_numbers[other]
                )
            self._asks_of_numbers |= {node: True} if found else dict.fromkeys(queue, False)
        return self._asks_of_numbers[node]
