"""In the firmware schemas each declared member has a field, and no object with any is an frl_json."""

import json
import re
import unittest

from ferrule_gen.compiler import Job, compile_job
from support.places import outside_data

ONLY_VALIDATE = ("not", "if", "examples", "default")


def declared(schema, root, seen):
    """The name and schema of each member that the root can lead to within its file."""
    if id(schema) in seen or not isinstance(schema, (dict, list)):
        return
    seen.add(id(schema))
    if isinstance(schema, list):
        parts = schema
    else:
        members = schema.get("properties", {})
        yield from members.items()
        skipped = ("properties", "definitions", "$defs", *ONLY_VALIDATE)
        parts = [*members.values(), *(value for key, value in schema.items() if key not in skipped)]
        parts.append(target(schema, root))
    for part in parts:
        yield from declared(part, root, seen)


def target(schema, root):
    if not str(schema.get("$ref")).startswith("#/"):
        return schema
    for token in schema["$ref"].split("/")[1:]:
        root = root[token]
    return root


def fields(header):
    """The type and JSON name of each field. A remark gives the name where it differs from the C one."""
    found = re.findall(r'^    (\w+) \*?(\w+);(?: /\* "(.*?)")?', header, re.MULTILINE)
    return {(c_type, name or c_name) for c_type, c_name, name in found}


class FirmwareTypes(unittest.TestCase):
    def test_declared_members_are_typed(self):
        firmware = outside_data("firmware")
        paths = [
            path for path in firmware.rglob("*.json") if "example" not in str(path.relative_to(firmware))
        ]
        schemas = [path for path in paths if path.name not in ("message.json", "rootkeypackage.json")]
        self.assertEqual(len(schemas), 19)
        for path in schemas:
            root = json.loads(path.read_bytes())
            stored = fields(compile_job(Job((path,), name="doc")).files["doc.h"])
            members = list(declared(root, root, set()))
            objects = {
                name
                for name, each in members
                if isinstance(each, dict) and target(each, root).get("properties")
            }
            with self.subTest(path.name):
                self.assertEqual({name for name, _ in members} - {name for _, name in stored}, set())
                self.assertEqual(objects & {name for c_type, name in stored if c_type == "frl_json"}, set())
