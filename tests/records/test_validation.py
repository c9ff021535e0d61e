"""Each check of a record, provoked by changing a golden."""

import json
import uuid

from support.command import CommandTest, blob_digest, golden, record_digest

NAMESPACE = uuid.UUID("5ea9f7a6-8f4e-4d37-a6f8-c9f4d5c22c90")
V7 = "019b76da-a800-7000-8000-000000000000"
V5 = "019b76da-a800-5000-8000-000000000000"
OTHER_DIGEST = blob_digest(b"other")


def without(record, name):
    return {key: value for key, value in record.items() if key != name}


def envelope(stem="artifact-envelope", names="sha256", **changes):
    record = golden(stem) | changes
    record["integrity"] = without(record["integrity"], "digest") | {"algorithm": names}
    record["integrity"]["digest"] = record_digest(record, "sha256")
    return record


def imported(kind, key, source, name, **payload):
    digest = record_digest(source)
    members = {"legacy_kind": kind, "legacy_key": key, "source_digest": digest, "source_record": source}
    identity = {"id": f"rec_{uuid.uuid5(NAMESPACE, name)}", "aliases": [key], "input_digests": [digest]}
    return envelope("artifact-envelope-legacy", artifact_kind=kind, payload=members | payload, **identity)


def grant(**changes):
    record = without(golden("capability-grant-spec"), "grant_digest") | changes
    return record | {"grant_digest": record_digest(record)}


def receipt(*paths, size=1, **changes):
    entries = [golden("freeze-receipt")["entries"][0] | {"path": path, "size_bytes": size} for path in paths]
    digests = dict.fromkeys(["tree_digest", "expected_draft_digest"], record_digest(entries))
    totals = {"file_count": len(paths), "total_size_bytes": size * len(paths)}
    return golden("freeze-receipt") | {"entries": entries} | digests | totals | changes


class Validation(CommandTest):
    def expect(self, code, *records, kind=None):
        arguments = ("validate", *(["--kind", kind] if kind else []), "-")
        for number, record in enumerate(records):
            with self.subTest(code=code, number=number):
                if code == "OK":
                    self.output(*arguments, given=record)
                else:
                    self.refused(code, *arguments, given=record)

    def test_bad_text_outranks_all_else(self):
        self.expect(
            "INVALID_JSON", b"", b'{"kind":"Nope","schema_version":"1.0.0"} x', b"[1,", b'{"a":"\xff"}'
        )
        self.expect("DUPLICATE_KEY", b'{"kind":"Nope","schema_version":"1.0.0","\\u006bind":1}')
        self.expect("UNSAFE_NUMBER", golden("artifact-ref") | {"extra": 1.5}, {"a": 2**53}, b"[NaN]")
        self.expect("INVALID_UNICODE", {"a": "\ud800"})
        self.expect("LIMIT_EXCEEDED", b'{"a":' + b"[" * 128 + b"]" * 128 + b"}", b"{}".ljust(2**24 + 1))
        self.expect("MISSING_DISCRIMINATOR", b"{}".ljust(2**24))
        self.expect("SCHEMA_VALIDATION", [], "text")

    def test_header(self):
        ref = golden("artifact-ref")
        self.expect(
            "MISSING_DISCRIMINATOR", without(ref, "kind"), ref | {"schema_version": 1}, golden("legacy-claim")
        )
        self.expect("MISSING_DISCRIMINATOR", without(ref, "schema_version"), kind="ArtifactRef")
        self.expect(
            "UNKNOWN_KIND", *(ref | {"kind": name} for name in ("", "Artifact", "ArtifactRef\0", "Zz"))
        )
        self.expect("UNKNOWN_KIND", ref, {}, kind="Nope")
        self.expect("UNSUPPORTED_MAJOR", *(ref | {"schema_version": each} for each in ("2.0.0", "1.0.1", "")))
        self.expect("DISCRIMINATOR_MISMATCH", ref, kind="StorageBinding")
        self.expect(
            "DISCRIMINATOR_MISMATCH",
            without(ref, "kind"),
            ref | {"schema_version": "2.0.0"},
            kind="ArtifactRef@1.0.0",
        )
        self.expect("OK", json.dumps(ref).replace("i", "\\u0069").encode())

    def test_schema(self):
        ref = golden("artifact-ref")
        times = [
            "2026-02-29T00:00:00Z",
            "0000-01-01T00:00:00Z",
            "2016-12-31T23:59:60Z",
            "2026-01-01t00:00:00Z",
        ]
        times += ["2026-01-01T00:00:00z", "2026-01-01T00:00:00Z\n"]
        self.expect(
            "SCHEMA_VALIDATION",
            *(ref | {"created_at": time} for time in [*times, "2026-01-01T00:00:00+00:00"]),
        )
        queued = golden("legacy-queue-record")
        self.expect(
            "SCHEMA_VALIDATION", *(queued | {"created_at": time} for time in times), kind="LegacyQueueRecord"
        )
        self.expect("OK", ref | {"created_at": "0001-01-01T00:00:00.1234567890123Z"})
        self.expect(
            "SCHEMA_VALIDATION",
            ref | {"more": 1},
            without(ref, "digest"),
            ref | {"id": f"aref_{V5}"},
            ref | {"id": f"rec_{V7}"},
        )

    def test_envelope(self):
        payload = golden("export-receipt")
        self.expect(
            "OK", envelope(), envelope(classification="public"), envelope(classification="private_human")
        )
        self.expect("INTEGRITY_MISMATCH", envelope() | {"retention": "brief"}, envelope(names="blake2b-256"))
        self.expect("INVALID_ID", envelope(id=f"rec_{V5}"), envelope(id_origin="legacy_import"))
        self.expect("UNKNOWN_KIND", envelope(artifact_kind="Nope"))
        self.expect("UNSUPPORTED_MAJOR", envelope(artifact_schema_version="3.0.0"))
        self.expect(
            "ENVELOPE_TARGET_INVALID",
            envelope(artifact_kind="ArtifactEnvelope", payload=envelope()),
            envelope(artifact_kind="LegacyClaim", payload=golden("legacy-claim")),
            envelope(id=f"rec_{V5}", id_origin="legacy_import"),
        )
        self.expect("DISCRIMINATOR_MISMATCH", envelope(artifact_kind="ExportPlan"))
        self.expect(
            "CAPABILITY_WINDOW",
            envelope(artifact_kind="CapabilityGrantSpec", payload=grant(issued_at="2027-01-01T00:00:00Z")),
        )
        self.expect(
            "CLASSIFICATION_DOWNGRADE", envelope(artifact_kind="ExportPlan", payload=golden("export-plan"))
        )
        message = self.refused(
            "SCHEMA_VALIDATION", "validate", "-", given=envelope(payload=payload | {"pull_request": 0})
        )
        self.assertIn("/payload/pull_request: must be at least 1", message)

    def test_legacy_envelope(self):
        source = golden("legacy-queue-record")

        def queued(key="Q7", record=source, **payload):
            return imported(
                "LegacyQueueRecord",
                key,
                record,
                'LegacyQueueRecord:a"b:Q7',
                **{"source_path": 'a"b'} | payload,
            )

        claim = golden("legacy-claim")
        key = claim["claim_id"]
        self.expect(
            "OK", queued(), imported("LegacyClaim", key, claim, f"LegacyClaim:{key}", source_path=None)
        )
        self.expect(
            "ENVELOPE_PAYLOAD_INVALID",
            *(queued(source_path=path) for path in (None, "", 7)),
            *(queued(more=1), queued(legacy_kind="LegacyClaim"), queued(key="Q8"), queued(record=[])),
            *(
                queued(source_digest=OTHER_DIGEST),
                queued(source_digest=None),
                queued(source_record=source | {"title": ""}),
            ),
            envelope("artifact-envelope-legacy", aliases=[]),
            envelope("artifact-envelope-legacy", input_digests=[]),
            envelope("artifact-envelope-legacy", payload={}),
        )
        self.expect("SCHEMA_VALIDATION", queued(record=source | {"url": ""}))
        self.expect("INVALID_ID", queued(source_path="elsewhere"))

    def test_reference(self):
        ref = golden("artifact-ref")
        self.expect("UNKNOWN_KIND", ref | {"artifact_kind": "Nope"})
        self.expect("ARTIFACT_TARGET_INVALID", ref | {"artifact_kind": "ExportPlan"})
        self.expect("PREFIX_KIND_MISMATCH", ref | {"artifact_id": f"candy_{V7}"})
        self.expect(
            "INVALID_ID", ref | {"artifact_id": f"cand_{V5}"}, ref | {"artifact_id_origin": "legacy_import"}
        )

    def test_candidate_and_approval(self):
        candidate, approval = golden("candidate-artifact"), golden("export-approval")
        self.expect("CANDIDATE_CYCLE", candidate | {"parent_candidate_ids": [candidate["id"]]})
        self.expect("CANDIDATE_PARENT_MISMATCH", candidate | {"parent_candidate_ids": []})
        self.expect(
            "EXPORT_DECISION_MISMATCH", approval | {"state": "rejected"}, approval | {"decision": "reject"}
        )
        self.expect("OK", approval | {"state": "rejected", "decision": "reject"})

    def test_grant(self):
        self.expect("GRANT_DIGEST_MISMATCH", grant() | {"audience": "anyone"})
        self.expect(
            "CAPABILITY_WINDOW", grant(issued_at="2026-01-01T00:00:00.0Z", expires_at="2026-01-01T00:00:00Z")
        )
        self.expect("OK", grant(expires_at="2026-01-01T00:00:00.000000000001Z"))

    def test_receipt(self):
        self.expect(
            "OK",
            receipt(),
            receipt("...", "A.b", "a/b", "a/c", "ab", "\u00c9", "\u00e9", "\U0001f600", "\ue000"),
        )
        self.expect(
            "TREE_MANIFEST_INVALID",
            *map(receipt, ["/a", "a/", "a//b", "./a", "a/..", "a\\b", "a\0", "e\u0301"]),
            *(receipt("b", "a"), receipt("a", "a"), receipt("\ue000", "\U0001f600"), receipt("A", "B", "a")),
            *(
                receipt("a", "a.b", "a/b"),
                receipt("A", "a/b"),
                receipt("A/x", "a/y"),
                receipt("d/A/x", "d/B", "d/a/y"),
            ),
            *(receipt("a", file_count=2), receipt("a", total_size_bytes=2)),
            receipt(*(f"{n:04}" for n in range(4096)), size=2**52, total_size_bytes=0),
        )
        self.expect(
            "TREE_DIGEST_MISMATCH",
            receipt("a", tree_digest=OTHER_DIGEST),
            receipt("a", expected_draft_digest=OTHER_DIGEST),
        )
