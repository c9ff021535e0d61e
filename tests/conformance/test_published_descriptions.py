"""OpenADR and S2 compile unedited, and judge messages made from their own examples as Ajv does."""

import json
import random
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from urllib.parse import quote

import yaml

from ferrule_gen.compiler import Job, compile_job, lower_job
from ferrule_gen.errors import split_pointer
from ferrule_gen.job import Excerpt
from support.harness import GCC
from support.mutation import mutated
from support.places import SUPPORT, outside_data
from support.typed import write_files

PLAIN = {"string": "text", "integer": 1, "number": 1.5, "boolean": True}
OTHER_VALUES = [None, True, 0, -1, 2.5, "", "text", [], {}]
MUTANTS = 40

PROGRAM = """#include <stdio.h>
#include <string.h>
#include "api.h"
static frl_status (*const validators[])(frl_context *, const char *, size_t) = {%s};
int main(void) {
    static char memory[1 << 20], line[1 << 20];
    frl_context cx;
    frl_context_init(&cx, memory, sizeof memory);
    for (int index; scanf("%%d", &index) == 1 && fgets(line, sizeof line, stdin);) {
        puts(validators[index](&cx, line, strlen(line)) == FRL_OK ? "1" : "0");
    }
}
"""


class TextTimes(yaml.CSafeLoader):
    """PyYAML's own reading, but for timestamps, which JSON lacks."""


TextTimes.add_constructor("tag:yaml.org,2002:timestamp", TextTimes.construct_yaml_str)


def as_json(value):
    """Ajv reads numbers as doubles, so both sides get doubles."""
    return json.dumps(value, default=float)


def at(document, pointer):
    for token in split_pointer(pointer):
        document = document[int(token) if isinstance(document, list) else token]
    return document


def example(rng, document, schema):
    """A value put together from the examples that the description gives for its parts."""
    if "$ref" in schema:
        return example(rng, document, at(document, schema["$ref"]))
    if branches := schema.get("oneOf") or schema.get("anyOf"):
        return example(rng, document, rng.choice(branches))
    if "properties" in schema or "allOf" in schema:
        value = {}
        for part in schema.get("allOf", ()):
            value |= example(rng, document, part)
        return value | {
            name: example(rng, document, each) for name, each in schema.get("properties", {}).items()
        }
    for keyword in ("example", "const"):
        if keyword in schema:
            return schema[keyword]
    if "items" in schema:
        return [example(rng, document, schema["items"])]
    return rng.choice(schema["enum"]) if "enum" in schema else PLAIN.get(schema.get("type"), {})


def examples_inside(value, pointer=""):
    """Each example, with the pointer of the schema that gives it."""
    if isinstance(value, dict) and "example" in value:
        yield pointer + "/schema" * ("schema" in value), value["example"]
    if isinstance(value, (dict, list)):
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from examples_inside(member, f"{pointer}/{str(key).replace('/', '~1')}")


def ferrule_verdicts(files, names, cases):
    main = PROGRAM % ", ".join(f"{name}_validate" for name in names)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        write_files(folder, files | {"main.c": main})
        GCC.run(*folder.glob("*.c"), *GCC.core(), "-DFRL_FOR_SPEED=0", "-o", folder / "program")
        lines = "".join(f"{index} {as_json(value)}\n" for index, value in cases)
        return subprocess.check_output([folder / "program"], input=lines, text=True).split()


def ajv_verdicts(document, cases):
    lines = "\n".join(map(as_json, [document, *((quote(pointer), value) for pointer, value in cases)]))
    return subprocess.check_output(["node", SUPPORT / "ajv_verdicts.js"], input=lines, text=True).split()


@unittest.skipUnless(shutil.which("node"), "node is not installed")
class Published(unittest.TestCase):
    def differences(self, job, document, values_for):
        """The key of the schema, the value and ferrule's verdict, for each case on which Ajv disagrees."""
        files = compile_job(job).files
        # A channel's union is written nowhere in the description.
        roots = [root for root in lower_job(job).roots if not root.key.startswith("default ")]
        pointers = [root.subschema.location.pointer for root in roots]
        cases = [(index, value) for index, pointer in enumerate(pointers) for value in values_for(pointer)]
        ours = ferrule_verdicts(files, [root.name for root in roots], cases)
        theirs = ajv_verdicts(document, [(pointers[index], value) for index, value in cases])
        self.assertGreater(ours.count("1"), len(cases) // 10)
        self.header = files["api.h"]
        return [
            (roots[index].key, value, own == "1")
            for (index, value), own, other in zip(cases, ours, theirs, strict=True)
            if own != other
        ]

    def check_messages(self, path):
        document, rng = yaml.load(path.read_text(encoding="utf-8"), TextTimes), random.Random(1)

        def values_for(pointer):
            whole = [example(rng, document, at(document, pointer)) for _ in range(MUTANTS)]
            return whole[:8] + [mutated(rng, value, ["unknown"], OTHER_VALUES) for value in whole]

        differences = self.differences(Job((path,), name="api"), document, values_for)
        names = set(re.findall(r"\bapi_\w+", self.header))
        self.assertEqual([name for name in names if re.search(r"components|_[0-9a-f]{4}$", name)], [])
        self.assertEqual(re.findall(r"frl_json (?!other_type)\w+;", self.header), [])
        return differences

    def test_s2(self):
        self.assertEqual(self.check_messages(outside_data("protocols") / "s2/s2-rm-frbc-only.yaml"), [])

    def test_openadr(self):
        """Ajv differs only on a notification's object, whose discriminator it ignores.

        OpenAPI 3.0.3 says that the tag names the one schema to validate against. To Ajv a subscription also
        fits `event`, and so fails oneOf, while a program passes under any tag.
        """
        differences = self.check_messages(outside_data("protocols") / "openadr/openadr3.yaml")
        self.assertEqual({key for key, _, _ in differences}, {"notification"})
        for _, value, is_valid in differences:
            if is_valid:
                self.assertIn("programID", value["object"])
            else:
                self.assertIn(
                    value["object"]["objectType"],
                    ("EVENT", "PROGRAM", "REPORT", "SUBSCRIPTION", "VEN", "RESOURCE"),
                )

    def test_each_example_of_openadr_by_itself(self):
        path = outside_data("protocols") / "openadr/openadr3.yaml"
        document = yaml.load(path.read_text(encoding="utf-8"), TextTimes)
        examples = dict(examples_inside(document))
        self.assertEqual(
            len(examples), len(re.findall(r"^ +example:", path.read_text(encoding="utf-8"), re.MULTILINE))
        )
        job = Job(tuple(Excerpt(path, pointer) for pointer in examples), name="api")
        self.assertEqual(self.differences(job, document, lambda pointer: [examples[pointer]]), [])
