"""Loads a registry and its schemas. Each file is read once, so what is hashed is what is compiled."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..errors import Refusal
from ..front.load import Json, parse_document, read_bytes, spell
from .digests import blob_digest
from .entries import RegistryEntry, confine, read_entries
from .form import check_form, parse_registry, raw_entries
from .refusals import refusing_as

_REAL_DIGEST = re.compile(r"[\w-]+:(?!(.)\1*$)[0-9a-f]{64}")  # Not one digit repeated.


@dataclass(frozen=True)
class Registry:
    path: Path
    data: bytes  # The file, with its new pins if there are any.
    entries: list[RegistryEntry]
    schemas: dict[str, Json]  # By schema_id.
    repinned: frozenset[str]  # The schema_id of each file whose pin moved.


def load_registry(path: Path, edited: bytes | None = None, *, repin: bool = False) -> Registry:
    """If `edited` is given, it is used in place of the file's text."""
    with refusing_as("REGISTRY_MISSING"):
        data = edited or read_bytes(path)
    document = parse_registry(data, path)
    read_schema = cache(_read_schema)
    before = spell(document)
    repinned = _repin(document, path, read_schema) if repin else frozenset()
    check_form(document, path)
    if spell(document) != before:
        data = registry_text(document)
    entries = read_entries(document, path)
    schemas = {entry.schema_id: _pinned_schema(entry, read_schema(entry.file)) for entry in entries}
    return Registry(path, data, entries, schemas, repinned)


def registry_text(document: Json) -> bytes:
    return (json.dumps(document, indent=2, ensure_ascii=False) + "\n").encode()


def _read_schema(path: Path) -> bytes:
    with refusing_as("SCHEMA_MISSING"):
        return read_bytes(path)


def _repin(document: Json, path: Path, read_schema: Callable[[Path], bytes]) -> frozenset[str]:
    """A new entry may come with no digest, or a placeholder. Getting its first one is not an edit."""
    moved = set()
    for entry in raw_entries(document):
        if isinstance(entry.get("schema_path"), str):
            old = str(entry.get("schema_digest", ""))
            data = read_schema(confine(path, entry["schema_path"], str(path)))
            entry["schema_digest"] = blob_digest(data, old)
            if old != entry["schema_digest"] and _REAL_DIGEST.fullmatch(old):
                moved.add(str(entry.get("schema_id")))
    return frozenset(moved)


def _pinned_schema(entry: RegistryEntry, data: bytes) -> Json:
    if blob_digest(data, entry.schema_digest) != entry.schema_digest:
        message = f"not the file that {entry} pins; if the edit is meant, run `make regen` or pass --repin"
        unix = data.replace(b"\r\n", b"\n")
        respelt = (unix, unix.replace(b"\n", b"\r\n"))
        if any(blob_digest(each, entry.schema_digest) == entry.schema_digest for each in respelt):
            message = (
                f"only its line endings differ from the file that {entry} pins; "
                "put them back, and keep Git from changing them with `* -text` in .gitattributes"
            )
        raise Refusal(entry.file, message, "SCHEMA_DIGEST_MISMATCH")
    with refusing_as("INVALID_JSON"):
        schema = parse_document(data, entry.file)
    if not isinstance(schema, dict) or schema.get("$id") != entry.schema_id:
        raise Refusal(entry.file, f'{entry} expects "$id": "{entry.schema_id}"', "SCHEMA_ID_MISMATCH")
    return schema
