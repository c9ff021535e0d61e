"""--repin keeps every valid record valid, and a run that fails changes nothing."""

import json
import shlex
import sys

from support.workspace import Workspace

PLACES = ("--registry", "schemas/registry.json", "-o", "generated")
CLOSED = {"type": "object", "additionalProperties": False}


def reading(version="1.0.0", **members):
    members = {"schema_version": {"const": version}, "watts": {"$ref": "urn:test:power"}} | members
    members = {name: schema for name, schema in members.items() if schema}
    return CLOSED | {
        "$id": f"urn:test:reading:{version}",
        "properties": members,
        "required": list(members)[:2],
    }


def power(most):
    return {"$id": "urn:test:power", "type": "integer", "minimum": 0, "maximum": most}


class Regen(Workspace):
    """Reading is active, and refers to the file of Power, which is only a draft."""

    registered = None

    def setUp(self):
        super().setUp()
        if Regen.registered is None:
            self.write("schemas/power.json", power(150000))
            self.write("schemas/reading.json", reading())
            self.write("goldens/power.json", 7)
            self.write("goldens/reading.json", {"schema_version": "1.0.0", "watts": 7})
            self.regen("--add-kind", "Power", "schemas/power.json", "--golden", "goldens/power.json")
            self.edit_entry(0, status="draft")
            self.regen("--add-kind", "Reading", "schemas/reading.json", "--golden", "goldens/reading.json")
            Regen.registered = self.snapshot()
        for name, data in Regen.registered.items():
            self.write(name, data)

    def snapshot(self):
        paths = (path for path in self.folder.rglob("*") if path.is_file())
        return {str(path.relative_to(self.folder)): path.read_bytes() for path in paths}

    def edit_entry(self, index, **members):
        registry = json.loads((self.folder / "schemas/registry.json").read_bytes())
        registry["entries"][index] |= members
        self.write("schemas/registry.json", registry)

    def regen(self, *options):
        done = self.generate(*PLACES, *options)
        self.assertEqual(done.stderr, "")
        return done.stdout

    def refused(self, code, *options):
        before = self.snapshot()
        message = self.generate(*PLACES, *options, status=1).stderr
        self.assertEqual(self.snapshot(), before)
        self.assertTrue(message.startswith(code), message)
        return message

    def test_narrowing_through_a_reference_is_refused_until_allowed(self):
        self.write("schemas/power.json", power(125000))
        message = self.refused("[SCHEMA_DIGEST_MISMATCH]", "--repin")
        self.assertEqual(json.loads(message.splitlines()[1]), {"schema_version": "1.0.0", "watts": 125001})
        self.assertIn("at /watts: must be at most 125000 (schemas/power.json#/maximum)", message)
        self.refused("[SCHEMA_DIGEST_MISMATCH]", "--repin", "--allow-breaking", "Power")
        self.assertIn("may refuse records", self.generate(*shlex.split(message.splitlines()[-1])[1:]).stdout)
        self.assertEqual(self.regen("--repin"), "")

    def test_a_deprecated_version_is_guarded_and_a_retired_one_is_not(self):
        self.write("schemas/reading.json", reading() | {"minProperties": 3})
        self.edit_entry(1, status="deprecated")
        self.assertIn("Reading 1.0.0 is deprecated", self.refused("[SCHEMA_DIGEST_MISMATCH]", "--repin"))
        self.edit_entry(1, status="retired")
        self.write("schemas/reading.json", reading(watts={"const": 7}))
        self.regen("--repin")

    def test_widening_passes_and_becomes_the_baseline(self):
        self.write("schemas/power.json", power(200000))
        self.assertRegex(
            self.regen("--repin"), "Reading 1.0.0 now accepts more; older readers will refuse.*150001"
        )
        self.write("schemas/power.json", power(150000))
        self.refused("[SCHEMA_DIGEST_MISMATCH]", "--repin")

    def test_an_entry_may_not_narrow_either(self):
        self.edit_entry(1, classifications=["public"])
        self.assertIn("classification", self.refused("[SCHEMA_DIGEST_MISMATCH]"))
        self.edit_entry(1, classifications=[], canonicalization_profile="jcs-rfc8785-v1")
        self.assertIn("may now accept more", self.regen())
        self.edit_entry(1, canonicalization_profile="jcs-integer64-v1")
        self.assertIn("profile", self.refused("[SCHEMA_DIGEST_MISMATCH]", "--check"))

    def test_declaring_kind_makes_the_runtime_demand_it(self):
        self.write("schemas/reading.json", reading(kind={"const": "Reading"}))
        self.assertIn('the schema declares "kind"', self.refused("[SCHEMA_DIGEST_MISMATCH]", "--repin"))

    def test_a_schema_in_yaml(self):
        text = "$id: urn:test:power\ntype: integer\nminimum: 0\nmaximum: %d\n"
        self.edit_entry(0, schema_path="schemas/power.yaml")
        self.write("schemas/power.yaml", (text % 150000).encode())
        self.regen("--repin")
        self.write("schemas/power.yaml", (text % 125000).encode())
        self.assertIn("125001", self.refused("[SCHEMA_DIGEST_MISMATCH]", "--repin"))

    def test_changed_line_endings_are_named(self):
        text = json.dumps(power(150000), indent=1).encode()
        endings = (text, text.replace(b"\n", b"\r\n"))
        for pinned, found in (endings, reversed(endings)):
            self.write("schemas/power.json", pinned)
            self.regen("--repin")
            self.write("schemas/power.json", found)
            self.assertIn("only its line endings", self.refused("[SCHEMA_DIGEST_MISMATCH]", "--check"))

    def test_a_version_may_not_be_renumbered(self):
        self.edit_entry(1, version="2.0.0")
        self.assertIn("Reading 1.0.0 has become 2.0.0", self.refused("[REGISTRY_INVALID]", "--repin"))
        self.regen("--repin", "--allow-breaking", "Reading")

    def test_a_registry_from_before_the_lock(self):
        lock = self.folder / "schemas/registry.lock"
        lock.unlink()
        self.assertIn("registry.lock is missing", self.generate(*PLACES, "--check").stderr)
        self.write("schemas/power.json", power(125000))
        self.assertIn(
            "Undo the edit and regenerate once", self.refused("[SCHEMA_DIGEST_MISMATCH]", "--repin")
        )
        self.write("schemas/power.json", power(150000))
        self.assertEqual(self.regen("--repin"), "")
        self.assertEqual(self.snapshot(), Regen.registered)

    def test_a_lock_as_editors_and_merges_leave_it(self):
        lock = Regen.registered["schemas/registry.lock"]
        self.write("schemas/registry.lock", b"\xef\xbb\xbf" + lock.replace(b"\n", b"\r\n\r\n"))
        self.regen("--check")
        self.write("schemas/registry.lock", b"<<<<<<< HEAD\n" + lock)
        self.assertIn("registry.lock:1", self.refused("[REGISTRY_INVALID]", "--repin"))

    def test_backward_additive(self):
        adding = "--add-kind", "Reading", "schemas/v2.json", "--golden", "goldens/v2.json", "--supersede"
        adding += "--compatibility", "backward-additive"
        self.write("schemas/v2.json", reading("1.10.0", watts=None, power={"$ref": "urn:test:power"}))
        self.write("goldens/v2.json", {"schema_version": "1.10.0", "power": 7})
        message = self.refused("[REGISTRY_INVALID]", *adding)
        self.assertEqual(json.loads(message.splitlines()[1]), {"schema_version": "1.0.0", "watts": 0})

        self.write("schemas/v2.json", reading("1.10.0", phase={"enum": [1, 2, 3]}))
        self.write("goldens/v2.json", {"schema_version": "1.10.0", "watts": 7})
        self.regen(*adding)
        entries = json.loads((self.folder / "schemas/registry.json").read_bytes())["entries"]
        self.assertEqual([entry["status"] for entry in entries], ["draft", "deprecated", "active"])

        # Widening the version before breaks the promise too.
        self.write("schemas/reading.json", reading(note={"type": "string"}))
        self.assertIn("Reading 1.10.0 is backward-additive", self.refused("[REGISTRY_INVALID]", "--repin"))

    def test_an_interrupted_run_is_undone(self):
        self.write("schemas/power.json", power(200000))
        before = self.snapshot()
        self.generate(*PLACES, "--repin", "--then", "sh", "-c", "kill $PPID; exec sleep 20", status=130)
        self.assertEqual(self.snapshot(), before)

    def test_a_failing_golden_changes_nothing(self):
        self.write("schemas/power.json", power(5))
        self.assertIn("must be at most 5", self.refused("[FIXTURE_INVALID]", "--repin", "--allow-breaking"))

    def test_a_failing_command_undoes_the_run(self):
        """The run writes new files, rewrites some and removes others. The command sees all that."""
        self.write("schemas/power.json", power(200000))
        self.edit_entry(0, kind="Force")
        sees = "import glob, sys; sys.exit(7 + (glob.glob('generated/[fp]o*.h') != ['generated/force.h']))"
        self.assertIn(
            "status 7", self.refused("error: --then", "--repin", "--then", sys.executable, "-c", sees)
        )
