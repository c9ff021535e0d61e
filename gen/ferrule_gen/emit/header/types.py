"""The header's types."""

from decimal import Decimal

from ...ctext import CWriter, comment
from ...errors import Location
from ...front.constraints import JsonType
from ...front.load import Json
from ...front.wording import quote
from ...types.interface import Interface
from ...types.layout import Unit, builtin_type, extra_name, null_flag
from ...types.shapes import (
    Array,
    Bytes,
    Entry,
    Enumeration,
    Field,
    FixedPoint,
    Home,
    Instant,
    Nullable,
    Shape,
    String,
    Struct,
    Union,
    is_streamed,
    without_null,
)
from .constants import emit_default, emit_macros
from .handlers import emit_streamed_members
from .nested_calls import declare_nested_calls
from .setters import emit_setters

_STRUCTS = (Array, Entry, Nullable, Struct, Union)


def prose(annotations: dict[str, Json]) -> str:
    texts = (
        annotations[key].strip() for key in ("title", "description") if isinstance(annotations.get(key), str)
    )
    return " ".join(text if text[-1] in ".!?:" else f"{text}." for text in dict.fromkeys(texts) if text)


def _meaning(shape: Shape) -> str:
    """What a converted value's C type does not tell."""
    match shape:
        case FixedPoint(decimals=decimals):
            return f"units of {Decimal(1).scaleb(-decimals):f}"
        case Instant():
            return "Unix milliseconds"
        case Bytes(encoding=encoding):
            return f"the bytes that its {encoding.removesuffix('-upper')} spells"
    return ""


class TypeWriter:
    def __init__(self, c: CWriter, interface: Interface, unit: Unit) -> None:
        self._c = c
        self._interface = interface
        self._layout = interface.layout
        self._unit = unit
        self._shapes = interface.types[unit.header]
        self._declared: set[Shape] = set()

    def emit(self) -> None:
        self._emit_fallbacks()
        position = {shape: number for number, shape in enumerate(self._shapes)}
        for shape in self._shapes:
            for part in (each for whole in shape.parts() for each in (whole, without_null(whole))):
                if position.get(part, -1) >= position[shape] and part not in self._declared:
                    self._declared.add(part)
                    self._c.line(f"typedef struct {self._layout.names[part]} {self._layout.names[part]};")
        self._c.lines([""] * bool(self._declared))
        for shape in self._shapes:
            self._emit_type(shape)
            self._c.line()
        emit_setters(self._c, self._interface, self._shapes)
        declare_nested_calls(self._c, self._layout, self._shapes)

    def _emit_fallbacks(self) -> None:
        if fallbacks := self._layout.fallbacks[self._unit.header]:
            self._c.comment("These values are kept as text in an frl_json, and are checked all the same:")
            for location, reason in fallbacks.items():
                self._c.comment(f"- {self._place(location) or 'the document'}: {reason}.")
            self._c.line()

    def _place(self, location: Location) -> str:
        is_own_file = location.shown == self._unit.root.location.shown and not self._unit.library
        label = "" if is_own_file else location.label
        return f"{label}#{location.pointer}" if location.pointer else label

    def _origin(self, home: Home) -> str:
        place = self._place(home.location)
        if home.name_parts:
            return f"(Part of {place or 'the document'})"
        return f"(From {place})" if place else "(The whole document)"

    def _emit_type(self, shape: Shape) -> None:
        c, name = self._c, self._layout.names[shape]
        meaning = _meaning(shape) and f"Holds {_meaning(shape)}."
        c.comment(f"{prose(shape.annotations)} {meaning} {self._origin(shape.home)}")
        emit_macros(c, self._interface.limits[shape])
        if isinstance(shape, Enumeration):
            self._emit_enum(shape, name)
        elif isinstance(shape, String) and shape.capacity is not None:
            c.line(f"typedef FRL_STRING({shape.capacity}) {name};")
        elif isinstance(shape, Bytes) and shape.capacity is not None:
            c.line(f"typedef FRL_BYTES({shape.capacity}) {name};")
        elif isinstance(shape, _STRUCTS) or is_streamed(shape):
            self._emit_struct(shape, name)
        else:
            c.line(f"typedef {builtin_type(shape)} {name};")

    def _emit_enumerators(self, name: str, lines: list[str]) -> None:
        with self._c.block(f"typedef enum {name}", f"}} {name};"):
            self._c.lines(lines)

    def _emit_enum(self, shape: Enumeration, name: str) -> None:
        enumerators = self._layout.enumerators
        self._emit_enumerators(
            name, [f"{enumerators[shape, value]}, {comment(quote(value))}" for value in shape.values]
        )
        self._c.line(f"const char *{name}_name({name} value);")
        self._c.declaration(f"bool {name}_from_name({name} *out, const char *text, size_t len);")

    def _emit_struct(self, shape: Shape, name: str) -> None:
        c, layout = self._c, self._layout
        if isinstance(shape, Union):
            self._emit_enumerators(
                f"{name}_variant", [f"{layout.enumerators[shape, variant]}," for variant in shape.variants]
            )
        head, tail = (
            (f"struct {name}", "};") if shape in self._declared else (f"typedef struct {name}", f"}} {name};")
        )
        with c.block(head, tail):
            self._emit_members(shape)
        if isinstance(shape, Struct):
            for field in shape.fields.values():
                if default := self._interface.defaults.get(field):
                    emit_default(c, layout, shape, field, default)

    def _emit_members(self, shape: Shape) -> None:
        c, layout = self._c, self._layout
        match shape:
            case Array(streamed=True) | String(streamed=True):
                emit_streamed_members(c, layout, shape)
            case Struct():
                self._emit_fields(shape)
            case Nullable(value=value):
                c.lines([f"{layout.type_of(value)} value;", "bool is_null;"])
            case Entry(value=value):
                c.lines(["frl_str name;", f"{layout.type_of(without_null(value))} value;"])
                c.lines([f"bool {null_flag('value')};"] * isinstance(value, Nullable))
            case Array(item=item) if shape in layout.storage.capacities:
                c.lines(
                    ["size_t count;", f"{layout.type_of(item)} items[{layout.storage.capacities[shape]}];"]
                )
            case Array(item=item):
                c.lines([f"{layout.type_of(item)} *items;", "size_t count, capacity;"])
            case Union(variants=variants):
                c.line(f"{layout.type_of(shape)}_variant variant;")
                with c.block("union", "} as;"):
                    c.lines(
                        f"{layout.type_of(variant.shape)} {layout.members[variant]};" for variant in variants
                    )

    def _emit_fields(self, struct: Struct) -> None:
        c, layout = self._c, self._layout
        if struct.untyped:
            c.line(f"frl_json other_type; {comment('Any type is valid. Empty if this is an object.')}")
        for field in struct.fields.values():
            self._emit_field(field, has_extra=struct.extra is not None)
        if struct.extra:
            what = (
                "The items after those above."
                if struct.json_type is JsonType.ARRAY
                else "Members that the schema does not name."
            )
            c.line(f"{layout.type_of(struct.extra)} {extra_name(struct)}; {comment(what)}")
        for field in struct.fields.values():
            flags = layout.flags(field)
            c.lines([f"bool {', '.join(flags)};"] * bool(flags))
        if struct.skipped or struct.drops_unknown:
            unstored = [*map(quote, sorted(struct.skipped)), *["unknown members"] * struct.drops_unknown]
            c.comment(f"Checked and not stored: {', '.join(unstored)}.")
        if not (struct.untyped or struct.fields or struct.extra):
            c.line(f"char unused; {comment('C has no empty structs.')}")

    def _emit_field(self, field: Field, *, has_extra: bool) -> None:
        name, shape = self._layout.members[field], without_null(field.shape)
        if text := prose(field.annotations):
            self._c.comment(text)
        traits = {
            quote(field.key): isinstance(field.key, str) and field.key != name,
            _meaning(shape): bool(_meaning(shape)),
            "optional": not field.required,
            "in `extra` if it does not fit": bool(field.declaration) and has_extra and not field.required,
            "may be null": shape is not field.shape,
            "in the arena: see frl_allocate": field in self._layout.storage.boxed,
        }
        remark = ", ".join(trait for trait, applies in traits.items() if applies)
        pointer = "*" if field in self._layout.storage.boxed else ""
        self._c.line(
            f"{self._layout.type_of(shape)} {pointer}{name};{f' {comment(remark)}' if remark else ''}"
        )
