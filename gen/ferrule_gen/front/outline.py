"""What the walks through an OpenAPI and an AsyncAPI description share."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from ..errors import Location, Remark
from .directions import Direction
from .resolve import Part, Resolver


@dataclass(frozen=True)
class Listing:
    """A schema of a collection."""

    keys: tuple[str, ...]  # What to call it: the first of these that is free.
    part: Part
    body_of: Direction | None = None  # If it is the body of an HTTP request or response.


def name_of(part: Part) -> str:
    """The key that a part stands under, or the stem of its file."""
    location = part.location
    return (
        location.tokens[-1]
        if location.pointer
        else PurePosixPath(location.label).stem.removesuffix(".schema")
    )


class Outline(ABC):
    """The parts of a description that are not schemas. Any of them may be a $ref."""

    def __init__(self, root: Part, resolver: Resolver) -> None:
        self.remarks: list[Remark] = []
        self._root = root
        self._resolver = resolver
        self._seen: set[Location] = set()

    @abstractmethod
    def entries(self) -> Iterator[Listing]:
        """Named schemas come first, and so have the first choice of names."""

    def named_schemas(self) -> Iterator[tuple[str, Part]]:
        return self._members(self._component("schemas"))

    def _component(self, section: str) -> Part:
        return self._resolver.dereference(self._root.get("components")).get(section)

    def _members(self, part: Part) -> Iterator[tuple[str, Part]]:
        holder = self._resolver.dereference(part)
        return ((key, holder.get(key)) for key in holder.keys)

    def _once(self, part: Part) -> Iterator[Part]:
        """What the part refers to, unless that has been listed already."""
        target = self._resolver.dereference(part)
        if isinstance(target.written, dict) and target.location not in self._seen:
            self._seen.add(target.location)
            yield target


def texts(part: Part, *keys: str) -> tuple[str, ...]:
    return tuple(text for key in keys if isinstance(text := part.get(key).written, str) and text)


def items(part: Part) -> list[Part]:
    return [part.get(index) for index in range(len(part.written))] if isinstance(part.written, list) else []


def each_with(names: tuple[str, ...], *endings: str) -> tuple[str, ...]:
    return tuple(f"{name}_{ending}" for name in names for ending in endings)
