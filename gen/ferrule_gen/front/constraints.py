"""The form that every draft is lowered to: a graph of nodes, each a conjunction of constraints over atoms."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum
from typing import Literal

from ..errors import Location
from ..patterns import Pattern
from .load import Json, Number

MAX_COUNT = 2**31  # No document has this many bytes.


class JsonType(Enum):
    """The type of a JSON value, as its first byte tells it, so true and false are two types."""

    OBJECT = "object"
    ARRAY = "array"
    STRING = "string"
    NUMBER = "number"
    TRUE = "true"
    FALSE = "false"
    NULL = "null"

    __hash__ = object.__hash__  # Faster than Enum's, and JSON types are hashed very often.


JSON_TYPES = tuple(JsonType)
BOOLEAN = (JsonType.TRUE, JsonType.FALSE)
CONTAINERS = (JsonType.OBJECT, JsonType.ARRAY)


def json_type_of(value: Json) -> JsonType:
    if value is None or isinstance(value, bool):
        return {None: JsonType.NULL, True: JsonType.TRUE, False: JsonType.FALSE}[value]
    json_types: dict[type, JsonType] = {dict: JsonType.OBJECT, list: JsonType.ARRAY, str: JsonType.STRING}
    return json_types.get(type(value), JsonType.NUMBER)


@dataclass(eq=False)
class Node:
    """A subschema in one dynamic scope.

    `constraints` is filled in once, after creation, so that cycles can form.
    """

    number: int
    location: Location
    constraints: tuple["Constraint", ...] = ()
    annotations: dict[str, Json] = field(default_factory=dict)  # The keywords of lower.ANNOTATIONS.

    def __repr__(self) -> str:
        return f"<{self.number}>"


# Selectors: which members or items an Each atom applies to.


@dataclass(frozen=True)
class Named:
    name: str


@dataclass(frozen=True)
class Matching:
    pattern: Pattern


@dataclass(frozen=True)
class Other:
    """Members that have none of these names and match none of these patterns."""

    names: frozenset[str] = frozenset()
    patterns: tuple[Pattern, ...] = ()

    def __repr__(self) -> str:
        return f"Other({sorted(self.names)}, {list(self.patterns)})"


@dataclass(frozen=True)
class Names:
    """Selects the names of the members, for propertyNames."""


@dataclass(frozen=True)
class At:
    index: int


@dataclass(frozen=True)
class From:
    index: int


Selector = Named | Matching | Other | Names | At | From


# Atoms: facts about a value of a known JSON type that one scan can establish.


@dataclass(frozen=True)
class IsInteger:
    pass


@dataclass(frozen=True)
class Compare:
    """A lower bound on a number. An upper bound is a Test that expects this to be false."""

    operator: Literal[">", ">="]
    bound: Number


@dataclass(frozen=True)
class MultipleOf:
    step: Number


@dataclass(frozen=True)
class Among:
    """The value is one of these, which are all strings or all numbers."""

    values: tuple[Json, ...]


@dataclass(frozen=True)
class AtLeast:
    """The value has at least this many code points, items or members."""

    count: int


@dataclass(frozen=True)
class Matches:
    pattern: Pattern


@dataclass(frozen=True)
class Has:
    name: str


@dataclass(frozen=True)
class Each:
    selector: Selector
    node: Node


@dataclass(frozen=True)
class Contains:
    node: Node
    count: int


@dataclass(frozen=True)
class Unique:
    pass


Atom = IsInteger | Compare | MultipleOf | Among | AtLeast | Matches | Has | Each | Contains | Unique


@dataclass(frozen=True)
class Origin:
    """What an error says about a constraint."""

    keyword: str
    location: Location
    cause: str

    def __repr__(self) -> str:
        return self.keyword


@dataclass(frozen=True, eq=False)
class Test:
    """A value of this JSON type must make the atom come out as expected. Values of other types pass."""

    origin: Origin
    json_type: JsonType
    atom: Atom
    expected: bool = True


@dataclass(frozen=True, eq=False)
class OfType:
    origin: Origin
    json_types: frozenset[JsonType]

    def __repr__(self) -> str:
        return f"OfType({self.origin}, {[each.value for each in JSON_TYPES if each in self.json_types]})"


@dataclass(frozen=True, eq=False)
class AllOf:
    nodes: tuple[Node, ...]


@dataclass(frozen=True, eq=False)
class AnyOf:
    origin: Origin
    nodes: tuple[Node, ...]
    exclusive: bool = False  # oneOf


@dataclass(frozen=True, eq=False)
class Equals:
    """const and enum. Each array or object among the values becomes a node that admits just that value."""

    origin: Origin
    scalars: tuple[tuple[JsonType, Json], ...]
    nodes: tuple[Node, ...]


@dataclass(frozen=True, eq=False)
class Not:
    origin: Origin
    node: Node


@dataclass(frozen=True, eq=False)
class Conditional:
    condition: Node
    then: Node | None
    otherwise: Node | None


@dataclass(frozen=True, eq=False)
class Dependent:
    """If the member `name` is there, the object must satisfy the node."""

    name: str
    node: Node


@dataclass(frozen=True, eq=False)
class Evaluates:
    """Items that satisfy the node count as evaluated: the side effect of contains."""

    node: Node


@dataclass(frozen=True, eq=False)
class Unevaluated:
    origin: Origin
    json_type: JsonType
    node: Node


Constraint = Test | OfType | AllOf | AnyOf | Equals | Not | Conditional | Dependent | Evaluates | Unevaluated


def in_place(node: Node) -> Iterator[Node]:
    """The nodes that are applied to the same value as `node` is."""
    for constraint in node.constraints:
        match constraint:
            case AllOf(nodes) | AnyOf(_, nodes):
                yield from nodes
            case Not(_, other) | Dependent(_, other):
                yield other
            case Conditional(condition, then, otherwise):
                yield from filter(None, (condition, then, otherwise))


class Graph:
    """Owns the nodes. A later stage that needs more of them makes a graph of its own, starting from these."""

    def __init__(self, nodes: Iterable[Node] = ()) -> None:
        self.nodes = list(nodes)

    def add(self, location: Location, *constraints: Constraint) -> Node:
        self.nodes.append(Node(len(self.nodes), location, constraints))
        return self.nodes[-1]
