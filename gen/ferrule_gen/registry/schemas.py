"""The schemas that a registry lists, with their references resolved among each other."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..errors import Location, Refusal
from ..front.constraints import (
    AllOf,
    Constraint,
    Each,
    Graph,
    Has,
    JsonType,
    Named,
    Node,
    OfType,
    Origin,
    Test,
)
from ..front.keywords import equals
from ..front.load import Json
from ..front.lower import Lowering
from ..front.resolve import Resolver, Resource, Subschema
from .entries import RegistryEntry

DRAFT = "2020-12"


@dataclass(frozen=True)
class LoweredEntries:
    graph: Graph
    schemas: dict[tuple[str, str], Node]  # By kind and version.
    records: dict[tuple[str, str], Node]  # The same, with the version and kind that a record must state.


class RegisteredSchemas(Resolver):
    """References lead only to registered files."""

    def __init__(self, entries: Sequence[RegistryEntry], schemas: Mapping[str, Json]) -> None:
        super().__init__(Path(), (), DRAFT)
        self.roots: dict[str, Subschema] = {}  # By schema_id.
        for entry in entries:
            if (uri := entry.schema_id) not in self.roots:
                location = Location(str(entry.file), entry.schema_path)
                self.roots[uri] = self._add(schemas[uri], location, uri, entry.file)

    @classmethod
    def of_lock(cls, path: Path, schemas: Mapping[str, Json]) -> "RegisteredSchemas":
        registered = cls((), {})
        for uri, schema in schemas.items():
            registered.roots[uri] = registered._add(schema, Location(f"{uri} in {path}", uri), uri, None)
        return registered

    def lower(self, entries: Sequence[RegistryEntry]) -> LoweredEntries:
        lowering = Lowering(self, assert_formats=True)
        roots = lowering.lower([self.subschema_of(entry) for entry in entries])
        lowered = LoweredEntries(lowering.graph, {}, {})
        for entry, root in zip(entries, roots, strict=True):
            header = _header_constraints(self.header_of(entry), root.location, lowered.graph)
            lowered.schemas[entry.key] = root
            lowered.records[entry.key] = lowered.graph.add(root.location, AllOf((root,)), *header)
        return lowered

    def header_of(self, entry: RegistryEntry) -> dict[str, str]:
        """What the runtime requires of each record if the schema declares it, even as optional."""
        subschema = self.subschema_of(entry)
        if not self.declares(subschema, "schema_version"):
            return {}
        return {"schema_version": entry.version} | (
            {"kind": entry.kind} if self.declares(subschema, "kind") else {}
        )

    def schemas_of(self, graph: Graph) -> dict[str, Json]:
        """The files that have a node in the graph, by schema_id."""
        files = {node.location.shown for node in graph.nodes}
        return {uri: root.schema for uri, root in self.roots.items() if root.location.shown in files}

    def _fetch(self, uri: str, reference: str, referrer: Resource, where: Location) -> Subschema:  # noqa: ARG002
        raise Refusal(where, f'cannot resolve "{reference}": no registered schema has the $id {uri}')

    def subschema_of(self, entry: RegistryEntry) -> Subschema:
        """The entry's schema: the definition named after its kind, or else the whole file."""
        root = self.roots[entry.schema_id]
        return self.child(root, "$defs", entry.kind) if entry.kind in root.schema.get("$defs", {}) else root

    def below(self, subschema: Subschema, *keywords: str) -> list[Subschema]:
        """The subschemas under these keywords, and the targets of those that are references."""
        if not isinstance(subschema.schema, dict):
            return []
        targets = [
            self.follow(subschema, keyword)
            for keyword in keywords
            if keyword[-3:].lower() == "ref" and keyword in subschema.schema
        ]
        steps = [steps for steps, _ in subschema.dialect.subschemas(subschema.schema) if steps[0] in keywords]
        return targets + [self.child(subschema, *each) for each in steps]

    def declares(self, subschema: Subschema, member: str) -> bool:
        """Whether every object that fits declares this member."""
        return isinstance(subschema.schema, dict) and (
            member in subschema.schema.get("properties", {})
            or any(self.declares(part, member) for part in self.below(subschema, "$ref", "allOf"))
            or any(
                all(self.declares(branch, member) for branch in self.below(subschema, keyword))
                for keyword in ("anyOf", "oneOf")
                if keyword in subschema.schema
            )
        )

    def reach(self, start: Subschema, keywords: Sequence[str]) -> Iterator[Subschema]:
        seen, pending = {start}, [start]
        while pending:
            yield (subschema := pending.pop())
            found = [each for each in self.below(subschema, *keywords) if each not in seen]
            seen.update(found)
            pending += found

    def ids_used_by(self, entry: RegistryEntry) -> set[str]:
        """The schema_id of the entry's file, and of each file that its schema refers to."""
        start = self.subschema_of(entry)
        files = {
            subschema.location.shown
            for subschema in self.reach(start, sorted(start.dialect.keywords - {"$defs"}))
        }
        return {uri for uri, root in self.roots.items() if root.location.shown in files}


def _header_constraints(header: dict[str, str], location: Location, graph: Graph) -> Iterator[Constraint]:
    for name, value in header.items():
        origin = Origin(
            "const", location, f'the schema declares "{name}", so it must be there and be "{value}"'
        )
        yield OfType(origin, frozenset([JsonType.OBJECT]))
        yield Test(origin, JsonType.OBJECT, Has(name))
        yield Test(
            origin, JsonType.OBJECT, Each(Named(name), graph.add(location, equals(graph, origin, [value])))
        )
