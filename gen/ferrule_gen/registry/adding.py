"""ferrule-gen --add-kind: makes a new registry entry from a schema."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..errors import Refusal
from ..front.load import Json, parse_document, read_bytes, read_json
from .digests import ALGORITHMS, blob_digest
from .entries import project_root
from .files import registry_text
from .form import OWN_REGISTRY, check_form, parse_registry
from .refusals import refusing_as

_FIRST_VERSION = "1.0.0"
_KEPT_BY_A_NEW_VERSION = ("canonicalization_profile", "classifications", "id_prefix")


@dataclass(frozen=True)
class NewKind:
    name: str  # KIND or KIND@VERSION.
    schema: Path
    goldens: Sequence[Path]
    id_prefix: str | None
    profile: str | None
    compatibility: str | None
    supersedes: bool  # Whether the kind's active version becomes deprecated.


def with_kind(registry: Path, new: NewKind) -> bytes:
    """The registry's text with one more entry. A registry that is not there yet starts empty."""
    if registry.exists():
        document = parse_registry(read_bytes(registry), registry)
        check_form(document, registry)
    else:
        document = read_json(OWN_REGISTRY) | {"id_prefixes": {}, "entries": []}
    entry = _entry(new, project_root(registry), document["canonicalization_profile"])
    if new.supersedes:
        active = _active_version(document, entry["kind"], registry)
        active["status"] = "deprecated"
        entry |= {name: active[name] for name in _KEPT_BY_A_NEW_VERSION if name in active}
        if active["owner_spec"] != active["schema_path"]:
            entry["owner_spec"] = active["owner_spec"]
    if new.profile:
        entry["canonicalization_profile"] = new.profile
    if new.id_prefix:
        entry["id_prefix"] = new.id_prefix
        document["id_prefixes"].setdefault(new.id_prefix, entry["kind"])
    document["entries"].append(entry)
    document["entries"].sort(key=lambda each: (each["kind"], each["version"]))
    return registry_text(document)


def _active_version(document: Json, kind: str, registry: Path) -> Json:
    for entry in document["entries"]:
        if entry["kind"] == kind and entry["status"] == "active":
            return entry
    raise Refusal(registry, f"{kind} has no active version to supersede", "REGISTRY_INVALID")


def _entry(new: NewKind, root: Path, profile: str) -> dict[str, Json]:
    with refusing_as("SCHEMA_MISSING"):
        data = read_bytes(new.schema)
    with refusing_as("INVALID_JSON"):
        schema = parse_document(data, new.schema)
    if not isinstance(schema, dict) or "$id" not in schema:
        raise Refusal(new.schema, 'a registered schema needs an "$id"', "SCHEMA_ID_MISMATCH")

    def from_root(path: Path) -> str:
        return Path(os.path.relpath(path, root)).as_posix()

    kind, _, version = new.name.partition("@")
    return {
        "kind": kind,
        "version": version or _stated_version(schema, kind),
        "schema_path": from_root(new.schema),
        "schema_id": schema["$id"],
        "schema_digest": blob_digest(data, ALGORITHMS[0]),
        "owner_spec": from_root(new.schema),
        "status": "active",
        "compatibility": new.compatibility or "exact",
        "canonicalization_profile": profile,
        "classifications": [],
        "golden_paths": [from_root(golden) for golden in new.goldens],
    }


def _stated_version(schema: Json, kind: str) -> str:
    match schema:
        case {"$defs": dict(definitions)} if kind in definitions:
            return _stated_version(definitions[kind], kind)
        case {"properties": {"schema_version": {"const": str(version)}}}:
            return version
    return _FIRST_VERSION
