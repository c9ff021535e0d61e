"""The constant tables that the encoder follows."""

import json

from ..ctext import CWriter, own_text
from ..front.rules import Kind
from ..types.layout import builtin_type, extra_name, has_flag, null_flag
from ..types.shapes import (
    Array,
    Boolean,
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
    without_null,
)
from .code.unit import Source

_ABSENT = "FRL_ABSENT"


def text_literal(text: str) -> str:
    return f"{{{own_text(text)}, {len(text.encode())}}}"


def words_name(source: Source, shape: Enumeration) -> str:
    return f"{source.unit.name}__values_of_{source.layout.type_of(shape)}"


def emit_words(c: CWriter, source: Source, shape: Enumeration) -> None:
    with c.block(f"static const frl_str {words_name(source, shape)}[] =", "};"):
        c.items(map(text_literal, shape.values))


class Descriptors:
    def __init__(self, source: Source, *, sorts_members: bool) -> None:
        self._source = source
        self._layout = source.layout
        self._sorts_members = sorts_members
        self._shapes: dict[str, Shape] = {}
        self._names: dict[str, str] = {}

    def name(self, shape: Shape) -> str:
        """Shapes of one C type share a table."""
        is_scalar = isinstance(shape, (Boolean, Integer, Real)) or (
            isinstance(shape, String) and shape.capacity is None
        )
        type_name = builtin_type(shape) if is_scalar else self._layout.type_of(shape)
        if type_name not in self._names:
            local = type_name.removeprefix(self._source.unit.name + "_")
            name = self._source.functions.names.claim(
                [f"{self._source.unit.name}__type_{local}"], type_name, lambda stem: [f"{stem}_fields"]
            )
            self._names[type_name] = name
            self._shapes[name] = shape
        return self._names[type_name]

    def emit(self, c: CWriter) -> None:
        """Writes the table of every shape named so far, and of those that they hold."""
        tables = CWriter()
        written = 0
        while written < len(self._shapes):
            for name, shape in list(self._shapes.items())[written:]:
                self._emit_type(tables, name, shape)
                written += 1
        c.lines(f"static const frl_type {name};" for name in self._shapes)
        c.line()
        c.paste(tables)
        c.line()

    def _field(
        self,
        holder: Shape,
        member: str,
        shape: Shape,
        *,
        label: str = "",
        has: str = "",
        is_null: str = "",
        boxed: bool = False,
    ) -> str:
        holder_type = self._layout.type_of(holder)
        offsets = [f"offsetof({holder_type}, {name})" if name else _ABSENT for name in (member, has, is_null)]
        return f"{{&{self.name(shape)}, {text_literal(label)}, {', '.join(offsets)}, {str(boxed).lower()}}},"

    def _member(self, struct: Struct, field: Field) -> str:
        name = self._layout.members[field]
        return self._field(
            struct,
            name,
            without_null(field.shape),
            label=f",{json.dumps(field.key, ensure_ascii=False)}:" if struct.kind is Kind.OBJECT else ",",
            has="" if field.required else has_flag(name),
            is_null=null_flag(name) if isinstance(field.shape, Nullable) else "",
            boxed=field in self._layout.storage.boxed,
        )

    def _emit_type(self, c: CWriter, name: str, shape: Shape) -> None:
        writer, members, fields = self._describe(shape)
        if fields:
            with c.block(f"static const frl_field {name}_fields[] =", "};"):
                c.lines(fields)
            members["fields"] = f"{name}_fields"
        if isinstance(shape, Struct) and shape.extra:
            members["extra"] = f"&{name}_fields[{len(fields) - 1}]"
        values = [
            f".{member} = {value}" for member, value in {"write": f"frl_write_{writer}", **members}.items()
        ]
        c.initializer(f"static const frl_type {name}", values)

    def _describe(self, shape: Shape) -> tuple[str, dict[str, object], list[str]]:
        type_name = self._layout.type_of(shape)
        match shape:
            case Boolean():
                return "boolean", {}, []
            case Integer(bits=bits, signed=signed):
                return "signed" if signed else "unsigned", {"size": bits // 8}, []
            case Real():
                return builtin_type(shape), {}, []
            case String(capacity=capacity):
                return ("string", {}, []) if capacity is None else ("inline_string", {"count": capacity}, [])
            case Enumeration(values=values):
                return (
                    "enum",
                    {
                        "size": f"sizeof({type_name})",
                        "count": len(values),
                        "words": words_name(self._source, shape),
                    },
                    [],
                )
            case Nullable(value=value):
                return "wrapped", {}, [self._field(shape, "value", value, is_null="is_null")]
            case Entry(value=value):
                flag = null_flag("value") if isinstance(value, Nullable) else ""
                return "entry", {}, [self._field(shape, "value", without_null(value), is_null=flag)]
            case Array(item=item):
                sizes = {
                    "size": f"sizeof({self._layout.type_of(item)})",
                    "count": self._layout.storage.capacities.get(shape, 0),
                }
                return "array", sizes, [self._field(shape, "items", item)]
            case Union(variants=variants):
                arms = [
                    self._field(shape, f"as.{self._layout.members[variant]}", variant.shape)
                    for variant in variants
                ]
                return "union", {"size": f"sizeof({type_name}_variant)", "count": len(variants)}, arms
            case Struct():
                return self._describe_struct(shape)
        return "json", {}, []

    def _describe_struct(self, struct: Struct) -> tuple[str, dict[str, object], list[str]]:
        members = list(struct.fields.values())
        if self._sorts_members and struct.kind is Kind.OBJECT:
            members.sort(key=lambda field: str(field.key).encode("utf-16-be"))
        fields = [self._member(struct, field) for field in members]
        if struct.extra:
            fields.append(self._field(struct, extra_name(struct), struct.extra))
        writer = "tuple" if struct.kind is Kind.ARRAY else "untyped" if struct.untyped else "object"
        return writer, {"count": len(members)}, fields
