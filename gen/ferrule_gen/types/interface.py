"""What the headers declare beside their types: macros for limits and defaults, getters and setters."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..ctext import string_literal
from ..front.load import spell
from .layout import Layout, derived_names
from .literals import has_default, limits_of, typed_default
from .shapes import Array, Enumeration, Field, Nullable, Shape, Struct, Union, without_null
from .units import Unit


@dataclass(frozen=True)
class Define:
    name: str
    value: str


@dataclass(frozen=True)
class Default:
    macro: Define
    getter: str | None  # None if the member's C type cannot hold the default. The macro is then JSON text.


class Interface:
    """If two declarations want one name, the one that comes first in the headers gets it."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.types: dict[str, list[Shape]] = {header: [] for header in layout.by_header}  # In their order.
        self.limits: dict[Shape | Unit, list[Define]] = {}  # A unit has them if its type has no name.
        self.defaults: dict[Field, Default] = {}
        self.setters: dict[Field, str] = {}
        self._globals = layout.globals.fork()
        for shape in layout.storage.order:
            if shape in layout.headers:
                self.types[layout.headers[shape].header].append(shape)
        for header, shapes in self.types.items():
            for shape in shapes:
                self._add_macros(shape)
            for shape in shapes:
                self._add_setters(shape)
            for unit in layout.by_header[header]:
                self.limits[unit] = [] if unit.shape in layout.names else self._limits(unit.name, unit.shape)

    def names_in(self, header: str) -> list[str]:
        """The names that come with the header's types, and the types from elsewhere that it uses."""
        units = self.layout.by_header[header]
        names = [name for shape in self.types[header] for name in self._names_of(shape)]
        names += (self.layout.type_of(unit.shape) for unit in units)
        names += (macro.name for unit in units for macro in self.limits[unit])
        return list(dict.fromkeys(names))

    def _names_of(self, shape: Shape) -> Iterator[str]:
        layout, name = self.layout, self.layout.names[shape]
        yield from (macro.name for macro in self.limits[shape])
        yield name
        choices = (
            shape.values
            if isinstance(shape, Enumeration)
            else shape.variants
            if isinstance(shape, Union)
            else ()
        )
        yield from (layout.enumerators[shape, each] for each in choices)
        yield from derived_names(shape, name)
        for member, part in self._members(shape).items():
            yield from (member, layout.type_of(part if part in layout.names else without_null(part)))
        for field in _fields(shape):
            if default := self.defaults.get(field):
                yield from filter(None, (default.macro.name, default.getter))
            if field in self.setters:
                yield self.setters[field]
        yield from layout.nested_calls.get(shape, ())

    def _add_macros(self, shape: Shape) -> None:
        name = self.layout.names[shape]
        self.limits[shape] = self._limits(name, shape)
        for member, part in self._members(shape).items():
            # A part with a named type has its limits there. So has the wrapper of a nullable item or variant.
            is_wrapped = isinstance(part, Nullable) and isinstance(shape, (Array, Union))
            if without_null(part) not in self.layout.names and not is_wrapped:
                self.limits[shape] += self._limits(f"{name}_{member.rstrip('_')}", without_null(part))
        for field in filter(has_default, _fields(shape)):
            self.defaults[field] = self._default(name, field)

    def _add_setters(self, shape: Shape) -> None:
        for field in _fields(shape):
            if not field.required:
                member = self.layout.members[field].rstrip("_")
                self.setters[field] = self._globals.claim([f"{self.layout.names[shape]}_set_{member}"])

    def _members(self, shape: Shape) -> dict[str, Shape]:
        if isinstance(shape, Struct):
            return {self.layout.members[field]: field.shape for field in shape.fields.values()}
        if isinstance(shape, Union):
            return {self.layout.members[variant]: variant.shape for variant in shape.variants}
        return {"item" if isinstance(shape, Array) else "value": part for part in shape.parts()}

    def _macro(self, name: str, value: str) -> Define:
        return Define(
            self._globals.claim([name, f"{name}_value"]).upper(), value
        )  # An enum may have the name.

    def _limits(self, stem: str, shape: Shape) -> list[Define]:
        return [self._macro(f"{stem}_{end}", value) for end, value in limits_of(self.layout, shape)]

    def _default(self, holder: str, field: Field) -> Default:
        member, value = self.layout.members[field].rstrip("_"), field.annotations["default"]
        literal = typed_default(self.layout, without_null(field.shape), value)
        if literal is None:
            return Default(self._macro(f"{holder}_{member}_default_json", string_literal(spell(value))), None)
        macro = self._macro(f"{holder}_{member}_default", literal)
        return Default(macro, self._globals.claim([f"{holder}_get_{member}"]))


def _fields(shape: Shape) -> list[Field]:
    return list(shape.fields.values()) if isinstance(shape, Struct) else []
