"""The committed evidence is current and right, and ferrule evidence refuses what is not."""

import json
import shutil
from collections import Counter

from support.command import CommandTest, golden, record_digest
from support.legacy import migrated_row, pretty, track
from support.places import ROOT, outside_data

VECTORS = "goldens/vectors/canonical.json"
MANIFEST = "goldens/sources/manifest.json"


class Evidence(CommandTest):
    def setUp(self):
        self.root = self.folder()
        for name in ("schemas", "goldens"):
            shutil.copytree(ROOT / name, self.root / name)
        track(self.root, "goldens/sources")
        self.evidence = ("evidence", "--root", self.root)

    def read(self, path):
        return json.loads((self.root / path).read_bytes())

    def refused_with(self, code, path, content):
        before = (self.root / path).read_bytes()
        (self.root / path).write_text(content if isinstance(content, str) else json.dumps(content))
        self.refused(code, *self.evidence, "--write")
        (self.root / path).write_bytes(before)

    def test_is_current(self):
        self.assertIn("is current", self.output(*self.evidence))
        committed = (ROOT / "goldens/evidence/conformance-report.json").read_bytes()
        self.assertEqual(self.output(*self.evidence, "--json").encode(), committed)

    def test_agrees_with_the_sources_and_the_registry(self):
        rows = []
        for source in self.read(MANIFEST)["sources"]:
            data = (self.root / source["path"]).read_bytes()
            inputs = data.splitlines(keepends=True) if source["format"] == "jsonl" else [data]
            rows += [migrated_row(source["kind"], source["path"], each, "sha256") for each in inputs]
        expected = {
            "schema_version": "1.0.0",
            "result": "pass",
            "record_count": len(rows),
            "counts_by_adapter": Counter(row["kind"] for row in rows),
            "source_paths": sorted({row["source_path"] for row in rows}),
            "records_digest": record_digest(sorted(row["source_record_digest"] for row in rows), "sha256"),
        }
        folder = self.root / "goldens/evidence"
        self.assertEqual((folder / "current-artifacts-report.json").read_text(), pretty(expected))
        migrated = self.read(folder / "migration-dry-run.json")["migrated"]
        self.assertEqual({row["new_digest"] for row in migrated}, {row["new_digest"] for row in rows})
        matrix = (folder / "compatibility-matrix.md").read_text()
        for entry in self.read("schemas/registry.json")["entries"]:
            cells = [entry[name] for name in ("kind", "version", "owner_spec", "status", "compatibility")]
            self.assertIn(f"| {' | '.join(cells)} | {entry.get('id_prefix', 'none')} |", matrix)

    def test_drift_is_found_and_mended(self):
        def files():
            return {path: path.read_bytes() for path in self.root.glob("goldens/*/*") if path.is_file()}

        before = files()
        for path in self.root.glob("goldens/evidence/*"):
            path.write_bytes(before[path] + b"\n")
            self.assertIn(path.name, self.refused("GENERATED_DRIFT", *self.evidence, "--check"))
            path.write_bytes(before[path])
        shutil.rmtree(self.root / "goldens/evidence")
        self.refused("GENERATED_DRIFT", *self.evidence)
        self.output(*self.evidence, "--write")
        self.assertEqual(files(), before)
        self.assertEqual(self.run_command(*self.evidence, "--check", "--write").returncode, 2)

    def test_faulty_vectors(self):
        suite = self.read(VECTORS)
        good, bad = suite["cases"][0], suite["cases"][-1]
        for case in (
            good | {"expected_canonical": "1"},
            good | {"expected_digest": "sha256:" + "0" * 64},
            good | {"input_json": "["},
            bad | {"input_json": "1"},
            bad | {"expected_code": "INVALID_JSON"},
        ):
            self.refused_with("FIXTURE_MISMATCH", VECTORS, suite | {"cases": [case]})
        for cases in ([], [{}], [good | {"valid": 1}], [good | {"expected_digest": ""}]):
            self.refused_with("FIXTURE_INVALID", VECTORS, suite | {"cases": cases})
        self.refused_with("FIXTURE_INVALID", VECTORS, suite | {"profile": "other"})
        self.refused_with("FIXTURE_INVALID", VECTORS, "{")

    def test_faulty_project(self):
        self.refused("REGISTRY_MISSING", *self.evidence, "--registry", "absent.json")
        self.refused_with("SCHEMA_DIGEST_MISMATCH", "schemas/legacy/legacy-claim.json", {})
        self.refused_with("SCHEMA_VALIDATION", "goldens/legacy/legacy-claim.json", {})
        self.refused_with("SCHEMA_VALIDATION", "goldens/sources/claims.jsonl", golden("legacy-mechanism"))
        self.refused_with(
            "SOURCE_NOT_PUBLIC", MANIFEST, self.read(MANIFEST) | {"classification": "private_operational"}
        )
        shutil.rmtree(self.root / ".git")
        track(self.root, *(source["path"] for source in self.read(MANIFEST)["sources"]))
        self.refused("SOURCE_NOT_PUBLIC", *self.evidence)

    def test_reference_vectors(self):
        shutil.copyfile(outside_data("spec003") / "fixtures/canonicalization-v1.json", self.root / VECTORS)
        report = json.loads(self.output(*self.evidence, "--json"))
        self.assertEqual(Counter(case["result"] for case in report["cases"]), {"pass": 6, "reject": 6})
