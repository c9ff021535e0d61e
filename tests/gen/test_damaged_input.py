"""Damaged schemas, options files and registries get a one-line refusal, or C that compiles.

FERRULE_SEED and FERRULE_DAMAGED give another or a longer run.
"""

import os
import shutil
from decimal import Decimal
from random import Random

from ferrule_gen.compiler import Job, compile_job
from support.capped import generate_capped
from support.exact_json import dumps, loads
from support.mutation import mutated
from support.places import ROOT, outside_data
from support.toolchain import STRICT, Toolchain
from support.workspace import Workspace

SEED = os.environ.get("FERRULE_SEED", "1")
CASES = int(os.environ.get("FERRULE_DAMAGED", "8"))
COMPILERS = (Toolchain("gcc", (*STRICT, "-O2")), Toolchain("clang", STRICT))

KEYWORDS = """
    $ref $id $anchor $dynamicRef $dynamicAnchor $recursiveRef $recursiveAnchor $schema $vocabulary $defs id
    definitions type enum const default title description format pattern multipleOf minimum maximum
    exclusiveMinimum exclusiveMaximum minLength maxLength minItems maxItems minContains maxContains contains
    minProperties maxProperties items prefixItems additionalItems uniqueItems properties patternProperties
    additionalProperties propertyNames required dependencies dependentRequired dependentSchemas allOf anyOf
    oneOf not if then else unevaluatedItems unevaluatedProperties
""".split()  # noqa: SIM905
TEXTS = [
    *(
        "",
        "\0",
        "*/ ??/\\",
        "/*\n\u202e",
        "%s%",
        "😀",
        "int",
        "a" * 5000,
        "integer",
        "array",
        "date",
        "(?<!a)",
    ),
    *("#", "#/", "#a", "#/%ff", "#/allOf/-1", "#/allOf/0", "#/type/0", "#/$defs", "#/properties", "#/enum/0"),
    *("x://[", "urn:a#b#c", "..", "/", "s.json", "http://json-schema.org/draft-04/schema#"),
]
NUMBERS = [
    0,
    1,
    -1,
    2**31,
    2**32,
    2**63,
    -(2**63),
    2**64,
    *map(Decimal, ("0.5", "1e400", "-1e-400", "1e99999")),
]
SCALARS = [None, True, False, *TEXTS, *NUMBERS]
VALUES = [*SCALARS, [], {}, [{}], [False], {"$ref": "#"}, [{"$ref": "#"}], {"": {}}, {"a": {"$ref": "#"}}]


def damaged(rng, value, names, values=VALUES):
    values = [*values, *([scalar] for scalar in rng.sample(SCALARS, 8))]
    values += [{name: rng.choice(values)} for name in rng.choices(names, k=20)]
    for _ in range(rng.randint(1, 2)):
        value = mutated(rng, value, names, values)
    return dumps(value)


class DamagedInput(Workspace):
    @classmethod
    def setUpClass(cls):
        compile_job(Job((ROOT / "examples/host/route.json",)))  # Loads what each fork would load again.

    def cases(self, count=CASES):
        return [(number, Random(f"{SEED} {self.id()} {number}")) for number in range(count)]

    def assert_refused_or_compiles(self, number, text, *arguments):
        out = self.folder / "out"
        shutil.rmtree(out, ignore_errors=True)
        with self.subTest(number):
            ending = generate_capped(*arguments, "-o", out, seconds=20)
            shown = f"{ending.message[-1500:]}\n{text.replace(b'a' * 5000, b'aaa...')[:1500]}"
            self.assertIn(ending.status, (0, 1), shown)
            if ending.status == 1:
                # Only the refusal of an unsafe edit goes on: with a counterexample, and what to run.
                more = r"(    .+\n(.+\n)+)?" if "--registry" in arguments else ""
                self.assertRegex(ending.message, rf"\A(error:|\[[A-Z_]+\]) .+: .+\n{more}\Z", shown)
            elif "--registry" not in arguments:
                for toolchain in COMPILERS:
                    toolchain.run("-c", out / "s.c", "-o", out / "s.o")

    def assert_survives(self, originals):
        for number, rng in self.cases():
            schema, draft = rng.choice(originals)
            text = damaged(rng, schema, [*KEYWORDS, *TEXTS[:8]])
            flags = rng.choice([[], ["--assert-formats"], ["--profile=jcs-integer64-v1"]])
            self.assert_refused_or_compiles(
                number, text, self.write("s.json", text), f"--draft={draft}", *flags
            )

    def test_our_schemas(self):
        shapes = loads((ROOT / "tests/fuzz/shapes.json").read_bytes())
        members = [member for member in shapes["properties"].values() if b"#" not in dumps(member)]
        self.assert_survives([(member, "2020-12") for member in members])

    def test_the_official_suite(self):
        paths = sorted(outside_data("json-schema-test-suite/tests").glob("*/*.json"))
        drafts = {path: path.parent.name.removeprefix("draft") for path in paths}
        self.assert_survives([(group["schema"], drafts[p]) for p in paths for group in loads(p.read_bytes())])

    def test_firmware_schemas(self):
        texts = [path.read_bytes() for path in sorted(outside_data("firmware").rglob("*.json"))]
        self.assert_survives(
            [(loads(text), "7") for text in texts if b'"$schema"' in text and len(text) < 5000]
        )

    def test_options(self):
        schema = self.write("s.json", (ROOT / "examples/host/route.json").read_bytes())
        options = loads((ROOT / "examples/host/options.json").read_bytes())
        names = ["name", "capacity", "float", "raw", "string_capacity", "array_capacity", "defaults", ""]
        names += [f"/properties/{name}" for name in loads(schema.read_bytes())["properties"]]
        for number, rng in self.cases():
            text = damaged(rng, options, names, [*VALUES, *[True, 1, 2**24, "count", "s", "bool"] * 6])
            self.assert_refused_or_compiles(
                number, text, schema, "--options", self.write("options.json", text)
            )

    def test_registries(self):
        for number, rng in self.cases(CASES // 2):
            project = shutil.copytree(ROOT / "examples/registry", self.folder / "host", dirs_exist_ok=True)
            path = project / rng.choice(
                ["schemas/registry.json"] * 3 + ["schemas/note.json", "goldens/note.json"]
            )
            text = damaged(rng, loads(path.read_bytes()), [*KEYWORDS[:9], "id_prefix", "kind", *TEXTS[:8]])
            path.write_bytes(text)
            self.assert_refused_or_compiles(
                number, text, "--registry", project / "schemas/registry.json", "--repin"
            )
