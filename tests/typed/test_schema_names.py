"""A schema may be named like any variable or function that its own generated code uses."""

import re
import tempfile
import unittest
from pathlib import Path

from ferrule_gen.errors import Refusal
from support.toolchain import STRICT, Toolchain
from support.typed import BYTE, array, closed, generate, write_files

ROOT = {"$ref": "#"}
SCHEMAS = (
    {"enum": ["a", "b"]},
    BYTE,
    {
        "type": "object",
        "properties": {
            "kind": {"enum": ["a", "b"]},
            "all": array(ROOT, uniqueItems=True),
            "one": {"oneOf": [ROOT, closed({"z": {"type": "string", "pattern": "^a+$"}, "n": BYTE})]},
        },
        "additionalProperties": ROOT,
    },
    {"type": "object", "dependentSchemas": {"a": {"properties": {"next": ROOT, "n": BYTE}}}},
)
NOT_CODE = re.compile(r"""/\*.*?\*/|'"'|"(?:\\.|[^"\\])*"|(?:->|\.)\w+""", re.DOTALL)


class SchemaNames(unittest.TestCase):
    def test_each_is_refused_or_compiles(self):
        code = NOT_CODE.sub(" ", "".join(generate(schema)["doc.c"] for schema in SCHEMAS))
        names = set(re.findall(r"\b(?!doc|frl_|yy)[a-z]\w*", code))
        self.assertLessEqual({"s", "p", "out", "value"}, names)
        for schema in SCHEMAS:
            with tempfile.TemporaryDirectory() as temporary:
                folder = Path(temporary)
                for name in names:
                    self.write_unless_refused(folder, schema, name)
                self.assertTrue((folder / "s.c").exists())
                Toolchain("gcc", STRICT).run("-fsyntax-only", *folder.glob("*.c"))

    def write_unless_refused(self, folder, schema, name):
        try:
            write_files(folder, generate(schema, name=name))
        except Refusal as refusal:
            self.assertIn("pass --name", str(refusal))
