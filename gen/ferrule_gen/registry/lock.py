"""registry.lock: the readable entries and their schemas, as the last run accepted them.

An edit is compared with this copy, so no version control is needed. Each line is one entry or one schema,
so that the edits of two branches merge.
"""

import codecs
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from ..errors import Refusal
from ..front.load import Json, parse_json, read_bytes, spell
from ..profiles import PROFILES
from .entries import RegistryEntry

_HEADING = "# Written by ferrule-gen, which compares each schema edit with it. Commit it, and do not edit it."
# The members of an entry that decide which of its records are valid.
_MEMBERS = ("kind", "version", "schema_id", "canonicalization_profile", "classifications", "id_prefix")


@dataclass(frozen=True)
class Lock:
    entries: dict[tuple[str, str], dict[str, Json]]  # By kind and version.
    schemas: dict[str, Json]  # By $id.

    def earlier(self, entry: RegistryEntry) -> RegistryEntry | None:
        """The entry as it was, if it was readable."""
        return replace(entry, **self.entries[entry.key]) if entry.key in self.entries else None

    def lines(self) -> list[str]:
        entries = (self.entries[key] for key in sorted(self.entries))
        return list(map(spell, [*entries, *(self.schemas[uri] for uri in sorted(self.schemas))]))

    def text(self) -> bytes:
        return "".join(f"{line}\n" for line in [_HEADING, *self.lines()]).encode()


def lock_path(registry: Path) -> Path:
    return registry.with_suffix(".lock")


def lock_of(entries: Iterable[RegistryEntry], schemas: Mapping[str, Json]) -> Lock:
    readable = (entry for entry in entries if entry.is_readable)
    return Lock(
        {each.key: {name: getattr(each, name) for name in _MEMBERS} for each in readable}, dict(schemas)
    )


def read_lock(path: Path) -> Lock | None:
    if not path.exists():
        return None
    lock = Lock({}, {})
    for number, line in enumerate(read_bytes(path).removeprefix(codecs.BOM_UTF8).splitlines(), 1):
        if not line.strip() or line.startswith(b"#"):
            continue
        try:
            value = parse_json(line, str(path))
        except Refusal:
            value = None
        match value:
            case {"$id": str(uri)}:
                lock.schemas[uri] = value
            case {
                "kind": str(kind),
                "version": str(version),
                "schema_id": str(),
                "canonicalization_profile": str(profile),
                "classifications": list(),
            } if profile in PROFILES:
                lock.entries[kind, version] = {name: value.get(name) for name in _MEMBERS}
            case _:
                raise _damaged(f"{path}:{number}", "neither an entry nor a schema")
    for (kind, version), members in lock.entries.items():
        if members["schema_id"] not in lock.schemas:
            raise _damaged(path, f"the schema of {kind} {version} is missing")
    if not lock.schemas:
        raise _damaged(path, "the file is empty")
    return lock


def _damaged(where: object, cause: str) -> Refusal:
    remedy = "restore the file (after a merge conflict, either side will do), and regenerate"
    return Refusal(where, f"{cause}; {remedy}", "REGISTRY_INVALID")
