"""Gives each type its header and its C names. Names come from places in the schema, never from counters."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import PurePosixPath

from ..errors import Location
from ..front.dialects import DEFINITIONS
from ..front.rules import Kind, Node
from ..graphs import components
from .identifiers import Namespace, as_member, word
from .options import Options
from .shapes import (
    RAW,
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
    Variant,
    reachable,
    without_null,
)
from .storage import Storage

_ENTRY_POINTS = (
    "validate",
    "parse",
    "encode",
    "schema",
    "validate_memory",
    "parse_memory",
    "encode_memory",
    "encoded_max",
    "h",
)
_SUFFIXES = {Enumeration: ("name", "from_name"), Union: ("variant",)}
_TAKE_A_STEP = (
    "properties",
    "patternProperties",
    "prefixItems",
    "allOf",
    "anyOf",
    "oneOf",
    "dependentSchemas",
    "dependencies",
    *DEFINITIONS,
)
# Variables of generated functions that would hide a type of the same name. Such a root is named like any
# other type, and its schema's name is only an alias.
_VARIABLES = {"answer", "count", "len", "more", "out", "p", "s", "start", "text", "word"}


@dataclass(frozen=True, eq=False)
class Unit:
    """One schema of the run, and so one header. Those of one file share a source."""

    name: str
    root: Node
    shape: Shape


def path_words(location: Location, called: Callable[[Location], str | None] = lambda _: None) -> list[str]:
    """What leads to a subschema, without the keywords. `called` may know a better word for a step."""
    words: list[str] = []
    at = Location(location.shown, location.label)
    tokens = location.tokens
    while tokens:
        is_pair = len(tokens) > 1 and (
            tokens[0] in _TAKE_A_STEP or (tokens[0] == "items" and tokens[1].isdigit())
        )
        (keyword, *step), tokens = tokens[: 1 + is_pair], tokens[1 + is_pair :]
        at = at.child(keyword, *step)
        if keyword in ("items", "prefixItems", "additionalItems", "unevaluatedItems"):
            plain = " ".join(["item", *step])
        elif keyword in ("additionalProperties", "patternProperties", "unevaluatedProperties"):
            plain = "value"
        elif keyword in ("allOf", "anyOf", "oneOf", "if", "then", "else"):
            plain = None
        else:
            plain = step[0] if step else keyword
        if (text := called(at) or plain) is not None:
            words.append(word(text))
    return words


class Layout:
    def __init__(self, units: list[Unit], words: dict[Location, str], options: Options) -> None:
        self.units = units
        self.storage = Storage([unit.shape for unit in units])
        self.names: dict[Shape, str] = {}  # Of the types that have one.
        self.members: dict[Field | Variant, str] = {}
        self.enumerators: dict[tuple[Shape, str | Variant], str] = {}
        # In lower case.
        self.globals = Namespace(f"{unit.name}_{suffix}" for unit in units for suffix in _ENTRY_POINTS)
        self._words = words
        self._options = options
        self._by_root = {unit.root.location: unit for unit in units}

        shapes = reachable(*(unit.shape for unit in units))
        standing_alone = {unit.shape for unit in units} | {
            part for shape in shapes if not isinstance(shape, (Struct, Entry)) for part in shape.parts()
        }
        named = [shape for shape in shapes if _needs_name(shape, stands_alone=shape in standing_alone)]
        self._refuse_lost_capacities(shapes)
        self._owners = self._find_owners(named)
        self._name_types(named)
        for shape in named:
            self._name_contents(shape)
        self.headers, self.includes = self._place_types(named)

    def type_of(self, shape: Shape) -> str:
        return self.names.get(shape) or builtin_type(shape)

    def flags(self, member: Field) -> list[str]:
        return _flag_names(member, self.members[member])

    def _refuse_lost_capacities(self, shapes: list[Shape]) -> None:
        for shape in shapes:
            if isinstance(shape, Array) and shape.capacity and shape not in self.storage.capacities:
                reason = "this array cannot be inline: its items lead back to it, or would pass 64 MiB"
                self._options.refuse_if_set("capacity", shape.home.location, reason)

    def _unit_around(self, location: Location) -> Unit | None:
        """A registry's file may hold several units, each in a definition of its own."""
        top = Location(location.shown, location.label)
        return self._by_root.get(top.child(*location.tokens[:2])) or self._by_root.get(top)

    def _find_owners(self, named: list[Shape]) -> dict[Shape, Unit]:
        """A type from a file outside the run belongs to the smallest unit that uses it."""
        owners: dict[Shape, Unit] = {}
        for unit, shapes in sorted(
            ((unit, reachable(unit.shape)) for unit in self.units), key=lambda pair: len(pair[1])
        ):
            for shape in shapes:
                owners.setdefault(shape, self._unit_around(shape.home.location) or unit)
        return {shape: owners[shape] for shape in named}

    def _path(self, shape: Shape) -> list[str]:
        if isinstance(shape, Nullable):
            own = self._path(shape.value) if shape.value is not RAW else self._home_path(shape)
            return [*own, "or_null"]
        return self._home_path(shape)

    def _home_path(self, shape: Shape) -> list[str]:
        location = shape.home.location
        unit = self._unit_around(location)
        stem = [] if unit else [word(PurePosixPath(location.label).name.partition(".")[0])]
        words = path_words(location, lambda at: self._options.get("name", [at]) or self._words.get(at))
        words = words[1:] if unit and unit.root.location.pointer else words
        return stem + words + [word(text) for text in shape.home.words]

    def _name_types(self, named: list[Shape]) -> None:
        paths = {shape: self._path(shape) for shape in named}
        for unit in self.units:
            self.globals.claim([unit.name], unit.name)
            shape = unit.shape
            if (
                self._owners.get(shape) is unit
                and unit.name not in _VARIABLES
                and paths[shape] in ([], ["or_null"])
            ):
                self.names[shape] = unit.name
                for derived in _derived(shape, unit.name):
                    self.globals.claim([derived], derived)
        # The type that stands nearest to the top keeps a name that several would have.
        for shape in sorted(
            named, key=lambda each: (len(each.home.words), len(paths[each]), each.home.location.pointer)
        ):
            if shape not in self.names:
                name = "_".join([self._owners[shape].name, *(paths[shape] or ["value"])])
                identity = "/".join(
                    [shape.home.location.label, shape.home.location.pointer, *shape.home.words]
                )
                self.names[shape] = self.globals.claim(
                    [name, f"{name}_{_noun(shape)}"], identity, partial(_derived, shape)
                )

    def _name_contents(self, shape: Shape) -> None:
        def member(name: str) -> str:
            return f"{name}_" if name in self._type_names else as_member(name)

        def enumerator(name: str) -> str:
            return f"{self.names[shape]}_{name}"

        if isinstance(shape, Enumeration):
            names = self.globals.claim_all({value: value for value in shape.values}, enumerator)
            self.enumerators.update({(shape, value): name.upper() for value, name in names.items()})
        elif isinstance(shape, Union):
            arms = Namespace().claim_all({variant: variant.word for variant in shape.variants}, member)
            for variant, name in arms.items():
                self.members[variant] = name
                self.enumerators[shape, variant] = self.globals.claim(
                    [enumerator(f"is_{name.rstrip('_')}")], name
                ).upper()
        elif isinstance(shape, Struct):
            taken = [extra_name(shape)] * bool(shape.extra) + ["other_type"] * shape.untyped
            fields = Namespace([*taken, *self._types_like_flags]).claim_all(
                {each: each.word for each in shape.fields.values()},
                lambda name: f"{name}_" if name in taken else member(name),
                _flag_names,
            )
            self.members.update(fields.items())

    @cached_property
    def _type_names(self) -> set[str]:
        return {derived for shape, name in self.names.items() for derived in (name, *_derived(shape, name))}

    @cached_property
    def _types_like_flags(self) -> list[str]:
        return [name for name in self._type_names if name.startswith("has_") or name.endswith("_is_null")]

    def _place_types(self, named: list[Shape]) -> tuple[dict[Shape, Unit], dict[Unit, list[Unit]]]:
        """Units whose types need each other keep them all in the first one's header."""
        uses: dict[Unit, dict[Unit, None]] = {unit: {} for unit in self.units}
        held = [(unit, unit.shape) for unit in self.units] + [
            (self._owners[shape], part) for shape in named for part in shape.parts()
        ]
        for unit, part in held:
            for shape in (part, without_null(part)):
                if shape in self._owners:
                    uses[unit][self._owners[shape]] = None
        hosts = {
            unit: min(cycle, key=self.units.index)
            for cycle in components(self.units, uses.__getitem__)
            for unit in cycle
        }
        includes: dict[Unit, dict[Unit, None]] = {unit: {hosts[unit]: None} for unit in self.units}
        for unit, used in uses.items():
            includes[hosts[unit]].update(dict.fromkeys(hosts[other] for other in used))
        headers = {shape: hosts[owner] for shape, owner in self._owners.items()}
        return headers, {
            unit: [other for other in used if other is not unit] for unit, used in includes.items()
        }


def builtin_type(shape: Shape) -> str:
    match shape:
        case Boolean():
            return "bool"
        case Integer(bits=bits, signed=signed):
            return f"{'' if signed else 'u'}int{bits}_t"
        case Real(single=single):
            return "float" if single else "double"
        case String():
            return "frl_str"
        case Entry():
            return "frl_member"
        case Array():
            return "frl_members"
    return "frl_json"


def extra_name(struct: Struct) -> str:
    return "rest" if struct.kind is Kind.ARRAY else "extra" if struct.fields else "entries"


def has_flag(member: str) -> str:
    return f"has_{member.rstrip('_')}"


def null_flag(member: str) -> str:
    return f"{member.rstrip('_')}_is_null"


def _flag_names(member: Field, name: str) -> list[str]:
    return [has_flag(name)] * (not member.required) + [null_flag(name)] * isinstance(member.shape, Nullable)


def _derived(shape: Shape, name: str) -> list[str]:
    return [f"{name}_{suffix}" for suffix in _SUFFIXES.get(type(shape), ())]


def _noun(shape: Shape) -> str:
    return {Enumeration: "enum", Array: "list"}.get(type(shape)) or type(shape).__name__.lower()


def _needs_name(shape: Shape, *, stands_alone: bool) -> bool:
    match shape:
        case Nullable():
            return stands_alone  # A member's flag lies beside it instead.
        case Entry(value=value) | Array(item=Entry(value=value)):
            return value is not RAW
        case Struct() | Union() | Array() | Enumeration() | String(capacity=int()):
            return True
    return shape.home.is_definition
