"""Gives each type its header and its C names. A name comes from the place of its subschema."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import groupby

from ..errors import Location
from ..front.constraints import JsonType
from ..graphs import components
from ..identifiers import ENTRY_POINT_SUFFIXES, PublicNamespace, as_member
from .fingerprints import layout_fingerprints
from .options import Options
from .paths import Paths
from .shapes import (
    RAW,
    Array,
    Boolean,
    Bytes,
    Entry,
    Enumeration,
    Field,
    FixedPoint,
    Instant,
    Integer,
    Nullable,
    Real,
    Shape,
    String,
    Struct,
    Union,
    Uuid,
    Variant,
    is_streamed,
    reachable,
    without_null,
)
from .storage import Storage
from .units import Unit

__all__ = [
    "LOCAL_NAMES",
    "Layout",
    "Unit",
    "builtin_type",
    "derived_names",
    "extra_name",
    "has_flag",
    "null_flag",
]

_ANY_SUFFIXES = ("variant", "count", "name", "from_name", "from_stem")
_SUFFIXES = {Enumeration: ("name", "from_name"), Union: ("variant",)}
# Parameters and variables of generated functions. If a schema has one of these names, its struct is called
# NAME_value, so that no variable hides the type, and NAME is a typedef of that.
_LOCALS = "a answer count depth from in items len more o out p s start text value"
LOCAL_NAMES = frozenset(_LOCALS.split())


@dataclass(frozen=True)
class Handlers:
    """The struct of callbacks for the streamed values of one header's units."""

    type_name: str
    setter: str
    members: dict[Shape, str]


class Layout:
    """The C names of all types, members and enum values, and the header that declares each type."""

    def __init__(
        self,
        units: list[Unit],
        name_parts: dict[Location, str],
        options: Options,
        fallbacks: Mapping[Location, str],
    ) -> None:
        self.units = units
        self.by_header: dict[str, list[Unit]] = {}
        for unit in units:
            self.by_header.setdefault(unit.header, []).append(unit)
        self.storage = Storage([unit.shape for unit in units])
        self.names: dict[Shape, str] = {}  # Of the types that have one.
        self.members: dict[Field | Variant, str] = {}
        self.enumerators: dict[tuple[Shape, str | Variant], str] = {}
        # Every name at file scope, in lower case.
        self.globals = PublicNamespace(
            name
            for unit in units
            for name in (unit.name, *(f"{unit.name}_{end}" for end in ENTRY_POINT_SUFFIXES))
        )
        for name in sorted(LOCAL_NAMES.intersection(unit.name for unit in units)):
            self.globals.claim([f"{name}_root"])
        self._options = options
        self._paths = Paths(units, name_parts, options)

        shapes = reachable(*(unit.shape for unit in units))
        standing_alone = {unit.shape for unit in units} | {
            part for shape in shapes if not isinstance(shape, (Struct, Entry)) for part in shape.parts()
        }
        named = [shape for shape in shapes if _needs_name(shape, stands_alone=shape in standing_alone)]
        self._refuse_lost_capacities(shapes)
        self._owners = self._find_owners(named)
        self.any_types = self._name_any_types()  # For each library, the type that holds any of its messages.
        self._name_globals(named)
        for shape in named:
            self._name_fields(shape)
        self.headers, self.includes = self._place_types(named)
        self.handlers = {
            header: self._name_handlers(header, streamed)
            for header, own in self.by_header.items()
            if (streamed := list(filter(is_streamed, reachable(*(unit.shape for unit in own)))))
        }
        self.nested_calls = self._name_nested_calls()
        self.fingerprints = layout_fingerprints([unit.shape for unit in units], self.storage, self.names)
        # For each header, the values that stay an frl_json although their schema describes them, and why.
        self.fallbacks: dict[str, dict[Location, str]] = {header: {} for header in self.by_header}
        for location, reason in fallbacks.items():
            self.fallbacks[(self._paths.unit_around(location) or units[0]).header][location] = reason

    def type_of(self, shape: Shape) -> str:
        return self.names.get(shape) or builtin_type(shape)

    def flags(self, member: Field) -> list[str]:
        return _flag_names(member, self.members[member])

    def _refuse_lost_capacities(self, shapes: list[Shape]) -> None:
        for shape in shapes:
            if isinstance(shape, Array) and shape.capacity and shape not in self.storage.capacities:
                reason = "this array cannot be inline: its items lead back to it, or would pass 64 MiB"
                self._options.refuse_if_set("capacity", shape.home.location, reason)

    def _find_owners(self, named: list[Shape]) -> dict[Shape, Unit]:
        """Each type's header, given by that header's first unit.

        A type from a file outside the run goes to the header with the fewest types among those that use it.
        """
        reached = {units[0]: reachable(*(unit.shape for unit in units)) for units in self.by_header.values()}
        users: dict[Shape, Unit] = {}
        for unit in sorted(reached, key=lambda each: len(reached[each])):
            for shape in reached[unit]:
                users.setdefault(shape, unit)
        owners = {shape: self._paths.unit_around(shape.home.location) or users[shape] for shape in named}
        return {shape: self.by_header[unit.header][0] for shape, unit in owners.items()}

    def _name_any_types(self) -> dict[str, str]:
        def derived(name: str) -> list[str]:
            variants = (f"is_{unit.name.removeprefix(f'{unit.header}_')}" for unit in self.units)
            return [f"{name}_{end}" for end in (*ENTRY_POINT_SUFFIXES, *_ANY_SUFFIXES, *variants)]

        libraries = dict.fromkeys(unit.library for unit in self.units if unit.library)
        return {
            library: self.globals.claim([f"{library}_any", f"{library}_any_message"], derived=derived)
            for library in libraries
        }

    def _name_globals(self, named: list[Shape]) -> None:
        """A library's files are named one after the other, so that a later one renames nothing."""
        turns: dict[Shape, int] = {}
        files = groupby(self.units, lambda unit: unit.library and unit.root.location.shown)
        for turn, (_, units) in enumerate(files):
            for shape in reachable(*(unit.shape for unit in units), but_not=turns):
                turns[shape] = turn
        in_order = sorted(named, key=lambda each: (turns[each], each.home.location.pointer))
        paths = {shape: self._paths.of(shape, self._owners[shape]) for shape in in_order}
        for unit in self.units:
            is_own = paths.get(unit.shape) in ((unit.name, []), (unit.name, ["or_null"]))
            if is_own and unit.name not in LOCAL_NAMES:
                self.names[unit.shape] = unit.name
                for derived in derived_names(unit.shape, unit.name):
                    self.globals.claim([derived])
        for _, group in groupby(sorted(named, key=turns.__getitem__), turns.__getitem__):
            shapes = list(group)
            # If several types want one name, the least deeply nested gets it.
            depths = {each: (len(each.home.name_parts), len(paths[each][1])) for each in shapes}
            for shape in sorted(shapes, key=lambda each: (depths[each], each.home.location.pointer)):
                if shape not in self.names:
                    self._name_type(shape, *paths[shape])
            for shape in shapes:
                self._name_enumerators(shape)

    def _name_type(self, shape: Shape, base: str, name_parts: list[str]) -> None:
        name = "_".join([base, *(name_parts or ["value"] * (base in self._unit_names))])
        self.names[shape] = self.globals.claim(
            [name, f"{name}_{_noun(shape)}", f"{name}_type"], derived=partial(derived_names, shape)
        )

    def _name_enumerators(self, shape: Shape) -> None:
        def enumerator(name: str) -> str:
            return f"{self.names[shape]}_{name}"

        if isinstance(shape, Enumeration):
            names = self.globals.claim_all({value: value for value in shape.values}, enumerator)
            self.enumerators.update({(shape, value): name.upper() for value, name in names.items()})
        elif isinstance(shape, Union):
            arms = PublicNamespace().claim_all(
                {variant: variant.name_part for variant in shape.variants}, as_member
            )
            for variant, name in arms.items():
                self.members[variant] = name
                self.enumerators[shape, variant] = self.globals.claim(
                    [enumerator(f"is_{name.rstrip('_')}")]
                ).upper()

    def _name_handlers(self, header: str, streamed: list[Shape]) -> Handlers:
        type_name, setter = (
            self.globals.claim([f"{header}_{name}", f"{header}_{name}_for_streams"])
            for name in ("handlers", "set_handlers")
        )
        name_parts = {shape: self.names[shape].removeprefix(f"{header}_") for shape in streamed}
        name_parts |= {shape: "document" for shape, text in name_parts.items() if text == header}
        members = PublicNamespace().claim_all(
            name_parts, lambda name: "user_" if name == "user" else self.safe_member(name)
        )
        return Handlers(type_name, setter, members)

    def _name_nested_calls(self) -> dict[Shape, tuple[str, str]]:
        """The functions that copy and compare each container inside a root."""
        return {
            shape: (self.globals.claim([f"{name}_copy"]), self.globals.claim([f"{name}_equal"]))
            for shape, name in self.names.items()
            if isinstance(shape, (Array, Struct, Union)) and name not in self._unit_names
            if not any(isinstance(part, Entry) for part in shape.parts())
        }

    def safe_member(self, name: str) -> str:
        """In C++, a member must not hide a type that its struct uses."""
        return f"{name}_" if name in self._type_names else as_member(name)

    def _name_fields(self, shape: Shape) -> None:
        if isinstance(shape, Union):
            hiding = [variant for variant in shape.variants if self.members[variant] in self._type_names]
            self.members.update({variant: f"{self.members[variant]}_" for variant in hiding})
        elif isinstance(shape, Struct):
            taken = [extra_name(shape)] * bool(shape.extra) + ["other_type"] * shape.untyped
            fields = PublicNamespace([*taken, *self._types_like_flags]).claim_all(
                {each: each.name_part for each in shape.fields.values()},
                lambda name: f"{name}_" if name in taken else self.safe_member(name),
                _flag_names,
            )
            self.members.update(fields.items())

    @cached_property
    def _unit_names(self) -> set[str]:
        return {unit.name for unit in self.units}

    @cached_property
    def _type_names(self) -> set[str]:
        return {
            derived for shape, name in self.names.items() for derived in (name, *derived_names(shape, name))
        }

    @cached_property
    def _types_like_flags(self) -> list[str]:
        return [name for name in self._type_names if name.startswith("has_") or name.endswith("_is_null")]

    def _place_types(self, named: list[Shape]) -> tuple[dict[Shape, Unit], dict[Unit, list[Unit]]]:
        """Where each type is declared, and what each header includes. A unit stands for its header.

        Headers cannot include each other, so the types of such a cycle all go into its first header.
        """
        headers = [units[0] for units in self.by_header.values()]
        uses: dict[Unit, dict[Unit, None]] = {unit: {} for unit in headers}
        held = [(self.by_header[unit.header][0], unit.shape) for unit in self.units] + [
            (self._owners[shape], part) for shape in named for part in shape.parts()
        ]
        for unit, part in held:
            for shape in (part, without_null(part)):
                if shape in self._owners:
                    uses[unit][self._owners[shape]] = None
        holders = {
            unit: min(cycle, key=headers.index)
            for cycle in components(headers, uses.__getitem__)
            for unit in cycle
        }
        includes: dict[Unit, dict[Unit, None]] = {unit: {holders[unit]: None} for unit in headers}
        for unit, used in uses.items():
            includes[holders[unit]].update(dict.fromkeys(holders[other] for other in used))
        return {shape: holders[owner] for shape, owner in self._owners.items()}, {
            unit: [other for other in used if other is not unit] for unit, used in includes.items()
        }


def builtin_type(shape: Shape) -> str:
    match shape:
        case Boolean():
            return "bool"
        case Integer(bits=bits, signed=signed) | FixedPoint(bits=bits, signed=signed):
            return f"{'' if signed else 'u'}int{bits}_t"
        case Real(single=single):
            return "float" if single else "double"
        case String():
            return "frl_str"
        case Instant():
            return "int64_t"
        case Uuid():
            return "frl_uuid"
        case Bytes():
            return "frl_bytes"
        case Entry():
            return "frl_member"
        case Array():
            return "frl_members"
    return "frl_json"


def extra_name(struct: Struct) -> str:
    return "rest" if struct.json_type is JsonType.ARRAY else "extra" if struct.fields else "entries"


def has_flag(member: str) -> str:
    return f"has_{member.rstrip('_')}"


def null_flag(member: str) -> str:
    return f"{member.rstrip('_')}_is_null"


def _flag_names(member: Field, name: str) -> list[str]:
    return [has_flag(name)] * (not member.required) + [null_flag(name)] * isinstance(member.shape, Nullable)


def derived_names(shape: Shape, name: str) -> list[str]:
    return [f"{name}_{suffix}" for suffix in _SUFFIXES.get(type(shape), ())]


def _noun(shape: Shape) -> str:
    return {Enumeration: "enum", Array: "list"}.get(type(shape)) or type(shape).__name__.lower()


def _needs_name(shape: Shape, *, stands_alone: bool) -> bool:
    match shape:
        case Nullable():
            return stands_alone  # A nullable member needs no type: its flag lies in the holder.
        case Entry(value=value) | Array(item=Entry(value=value)):
            return value is not RAW
        case Struct() | Union() | Array() | Enumeration():
            return True
        case String(capacity=int()) | String(streamed=True) | Bytes(capacity=int()):
            return True
    return shape.home.is_definition
