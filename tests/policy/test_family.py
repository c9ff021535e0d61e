"""A host's registry takes the policy kinds only if it asks for them."""

import json
import subprocess

from support.command import CommandTest, canonical, golden
from support.places import ROOT

NOTE = {
    "kind": "Note",
    "version": "1.0.0",
    "schema_path": "schemas/note.json",
    "schema_id": "urn:test:note",
    "owner_spec": "test",
    "status": "active",
    "compatibility": "exact",
    "canonicalization_profile": "jcs-integer64-v1",
    "classifications": [],
    "golden_paths": ["goldens/note.json"],
}
SCHEMA = {
    "$id": "urn:test:note",
    "type": "object",
    "properties": {"when": {"$ref": "urn:ferrule:policy:1.0.0#/$defs/Expression"}},
    "additionalProperties": False,
}


class Family(CommandTest):
    def test_a_host_reads_and_embeds_policy(self):
        root = self.folder()
        out, note = root / "generated", {"when": golden("expression")}
        registry = golden("schema-registry") | {"entries": [NOTE], "id_prefixes": {}}
        files = {"schemas/registry.json": registry, NOTE["schema_path"]: SCHEMA, "goldens/note.json": note}
        for path, value in files.items():
            (root / path).parent.mkdir(exist_ok=True)
            (root / path).write_text(json.dumps(value))

        def generate(*options):
            command = [ROOT / "tools/ferrule-gen", "--registry", root / "schemas/registry.json", "-o", out]
            return subprocess.run(
                [*command, "--repin", *options], capture_output=True, text=True, check=False
            ).stderr

        self.assertIn("no registered schema has the $id urn:ferrule:policy:1.0.0", generate())
        self.assertIn('no family "polcy"', generate("--family", "polcy"))
        self.assertEqual(generate("--family", "policy"), "")

        self.use_command_around(out)
        self.assertEqual(
            self.output("normalize", "--kind", "Note", "-", given=note).encode(), canonical(note)
        )
        rule = golden("adaptation-rule")
        guardless = rule | {"condition_policy_guard": None}
        self.assertEqual(
            json.loads(self.output("normalize", "--kind", "AdaptationRule", "-", given=guardless)), rule
        )
        action = golden("attack-action") | {"id": "a", "prerequisites": ["a"]}
        self.refused("PREREQUISITE_CYCLE", "validate", "--kind", "AttackAction", "-", given=action)
