"""How values are stored: the types of the generated header, before they have names or sizes."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field

from ..errors import Location
from ..front.constraints import BOOLEAN, JSON_TYPES, JsonType, Matching, Node
from ..front.load import Json
from ..logic.definitions import is_definition
from ..logic.facts import Bound
from ..logic.selection import Key, selects
from ..patterns import Pattern
from .integers import integer_range


@dataclass(frozen=True)
class Home:
    """The subschema that a type is named after. `name_parts` follow for a type that has no subschema of its
    own, such as a variant or the list of extra members."""

    location: Location
    name_parts: tuple[str, ...] = ()

    @property
    def is_definition(self) -> bool:
        return is_definition(self.location) and not self.name_parts

    def within(self, name_part: str) -> "Home":
        return Home(self.location, (*self.name_parts, name_part))


@dataclass(eq=False)
class Shape:
    """The C type of some values."""

    home: Home
    annotations: dict[str, Json] = field(default_factory=dict, kw_only=True)
    limits: dict[str, Json] = field(default_factory=dict, kw_only=True)  # For the header's constants.
    # The values that the schema lists, each with the text that its constant is named after.
    constants: dict[Json, str] = field(default_factory=dict, kw_only=True)
    # The subschemas that it was made for. Others with the same members or items may share a container.
    nodes: tuple[Node, ...] = field(default=(), kw_only=True)

    def parts(self) -> Iterator["Shape"]:
        return iter(())

    def __repr__(self) -> str:
        return f"{type(self).__name__}(#{self.home.location.pointer})"


@dataclass(eq=False, repr=False)
class Raw(Shape):
    """An frl_json: the value's text."""


RAW = Raw(Home(Location("", "")))


@dataclass(eq=False, repr=False)
class Boolean(Shape):
    pass


@dataclass(eq=False, repr=False)
class Integer(Shape):
    bits: int
    signed: bool
    may_overflow: bool = False  # A valid value may lie outside the C type.

    @property
    def range(self) -> range:
        return integer_range(self.bits, signed=self.signed)


@dataclass(eq=False, repr=False)
class Real(Shape):
    single: bool
    low: Bound | None
    high: Bound | None
    decimals: int | None = None  # Set by the options: the most that are written.


@dataclass(eq=False, repr=False)
class String(Shape):
    capacity: int | None  # Bytes, if it is inline.
    most_bytes: int | None  # Of the longest valid value.
    streamed: bool = False  # Set by the options: its pieces go to a callback, and only `len` is stored.


@dataclass(eq=False, repr=False)
class Converted(Shape):
    """A scalar that a codec stores and writes. See note [codecs]."""


@dataclass(eq=False, repr=False)
class FixedPoint(Converted):
    """A number, as an integer count of its last decimal."""

    decimals: int
    bits: int
    signed: bool
    rounds: bool  # Otherwise a number with more decimals is refused.

    @property
    def range(self) -> range:
        return integer_range(self.bits, signed=self.signed)


@dataclass(eq=False, repr=False)
class Instant(Converted):
    """An RFC 3339 time, as Unix milliseconds."""

    rounds: bool  # Otherwise a finer time is refused.


@dataclass(eq=False, repr=False)
class Uuid(Converted):
    pass


@dataclass(eq=False, repr=False)
class Bytes(Converted):
    encoding: str  # "base64", "base64url", "hex" or "hex-upper".
    capacity: int | None  # If they are inline.
    most_bytes: int | None  # Of the longest valid value.


@dataclass(eq=False, repr=False)
class Enumeration(Shape):
    values: tuple[str, ...]


@dataclass(eq=False, repr=False)
class Nullable(Shape):
    value: Shape

    def parts(self) -> Iterator[Shape]:
        yield self.value


@dataclass(eq=False, repr=False)
class Entry(Shape):
    """An undeclared member: its name and its value."""

    value: Shape

    def parts(self) -> Iterator[Shape]:
        yield self.value


@dataclass(eq=False, repr=False)
class Array(Shape):
    item: Shape = RAW
    most: int | None = None
    capacity: int | None = None  # Set by the options; otherwise the layout decides.
    in_arena: bool = False  # Set by the options: never inline.
    streamed: bool = False  # Set by the options: its items go to a callback, and only `count` is stored.

    def parts(self) -> Iterator[Shape]:
        yield self.item


@dataclass(frozen=True, eq=False)
class Field:
    """A declared member, or a position of a tuple."""

    key: str | int
    name_part: str  # What its C name is made from.
    shape: Shape
    required: bool
    annotations: dict[str, Json]
    # Of a member that is declared only under a condition. A value that breaks this goes to `extra` instead.
    declaration: Node | None = None
    in_arena: bool = False  # Set by the options: held through a pointer.


@dataclass(frozen=True, eq=False)
class Variant:
    """One arm of a union."""

    name_part: str
    shape: Shape
    json_types: tuple[JsonType, ...]
    # If several variants have the value's JSON type, the first whose conditions hold is taken.
    conditions: tuple[Node, ...] = ()


@dataclass(eq=False, repr=False)
class Union(Shape):
    variants: list[Variant] = field(default_factory=list)

    def parts(self) -> Iterator[Shape]:
        return (variant.shape for variant in self.variants)

    def of_json_type(self, json_type: JsonType) -> list[Variant]:
        return [variant for variant in self.variants if json_type in variant.json_types]


@dataclass(eq=False, repr=False)
class Struct(Shape):
    """An object with declared members, a map, or a tuple."""

    json_type: JsonType
    untyped: bool  # Values of other JSON types are valid too.
    fields: dict[str | int, Field] = field(default_factory=dict)
    extra: Array | None = None  # Entries, or the items after a tuple's own.
    # If the entries' type depends on their names: the variant for each pattern, and for None.
    by_name: dict[Pattern | None, Variant] = field(default_factory=dict)
    # Set by the options: members that are checked and not stored.
    skipped: set[str] = field(default_factory=set)
    drops_unknown: bool = False

    def parts(self) -> Iterator[Shape]:
        yield from (member.shape for member in self.fields.values())
        if self.extra:
            yield self.extra


@dataclass(frozen=True)
class Slot:
    """Where one member or item goes: into a field, or else at the end of a list."""

    shape: Shape
    field: Field | None = None
    variant: Variant | None = None  # Of an entry's value, when the name decides it.


def slot_of(container: Shape | None, key: Key) -> Slot | None:
    if isinstance(container, Array):
        return Slot(container.item)
    if not isinstance(container, Struct):
        return None
    if isinstance(key, (str, int)) and key in container.fields:
        return Slot(container.fields[key].shape, container.fields[key])
    return listed_slot(container, key)


def listed_slot(container: Struct, key: Key) -> Slot | None:
    """The entry or item that takes a value with no field, or one that breaks its field's declaration."""
    if container.extra is None or key in container.skipped:
        return None
    item = container.extra.item
    if not container.by_name:
        return Slot(item.value if isinstance(item, Entry) else item)
    pattern = next((each for each in container.by_name if each and selects(Matching(each), key)), None)
    variant = container.by_name.get(pattern)
    return Slot(variant.shape, variant=variant) if variant else None


def without_null(shape: Shape) -> Shape:
    return shape.value if isinstance(shape, Nullable) else shape


def is_streamed(shape: Shape) -> bool:
    return isinstance(shape, (Array, String)) and shape.streamed


def json_types_of(shape: Shape) -> tuple[JsonType, ...]:
    """The JSON types that the shape holds. For a union or a nullable, it says all of them."""
    if isinstance(shape, Struct):
        return (shape.json_type,)
    stored: dict[type[Shape], tuple[JsonType, ...]] = {
        Boolean: BOOLEAN,
        Integer: (JsonType.NUMBER,),
        Real: (JsonType.NUMBER,),
        FixedPoint: (JsonType.NUMBER,),
        String: (JsonType.STRING,),
        Instant: (JsonType.STRING,),
        Uuid: (JsonType.STRING,),
        Bytes: (JsonType.STRING,),
        Enumeration: (JsonType.STRING,),
        Array: (JsonType.ARRAY,),
    }
    return stored.get(type(shape), JSON_TYPES)


def reachable(*roots: Shape, but_not: Container[Shape] = ()) -> list[Shape]:
    found = dict.fromkeys(root for root in roots if root not in but_not)
    queue = list(found)
    for shape in queue:
        for part in shape.parts():
            if part not in found and part not in but_not:
                found[part] = None
                queue.append(part)
    return queue
