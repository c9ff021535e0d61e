"""ferrule-gen --add-kind starts or extends a registry, and leaves it alone if it refuses."""

import json

from support.consumer import ConsumerTest, attempt, replace
from support.places import ROOT

NOTE = "Note schemas/note.json --golden goldens/note.json"


class AddKind(ConsumerTest):
    def setUp(self):
        self.project = self.example("registry")
        self.registry = self.project / "schemas/registry.json"
        self.before = self.registry.read_text()

    def add(self, words):
        places = ("--registry", "schemas/registry.json", "-o", "generated")
        return attempt(ROOT / "tools/ferrule-gen", *places, "--add-kind", *words.split(), cwd=self.project)

    def test_starts_a_registry(self):
        self.registry.unlink()
        self.assertEqual(self.add(f"{NOTE} --id-prefix note").stdout, "")
        self.assertEqual(self.registry.read_text(), self.before)
        self.assertTrue((self.project / "generated/note.h").is_file())

    def test_adds_a_version_in_order(self):
        replace(self.registry, '"active"', '"deprecated"')
        self.assertEqual(
            self.add(NOTE.replace("Note", "Note@0.9.0") + " --profile jcs-rfc8785-v1").stdout, ""
        )
        entries = json.loads(self.registry.read_text())["entries"]
        self.assertEqual(
            [(entry["version"], entry["status"], entry["canonicalization_profile"]) for entry in entries],
            [("0.9.0", "active", "jcs-rfc8785-v1"), ("1.0.0", "deprecated", "jcs-rfc8785-integer-v1")],
        )

    def test_refusals(self):
        for words, status, message in [
            (NOTE, 1, "[DUPLICATE_SCHEMA]"),
            (NOTE.replace("Note", "Note@2.0.0"), 1, "Note 1.0.0 is active too"),
            (NOTE.replace("Note", "memo"), 1, "[REGISTRY_INVALID]"),
            (NOTE.replace("Note", "Memo") + " --id-prefix note", 1, "belongs to"),
            ("Memo goldens/note.json --golden goldens/note.json", 1, 'needs an "$id"'),
            ("Memo schemas/note.json --golden goldens/absent.json", 1, "[FIXTURE_INVALID]"),
            ("Memo schemas/note.json", 2, "--add-kind needs"),
        ]:
            with self.subTest(words):
                done = self.add(words)
                self.assertIn(message, done.stdout)
                self.assertEqual((done.returncode, self.registry.read_text()), (status, self.before))
