"""What ferrule-gen --compare prints, and how it ends."""

import json
from unittest import mock

from ferrule_gen.compare.comparison import Undecided
from support.schema_edits import compare_files
from support.workspace import Workspace

OPENAPI = """\
openapi: 3.0.3
info: {title: Meter, version: "1"}
paths: {}
components:
  schemas:
    Reading: {type: object, properties: {watts: {$ref: "#/components/schemas/Watts"}}}
    Watts: {type: integer, maximum: 9, nullable: %s}
    Label: {type: string}
"""


def reading(most):
    return {"type": "object", "properties": {"größe": {"type": "integer", "maximum": most}}}


class Command(Workspace):
    def compare(self, *arguments, status, **environment):
        return self.generate("--compare", *arguments, status=status, **environment)

    def test_yes_no_and_cannot_tell(self):
        for name, schema in {"wide": reading(9), "narrow": reading(5), "huge": {"maxItems": 10**9}}.items():
            self.write(f"{name}.json", schema)
        self.assertEqual(self.compare("narrow.json", "wide.json", status=0).stdout, "")
        done = self.compare("wide.json", "narrow.json", status=1)
        self.assertEqual(json.loads(done.stdout), {"größe": 6})
        self.assertEqual(
            done.stderr, "no: at /größe: must be at most 5 (narrow.json#/properties/größe/maximum)\n"
        )
        self.write("any.json", True)
        done = self.compare("any.json", "huge.json", status=3)
        self.assertEqual((done.stdout, done.stderr.split(": ")[:2]), ("", ["cannot tell", "huge.json#"]))

    def test_running_out_of_budget_names_the_place(self):
        old, new = self.write("old.json", reading(5)), self.write("new.json", reading(9))
        with mock.patch("ferrule_gen.compare.comparison.STEPS", 3):
            verdict = compare_files(old, new)
        self.assertEqual(verdict, Undecided(verdict.location, "there are too many cases to try"))
        self.assertEqual(verdict.location.shown, str(new))

    def test_a_faulty_schema_is_not_a_no(self):
        self.write("a.json", {"type": "thing"})
        self.assertIn("a.json#/type", self.compare("a.json", "a.json", status=2).stderr)
        self.assertIn("Usage:", self.compare("a.json", "a.json", "a.json", status=2).stderr)

    def test_generated_validators_agree_under_a_profile(self):
        """9007199254740993 is in the profile only when it is not written as a plain integer."""
        self.write("old.json", {"type": "number", "maximum": 2**53 + 1})
        self.write("new.json", {"maximum": 2**53})
        profile = "--profile", "jcs-rfc8785-v1"
        self.write("lost.json", self.compare("old.json", "new.json", *profile, status=1).stdout.encode())
        self.generate("old.json", *profile, "--try", "lost.json")

    def test_folders_are_compared_by_message(self):
        for name, schema in {"Same": reading(1), "Narrowed": reading(9), "Gone": {"const": 1}}.items():
            self.write(f"v1/{name}.json", schema)
        for name, schema in {"Same": reading(1), "Narrowed": reading(5), "Added": True}.items():
            self.write(f"v2/{name}.json", schema)
        done = self.compare("v1", "v2", status=1)
        self.assertEqual(json.loads(done.stdout), 1)
        self.assertEqual(
            [line.partition(" (")[0] for line in done.stderr.splitlines()],
            [
                "Gone: no: at the root: the new library lacks this message",
                "    1",
                "Narrowed: no: at /größe: must be at most 5",
                '    {"größe":6}',
                "Same: yes",
                "Added: added",
                "3 messages: 1 yes, 2 no, 0 undecided",
            ],
        )

    def test_openapi(self):
        self.write("old.yaml", (OPENAPI % "true").encode())
        self.write("new.yaml", (OPENAPI % "false").encode())
        done = self.compare("old.yaml", "new.yaml", status=1)
        self.assertEqual(json.loads(done.stdout), {"watts": None})
        self.assertIn("3 messages: 1 yes, 2 no", done.stderr)
        self.compare("old.yaml", "new.yaml", "--only", "Label", status=0)
        self.write("one.json", {"type": "string"})
        self.assertIn("pick a message", self.compare("one.json", "new.yaml", status=2).stderr)
        self.compare("one.json", "new.yaml#/components/schemas/Label", status=0)

    def test_definitions_beside_a_single_schema_mean_their_root(self):
        self.write("old.json", {"$defs": {"a": {"type": "string"}}})
        self.write("new.json", {"$defs": {"a": {"type": "string"}}, "$ref": "#/$defs/a"})
        self.assertNotIsInstance(json.loads(self.compare("old.json", "new.json", status=1).stdout), str)
