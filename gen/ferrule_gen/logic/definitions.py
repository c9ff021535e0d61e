"""Which named definition a subschema is written in."""

from pathlib import PurePosixPath

from ..errors import Location
from ..front.dialects import DEFINITIONS

COMPONENTS = "components"  # Of OpenAPI and AsyncAPI: "/components/schemas/KEY" and its like.


def prefix(location: Location, length: int) -> Location:
    """The location that the first `length` tokens of the pointer lead to."""
    return Location(location.shown, location.label, "/".join(location.pointer.split("/")[: length + 1]))


def outermost_definition(location: Location) -> Location:
    """The top-level definition that holds the location, or else the root of its file."""
    first, *rest = location.pointer.split("/", 4)[1:] or [""]
    length = 2 if first in DEFINITIONS else 3 if first == COMPONENTS else 0
    return prefix(location, length if len(rest) >= length - 1 else 0)


def is_definition(location: Location) -> bool:
    tokens = location.tokens
    return (len(tokens) >= 2 and tokens[-2] in DEFINITIONS) or (len(tokens) == 3 and tokens[0] == COMPONENTS)


def key_of(definition: Location) -> str:
    """A file's root has the file's stem for a key."""
    return definition.tokens[-1] if definition.pointer else file_stem(definition)


def file_stem(location: Location) -> str:
    return PurePosixPath(location.label).stem.removesuffix(".schema")
