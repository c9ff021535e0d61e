"""Parses the registry file, and validates it against the SchemaRegistry schema."""

import json
from collections.abc import Iterator
from pathlib import Path

from jsonschema import Draft202012Validator, ValidationError
from jsonschema.exceptions import best_match
from jsonschema.validators import extend

from .. import patterns
from ..errors import Location, Refusal
from ..front.load import Json, parse_json, read_json
from ..front.wording import either, quote
from ..profiles import PROFILES
from ..runtime_files import RUNTIME
from .refusals import refusing_as

OWN_REGISTRY = RUNTIME.parent / "schemas" / "registry.json"
_SCHEMA = OWN_REGISTRY.parent / "artifact" / "schema-registry.json"
_LONGEST_MESSAGE = 200
_LARGEST_INTEGER = 2**53 - 1


def parse_registry(data: bytes, path: Path) -> Json:
    text = data.decode(errors="replace")
    with refusing_as("INVALID_JSON" if text.encode() == data else "REGISTRY_INVALID"):
        document = parse_json(data, str(path))

    def check_number(spelt: str) -> None:
        if not spelt.removeprefix("-").isdigit() or spelt == "-0" or abs(float(spelt)) > _LARGEST_INTEGER:
            raise Refusal(path, "a number is outside the profile", "UNSAFE_NUMBER")

    json.loads(data, parse_int=check_number, parse_float=check_number)
    return document


def raw_entries(document: Json) -> list[dict[str, Json]]:
    """What looks like an entry, in a document that has not been checked yet."""
    entries = document.get("entries") if isinstance(document, dict) else None
    return [entry for entry in entries if isinstance(entry, dict)] if isinstance(entries, list) else []


def check_form(document: Json, path: Path) -> None:
    for holder in [document, *raw_entries(document)] if isinstance(document, dict) else []:
        name = holder.get("canonicalization_profile")
        if isinstance(name, str) and name not in PROFILES:
            known = either([quote(profile) for profile in PROFILES])
            raise Refusal(path, f"unknown profile {quote(name)}; use {known}", "PROFILE_MISMATCH")

    validator = extend(Draft202012Validator, {"pattern": _pattern, "format": _format})
    if error := best_match(validator(read_json(_SCHEMA)).iter_errors(document)):
        message = error.message.replace(repr(error.instance), "this", 1)[:_LONGEST_MESSAGE]
        raise Refusal(Location(str(path), "").child(*error.absolute_path), message, "REGISTRY_INVALID")
    kinds = list(document["id_prefixes"].values())
    if len(set(kinds)) < len(kinds):
        raise Refusal(f"{path}#/id_prefixes", "a kind has two prefixes", "REGISTRY_INVALID")


# jsonschema's `$` also matches before a final newline, and its formats need further packages.
def _pattern(_validator: object, source: str, value: Json, _schema: Json) -> Iterator[ValidationError]:
    if isinstance(value, str) and not patterns.parse(source).matches(value):
        yield ValidationError(f"must match the pattern {source}")


def _format(_validator: object, name: str, value: Json, _schema: Json) -> Iterator[ValidationError]:
    pattern = patterns.format_pattern(name)
    if isinstance(value, str) and pattern and not pattern.matches(value):
        yield ValidationError(f"must have the format {name}")
