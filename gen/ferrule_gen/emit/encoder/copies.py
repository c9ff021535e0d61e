"""Prints dedicated functions that copy and compare each container. See frl_copying.h in the runtime."""

from collections import deque
from collections.abc import Callable

from ...ctext import CWriter
from ...graphs import components
from ...types.layout import Layout
from ...types.shapes import (
    RAW,
    Array,
    Boolean,
    Converted,
    Entry,
    Real,
    Shape,
    String,
    Struct,
    Union,
)
from ...writing.conditions import NO, YES, all_of, any_of, bare, negated
from ...writing.plan import WritingPlan
from ...writing.values import (
    StoredValue,
    field_of,
    is_container,
    item_of,
    rest_of,
    standing_alone,
    variant_of,
)


class _Functions:
    """Prints one function for each container that a caller has asked for."""

    def __init__(
        self, layout: Layout, name_of: Callable[[str, str], str], verb: str, parameters: str
    ) -> None:
        self.layout = layout
        self._name_of = name_of
        self._verb = verb
        self._parameters = parameters
        self._names: dict[Shape, str] = {}
        self._unwritten: deque[Shape] = deque()

    def function(self, shape: Shape) -> str:
        if shape not in self._names:
            type_name = self.layout.type_of(shape)
            self._names[shape] = self._name_of(f"{type_name} {self._verb}", type_name)
            self._unwritten.append(shape)
        return self._names[shape]

    def _signature(self, shape: Shape) -> str:
        return f"static bool {self._names[shape]}({self._parameters.format(self.layout.type_of(shape))})"

    def emit(self, c: CWriter) -> None:
        bodies = CWriter()
        while self._unwritten:
            shape = self._unwritten.popleft()
            with bodies.block(self._signature(shape)):
                self.write_body(bodies, shape)
            bodies.line()
        c.lines(f"{self._signature(shape)};" for shape in self._names)
        c.line()
        c.paste(bodies)

    def write_body(self, c: CWriter, shape: Shape) -> None:
        raise NotImplementedError

    def is_members(self, shape: Shape) -> bool:
        return self.layout.type_of(shape) == "frl_members"


def _require(c: CWriter, condition: str) -> None:
    if condition != YES:
        c.guard(bare(negated(condition)), "return false;")


class Copies(_Functions):
    def __init__(self, layout: Layout, name_of: Callable[[str, str], str], roots: list[Shape]) -> None:
        super().__init__(layout, name_of, "own", "{} *v, frl_copier *c, uint32_t depth")
        self._pointing: set[Shape] = set()
        for cycle in components(roots, lambda shape: shape.parts()):
            if any(
                self._has_own_pointer(shape) or not self._pointing.isdisjoint(shape.parts())
                for shape in cycle
            ):
                self._pointing.update(cycle)

    def _has_own_pointer(self, shape: Shape) -> bool:
        storage = self.layout.storage
        if isinstance(shape, Struct):
            return shape.untyped or not storage.boxed.isdisjoint(shape.fields.values())
        if isinstance(shape, Array):
            return shape not in storage.capacities
        return shape is RAW or (isinstance(shape, String) and shape.capacity is None)

    def emit_call(self, c: CWriter, shape: Shape, by_tables: str) -> None:
        """The body of N_copy."""
        owned = self._owned(standing_alone("*copy", shape), "cx->max_depth")
        if owned == YES:
            c.lines(
                [
                    "memmove(out, in, sizeof *out);",
                    "cx->error = (frl_error){.status = FRL_OK};",
                    "return FRL_OK;",
                ]
            )
            return
        # The type is named first, since a variable here may have the same name.
        c.lines([f"{self.layout.type_of(shape)} *copy;", "frl_copier copier;", "frl_copier *c = &copier;"])
        c.line("copy = frl_copy_begin(c, cx, in, sizeof *in);")
        c.guard(f"copy && {owned}", "return frl_copy_end(c, cx, out, sizeof *out);")
        c.declaration(f"return {by_tables};")

    def _owned(self, value: StoredValue, depth: str) -> str:
        """A condition that makes the value own what it points to. What is absent or null is cleared."""
        if not value.is_boxed and value.shape not in self._pointing:
            return YES
        if value.shape not in self._pointing:
            own = YES
        elif self.is_members(value.shape):
            own = f"frl_own_members(c, {value.address})"
        elif is_container(value.shape):
            own = f"{self.function(value.shape)}({value.address}, c, {depth})"
        else:
            own = f"frl_own_text(c, {value.address})"
        held = value.address if value.is_boxed else value.lvalue
        if value.is_boxed:
            own = any_of([f"!{held}", all_of([f"({held} = frl_own_block(c, {held}, sizeof *{held}))", own])])
        is_there = all_of([value.is_present, negated(value.is_null)])
        return own if is_there == YES else f"({is_there} ? {own} : FRL_CLEAR({held}))"

    def write_body(self, c: CWriter, shape: Shape) -> None:
        whole = StoredValue("*v", shape)
        if isinstance(shape, Union):
            c.line("(void)c, (void)depth;")
            with c.switch("v->variant"):
                for variant in shape.variants:
                    owned = self._owned(variant_of(self.layout, whole, variant), "depth")
                    c.line(f"case {self.layout.enumerators[shape, variant]}: return {bare(owned)};")
            c.line("return false;")
            return
        c.lines(["(void)c;", "if (depth == 0) return false;"])
        if isinstance(shape, Struct):
            if shape.untyped:
                c.line("if (v->other_type.len > 0) return false; /* That is rare, and left to the tables. */")
                c.line("v->other_type.text = NULL;")
            for field in shape.fields.values():
                _require(c, self._owned(field_of(self.layout, whole, field), "depth - 1"))
            if rest := rest_of(whole):
                self._own_rest(c, rest)
        else:
            self._own_items(c, whole)
        c.line("return true;")

    def _own_rest(self, c: CWriter, rest: StoredValue) -> None:
        owned = self._owned(rest, "depth")
        if rest.shape not in self.layout.storage.capacities:
            owned = f"({rest.member('count')} > 0 ? {owned} : FRL_CLEAR({rest.lvalue}))"
        _require(c, owned)

    def _own_items(self, c: CWriter, items: StoredValue) -> None:
        assert isinstance(items.shape, Array)
        capacity = self.layout.storage.capacities.get(items.shape)
        _require(c, f"(v->count <= {capacity})" if capacity else "frl_own_list(c, v, sizeof *v->items)")
        name = "frl_own_text(c, &v->items[i].name)" if isinstance(items.shape.item, Entry) else YES
        owned = all_of([name, self._owned(item_of(items), "depth - 1")])
        if owned != YES:
            with c.block("for (size_t i = 0; i < v->count; i++)"):
                _require(c, owned)


class Comparisons(_Functions):
    def __init__(self, layout: Layout, name_of: Callable[[str, str], str], writing: WritingPlan) -> None:
        super().__init__(layout, name_of, "same", "const {0} *a, const {0} *b")
        self._writing = writing

    def emit_call(self, c: CWriter, shape: Shape) -> None:
        c.line(f"return {bare(self._same(standing_alone('*a', shape), standing_alone('*b', shape)))};")

    def _same(self, a: StoredValue, b: StoredValue, *, is_fixed: bool = False) -> str:
        same = self._same_stored(a, b)
        if is_fixed or self._writing.constant_of(a.shape):
            same = any_of(
                [same, *(f"frl_is_zeroed({each.address}, sizeof {each.lvalue})" for each in (a, b))]
            )
        if a.is_boxed:
            same = any_of([f"({a.address} == {b.address})", all_of([a.address, b.address, same])])
        if a.is_null != NO:
            same = all_of([f"({a.is_null} == {b.is_null})", any_of([a.is_null, same])])
        if a.is_present != YES:
            same = f"({a.is_present} ? {b.is_present} && {same} : !{b.is_present})"
        return same

    def _same_stored(self, a: StoredValue, b: StoredValue) -> str:
        shape, both = a.shape, f"{a.lvalue}, {b.lvalue}"
        if is_container(shape):
            function = "frl_same_members" if self.is_members(shape) else self.function(shape)
            return f"{function}({a.address}, {b.address})"
        if shape is RAW:
            return f"FRL_SAME_JSON({both})"
        if isinstance(shape, String):
            return f"FRL_SAME_{'' if shape.capacity is None else 'INLINE_'}TEXT({both})"
        if isinstance(shape, Boolean):
            return f"(FRL_FLAG({a.lvalue}) == FRL_FLAG({b.lvalue}))"
        if isinstance(shape, Real):
            return f"(FRL_SAME_BITS({both}) || FRL_SAME_REAL({both}))"
        return f"FRL_SAME_BITS({both})" if isinstance(shape, Converted) else f"({a.lvalue} == {b.lvalue})"

    def write_body(self, c: CWriter, shape: Shape) -> None:
        a, b = StoredValue("*a", shape), StoredValue("*b", shape)
        if isinstance(shape, Union):
            c.line("if (a->variant != b->variant) return false;")
            with c.switch("a->variant"):
                for variant in shape.variants:
                    same = self._same(*(variant_of(self.layout, each, variant) for each in (a, b)))
                    c.line(f"case {self.layout.enumerators[shape, variant]}: return {bare(same)};")
            c.line("return false;")
            return
        if isinstance(shape, Struct):
            self._compare_struct(c, a, b, shape)
        else:
            self._compare_items(c, a, b)
        c.line("return true;")

    def _compare_struct(self, c: CWriter, a: StoredValue, b: StoredValue, struct: Struct) -> None:
        if struct.untyped:
            c.guard(
                "a->other_type.len > 0 || b->other_type.len > 0",
                "return FRL_SAME_JSON(a->other_type, b->other_type);",
            )
        for field in struct.fields.values():
            first, second = (field_of(self.layout, each, field) for each in (a, b))
            _require(c, self._same(first, second, is_fixed=bool(self._writing.constant_in(struct, field))))
        first_rest, second_rest = rest_of(a), rest_of(b)
        if first_rest and second_rest:
            are_empty = f"(({first_rest.member('count')} | {second_rest.member('count')}) == 0)"
            _require(c, any_of([are_empty, self._same_stored(first_rest, second_rest)]))
        c.lines(["(void)a, (void)b;"] * (not (struct.untyped or struct.fields or struct.extra)))

    def _compare_items(self, c: CWriter, a: StoredValue, b: StoredValue) -> None:
        assert isinstance(a.shape, Array)
        capacity = self.layout.storage.capacities.get(a.shape)
        are_sound = f"a->count <= {capacity}" if capacity else "FRL_IS_SOUND(*a) && FRL_IS_SOUND(*b)"
        _require(c, f"(a->count == b->count && {are_sound})")
        with c.block("for (size_t i = 0; i < a->count; i++)"):
            if isinstance(a.shape.item, Entry):
                c.line(f"const {self.layout.type_of(a.shape.item)} *other =")
                c.line("    frl_same_entry(b->items, b->count, sizeof *b->items, i, &a->items[i].name);")
                _require(c, all_of(["other", self._same(item_of(a), item_of(b, "other[0]"))]))
            else:
                _require(c, self._same(item_of(a), item_of(b)))
