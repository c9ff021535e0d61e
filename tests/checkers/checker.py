"""Prints the conformance report of the project in the given folder. It uses none of ferrule's code."""

import hashlib
import json
import sys
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple, NoReturn
from urllib.parse import urlsplit

from jsonschema import Draft202012Validator, FormatChecker
from referencing import Registry
from referencing.jsonschema import DRAFT202012

MOST_LEVELS = 128
INTEGERS = {"jcs-rfc8785-integer-v1": range(1 - 2**53, 2**53), "jcs-integer64-v1": range(-(2**63), 2**64)}

# jsonschema skips these two unless further packages are installed.
FORMATS = FormatChecker()
FORMATS.checks("uri")(lambda value: not isinstance(value, str) or bool(urlsplit(value).scheme))
FORMATS.checks("date-time", ValueError)(
    lambda value: not isinstance(value, str) or datetime.fromisoformat(value).tzinfo is not None
)


Kind = tuple[str, str]  # A name and a version.


class Checks(NamedTuple):
    entry: dict[str, Any]
    validator: Any


class RefusedError(Exception):
    """Holds the reason code."""


def _refuse_number(_: str) -> NoReturn:
    raise RefusedError("UNSAFE_NUMBER")


def _members(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        raise RefusedError("DUPLICATE_KEY")
    return members


def parse(text: str, profile: str) -> Any:
    def integer(digits: str) -> int:
        return int(digits) if digits != "-0" and int(digits) in INTEGERS[profile] else _refuse_number(digits)

    try:
        return json.loads(
            text.removeprefix("\ufeff"),
            object_pairs_hook=_members,
            parse_int=integer,
            parse_float=_refuse_number,
            parse_constant=_refuse_number,
        )
    except json.JSONDecodeError:
        raise RefusedError("INVALID_JSON") from None


def _sorted(value: Any, depth: int = 0) -> Any:
    if not isinstance(value, list | dict):
        return value
    if depth == MOST_LEVELS:
        raise RefusedError("LIMIT_EXCEEDED")
    if isinstance(value, list):
        return [_sorted(item, depth + 1) for item in value]
    return {
        name: _sorted(value[name], depth + 1)
        for name in sorted(value, key=lambda name: name.encode("utf-16-be"))
    }


def canonical(value: Any) -> bytes:
    try:
        return json.dumps(_sorted(value), separators=(",", ":"), ensure_ascii=False).encode()
    except UnicodeEncodeError:
        raise RefusedError("INVALID_UNICODE") from None


def digest(data: bytes, algorithm: str = "sha256") -> str:
    hashed = hashlib.sha256(data) if algorithm == "sha256" else hashlib.blake2b(data, digest_size=32)
    return f"{algorithm}:{hashed.hexdigest()}"


def load_kinds(root: Path) -> dict[Kind, Checks]:
    entries = json.loads((root / "schemas/registry.json").read_bytes())["entries"]
    schemas = {
        entry["schema_id"]: json.loads((root / entry["schema_path"]).read_bytes()) for entry in entries
    }
    known = (
        Registry()
        .with_resources((uri, DRAFT202012.create_resource(each)) for uri, each in schemas.items())
        .crawl()
    )

    def validator(kind: str, uri: str) -> Any:
        schema = {"$ref": f"{uri}#/$defs/{kind}"} if kind in schemas[uri].get("$defs", {}) else schemas[uri]
        return Draft202012Validator(schema, registry=known, format_checker=FORMATS)

    return {
        (entry["kind"], entry["version"]): Checks(entry, validator(entry["kind"], entry["schema_id"]))
        for entry in entries
    }


def _check_digest(stated: str, value: Any) -> None:
    if digest(canonical(value), stated.partition(":")[0]) != stated:
        raise ValueError(f"the content does not have the digest {stated}")


def _check_record(record: Any, kind: Kind, kinds: dict[Kind, Checks]) -> None:
    """Against its schema, and the digests that it states of its own content."""
    kinds[kind].validator.validate(record)
    match kind[0]:
        case "CapabilityGrantSpec":
            rest = dict(record)
            _check_digest(rest.pop("grant_digest"), rest)
        case "FreezeReceipt":
            _check_digest(record["tree_digest"], record["entries"])
        case "ArtifactEnvelope":
            rest, payload = dict(record["integrity"]), record["payload"]
            _check_digest(rest.pop("digest"), record | {"integrity": rest})
            if record["id_origin"] == "legacy_import":
                _check_digest(payload["source_digest"], payload["source_record"])
                payload = payload["source_record"]
            _check_record(payload, (record["artifact_kind"], record["artifact_schema_version"]), kinds)


def read_record(data: bytes, kind: Kind, kinds: dict[Kind, Checks]) -> Any:
    record = parse(data.decode(), kinds[kind].entry["canonicalization_profile"])
    _check_record(record, kind, kinds)
    return record


def run_case(case: dict[str, Any], profile: str) -> dict[str, str]:
    try:
        text = canonical(parse(case["input_json"], profile))
    except RefusedError as refusal:
        return {"id": case["id"], "result": "reject", "reason_code": str(refusal)}
    return {"id": case["id"], "result": "pass", "canonical": text.decode(), "digest": digest(text)}


def report(root: Path) -> dict[str, Any]:
    kinds = load_kinds(root)
    goldens = [
        read_record((root / path).read_bytes(), kind, kinds)
        for kind in kinds
        for path in kinds[kind].entry["golden_paths"]
    ]
    vectors = (root / "goldens/vectors/canonical.json").read_bytes()
    suite = json.loads(vectors)
    return {
        "schema_version": "1.0.0",
        "result": "pass",
        "canonicalization_profile": suite["profile"],
        "suite_digest": digest(vectors),
        "registered_schema_count": len(kinds),
        "golden_record_count": len(goldens),
        "cases": [run_case(case, suite["profile"]) for case in suite["cases"]],
    }


if __name__ == "__main__":
    pretty = json.dumps(report(Path(sys.argv[1])), indent=2, sort_keys=True, ensure_ascii=False)
    sys.stdout.buffer.write(f"{pretty}\n".encode())
