"""Applies constraints to a struct rather than to its text.

Note [proofs]. A proof is a C condition under which a value is certain to satisfy a formula, or certain not
to. It errs only towards `false`, so whatever is too hard or too costly to decide here is left to a check of
the text. It may be evaluated only after the value has been written, which shows that its counts and pointers
are sound.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from ..ctext import string_literal
from ..front.constraints import (
    BOOLEAN,
    JSON_TYPES,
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
from ..logic import facts
from ..logic.demands import Gatherer
from ..logic.equivalence import admits_none
from ..logic.expand import Expander
from ..logic.formula import FALSE, TRUE, Formula
from ..logic.selection import selects
from ..patterns import Pattern
from ..types.layout import Layout
from ..types.shapes import (
    RAW,
    Array,
    Boolean,
    Converted,
    Enumeration,
    Field,
    Integer,
    Real,
    Shape,
    String,
    Struct,
    Union,
    Variant,
    json_types_of,
    without_null,
)
from . import scalar_proofs
from .conditions import NO, YES, all_of, any_of, at_least, bare, choice, negated, signed, truth
from .constants import Fixed, constant_of
from .reals import RealConstraints, real_constraints
from .values import Value, field_of, is_container, item_of, rest_of, variant_of

_DEEPEST = 3  # Containers that a proof looks into, which bounds its time in a recursive schema.
MOST_RIVALS = 40  # Object variants of a union without a tag, which are all held against each other.
_MOST_INNER_RIVALS = 4  # The same for a union inside the value that the proof is about.
_LONGEST = 6000  # Characters.
_MOST_STEPS = 400_000
_MOST_WITH_ENTRIES = 400  # Characters, past which a proof is only for a struct with no undeclared members.
_MOST_INLINE = 100  # Characters of a container's proof that need no function of their own.


@dataclass(frozen=True)
class Goal:
    holds: bool = True  # Whether to prove that the formula is satisfied, or that it is not.
    depth: int = _DEEPEST

    @property
    def opposite(self) -> "Goal":
        return replace(self, holds=not self.holds)

    @property
    def deeper(self) -> "Goal":
        return replace(self, depth=self.depth - 1)

    def of_all(self, proofs: Iterable[str]) -> str:
        """The proof for a conjunction, from those for its parts."""
        return all_of(proofs) if self.holds else any_of(proofs)


HOLDS = Goal()


@dataclass(frozen=True)
class Helper:
    """A generated function of `in`."""

    shape: Shape
    lines: tuple[str, ...]


class Prover:
    """With a `matcher`, proofs are for dedicated code, and may assume that each container has checked what
    its own subschemas demand of its contents. Without one they rest on the C types alone."""

    def __init__(
        self,
        expander: Expander,
        gatherer: Gatherer,
        layout: Layout,
        matcher: Callable[[Pattern], str] | None = None,
        prefix: str = "",
    ) -> None:
        self.helpers: dict[Helper, str] = {}
        self._expander = expander
        self._gather = gatherer.gather
        self._layout = layout
        self._trusts_contents = matcher is not None
        self._matcher = matcher or (lambda _: "matches")
        self._prefix = prefix
        self._known: dict[tuple[tuple[Node, ...], Shape, Goal], str] = {}
        self._demanded: dict[Shape, set[Atom | None]] = {}
        self._constants: dict[Shape, Fixed | None] = {}
        self._real_constraints: dict[Real, RealConstraints] = {}
        self._tags: dict[Variant, facts.Tags] = {}
        self._tagged: dict[Union, bool] = {}
        self._steps = 0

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

    def prove(
        self, nodes: tuple[Node, ...], value: Value, goal: Goal = HOLDS, constant: Fixed | None = None
    ) -> str:
        if_null = truth((self._expander.all_hold(nodes, JsonType.NULL) is TRUE) == goal.holds)
        if value.is_null == YES:
            return if_null
        if is_container(value.shape):
            return choice(value.is_null, if_null, self._of_container(nodes, value, goal))
        constant = constant or self.constant_of(value.shape)
        return choice(value.is_null, if_null, self._of_scalar(nodes, value, goal, constant))

    def prove_written(self, nodes: tuple[Node, ...], value: Value) -> str:
        """For a value that is not null, and was written as it is stored, not as its constant."""
        if is_container(value.shape):
            return self._of_container(nodes, value, HOLDS)
        return self._of_scalar(nodes, value, HOLDS, None)

    def prove_constant(self, nodes: tuple[Node, ...], constant: Fixed, goal: Goal = HOLDS) -> str:
        def of_atom(atom: Atom, goal: Goal) -> str:
            verdict = scalar_proofs.satisfies(atom, constant.value)
            return NO if verdict is None else truth(verdict == goal.holds)

        return self._of_formula(self._expander.all_hold(nodes, constant.json_type), goal, of_atom)

    def prove_name(self, struct: Struct, field: Field) -> str:
        """That the struct's own subschemas allow the name of this field."""
        children = self._gather(struct.nodes, struct.json_type).children
        nodes = tuple(child.each.node for child in children if child.each.selector == Names())
        return self.prove_constant(nodes, Fixed(JsonType.STRING, field.key))

    def declared_names(self, struct: Shape) -> list[str]:
        """The names that dedicated code lets no entry have without a doubt."""
        assert isinstance(struct, Struct)
        selectors = [child.each.selector for child in self._gather(struct.nodes, JsonType.OBJECT).children]
        return [*map(str, struct.fields), *(each.name for each in selectors if isinstance(each, Named))]

    def prove_listed(self, container: Shape, items: Value) -> str:
        """That the item or entry at `i` satisfies the container's own subschemas."""
        children = self._gather(container.nodes, json_types_of(container)[0]).children
        eaches = (child.each for child in children if not isinstance(child.each.selector, Named))
        goal = Goal(depth=_DEEPEST + 1)
        return all_of(self._of_item(container, items, each, goal, ()) for each in eaches)

    def _of_formula(self, formula: Formula, goal: Goal, of_atom: Callable[[Atom, Goal], str]) -> str:
        known: dict[tuple[Formula, bool], str] = {}

        def of(part: Formula, goal: Goal) -> str:
            if (part, goal.holds) not in known:
                self._steps += 1
                found = work_out(part, goal) if self._steps < _MOST_STEPS or not part.operands else NO
                known[part, goal.holds] = found if len(found) <= _LONGEST else NO
            return known[part, goal.holds]

        def work_out(part: Formula, goal: Goal) -> str:
            if part.atom:
                return of_atom(part.atom, goal)
            if part.operator == "not":
                return of(part.operands[0], goal.opposite)
            if part.operator == "and":
                return goal.of_all(of(each, goal) for each in part.operands)
            if part.operator == "or":
                return goal.opposite.of_all(of(each, goal) for each in part.operands)
            others = [of(each, goal.opposite) for each in part.operands]
            return at_least(len(others) - 1 if goal.holds else 2, others)

        return of(formula, goal)

    def _of_scalar(self, nodes: tuple[Node, ...], value: Value, goal: Goal, constant: Fixed | None) -> str:
        shape = value.shape

        def of_json_type(json_type: JsonType, of_atom: Callable[[Atom, Goal], str] = lambda *_: NO) -> str:
            return self._of_formula(self._expander.all_hold(nodes, json_type), goal, of_atom)

        if constant and isinstance(shape, (Boolean, Integer)):
            return self.prove_constant(nodes, constant, goal)
        if isinstance(shape, Boolean):
            return choice(f"FRL_FLAG({value.lvalue})", *map(of_json_type, BOOLEAN))
        if isinstance(shape, Integer):
            return of_json_type(
                JsonType.NUMBER,
                lambda atom, g: scalar_proofs.of_integer(atom, value.lvalue, shape.range, holds=g.holds),
            )
        if isinstance(shape, Enumeration):
            return self._of_enum(nodes, value, goal)
        if shape is RAW:
            return self._of_raw(nodes, value.lvalue, goal)
        if isinstance(shape, Real) and not constant and self._trusts_contents:
            constraints = self.constraints_of(shape)
            return of_json_type(
                JsonType.NUMBER,
                lambda atom, g: scalar_proofs.of_real(atom, value, constraints, holds=g.holds),
            )
        if isinstance(shape, Converted) and not constant:
            return of_json_type(
                json_types_of(shape)[0],
                lambda atom, g: scalar_proofs.of_converted(atom, value, holds=g.holds),
            )
        if isinstance(shape, String) and not constant:
            return of_json_type(JsonType.STRING, partial(self._of_text, value.text))
        return all_of(map(of_json_type, json_types_of(shape)))

    def _of_text(self, text: str, atom: Atom, goal: Goal) -> str:
        return scalar_proofs.of_string(atom, text, self._matcher, holds=goal.holds)

    def _of_enum(self, nodes: tuple[Node, ...], value: Value, goal: Goal) -> str:
        assert isinstance(value.shape, Enumeration)

        formula, strings = self._expander.all_hold(nodes, JsonType.STRING), value.shape.values
        if isinstance(formula.atom, Among):
            listed = set(formula.atom.values)
            return scalar_proofs.of_enum(
                self._layout, value, [text for text in strings if (text in listed) == goal.holds]
            )
        proved = [
            text for text in strings if self.prove_constant(nodes, Fixed(JsonType.STRING, text), goal) == YES
        ]
        return scalar_proofs.of_enum(self._layout, value, proved)

    def _of_raw(self, nodes: tuple[Node, ...], lvalue: str, goal: Goal) -> str:
        """Only the JSON type of an frl_json is looked at."""
        wanted = TRUE if goal.holds else FALSE
        json_types = [
            json_type for json_type in JSON_TYPES if self._expander.all_hold(nodes, json_type) is wanted
        ]
        if len(json_types) in (0, len(JSON_TYPES)):
            return truth(json_types)
        return f"frl_is_of_type({lvalue}, {' | '.join(f'FRL_TYPE_{each.name}' for each in json_types)})"

    def _of_container(self, nodes: tuple[Node, ...], value: Value, goal: Goal) -> str:
        key = nodes, value.shape, goal
        if key not in self._known:
            self._known[key] = self._of_whole(nodes, Value("*in", value.shape), goal)
        proof = self._known[key]
        if proof in (YES, NO) or (value.lvalue == "*in" and len(proof) <= _MOST_INLINE):
            return proof
        return self._call(value, f"return {bare(proof)};")

    def _call(self, value: Value, *lines: str) -> str:
        helper = Helper(value.shape, lines)
        name = self.helpers.setdefault(helper, f"{self._prefix}__proof_{len(self.helpers) + 1}")
        return f"{name}({value.address})"

    def _of_whole(self, nodes: tuple[Node, ...], value: Value, goal: Goal) -> str:
        shape = value.shape
        if isinstance(shape, Union):
            return self._of_union(nodes, value, shape, goal)
        return self._of_struct_or_list(
            self._expander.all_hold(nodes, json_types_of(shape)[0]), nodes, value, goal
        )

    def _of_union(self, nodes: tuple[Node, ...], value: Value, union: Union, goal: Goal) -> str:
        """Each variant is held against each branch, so only a small or a tagged union is worth it."""
        others = self._beside_branches(nodes, union) if goal.holds and self.is_tagged(union) else None
        most = MOST_RIVALS if goal.depth >= _DEEPEST else _MOST_INNER_RIVALS
        if others is None and len(union.of_json_type(JsonType.OBJECT)) > most:
            return NO
        proofs = {}
        for variant in union.variants:
            part = variant_of(self._layout, value, variant)
            if others is not None and JsonType.OBJECT in variant.json_types:
                formula = self._expander.logic.all(
                    [others, self._expander.all_hold(variant.conditions, JsonType.OBJECT)]
                )
                proof = self._of_struct_or_list(formula, nodes, Value("*in", part.shape), goal)
                proof = proof if proof in (YES, NO) else self._call(part, f"return {bare(proof)};")
            else:
                proof = self.prove(nodes, part, goal)
            proofs[f"(in->variant == {self._layout.enumerators[union, variant]})"] = proof
        return YES if set(proofs.values()) == {YES} else any_of(all_of(pair) for pair in proofs.items())

    def is_tagged(self, union: Union) -> bool:
        """Whether the C type of each object variant has a required tag that no other's branch admits."""
        if union not in self._tagged:
            variants = union.of_json_type(JsonType.OBJECT)
            tags = [self.tags_of(variant) for variant in variants]
            name = str(facts.find_tag(tags) or "")
            values = [value for own in tags for value in own.get(name, ())]
            self._tagged[union] = len(values) == len(set(values)) and all(
                name in own and self.is_fixed(variant.shape, name)
                for variant, own in zip(variants, tags, strict=True)
            )
        return self._tagged[union]

    def tags_of(self, variant: Variant) -> facts.Tags:
        if variant not in self._tags:
            found = (facts.tags(self._expander, node) for node in variant.conditions)
            self._tags[variant] = {name: values for tags in found for name, values in tags.items()}
        return self._tags[variant]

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
        value = field_of(self._layout, Value("*in", shape), field)
        return self.prove(self.nodes_of(shape, name), value, HOLDS, self.constant_in(shape, field)) == YES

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

    def _of_struct_or_list(self, formula: Formula, nodes: tuple[Node, ...], value: Value, goal: Goal) -> str:
        """For a struct or a list. `formula` is what the nodes demand of its JSON type."""
        shape = value.shape
        rest = rest_of(value) if isinstance(shape, Struct) else value
        proof = self._of_formula(formula, goal, partial(self._of_atom, value, rest))
        is_long = len(proof) > _MOST_WITH_ENTRIES or proof == NO
        if rest and rest is not value and self._trusts_contents and is_long:
            # An undeclared member could make the struct many things, and there seldom is one.
            without = self._of_formula(formula, goal, partial(self._of_atom, value, None))
            proof = all_of([f"({rest.member('count')} == 0)", without])
        if isinstance(shape, Struct) and shape.untyped:
            return choice("(in->other_type.len > 0)", self._of_raw(nodes, "in->other_type", goal), proof)
        return proof

    def _is_demanded(self, container: Shape, atom: Each) -> bool:
        if container not in self._demanded:
            children = self._gather(container.nodes, json_types_of(container)[0]).children
            self._demanded[container] = {self._expander.atom(child.each).atom for child in children}
        return self._trusts_contents and atom in self._demanded[container]

    def _of_atom(self, whole: Value, rest: Value | None, atom: Atom, goal: Goal) -> str:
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
                proof = self.prove((node,), item_of(whole), goal.deeper)
                return self._over_items(whole, proof, of_all=not goal.holds)
        return NO

    def _has(self, whole: Value, rest: Value | None, name: str, *, holds: bool) -> str:
        assert isinstance(whole.shape, Struct)
        field = whole.shape.fields.get(name)
        in_field = field_of(self._layout, whole, field).is_present if field else NO
        if not rest or (field and self._trusts_contents):
            return signed(in_field, holds=holds)
        entries = f"&{rest.lvalue}, FRL_LAYOUT_OF({rest.lvalue})"
        in_rest = f"frl_has_entry({entries}, {string_literal(name)}, {len(name.encode())})"
        return signed(any_of([in_field, in_rest]), holds=holds)

    def _of_contents(self, whole: Value, rest: Value | None, each: Each, goal: Goal) -> Iterator[str]:
        """A proof for each field that is selected, and one for all of the rest."""
        shape, selector = whole.shape, each.selector
        fields = shape.fields if isinstance(shape, Struct) else {}
        exact = selector.name if isinstance(selector, Named) else None
        for key in fields if exact is None else [exact] * (exact in fields):
            assert isinstance(shape, Struct)
            part = field_of(self._layout, whole, fields[key])
            if selector == Names():
                proof = self.prove_constant((each.node,), Fixed(JsonType.STRING, key), goal)
            elif selects(selector, key):
                proof = self._of_part(
                    each.node, part, goal, self.nodes_of(shape, key), self.constant_in(shape, fields[key])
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
        self, node: Node, part: Value, goal: Goal, demanded: tuple[Node, ...], constant: Fixed | None = None
    ) -> str:
        if admits_none(node):
            return truth(not goal.holds)
        if self._trusts_contents and node in map(self._expander.representative, demanded):
            return truth(goal.holds)
        if is_container(part.shape) and goal.depth == 0:
            return NO
        return self.prove((node,), part, goal.deeper, constant)

    def _of_rest(self, container: Shape, rest: Value, each: Each, goal: Goal) -> str:
        """For the items of a list, or those after a tuple's own, or a struct's undeclared members."""
        if not (goal.holds or self._trusts_contents):
            return NO  # There may be none, so the C types alone refute nothing.
        children = self._gather(container.nodes, json_types_of(container)[0]).children
        demanded = tuple(child.each.node for child in children if child.each.selector in (From(0), Other()))
        proof = self._of_item(container, Value("*in", rest.shape), each, goal, demanded)
        return self._over_items(rest, proof, of_all=goal.holds)

    def _of_item(
        self, container: Shape, rest: Value, each: Each, goal: Goal, demanded: tuple[Node, ...]
    ) -> str:
        """For the one of them at `i`."""
        fields = container.fields if isinstance(container, Struct) else {}
        name = Value(f"{rest.member('items')}[i].name", RAW).text
        if each.selector == Names():
            return self._of_formula(
                self._expander.holds(each.node, JsonType.STRING), goal, partial(self._of_text, name)
            )
        is_array = json_types_of(container)[0] is JsonType.ARRAY
        proof = self._of_part(each.node, item_of(rest), goal, demanded)
        if is_array:
            assert not isinstance(each.selector, (Named, Matching, Other, Names))
            index = each.selector.index - len(fields)
            if isinstance(each.selector, From):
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
        proofs = [self._of_text(name, test, HOLDS) for test in tests]
        return None if NO in proofs else signed(any_of(proofs), holds=not isinstance(selector, Other))

    def _over_items(self, items: Value, proof: str, *, of_all: bool) -> str:
        """`proof` is for the item at `i` of the list `*in`."""
        if proof == truth(of_all):
            return proof
        if proof in (YES, NO):
            return f"({items.member('count')} {'==' if of_all else '>'} 0)"
        return self._call(
            items,
            "for (size_t i = 0; i < in->count; i++)",
            f"    if ({bare(negated(proof) if of_all else proof)}) return {truth(not of_all)};",
            f"return {truth(of_all)};",
        )

    def _has_distinct_items(self, items: Value) -> str:
        item = item_of(items)
        arguments = f"{items.member('items')}, {items.member('count')}, sizeof *{items.member('items')}"
        if item.is_null == NO and not self.constant_of(item.shape):
            if isinstance(item.shape, (Integer, Enumeration)):
                return f"frl_scalars_differ({arguments})"
            if isinstance(item.shape, String):
                return f"frl_strings_differ({arguments}, {truth(item.shape.capacity is not None)})"
        return f"({items.member('count')} < 2)"
