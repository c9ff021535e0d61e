"""A registry's entries, and the checks that involve several of them."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from ..errors import Refusal
from ..front.load import Json


@dataclass(frozen=True)
class RegistryEntry:
    where: str  # Its JSON Pointer in the registry, for messages.
    root: Path  # The folder that its paths are relative to.
    kind: str
    version: str
    schema_path: str
    schema_id: str
    schema_digest: str
    owner_spec: str
    status: str
    compatibility: str
    canonicalization_profile: str
    classifications: Sequence[str]
    golden_paths: Sequence[str]
    id_prefix: str | None = None

    @property
    def key(self) -> tuple[str, str]:
        return self.kind, self.version

    @property
    def version_numbers(self) -> list[int]:
        return [int(number) for number in self.version.split(".")]

    @property
    def is_readable(self) -> bool:
        return self.status in ("active", "deprecated")

    @property
    def file(self) -> Path:
        return self.root / self.schema_path

    def __str__(self) -> str:
        return f"{self.kind} {self.version}"


def project_root(registry: Path) -> Path:
    """The folder above schemas/, or else the registry's own."""
    folder = registry.parent
    return Path(os.path.normpath(folder / "..")) if folder.resolve().name == "schemas" else folder


def confine(registry: Path, path: str, where: str) -> Path:
    """The file that an entry names. It must lie under the registry's folder or the project's goldens/."""
    root = project_root(registry)
    folders = (registry.parent, root / "goldens")
    if "\0" not in path and not Path(path).is_absolute():
        real = Path(os.path.realpath(root / path))
        if any(real.is_relative_to(os.path.realpath(folder)) for folder in folders):
            return root / path
    raise Refusal(where, f"{path} must be relative, and stay in {folders[0]} or {folders[1]}", "PATH_ESCAPE")


def read_entries(document: Json, registry: Path) -> list[RegistryEntry]:
    """`document` has passed check_form."""
    entries: list[RegistryEntry] = []
    for index, members in enumerate(document["entries"]):
        entry = RegistryEntry(f"{registry}#/entries/{index}", project_root(registry), **members)
        _refuse_same_version(entry, entries)
        for path in (entry.schema_path, *entry.golden_paths):
            confine(registry, path, entry.where)
        _refuse_same_id(entry, entries)
        entries.append(entry)

    for before, entry in pairwise(entries):
        if before.key > entry.key:
            message = f"{entry} must come before {before}: entries ascend by kind, then version, as text"
            raise Refusal(entry.where, message, "REGISTRY_INVALID")
    claimed = _prefixes(entries)
    for prefix in sorted({*claimed, *document["id_prefixes"]}):
        if claimed.get(prefix) != document["id_prefixes"].get(prefix):
            remedy = (
                f'needs "{prefix}": "{claimed[prefix]}"' if prefix in claimed else f'no entry has "{prefix}"'
            )
            raise Refusal(f"{registry}#/id_prefixes", remedy, "REGISTRY_INVALID")
    return entries


def merge(inherited: Sequence[RegistryEntry], own: Sequence[RegistryEntry]) -> list[RegistryEntry]:
    for entry in own:
        _refuse_same_version(entry, inherited)
        _refuse_same_id(entry, inherited)
    _prefixes([*inherited, *own])
    return sorted([*inherited, *own], key=lambda entry: entry.key)


def _refuse_same_version(entry: RegistryEntry, earlier: Sequence[RegistryEntry]) -> None:
    for other in earlier:
        if other.key == entry.key:
            raise Refusal(entry.where, f"{entry} is already at {other.where}", "DUPLICATE_SCHEMA")


def _refuse_same_id(entry: RegistryEntry, earlier: Sequence[RegistryEntry]) -> None:
    for other in earlier:
        if other.schema_id == entry.schema_id and (
            other.file.resolve() != entry.file.resolve() or other.schema_digest != entry.schema_digest
        ):
            message = f"{other} has the same schema_id, but another file or digest"
            raise Refusal(entry.where, message, "DUPLICATE_SCHEMA")


def _prefixes(entries: Sequence[RegistryEntry]) -> dict[str, str]:
    """The kind of each ID prefix. Also refuses a second active version."""
    kinds: dict[str, str] = {}
    active: dict[str, RegistryEntry] = {}
    for entry in entries:
        if entry.status == "active" and active.setdefault(entry.kind, entry) is not entry:
            remedy = "deprecate one of them, as --add-kind does with --supersede"
            raise Refusal(entry.where, f"{active[entry.kind]} is active too; {remedy}", "REGISTRY_INVALID")
        if entry.id_prefix and kinds.setdefault(entry.id_prefix, entry.kind) != entry.kind:
            message = f'the prefix "{entry.id_prefix}" belongs to {kinds[entry.id_prefix]}'
            raise Refusal(entry.where, message, "REGISTRY_INVALID")
    return kinds
