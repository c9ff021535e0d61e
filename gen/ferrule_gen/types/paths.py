"""Turns the place of a subschema into the name parts that its type is named with."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import PurePosixPath

from ..errors import Location
from ..front.dialects import DEFINITIONS
from ..identifiers import PublicNamespace, name_part
from ..logic.definitions import COMPONENTS, file_stem, key_of, outermost_definition, prefix
from .options import Options
from .shapes import RAW, Nullable, Shape, without_null
from .units import Unit

_FOLLOWED_BY_A_KEY = (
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


def path_name_parts(
    location: Location, called: Callable[[Location], str | None] = lambda _: None, start: int = 0
) -> list[str]:
    """The steps from the first `start` tokens to the subschema, without keywords. `called` may rename one."""
    name_parts: list[str] = []
    tokens = location.tokens
    while start < len(tokens):
        keyword, following = tokens[start], tokens[start + 1 :]
        if start == 0 and keyword == COMPONENTS:
            steps = following[:2]
        elif keyword in _FOLLOWED_BY_A_KEY or (keyword == "items" and "".join(following[:1]).isdigit()):
            steps = following[:1]
        else:
            steps = []
        start += 1 + len(steps)
        if (text := called(prefix(location, start)) or _plain_name_part(keyword, steps)) is not None:
            name_parts.append(name_part(text))
    return name_parts


def _plain_name_part(keyword: str, steps: list[str]) -> str | None:
    if keyword in ("items", "prefixItems", "additionalItems", "unevaluatedItems"):
        return " ".join(["item", *steps])
    if keyword in ("additionalProperties", "patternProperties", "unevaluatedProperties"):
        return "value"
    if keyword in ("allOf", "anyOf", "oneOf", "if", "then", "else"):
        return None
    return steps[-1] if steps else keyword


class Paths:
    """Gives each shape a base, the C name of the unit or definition around it, and further name parts."""

    def __init__(
        self, units: list[Unit], branch_name_parts: Mapping[Location, str], options: Options
    ) -> None:
        self._branch_name_parts = branch_name_parts
        self._options = options
        self._by_root = {unit.root.location: unit for unit in reversed(units)}
        self._files = {unit.root.location.shown for unit in units}
        self._by_name = {unit.name: unit for unit in units}
        self._taken = PublicNamespace(self._by_name)
        self._bases: dict[Location, str] = {}

    def unit_around(self, location: Location) -> Unit | None:
        """The innermost one."""
        enclosing = (prefix(location, length) for length in range(location.pointer.count("/"), -1, -1))
        return next((self._by_root[each] for each in enclosing if each in self._by_root), None)

    def of(self, shape: Shape, owner: Unit) -> tuple[str, list[str]]:
        """The shape's base and name parts. If two definitions want one base, the first to ask gets it."""
        named_after = without_null(shape) if without_null(shape) is not RAW else shape
        location = named_after.home.location
        base, name_parts = (self._in_library if owner.library else self._in_own_header)(location, owner)
        return base, [
            *name_parts,
            *map(name_part, named_after.home.name_parts),
            *["or_null"] * isinstance(shape, Nullable),
        ]

    def _name_parts(self, location: Location, start: Location) -> list[str]:
        def called(at: Location) -> str | None:
            return self._options.get("name", [at]) or self._branch_name_parts.get(at)

        return path_name_parts(location, called, start.pointer.count("/"))

    def _in_own_header(self, location: Location, owner: Unit) -> tuple[str, list[str]]:
        unit = self.unit_around(location)
        name_parts = self._name_parts(location, unit.root.location if unit else prefix(location, 0))
        if location.shown not in self._files:
            name_parts.insert(0, name_part(PurePosixPath(location.label).name.partition(".")[0]))
        return owner.name, name_parts

    def _in_library(self, location: Location, owner: Unit) -> tuple[str, list[str]]:
        start, unit = outermost_definition(location), self.unit_around(location)
        if unit and len(unit.root.location.pointer) >= len(start.pointer):
            start = unit.root.location
            if not self._options.get("name", [start]):
                return unit.name, self._name_parts(location, start)
        if start not in self._bases:
            self._bases[start] = self._claim(start, owner.header)
        return self._bases[start], self._name_parts(location, start)

    def _claim(self, definition: Location, library: str) -> str:
        key = name_part(self._options.get("name", [definition]) or key_of(definition))
        unit = self._by_name.get(f"{library}_{key}")
        # A root that only refers to a definition of its own name, or a definition that a root is.
        if unit and outermost_definition(without_null(unit.shape).home.location) == definition:
            return unit.name
        names = (f"{library}_{each}" for each in _qualified(key, definition))
        return self._taken.claim(names)


def _qualified(key: str, definition: Location) -> Iterable[str]:
    """The key alone, then after its file's stem, then after the file's folder too."""
    yield key
    if definition.pointer:
        key = f"{name_part(file_stem(definition))}_{key}"
        yield key
    if folder := PurePosixPath(definition.label).parent.name.strip("."):
        yield f"{name_part(folder)}_{key}"
