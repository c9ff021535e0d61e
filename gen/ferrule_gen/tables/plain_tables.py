"""Builds the table of a plain case, which holds its constraints and its layout together."""

from collections.abc import Callable
from dataclasses import replace

from ..bit_sets import WORD
from ..errors import Location
from ..front.constraints import JsonType
from ..plan.states import Child
from ..types.scalar_shapes import MAX_UTF8
from ..types.shapes import RAW, Array, Shape, Struct
from .atoms import joined, test_of
from .constants import Address, Constant, Members, Needs, Table, Value
from .context import Context, keyword_constant
from .layouts import Layouts, add_members, head
from .lexicon import index_of, longest_beyond_buffer, name_constant, spelling
from .plain import Plain
from .sites import Blame

ANY = Table(
    "frl_logic_table", "frl_anything", {}, needs=Needs(frame_words=1, keeps_names=True), is_builtin=True
)
ANY.reads.append(ANY)
ANY_SCALAR = Table(
    "frl_logic_table", "frl_anything", {}, is_builtin=True
)  # The same, where it needs no memory.

# Gives the table of a child, with all that its slot adds. An error in a subschema at the given location needs
# no site of its own.
ChildTable = Callable[[Child, Shape | None, Location | None], Table]


def head_of(table: Table) -> Members:
    members = table.value
    assert isinstance(members, dict)
    while "form" not in members:
        members = next(iter(members.values()))
        assert isinstance(members, dict)
    return members


def flag_text(table: Table) -> None:
    """Tells streams what they must keep of a string."""
    if table.needs.tested_text != 0:
        table.text_flags |= {"tests_text"}
    head_of(table).update(dict.fromkeys(sorted(table.text_flags), 1))


class PlainTables:
    def __init__(self, context: Context, layouts: Layouts, child_table: ChildTable) -> None:
        self._context = context
        self._layouts = layouts
        self._child_table = child_table

    def start(self, plain: Plain, hint: str, *, in_place: bool) -> Table:
        """A container's table still lacks its contents, which `fill` adds."""
        shape = None if plain.case.shape is RAW else plain.case.shape
        if plain.json_type in (JsonType.OBJECT, JsonType.ARRAY):
            c_type = "frl_struct_table" if plain.json_type is JsonType.OBJECT else "frl_array_table"
            table = Table(
                c_type, self._layouts.hint(shape) if shape else hint, {"head": head(plain.json_type.name)}
            )
            if shape:
                self._layouts.offer(shape, table)
        else:
            table = self._layouts.scalar(shape, plain.json_type, plain.values)
            if shape not in self._context.layout.names and (plain.tests or any(plain.constraints)):
                table.hint = hint
            self._add_scalar_constraints(table, plain)
        members = head_of(table)
        if plain.wrong_type:
            members["keyword"] = keyword_constant(plain.wrong_type.origin)
        if plain.or_null:
            members["or_null"] = 1
        sites = self._context.sites
        if plain.is_itemized:
            blames = [plain.wrong_type, *self._constraints_in_order(plain)]
            while not blames[-1]:
                blames.pop()
            members |= {"is_itemized": 1, "site": sites.itemized(blames)}
        elif plain.base and not in_place and (plain.can_refuse or plain.case.children):
            members["site"] = sites.of_subschema(plain.base)
        if plain.base and not in_place:
            table.comment = sites.location(plain.base)
        return table

    def _constraints_in_order(self, plain: Plain) -> list[Blame | None]:
        if plain.json_type is not JsonType.OBJECT:
            return plain.constraints
        missing = dict(zip(plain.case.declared, plain.constraints[1:], strict=True))
        return [
            plain.constraints[0],
            *map(missing.get, self._layouts.in_writing_order(missing, plain.case.shape)),
        ]

    def _add_scalar_constraints(self, table: Table, plain: Plain) -> None:
        outer = table.value
        assert isinstance(outer, dict)
        members = outer.get("scalar", outer)
        assert isinstance(members, dict)
        longest = None if plain.most is None else plain.most * MAX_UTF8
        if plain.values:
            if plain.constraints and plain.constraints[0]:
                members["keyword"] = keyword_constant(plain.constraints[0].origin)
            table.needs = Needs(tested_text=longest_beyond_buffer(plain.values) and None)
        elif plain.json_type is JsonType.STRING:
            outer |= _counts(plain)
            if longest is not None and table.needs.stored_text != 0:
                table.needs = replace(
                    table.needs, stored_text=min(longest, table.needs.stored_text or longest)
                )
        if plain.is_integer:
            members["is_integer"] = "true"
        rows: list[Value] = []
        for atom, expected, blame in plain.tests:
            test = test_of(self._context.functions, atom, plain.json_type, longest)
            table.needs = joined(table.needs, test.needs)
            site = self._context.sites.of_test(blame, None if plain.is_itemized else plain.base)
            row = test.members | {"expected": int(expected), "keyword": keyword_constant(blame.origin)}
            rows.append(row | {"site": site} if site else row)
        if rows:
            members |= {"test_count": len(rows), "tests": Constant("frl_test", f"{table.hint} tests", rows)}
        flag_text(table)

    def fill(self, table: Table, plain: Plain) -> None:
        base = None if plain.is_itemized else plain.base
        contents = self._object if plain.json_type is JsonType.OBJECT else self._array
        add_members(table, contents(table, plain, base))

    def _array(self, table: Table, plain: Plain, base: Location | None) -> Members:
        shape, child = plain.case.shape, next(iter(plain.case.children.values()), None)
        item = self._child_table(child, shape, base and base.child("items")) if child else ANY
        table.reads, table.needs = [item], Needs(frame_words=1)
        table.decoders = self._layouts.list_routines(shape if isinstance(shape, Array) else None)
        layout = self._layouts.list_members(shape) if isinstance(shape, Array) else {}
        return {"item": item, **layout, **_counts(plain)}

    def _object(self, table: Table, plain: Plain, base: Location | None) -> Members:
        case = plain.case
        struct = case.shape if isinstance(case.shape, Struct) else None
        names = self._layouts.in_writing_order(case.declared, struct)
        required = {name for name, blame in zip(case.declared, plain.constraints[1:], strict=True) if blame}
        slots: list[Value] = []
        required_count = 0
        for name in names:
            child = case.children[name]
            where = base.child("properties", name) if base and _is_own_pointer(name) else None
            table.reads.append(self._child_table(child, struct, where))
            offsets: list[Value] = ["FRL_UNSTORED", int(name not in required)]
            if struct and child.slot and child.slot.field:
                offsets = [self._layouts.offsets(struct, child.slot.field)]
                required_count += child.slot.field.required
            else:
                required_count += name in required
            slots.append([name_constant(name), table.reads[-1], *offsets])
        members: Members = {"count": len(slots), "required_count": required_count}
        if slots:
            members["slots"] = Constant("frl_slot", f"{table.hint} slots", slots)
        other = case.children.get(None)
        is_open = not (other and other.refusal)
        if is_open:
            members["extras"] = self._open_extras(table, other, struct)
        elif plain.constraints[0]:
            members["keyword"] = keyword_constant(plain.constraints[0].origin)
        has_long_names = bool(longest_beyond_buffer(names))
        table.needs = Needs(
            len(slots) // WORD + 1, keeps_names=is_open, tested_text=None if has_long_names else 0
        )
        if is_open or has_long_names:
            head_of(table)["tests_text"] = 1
        return members | index_of(names)

    def _open_extras(self, table: Table, other: Child | None, struct: Struct | None) -> Value:
        value = self._child_table(other, struct, None) if other else ANY
        table.reads.append(value)
        if struct and other and other.slot:
            extras = self._layouts.rest_members(struct, value)
        else:
            rest = Table("frl_array_table", f"{value.hint} members", {"head": head("ARRAY"), "item": value})
            extras = {"rest": Address(rest), "rest_offset": "FRL_UNSTORED"}
        return Address(
            Constant("frl_struct_extras", f"{table.hint} extras", extras | {"logic": "&frl_open_object"})
        )


def _counts(plain: Plain) -> Members:
    least: Members = {"min": plain.least} if plain.least else {}
    return least | {"max": "FRL_MAX_SIZE" if plain.most is None else plain.most}


def _is_own_pointer(name: str) -> bool:
    """Whether a location spells the name just as the table does."""
    return spelling(name) == name and name.isprintable() and not set(name) & set("~/")
