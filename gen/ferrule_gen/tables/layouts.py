"""The part of each table that describes a C type, and the tables that describe nothing else."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace

from ..ctext import integer_literal, own_text
from ..front.constraints import JsonType
from ..types.layout import extra_name, has_flag, null_flag
from ..types.shapes import (
    RAW,
    Array,
    Boolean,
    Bytes,
    Converted,
    Entry,
    Enumeration,
    Field,
    Integer,
    Nullable,
    Real,
    Shape,
    String,
    Struct,
    Union,
    Variant,
    is_streamed,
    json_types_of,
    without_null,
)
from ..writing.constants import Fixed
from .atoms import enum_members
from .codecs import codec_of
from .constants import Address, Constant, Macro, Members, Table, Value
from .context import LIST_ROUTINES, NEW_BOX, Context
from .lexicon import STREAM_TEXT, name_constant

_LARGEST_NARROW = 0x7FFF  # The largest offset that an frl_slot holds.
ValueTable = Callable[[Shape], Table]  # For a shape that is not nullable.


def head(form: str, flags: Iterable[str] = (), **members: Value) -> Members:
    return {"form": f"FRL_FORM_{form}", **dict.fromkeys(sorted(flags), 1), **members}


def add_members(table: Table, members: Members) -> None:
    """A struct's table becomes an frl_extended_table if `members` has extras."""
    assert isinstance(table.value, dict)
    table.value |= members
    if extras := table.value.pop("extras", None):
        table.c_type = "frl_extended_table"
        table.value = {"base": table.value | {"is_extended": 1}, "extras": extras}


def _wrapper(form: str, inner: Table, size: str) -> Table:
    members: Members = {"head": head(form, inner.text_flags), "inner": inner, "size": size}
    hint = f"{inner.hint} {form.lower()}"
    return Table("frl_wrapper_table", hint, members, reads=[inner], text_flags=inner.text_flags)


class Layouts:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._layout = context.layout
        self.getters: dict[Array, str] = {}  # The functions that frl_fetched_table points to.
        self.variant_checks: dict[tuple[Union, Variant], Table] = {}
        self._tables: dict[Shape, Table] = {}
        self._alike: dict[Struct, str] = {}
        self._first_with: dict[Hashable, str] = {}
        self._unfilled: deque[Callable[[], None]] = deque()  # Filled later, so that cycles can form.

    def offer(self, shape: Shape, table: Table) -> None:
        """A plain table of an object or a list holds its whole layout, so no second one is needed."""
        self._tables.setdefault(shape, table)

    def finish(self) -> None:
        while self._unfilled:
            self._unfilled.popleft()()

    def hint(self, shape: Shape) -> str:
        return self._layout.type_of(shape)

    def is_large(self, shape: Shape | None) -> bool:
        return isinstance(shape, Struct) and self._layout.storage.extents[shape].size > _LARGEST_NARROW

    def list_routines(self, shape: Shape | None) -> tuple[str, ...]:
        """The decoders that reading an array into this shape calls."""
        array = shape.extra if isinstance(shape, Struct) else shape
        is_inline = not array or is_streamed(array) or array in self._layout.storage.capacities
        return () if is_inline else tuple(LIST_ROUTINES)

    def in_writing_order(self, names: Iterable[str], shape: Shape | None) -> list[str]:
        if self._context.sorts_members:
            return sorted(names, key=lambda name: name.encode("utf-16-be"))
        positions = (
            {key: number for number, key in enumerate(shape.fields)} if isinstance(shape, Struct) else {}
        )
        return sorted(names, key=lambda name: positions.get(name, len(positions)))

    # What lies around a value: a flag for null, a pointer, and a constant.

    def _inside(self, shape: Shape, table_of: ValueTable, constant: Fixed | None = None) -> Table:
        inner = table_of(shape)
        if not (constant := constant or self._context.writing.constant_of(shape)):
            return inner
        c_type = self._layout.type_of(shape)
        table = _wrapper("CONSTANT", inner, f"sizeof({c_type})")
        table.c_type, table.value = (
            "frl_constant_table",
            {"wrapper": table.value, "text": own_text(constant.text)},
        )
        if isinstance(shape, (Integer, Boolean)):
            table.value["integer"] = f"&(const {c_type}){{{integer_literal(int(constant.value))}}}"
        return table

    def alone(self, shape: Shape, table_of: ValueTable) -> Table:
        """The table of a value that is no struct's field: an item, a variant or a root."""
        table = self._inside(without_null(shape), table_of)
        if isinstance(shape, Nullable):
            return _wrapper("NULLABLE", table, f"offsetof({self._layout.type_of(shape)}, is_null)")
        return table

    def _beside(self, holder: Shape, name: str, shape: Shape, table: Table) -> Table:
        if not isinstance(shape, Nullable):
            return table
        return _wrapper(
            "NULLABLE", table, f"FRL_DISTANCE({self._layout.type_of(holder)}, {name}, {null_flag(name)})"
        )

    def member(self, struct: Struct, member: Field, table_of: ValueTable) -> Table:
        value = without_null(member.shape)
        table = self._inside(value, table_of, self._context.writing.constant_in(struct, member))
        if member in self._layout.storage.boxed:
            table = _wrapper("BOXED", table, f"sizeof({self._layout.type_of(value)})")
            table.decoders = (NEW_BOX,)
        return self._beside(struct, self._layout.members[member], member.shape, table)

    def listed(self, array: Array, table_of: ValueTable) -> Table:
        """The table of a list's item, or of the value in a list of name and value entries."""
        if isinstance(array.item, Entry):
            return self._beside(
                array.item, "value", array.item.value, self._inside(without_null(array.item.value), table_of)
            )
        return self.alone(array.item, table_of)

    # The members that describe a C type, for tables that may hold constraints too.

    def _first_alike(self, struct: Struct) -> str:
        """Structs with the same members take their offsets from one type, so that their tables merge."""
        layout = self._layout
        if struct not in self._alike:
            members = tuple(
                (layout.members[each], each.shape, each.required, each in layout.storage.boxed)
                for each in struct.fields.values()
            )
            key = (members, struct.extra, struct.untyped)
            self._alike[struct] = self._first_with.setdefault(key, layout.type_of(struct))
        return self._alike[struct]

    def offsets(self, struct: Struct, member: Field) -> Macro:
        c_type, name = self._first_alike(struct), self._layout.members[member]
        if member.required or has_flag(name) == f"has_{name}":
            return Macro("FRL_REQUIRED" if member.required else "FRL_OPTIONAL", (c_type, name))
        return Macro("FRL_FLAGGED", (c_type, name, has_flag(name)))

    def list_members(self, array: Array) -> Members:
        if array.streamed:  # An inline list of items that take no room: only its count is stored.
            return {"capacity": "FRL_MAX_SIZE"}
        members: Members = {"item_size": f"sizeof({self._layout.type_of(array.item)})"}
        if capacity := self._layout.storage.capacities.get(array):
            members |= {
                "items_offset": f"offsetof({self._layout.type_of(array)}, items)",
                "capacity": capacity,
            }
        return members

    def rest_members(self, struct: Struct, item: Table) -> Members:
        """The members of an frl_struct_extras."""
        assert struct.extra
        rest: Members = {"head": head("ARRAY"), "item": item, **self.list_members(struct.extra)}
        members: Members = {
            "rest": Address(Table("frl_array_table", self.hint(struct.extra), rest)),
            "rest_offset": f"offsetof({self._layout.type_of(struct)}, {extra_name(struct)})",
        }
        if isinstance(entry := struct.extra.item, Entry):
            members["value_offset"] = f"offsetof({self._layout.type_of(entry)}, value)"
        return members

    def union_members(self, union: Union, variant: Variant | None = None) -> Members:
        chosen: Members = {"variant": self._layout.enumerators[union, variant]} if variant else {}
        return chosen | {"": Macro("FRL_IN_UNION", (self._layout.type_of(union),))}

    def scalar(self, shape: Shape | None, json_type: JsonType, values: tuple[str, ...] = ()) -> Table:
        """A new table with no constraints, which the caller may add. Without a shape it stores nothing."""
        shape = None if shape and is_streamed(shape) else shape
        hint = self.hint(shape) if shape else "enum" if values else json_type.value
        if json_type not in (JsonType.STRING, JsonType.NUMBER):
            return Table("frl_table", "boolean", head("BOOLEAN"))
        if isinstance(shape, Enumeration) or values:
            members = enum_members(shape.values if isinstance(shape, Enumeration) else values, hint)
            size: Members = {"size": f"sizeof({hint})"} if shape else {}
            return Table("frl_enum_table", hint, {"head": head("ENUM"), **size, **members})
        if isinstance(shape, Integer):
            form = "SIGNED" if shape.signed else "UNSIGNED"
            return Table("frl_scalar_table", hint, {"head": head(form), "size": shape.bits // 8})
        codec = codec_of(shape, self._context.writing)
        is_text = isinstance(shape, String) or (shape is None and json_type is JsonType.STRING)
        members = {"head": head("STRING" if is_text else f"CODED_{json_type.name}")}
        if isinstance(shape, Real):
            members = {"head": head("CODED_NUMBER", ["is_real"]), "size": 4 if shape.single else 8}
        elif isinstance(shape, Converted) and not isinstance(shape, Bytes):
            members["size"] = f"sizeof({hint})"
        if codec:
            members["codec"] = self._context.codec_number(codec.decoder)
            if codec.setting:
                members["setting"] = codec.setting if codec.setting.is_array else Address(codec.setting)
        table = Table("frl_scalar_table", hint, members, decoders=(codec.decoder,) if codec else ())
        return self._as_string(table, shape) if json_type is JsonType.STRING else table

    @staticmethod
    def _as_string(table: Table, shape: Shape | None) -> Table:
        capacity = shape.capacity if isinstance(shape, String) else None
        table.c_type = "frl_string_table"
        table.value = {"scalar": table.value, "max": "FRL_MAX_SIZE"} | (
            {"capacity": capacity} if capacity else {}
        )
        if isinstance(shape, Converted):
            # A time or a UUID is short, and a byte takes at most two characters.
            is_long = isinstance(shape, Bytes) and 2 * (shape.capacity or STREAM_TEXT) + 4 > STREAM_TEXT
        else:
            is_long = bool(shape) and (capacity is None or capacity > STREAM_TEXT)
        if is_long:
            table.needs = replace(table.needs, stored_text=capacity)
            table.text_flags = frozenset({"stores_text"})
        return table

    # Tables of a layout alone.

    def table(self, shape: Shape) -> Table:
        """For a shape that is not nullable."""
        if shape not in self._tables:
            self._tables[shape] = self._new_table(shape)
        if isinstance(shape, Struct) and shape.untyped:
            return _wrapper("UNTYPED", self._tables[shape], "0")
        return self._tables[shape]

    def fetched(self, shape: Shape) -> Table:
        """The layout of a streamed string, or of an item of a streamed array."""
        members: Members = {"head": head("FETCHED")}
        if isinstance(shape, Array):
            getters = self.getters
            if shape not in getters:
                getters[shape] = self._context.functions.private_name(
                    f"{self.hint(shape)} get", self.hint(shape)
                )
            members |= {"item_size": f"sizeof({self.hint(shape.item)})", "get": getters[shape]}
            self._unfilled.append(lambda: members.update(item=self.alone(shape.item, self.table)))
        return Table("frl_fetched_table", f"{self.hint(shape)} fetched", members)

    def _new_table(self, shape: Shape) -> Table:
        if isinstance(shape, String) and shape.streamed:
            return self.fetched(shape)
        if shape is RAW:
            return Table("frl_table", "json", head("JSON"))
        if not isinstance(shape, (Struct, Array, Union)):
            return self.scalar(
                shape, JsonType.TRUE if isinstance(shape, Boolean) else json_types_of(shape)[0]
            )
        table = Table(f"frl_{type(shape).__name__.lower()}_table", f"{self.hint(shape)} layout", {})
        self._unfilled.append(lambda: add_members(table, self._contents(shape)))
        return table

    def _contents(self, shape: Struct | Array | Union) -> Members:
        if isinstance(shape, Array):
            item = self.fetched(shape) if shape.streamed else self.listed(shape, self.table)
            return {"head": head("ARRAY"), "item": item, **self.list_members(shape)}
        if isinstance(shape, Struct):
            return self._struct_contents(shape)
        rows: list[Value] = [
            {"table": self.alone(variant.shape, self.table), **self._variant_check(shape, variant)}
            for variant in shape.variants
        ]
        variants = Constant("frl_variant", f"{self.hint(shape)} variants", rows)
        return {"head": head("UNION"), "count": len(rows), **self.union_members(shape), "variants": variants}

    def _variant_check(self, union: Union, variant: Variant) -> Members:
        if (union, variant) not in self.variant_checks:
            return {}
        check, _ = self._context.writing.checks[union, variant]
        members: Members = {"table": self.variant_checks[union, variant]}
        if check.tag:
            flag = has_flag(self._layout.members[check.tag.field])
            members["tag"] = own_text(check.tag.text)
            members["tag_flag"] = f"offsetof({self._layout.type_of(variant.shape)}, {flag})"
            members["tag_settles"] = str(check.tag_settles).lower()
        hint = f"{self.hint(union)} {self._layout.members[variant]} check"
        return {"check": Address(Constant("frl_variant_check", hint, members))}

    def _struct_contents(self, struct: Struct) -> Members:
        is_object, is_large, hint = (
            struct.json_type is JsonType.OBJECT,
            self.is_large(struct),
            self.hint(struct),
        )
        keys = self.in_writing_order(map(str, struct.fields), struct) if is_object else list(struct.fields)
        fields = [struct.fields[key] for key in keys]
        slots: list[Value] = [
            [
                name_constant(str(member.key)) if is_object else "NULL",
                self.member(struct, member, self.table),
                *([0, 0] if is_large else [self.offsets(struct, member)]),
            ]
            for member in fields
        ]
        members: Members = {"head": head("OBJECT" if is_object else "TUPLE"), "count": len(slots)}
        if slots:
            members["slots"] = Constant("frl_slot", f"{hint} slots", slots)
        extras = self.rest_members(struct, self.listed(struct.extra, self.table)) if struct.extra else {}
        if is_large and fields:
            extras["offsets"] = Constant(
                "frl_offsets", f"{hint} offsets", [[self.offsets(struct, each)] for each in fields]
            )
        return members | (
            {"extras": Address(Constant("frl_struct_extras", f"{hint} extras", extras))} if extras else {}
        )
