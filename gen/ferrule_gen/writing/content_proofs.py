"""Proofs about the members of a struct and the items of a list. See note [proofs]."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from ..ctext import string_literal
from ..front.constraints import (
    Among,
    AtLeast,
    Atom,
    Contains,
    Each,
    From,
    Has,
    JsonType,
    Matches,
    Matching,
    Named,
    Names,
    Node,
    Other,
    Selector,
    Unique,
)
from ..logic.equivalence import admits_none
from ..logic.expand import Expander
from ..logic.formula import Formula
from ..logic.selection import selects
from ..types.layout import Layout
from ..types.shapes import (
    RAW,
    Array,
    Enumeration,
    Field,
    Integer,
    Shape,
    String,
    Struct,
    json_types_of,
)
from .conditions import NO, YES, all_of, any_of, at_least, choice, signed, truth
from .constants import Fixed
from .formula_proofs import DEEPEST, HOLDS, FormulaProver, ProofGoal
from .helpers import Helpers
from .scalar_proofs import ScalarProver
from .type_facts import TypeFacts
from .values import StoredValue, field_of, is_container, item_of, rest_of

_MOST_WITH_ENTRIES = 400  # Characters, past which a proof is only for a struct with no undeclared members.


class ContentProver:
    def __init__(
        self,
        expander: Expander,
        layout: Layout,
        type_facts: TypeFacts,
        formulas: FormulaProver,
        scalars: ScalarProver,
        helpers: Helpers,
        prove_part: Callable[[tuple[Node, ...], StoredValue, ProofGoal, Fixed | None], str],
        *,
        trusts_contents: bool,
    ) -> None:
        """With `trusts_contents`, a proof may assume that each container has checked its own contents."""
        self._expander = expander
        self._layout = layout
        self._facts = type_facts
        self._formulas = formulas
        self._scalars = scalars
        self._helpers = helpers
        self._prove_part = prove_part
        self._trusts_contents = trusts_contents
        self._demanded: dict[Shape, set[Atom | None]] = {}

    def prove(self, formula: Formula, nodes: tuple[Node, ...], value: StoredValue, goal: ProofGoal) -> str:
        """`formula` is what the nodes demand of the value's JSON type."""
        shape = value.shape
        rest = rest_of(value) if isinstance(shape, Struct) else value
        proof = self._formulas.prove(formula, goal, partial(self._of_atom, value, rest))
        is_long = len(proof) > _MOST_WITH_ENTRIES or proof == NO
        if rest and rest is not value and self._trusts_contents and is_long:
            # Undeclared members make the proof long or impossible, and are rare, so prove it without them.
            without = self._formulas.prove(formula, goal, partial(self._of_atom, value, None))
            proof = all_of([f"({rest.member('count')} == 0)", without])
        if isinstance(shape, Struct) and shape.untyped:
            return choice(
                "(in->other_type.len > 0)", self._scalars.prove_raw(nodes, "in->other_type", goal), proof
            )
        return proof

    def prove_name(self, struct: Struct, field: Field) -> str:
        """That the struct's own subschemas allow the name of this field."""
        eaches = self._facts.demands_on_contents(struct)
        nodes = tuple(each.node for each in eaches if each.selector == Names())
        return self._scalars.prove_constant(nodes, Fixed(JsonType.STRING, field.key))

    def prove_listed(self, container: Shape, items: StoredValue) -> str:
        """That the item or entry at `i` satisfies the container's own subschemas."""
        eaches = self._facts.demands_on_contents(container)
        listed = (each for each in eaches if not isinstance(each.selector, Named))
        goal = ProofGoal(depth=DEEPEST + 1)
        return all_of(self._of_item(container, items, each, goal, ()) for each in listed)

    def _is_demanded(self, container: Shape, atom: Each) -> bool:
        if container not in self._demanded:
            eaches = self._facts.demands_on_contents(container)
            self._demanded[container] = {self._expander.atom(each).atom for each in eaches}
        return self._trusts_contents and atom in self._demanded[container]

    def _of_atom(self, whole: StoredValue, rest: StoredValue | None, atom: Atom, goal: ProofGoal) -> str:
        shape = whole.shape
        fields = shape.fields if isinstance(shape, Struct) else {}
        match atom:
            case Each() if self._is_demanded(shape, atom):
                return truth(goal.holds)
            case Each():
                return goal.of_all(self._of_contents(whole, rest, atom, goal))
            case Has(name):
                return self._has(whole, rest, name, holds=goal.holds)
            case AtLeast(count):
                flags = (field_of(self._layout, whole, field).is_present for field in fields.values())
                return at_least(count, flags, holds=goal.holds, more=rest.member("count") if rest else "")
            case Unique() if goal.holds and isinstance(shape, Array):
                return self._has_distinct_items(whole)
            case Contains(node, 1) if isinstance(shape, Array) and goal.depth > 0:
                proof = self._prove_part((node,), item_of(whole), goal.deeper, None)
                return self._helpers.over_items(whole, proof, of_all=not goal.holds)
        return NO

    def _has(self, whole: StoredValue, rest: StoredValue | None, name: str, *, holds: bool) -> str:
        assert isinstance(whole.shape, Struct)
        field = whole.shape.fields.get(name)
        in_field = field_of(self._layout, whole, field).is_present if field else NO
        if not rest or (field and self._trusts_contents):
            return signed(in_field, holds=holds)
        entries = f"&{rest.lvalue}, FRL_LAYOUT_OF({rest.lvalue})"
        in_rest = f"frl_has_entry({entries}, {string_literal(name)}, {len(name.encode())})"
        return signed(any_of([in_field, in_rest]), holds=holds)

    def _of_contents(
        self, whole: StoredValue, rest: StoredValue | None, each: Each, goal: ProofGoal
    ) -> Iterator[str]:
        """A proof for each field that is selected, and one for all of the rest."""
        shape, selector = whole.shape, each.selector
        fields = shape.fields if isinstance(shape, Struct) else {}
        exact = selector.name if isinstance(selector, Named) else None
        for key in fields if exact is None else [exact] * (exact in fields):
            assert isinstance(shape, Struct)
            part = field_of(self._layout, whole, fields[key])
            if selector == Names():
                proof = self._scalars.prove_constant((each.node,), Fixed(JsonType.STRING, key), goal)
            elif selects(selector, key):
                proof = self._of_part(
                    each.node,
                    part,
                    goal,
                    self._facts.nodes_of(shape, key),
                    self._facts.constant_in(shape, fields[key]),
                )
            else:
                continue
            yield choice(part.is_present, proof, truth(goal.holds))
        # Dedicated code sees to it that no entry has the name of a field.
        if rest and not (exact in fields and self._trusts_contents):
            if exact in fields:
                yield field_of(self._layout, whole, fields[exact]).is_present if goal.holds else NO
            else:
                yield self._of_rest(shape, rest, each, goal)

    def _of_part(
        self,
        node: Node,
        part: StoredValue,
        goal: ProofGoal,
        demanded: tuple[Node, ...],
        constant: Fixed | None = None,
    ) -> str:
        if admits_none(node):
            return truth(not goal.holds)
        if self._trusts_contents and node in map(self._expander.representative, demanded):
            return truth(goal.holds)
        if is_container(part.shape) and goal.depth == 0:
            return NO
        return self._prove_part((node,), part, goal.deeper, constant)

    def _of_rest(self, container: Shape, rest: StoredValue, each: Each, goal: ProofGoal) -> str:
        """For the items of a list, or those after a tuple's own, or a struct's undeclared members."""
        if not (goal.holds or self._trusts_contents):
            return NO  # There may be none, so the C types alone refute nothing.
        eaches = self._facts.demands_on_contents(container)
        demanded = tuple(each.node for each in eaches if each.selector in (From(0), Other()))
        proof = self._of_item(container, StoredValue("*in", rest.shape), each, goal, demanded)
        return self._helpers.over_items(rest, proof, of_all=goal.holds)

    def _of_item(
        self, container: Shape, rest: StoredValue, each: Each, goal: ProofGoal, demanded: tuple[Node, ...]
    ) -> str:
        """For the one of them at `i`."""
        fields = container.fields if isinstance(container, Struct) else {}
        name = StoredValue(f"{rest.member('items')}[i].name", RAW).text
        if each.selector == Names():
            return self._formulas.prove(
                self._expander.holds(each.node, JsonType.STRING),
                goal,
                partial(self._scalars.prove_text, name),
            )
        is_array = json_types_of(container)[0] is JsonType.ARRAY
        proof = self._of_part(each.node, item_of(rest), goal, demanded)
        if is_array:
            assert not isinstance(each.selector, (Named, Matching, Other, Names))
            assert isinstance(rest.shape, Array)
            index = each.selector.index - len(fields)
            if index >= self._layout.storage.capacities.get(rest.shape, index + 1):
                selected = NO
            elif isinstance(each.selector, From):
                selected = f"(i >= {index})" if index > 0 else YES
            else:
                selected = f"(i == {index})" if index >= 0 else NO
        else:
            found = self._selects_name(each.selector, name, fields)
            if found is None:
                return proof if goal.holds else NO
            selected = found
        return choice(selected, proof, truth(goal.holds))

    def _selects_name(self, selector: Selector, name: str, fields: Iterable[str | int]) -> str | None:
        """An exact condition, or None."""
        match selector:
            case Named(wanted):
                tests: list[Atom] = [Among((wanted,))]
            case Matching(pattern):
                tests = [Matches(pattern)]
            case Other(names, patterns):
                spared = names - set(fields) if self._trusts_contents else names
                tests = [*(Among((each,)) for each in sorted(spared)), *map(Matches, patterns)]
        proofs = [self._scalars.prove_text(name, test, HOLDS) for test in tests]
        return None if NO in proofs else signed(any_of(proofs), holds=not isinstance(selector, Other))

    def _has_distinct_items(self, items: StoredValue) -> str:
        item = item_of(items)
        arguments = f"{items.member('items')}, {items.member('count')}, sizeof *{items.member('items')}"
        if item.is_null == NO and not self._facts.constant_of(item.shape):
            if isinstance(item.shape, (Integer, Enumeration)):
                return f"frl_scalars_differ({arguments})"
            if isinstance(item.shape, String):
                return f"frl_strings_differ({arguments}, {truth(item.shape.capacity is not None)})"
        return f"({items.member('count')} < 2)"
