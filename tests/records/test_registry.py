"""The committed registry is current, a host's regenerates and runs, and a faulty one is refused."""

import json
import subprocess

from support.command import CommandTest, blob_digest, golden
from support.places import ROOT

CLOSED = {"type": "object", "additionalProperties": False}
HEADER = dict.fromkeys(["schema_version", "kind", "id", "classification"], True)
NOTE = {
    "kind": "Note",
    "schema_version": "2.0.0",
    "id": "note_019b76da-a800-7000-8000-000000000000",
    "classification": "public",
}
SCHEMAS = {
    "note": CLOSED
    | {"properties": HEADER | {"weight": {"type": "number"}, "at": {"$ref": "urn:test:shapes#/$defs/Point"}}},
    "shapes": {
        "$defs": {
            "axis": {"enum": ["x", "y"]},
            "Point": CLOSED
            | {"properties": {"axis": {"$ref": "#/$defs/axis"}, "n": {"type": "integer", "minimum": 0}}},
            "Route": CLOSED
            | {"properties": {"stops": {"type": "array", "items": {"$ref": "#/$defs/Point"}}}},
        }
    },
}


def entry(kind, version, stem, status="active", **more):
    return golden("schema-registry")["entries"][0] | {
        "kind": kind,
        "version": version,
        "status": status,
        "schema_path": f"schemas/{stem}.json",
        "schema_id": f"urn:test:{stem}",
        "golden_paths": [f"goldens/{kind}-{version}.json"],
        **more,
    }


class Registry(CommandTest):
    def setUp(self):
        self.root = self.folder()
        self.out = self.root / "generated"
        shape = {"classifications": [], "canonicalization_profile": "jcs-integer64-v1"}
        self.entries = [
            entry("Note", "0.1.0", "note", "retired"),
            entry("Note", "1.0.0", "note", "deprecated"),
            entry("Note", "2.0.0", "note"),
            entry("Point", "1.0.0", "shapes", **shape),
            entry("Route", "1.0.0", "shapes", **shape),
        ]
        for each in self.entries:
            is_note = each["kind"] == "Note"
            self.put(each["golden_paths"][0], NOTE | {"schema_version": each["version"]} if is_note else {})
            if not is_note:
                del each["id_prefix"]
        for stem, schema in SCHEMAS.items():
            self.put_schema(stem, schema)

    def put(self, path, content):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        (self.root / path).parent.mkdir(exist_ok=True)
        (self.root / path).write_bytes(data)
        return data

    def put_schema(self, stem, schema):
        path = f"schemas/{stem}.json"
        data = self.put(path, {"$id": f"urn:test:{stem}"} | schema if isinstance(schema, dict) else schema)
        for each in self.entries:
            if each["schema_path"] == path:
                each["schema_digest"] = blob_digest(data, "sha256")
        self.put_registry(self.entries)

    def put_registry(self, entries, **changes):
        self.put("schemas/registry.json", golden("schema-registry") | {"entries": entries} | changes)

    def generate(self, *options, root=None):
        root = root or self.root
        command = [
            ROOT / "tools/ferrule-gen",
            "--registry",
            root / "schemas/registry.json",
            "-o",
            root / "generated",
        ]
        return subprocess.run([*command, *options], capture_output=True, text=True, check=False)

    def expect(self, code, *options, saying=""):
        done = self.generate(*options)
        self.assertEqual(
            (done.returncode, done.stderr.partition(" ")[0]),
            (1, f"[{code}]") if code else (0, ""),
            done.stderr,
        )
        self.assertIn(saying, done.stderr)
        return done.stdout

    def test_committed_output_is_current(self):
        done = self.generate("--check", root=ROOT)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertIn("goldens agree", self.output("registry", "check"))

    def test_bootstrap_schemas_agree_on_their_shared_definitions(self):
        first = {}
        for family in ("artifact", "export", "legacy"):
            for path in ROOT.glob(f"schemas/{family}/*.json"):
                for name, definition in json.loads(path.read_bytes()).get("$defs", {}).items():
                    self.assertEqual(first.setdefault(name, definition), definition, path)

    def test_unreadable_registry(self):
        for code, text in {
            "REGISTRY_INVALID": b'"\xff"',
            "INVALID_JSON": b"{,}",
            "DUPLICATE_KEY": b'{"a":1,"a":1}',
            "UNSAFE_NUMBER": b"[1.0]",
            "INVALID_UNICODE": b'"\\ud800"',
        }.items():
            self.put("schemas/registry.json", text)
            self.expect(code)
        (self.root / "schemas/registry.json").unlink()
        self.expect("REGISTRY_MISSING")

    def test_faulty_entries(self):
        (self.root / "schemas/link.json").symlink_to(self.root / "outside.json")
        for code, changes in [
            ("PROFILE_MISMATCH", {"canonicalization_profile": "jcs"}),
            ("REGISTRY_INVALID", {"version": "1.0.0\n"}),
            ("REGISTRY_INVALID", {"kind": "Alpha"}),
            ("REGISTRY_INVALID", {"kind": "Point", "version": "2.0.0"}),
            ("REGISTRY_INVALID", {"id_prefix": "note"}),
            ("REGISTRY_INVALID", {"id_prefix": "route"}),
            ("DUPLICATE_SCHEMA", {"kind": "Point"}),
            ("DUPLICATE_SCHEMA", {"kind": "StorageBinding"}),
            ("DUPLICATE_SCHEMA", {"schema_id": "urn:test:note"}),
            ("PATH_ESCAPE", {"schema_path": "schemas/link.json"}),
            ("PATH_ESCAPE", {"golden_paths": ["goldens/../a.json"]}),
            ("SCHEMA_MISSING", {"schema_id": "urn:a", "schema_path": "schemas/absent.json"}),
            ("SCHEMA_DIGEST_MISMATCH", {"schema_id": "urn:a", "schema_digest": blob_digest(b"")}),
            ("SCHEMA_ID_MISMATCH", {"schema_id": "urn:a"}),
        ]:
            with self.subTest(changes):
                self.put_registry([*self.entries[:-1], self.entries[-1] | changes])
                self.expect(code)
        self.assertFalse(self.out.exists())

    def test_registered_schemas_are_held_tighter(self):
        self.put("schemas/loose.json", {})
        for saying, schema in {
            "not valid in draft": {"type": "thing"},
            "must be Draft 2020-12": CLOSED | {"$schema": "http://json-schema.org/draft-07/schema#"},
            'did you mean "maxLength"': CLOSED | {"maxlength": 1},
            "no registered schema": CLOSED | {"$ref": "loose.json"},
            "/a: the object does not say": CLOSED
            | {"properties": {"a": {"anyOf": [CLOSED, {"type": "object"}]}}},
        }.items():
            self.put_schema("note", schema)
            self.expect("SCHEMA_INVALID", saying=saying)

    def test_regenerating(self):
        self.expect("GENERATED_DRIFT", "--check")
        self.assertEqual(self.expect(None, "--repin"), "")
        files = [*self.out.iterdir(), self.root / "schemas/registry.json"]
        times = [path.stat().st_mtime_ns for path in files]
        self.expect(None, "--repin")
        self.assertEqual([path.stat().st_mtime_ns for path in files], times)

        self.put_registry(self.entries[:-1])
        self.put("schemas/shapes.json", {"$id": "urn:test:shapes", "title": "Edited"} | SCHEMAS["shapes"])
        self.expect("SCHEMA_DIGEST_MISMATCH", "--check")
        self.assertEqual(
            self.expect(None, "--repin").splitlines(),
            [
                f"the schema of the active contract {name} has changed"
                for name in ("Note 2.0.0", "Point 1.0.0")
            ],
        )
        self.assertFalse(list(self.out.glob("route.*")))
        self.expect(None, "--check")

    def test_a_host_gets_the_command_around_its_table(self):
        self.expect(None)
        self.assertIn("shapes_defs_axis axis;", (self.out / "point.h").read_text())
        self.use_command_around(self.out)

        self.output("validate", "-", given=golden("artifact-envelope"))
        self.output("validate", "-", given=NOTE | {"schema_version": "1.0.0", "weight": 0.5})
        self.refused("SCHEMA_INACTIVE", "normalize", "-", given=NOTE | {"schema_version": "1.0.0"})
        self.refused("SCHEMA_INACTIVE", "validate", "-", given=NOTE | {"schema_version": "0.1.0"})
        self.refused(
            "CLASSIFICATION_MISMATCH", "validate", "-", given=NOTE | {"classification": "public_derived"}
        )
        self.refused("PREFIX_KIND_MISMATCH", "validate", "-", given=NOTE | {"id": 7})
        route = '{"stops":[{"axis":"y","n":18446744073709551615}]}'
        self.assertEqual(self.output("normalize", "--kind", "Route", "-", given=route.encode()), route)
        short = json.dumps(NOTE | {"weight": 1e20}, separators=(",", ":")).encode()
        self.assertIn('"weight":100000000000000000000}', self.output("normalize", "-", given=short))

        check = ("registry", "check", "--root", self.root)
        self.assertIn("5 entries and 5 goldens", self.output(*check))
        self.put("goldens/Route-1.0.0.json", {"stop": []})
        self.assertIn("[FIXTURE_INVALID]", self.refused("SCHEMA_VALIDATION", *check))
        self.put("schemas/shapes.json", {})
        self.refused("SCHEMA_DIGEST_MISMATCH", *check)
        (self.root / "schemas/note.json").unlink()
        self.refused("SCHEMA_MISSING", *check)
        self.put_registry(self.entries[1:])
        self.refused("GENERATED_DRIFT", *check)
        self.refused("REGISTRY_MISSING", "registry", "check", "--root", self.out)
