"""ferrule migrate: the report, quarantine and the manifest's guards."""

import json
import os
import shutil

from support.command import CommandTest, blob_digest, golden, record_digest
from support.legacy import manifest_of, migrated_row, pretty, track
from support.places import outside_data

CLAIM, QUEUE = "LegacyClaim", "LegacyQueueRecord"


def claim(key="a", **changes):
    return json.dumps(golden("legacy-claim") | {"claim_id": f"claim-{key}"} | changes).encode()


def queued(**changes):
    return json.dumps(golden("legacy-queue-record") | changes).encode()


class MigrationTest(CommandTest):
    def setUp(self):
        self.root = self.folder() / "project"
        self.root.mkdir()
        self.migrate = ("migrate", "--dry-run", "--root", self.root, "--source-manifest", "-")

    def report(self, *sources, options=()):
        """Each source is a kind, a path and its bytes."""
        for _, path, data in sources:
            (self.root / path).write_bytes(data)
        done = self.run_command(
            *self.migrate, "--json", *options, given=manifest_of(*(each[:2] for each in sources))
        )
        report, self.messages = json.loads(done.stdout), done.stderr.decode()
        self.assertEqual(done.stdout.decode(), pretty(report))
        digest = report.pop("report_digest")
        self.assertEqual(digest, record_digest(report, digest.partition(":")[0]))
        counts = {fate: len(report[fate]) for fate in ("migrated", "deduplicated", "quarantined")}
        self.assertEqual({fate: report[f"{fate}_count"] for fate in counts}, counts)
        self.assertEqual(report["input_count"], sum(counts.values()))
        is_refused = counts["quarantined"] > 0
        self.assertEqual((done.returncode, "[QUARANTINED]" in self.messages), (is_refused, is_refused))
        return report


class Report(MigrationTest):
    def test_each_adapter_in_each_algorithm(self):
        sources = [
            (CLAIM, "claim.json", claim(claim_text="é" * 100_000)),
            ("LegacyMechanism", "mechanism.json", json.dumps(golden("legacy-mechanism"), indent=1).encode()),
            (QUEUE, 'a "é"\\\t.jsonl', queued(id='{["\0\\é')),
            ("LegacyRunState", "run.json", json.dumps(golden("legacy-run-state")).encode()),
        ]
        for algorithm in ("blake2b-256", "sha256"):
            report = self.report(*reversed(sources), options=("--algorithm", algorithm))
            self.assertEqual(report["migrated"], [migrated_row(*source, algorithm) for source in sources])
        self.assertEqual(
            {path.name: path.read_bytes() for path in self.root.iterdir()},
            {path: data for _, path, data in sources},
        )

    def test_line_endings_count_in_the_bytes_digest(self):
        lines = [b"\xef\xbb\xbf" + claim("a") + b"\r\n", claim("b") + b"\r", claim("c") + b"\n", claim("d")]
        report = self.report((CLAIM, "c", b" \t\v\f\r\n".join(lines)))
        self.assertEqual(report["migrated"], [migrated_row(CLAIM, "c", line) for line in lines])
        for blank in (b"", b"\xef\xbb\xbf", b"\xef\xbb\xbf\r\n"):
            self.assertEqual(self.report((CLAIM, "c", blank))["input_count"], 0)

    def test_bad_inputs_are_quarantined_and_the_run_goes_on(self):
        unparsed = {
            b'{"a":1,"a":2}\n': "DUPLICATE_KEY",
            b'{"a":1.5}\n': "UNSAFE_NUMBER",
            b'{"a":"\\ud800"}\n': "INVALID_UNICODE",
            b"{\0}\n": "INVALID_JSON",
            b"[1,\n": "INVALID_JSON",
            b"[" * 200 + b"\n": "LIMIT_EXCEEDED",
            queued(title="x" * 5000) + b"\n": "LIMIT_EXCEEDED",
            b'{"a":1.5,"b":"\xff"}\n': "LEGACY_PARSE",
            b"[{}]\n": "LEGACY_PARSE",
            b"null\n": "LEGACY_PARSE",
        }
        invalid = [
            line + b"\n" for line in (queued(created_at="2025-11-02T09:15:00+01:00"), queued(id=""), b"{}")
        ]
        rows = [(None, line, code) for line, code in unparsed.items()]
        rows += [(record_digest(json.loads(line)), line, "SCHEMA_VALIDATION") for line in invalid]
        expected = [
            {
                "kind": QUEUE,
                "source_path": "q",
                "source_bytes_digest": blob_digest(line),
                "source_record_digest": digest,
                "reason_code": code,
            }
            for digest, line, code in sorted(rows, key=lambda row: row[0] or blob_digest(row[1]))
        ]
        report = self.report(
            (QUEUE, "q", b"".join([*invalid, *unparsed, queued()])), options=("--max-size", "4000")
        )
        self.assertEqual((report["quarantined"], report["migrated_count"]), (expected, 1))
        self.assertRegex(self.messages, r"^\[SCHEMA_VALIDATION\] q:1:\d+: /created_at")

    def test_duplicates_and_collisions(self):
        rivals = [claim("x") + b"\n", claim("x") + b" \n", claim("x", section="other") + b"\n"]
        report = self.report((CLAIM, "b", b"".join([*rivals, claim() + b" "])), (CLAIM, "a", claim()))
        self.assertEqual(report["migrated"], [migrated_row(CLAIM, "a", claim())])

        def row(line, *without, **more):
            whole = migrated_row(CLAIM, "b", line) | more
            return {name: whole[name] for name in whole.keys() - {"new_digest", "rollback", *without}}

        duplicate = row(claim() + b" ", duplicate_of_source_path="a", reason_code="MIGRATION_ID_DUPLICATE")
        self.assertEqual(report["deduplicated"], [duplicate])
        collided = [row(line, "legacy_key", reason_code="MIGRATION_ID_COLLISION") for line in rivals]
        collided.sort(key=lambda each: (each["source_record_digest"], each["source_bytes_digest"]))
        self.assertEqual(report["quarantined"], collided)

    def test_queue_keys_are_scoped_by_path(self):
        self.assertEqual(self.report((QUEUE, "a", queued()), (QUEUE, "b", queued()))["migrated_count"], 2)
        ambiguous = self.report((QUEUE, "a", queued(id="b:c")), (QUEUE, "a:b", queued(id="c")))
        self.assertEqual(
            [row["reason_code"] for row in ambiguous["quarantined"]], ["MIGRATION_ID_COLLISION"] * 2
        )

    def test_reference_sources(self):
        data = outside_data("spec003") / "legacy"
        shutil.copytree(data / "researcher", self.root / "researcher")
        for copy in self.root.rglob("*"):
            copy.chmod(0o700)
        track(self.root, ".")
        command, manifest = (*self.migrate, "--algorithm", "sha256"), (data / "sources.json").read_bytes()
        report = json.loads(self.output(*command, "--json", given=manifest))
        self.assertEqual(
            report["migrated"], json.loads((data / "expected-ids.json").read_bytes())["migrated"]
        )
        self.assertEqual(
            report["report_digest"], "sha256:f1af6beda817985cff80587ccfe4b7742299d01786256655c6f63e36a23bf264"
        )
        self.assertEqual(
            self.output(*command, given=manifest),
            "10 migrated, 0 deduplicated, 0 quarantined; report f1af6beda817\n",
        )

        envelope = json.loads((data.parent / "fixtures/records/artifact-envelope.json").read_bytes())
        payload = envelope["payload"]
        source = (CLAIM, payload["source_path"], json.dumps(payload["source_record"]).encode())
        [row] = self.report(source, options=("--algorithm", "sha256"))["migrated"]
        self.assertEqual(
            (row["new_id"], row["source_record_digest"], row["new_digest"]),
            (envelope["id"], payload["source_digest"], envelope["integrity"]["digest"]),
        )


class Envelopes(MigrationTest):
    def test_each_migrated_input_is_printed_once(self):
        (self.root / "a").write_bytes(claim() + b"\n" + claim())
        printed = self.output(*self.migrate, "--envelopes", given=manifest_of((CLAIM, "a")))
        [envelope] = map(json.loads, printed.splitlines())
        self.assertEqual(envelope["integrity"]["digest"], migrated_row(CLAIM, "a", claim())["new_digest"])
        self.assertIn("1 valid", self.output("validate", "--jsonl", "-", given=printed.encode()))


class Manifest(MigrationTest):
    def setUp(self):
        super().setUp()
        (self.root / "sub").mkdir()
        for path in ("a", "sub/b", "*", "../outside", "../project-2"):
            (self.root / path).write_bytes(claim())

    def test_only_a_dry_run(self):
        done = self.run_command("migrate", "--source-manifest", "-")
        self.assertEqual((done.returncode, done.stderr.split()[0]), (2, b"[DRY_RUN_REQUIRED]"))
        self.assertEqual(self.run_command("migrate", "--dry-run").returncode, 2)

    def test_shapes(self):
        good = manifest_of((CLAIM, "a"))
        changes = [{"kind": "CredentialRef"}, {"format": "csv"}, {"path": ""}, {"path": "a\0"}, {"more": 1}]
        for wrong in (
            b"",
            b"{",
            [],
            good | {"more": 1},
            good | {"schema_version": "1.0.1"},
            good | {"classification": "private_human"},
            good | {"sources": {}},
            good | {"sources": ["a"]},
            *(good | {"sources": [good["sources"][0] | change]} for change in changes),
        ):
            self.refused("SOURCE_MANIFEST_INVALID", *self.migrate, given=wrong)
        self.refused("SOURCE_MANIFEST_INVALID", *self.migrate[:-1], self.root / "absent")

    def test_paths(self):
        for name, target in {"link": "a", "linked": "sub", "away": ".."}.items():
            (self.root / name).symlink_to(target)
        os.mkfifo(self.root / "pipe")
        for path in (
            "../outside",
            "../absent",
            "../project-2",
            "away/outside",
            "away/absent",
            f"{self.root}-2",
        ):
            self.refused("PATH_ESCAPE", *self.migrate, given=manifest_of((CLAIM, path)))
        for path in ("link", "linked/b", "pipe", "sub", ".", "absent", "x" * 5000):
            self.refused("SOURCE_MANIFEST_INVALID", *self.migrate, given=manifest_of((CLAIM, path)))
        for alias in ("a", "./a", "sub//../a", f"{self.root}/a"):
            self.assertEqual(
                self.report((CLAIM, alias, claim()))["migrated"], [migrated_row(CLAIM, "a", claim())]
            )
            self.refused(
                "SOURCE_MANIFEST_INVALID", *self.migrate, given=manifest_of((CLAIM, "a"), (CLAIM, alias))
            )

    def test_public_sources_are_tracked(self):
        def public(path):
            return manifest_of((CLAIM, path), classification="public")

        self.refused("SOURCE_NOT_PUBLIC", *self.migrate, given=public("a"))
        track(self.root, "a")
        self.assertIn("1 migrated", self.output(*self.migrate, given=public("a")))
        for path in ("sub/b", "*"):
            self.refused("SOURCE_NOT_PUBLIC", *self.migrate, given=public(path))
        without_git = self.run_command(*self.migrate, given=public("a"), env={"PATH": str(self.root / "sub")})
        self.assertIn(b"[SOURCE_NOT_PUBLIC]", without_git.stderr)
