"""Projects with legacy sources, and what migrating them should give, worked out with Python's own library."""

import json
import subprocess
import uuid
from pathlib import Path
from typing import Any

from support.command import blob_digest, record_digest

NAMESPACE = uuid.UUID("5ea9f7a6-8f4e-4d37-a6f8-c9f4d5c22c90")
KEYS = {
    "LegacyClaim": "claim_id",
    "LegacyMechanism": "mechanism_id",
    "LegacyQueueRecord": "id",
    "LegacyRunState": "run_id",
}


def manifest_of(*sources: tuple[str, str], classification: str = "private_operational") -> dict[str, Any]:
    """Each source is a kind and a path, whose suffix tells the format."""
    listed = [
        {"kind": kind, "path": path, "format": "json" if path.endswith(".json") else "jsonl"}
        for kind, path in sources
    ]
    return {"schema_version": "1.0.0", "classification": classification, "sources": listed}


def track(root: Path, *paths: str) -> None:
    for action in (["init", "--quiet"], ["--literal-pathspecs", "add", "--force", *paths]):
        subprocess.run(["git", "-C", root, *action], check=True)


def pretty(value: Any) -> str:
    return json.dumps(value, indent=2, sort_keys=True, ensure_ascii=False) + "\n"


def migrated_row(kind: str, path: str, data: bytes, algorithm: str = "blake2b-256") -> dict[str, Any]:
    record = json.loads(data)
    key, digest = record[KEYS[kind]], record_digest(record, algorithm)
    name = f"{kind}:{path}:{key}" if kind == "LegacyQueueRecord" else f"{kind}:{key}"
    is_public = kind in {"LegacyClaim", "LegacyMechanism"}
    created = f"{record.get('last_reviewed', '1970-01-01')}T00:00:00Z" if is_public else record["created_at"]
    envelope = {
        "schema_version": "1.0.0",
        "kind": "ArtifactEnvelope",
        "id": f"rec_{uuid.uuid5(NAMESPACE, name)}",
        "id_origin": "legacy_import",
        "artifact_kind": kind,
        "artifact_schema_version": "1.0.0",
        "producer_actor_id": "legacy_adapter",
        "created_at": created.replace("+00:00", "Z"),
        "classification": "public" if is_public else "private_operational",
        "retention": "durable" if is_public else "review_cycle",
        "input_digests": [digest],
        "aliases": [key],
        "payload": {
            "legacy_kind": kind,
            "legacy_key": key,
            "source_digest": digest,
            "source_record": record,
            "source_path": path,
        },
        "integrity": {"algorithm": algorithm, "canonicalization_profile": "jcs-rfc8785-integer-v1"},
    }
    return {
        "kind": kind,
        "legacy_key": key,
        "new_id": envelope["id"],
        "new_digest": record_digest(envelope, algorithm),
        "rollback": "pass",
        "source_path": path,
        "source_bytes_digest": blob_digest(data, algorithm),
        "source_record_digest": digest,
    }
