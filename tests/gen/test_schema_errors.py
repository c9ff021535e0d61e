"""A schema that cannot be compiled gets one message with its place; a doubtful one gets a warning."""

import shutil
from pathlib import Path

from ferrule_gen.compiler import Job, compile_job
from ferrule_gen.errors import Refusal
from support.contexts import inside
from support.workspace import Workspace

DRAFT_4 = {"$schema": "http://json-schema.org/draft-04/schema#"}
DRAFT_7 = {"$schema": "http://json-schema.org/draft-07/schema#"}
INVALID = "not valid in draft 2020-12:"
TYPES = '"array", "boolean", "integer", "null", "number", "object" or "string"'
UNRESOLVED = "#/$ref: cannot resolve the reference: s.json has"

# Each message follows the file's name. One that ends in "..." goes on.
REFUSALS = [
    (b"", ":1:1: not JSON: the file is empty"),
    (b"// note\n{}", ":1:1: not JSON: JSON has no comments"),
    (b"openapi: 3.0.0", ":1:1: not JSON: it looks like YAML, which needs the suffix .yaml"),
    (b'{"const":NaN}', "#/const: JSON has no NaN or Infinity"),
    (b'{\n"title":"caf\xe9"}', ":2: ill-formed UTF-8; save the file as UTF-8"),
    ("{}".encode("utf-16"), ": the text looks like UTF-16 or UTF-32; save it as UTF-8"),
    (b'{"not":{"type":"null","type":"null"}}', '#/not: the member "type" appears twice'),
    (b'{"const":"\\ud800"}', "#/const: a surrogate escape is unpaired"),
    (b'{"not":' * 513 + b"true" + b"}" * 513, ": nested more than 512 levels deep"),
    (b'{"minimum":1e9999999999999999999}', ": a number's exponent has more than 18 digits"),
    (b'{"multipleOf":0.%s}' % (b"7" * 401), "#/multipleOf: a step may have at most 400 significant digits"),
    ([], "#: a schema must be an object, true or false"),
    (
        {"type": "int"},
        f'#/type: {INVALID} must be {TYPES}; did you mean "integer"?',
    ),
    ({"type": ["null", "text"]}, f"#/type/1: {INVALID} must be {TYPES}"),
    ({"minimum": "5"}, f"#/minimum: {INVALID} must be a number"),
    ({"multipleOf": 0}, f"#/multipleOf: {INVALID} must be greater than 0"),
    ({"maxLength": 1.5}, f"#/maxLength: {INVALID} must be an integer"),
    (
        {"$defs": {"a": {"minItems": 1}, "b": {"minItems": -1}}},
        f"#/$defs/b/minItems: {INVALID} must be at least 0",
    ),
    ({"required": ["a", 1]}, f"#/required/1: {INVALID} must be a string"),
    ({"anyOf": []}, f"#/anyOf: {INVALID} must not be empty"),
    ({"properties": {"a": {}, "b": "string"}}, f"#/properties/b: {INVALID} must be an object or a boolean"),
    (
        {"properties": {"required": ["a"]}},
        f'#/properties/required: {INVALID} must be an object or a boolean; move the list beside "properties"',
    ),
    (
        {"items": [{}]},
        f'#/items: {INVALID} must be an object or a boolean; write "prefixItems", or pass --draft 7...',
    ),
    (
        {"required": True},
        f'#/required: {INVALID} must be an array; list the name in "required" of the enclosing object',
    ),
    (
        {"exclusiveMinimum": True},
        f"#/exclusiveMinimum: {INVALID} must be a number; give the bound itself, or pass --draft 4...",
    ),
    (DRAFT_4 | {"$ref": 5}, "#/$ref: not valid in draft 4: must be a string"),
    (DRAFT_4 | {"multipleOf": 0}, "#/multipleOf: not valid in draft 4: must be greater than 0"),
    ({"$schema": "http://json-schema.org/draft-03/schema#"}, "#/$schema: unknown meta-schema..."),
    ({"pattern": "(a)\\1"}, "#/pattern: at character 4 of the pattern, a backreference..."),
    ({"patternProperties": {"(": {}}}, "#/patternProperties/(: at character 1 of the pattern..."),
    (
        {"$ref": "#/$defs/Adress", "$defs": {"Address": {}}},
        f'{UNRESOLVED} nothing at /$defs/Adress; did you mean "Address"?',
    ),
    (
        {"$ref": "#/$defs/a", "definitions": {"a": {}}},
        f'{UNRESOLVED} nothing at /$defs/a; did you mean "definitions"?',
    ),
    ({"$ref": "#$defs/a"}, f'{UNRESOLVED} no anchor "$defs/a"; did you mean "#/$defs/a"?'),
    ({"$ref": "#/allOf/01", "allOf": [{}, {}]}, f"{UNRESOLVED} nothing at /allOf/01"),
    ({"maximum": None}, f"#/maximum: {INVALID} must be a number..."),
    ({"additionalProperties": None}, f"#/additionalProperties: {INVALID} must be..."),
    ({"properties": {"a": None}}, f"#/properties/a: {INVALID} must be..."),
    ({"$anchor": "1"}, f"#/$anchor: {INVALID} must match the pattern..."),
    ({"$ref": "other.json"}, '#/$ref: cannot resolve "other.json": there is no file other.json'),
    ({"$ref": "urn:x:y"}, '#/$ref: cannot resolve "urn:x:y": map its URI to a folder with --ref URI=DIR'),
    (
        {"$ref": "urn:a", "$defs": {"x": {"$id": "urn:a"}, "y": {"$id": "urn:a", "type": "null"}}},
        '#/$ref: "urn:a" names both s.json#/$defs/x and s.json#/$defs/y; give each its own',
    ),
    (
        {"anyOf": [{"type": "null"}, {"$ref": "#"}]},
        "#: a reference cycle consumes no input (# -> #/anyOf/1 -> #)...",
    ),
]

WARNINGS = [
    ({"description": None}, '#/description: "description" is not a string, and so has no effect'),
    ({"examples": "a"}, '#/examples: "examples" is not an array, and so has no effect'),
    ({"$defs": None}, '#/$defs: "$defs" is null, and so has no effect'),
    (DRAFT_4 | {"required": []}, '#/required: "required" is empty, which draft 4 does not allow...'),
    (DRAFT_4 | {"enum": [1, 1]}, '#/enum: "enum" repeats an item, which draft 4 does not allow'),
    (DRAFT_4 | {"exclusiveMinimum": False}, '#/exclusiveMinimum: "exclusiveMinimum" lacks "minimum"...'),
    ({"required": ["a", "a"]}, '#/required: "required" repeats an item...'),
    ({"allOf": []}, '#/allOf: "allOf" is empty...'),
    ({"type": ["string", None]}, '#/type: null is read as the type "null"; write it in quotes'),
    ({"maxlength": 1}, '#/maxlength: unknown keyword "maxlength"; did you mean "maxLength"?'),
    (
        {"additonalProperties": False},
        '#/additonalProperties: unknown keyword "additonalProperties"; did you mean "additionalProperties"?',
    ),
    ({"x-unit": "V", "items": {"x-unit": "A"}}, '#/x-unit: unknown keyword "x-unit" (in 2 places)'),
    ({"nullable": True}, '#/nullable: unknown keyword "nullable" has no effect; add "null" to "type"'),
    ({"then": {}}, '#/then: "then" has no effect without "if"'),
    (
        DRAFT_7 | {"prefixItems": [{}]},
        '#/prefixItems: "prefixItems" has no effect in this schema\'s dialect of draft 7',
    ),
    (
        DRAFT_7 | {"items": {"$ref": "#", "minimum": 1}},
        '#/items/minimum: "minimum" has no effect beside "$ref" in draft 7; use "allOf"',
    ),
    (
        {"properties": {"additionalProperties": False}},
        '#/properties/additionalProperties: this forbids a member named "additionalProperties"...',
    ),
    (
        {"required": ["a"], "additionalProperties": False},
        '#/required: "a" is required, but #/additionalProperties forbids it',
    ),
    (
        {"allOf": [{"required": ["a"]}, {"additionalProperties": False}]},
        '#/allOf/0/required: "a" is required, but #/allOf/1/additionalProperties forbids it',
    ),
    ({"items": {"type": "string", "enum": [1]}}, "#/items: no value can satisfy this schema"),
    (
        {"allOf": [{"type": "number", "minimum": 2, "maximum": 1}]},
        "#/allOf/0: no value can satisfy this schema",
    ),
    ({"allOf": [{"type": "string"}, {"type": "null"}]}, "#: no value can satisfy this schema"),
    ({"type": "array", "minItems": 2, "maxItems": 1}, "#: no value can satisfy this schema"),
]


class Wording(Workspace):
    def warnings(self, schema):
        self.write("s.json", schema)
        with inside(self.folder):
            return compile_job(Job((Path("s.json"),))).warnings

    def assert_says(self, message, expected):
        start, goes_on, _ = f"s.json{expected}".partition("...")
        self.assertEqual(message[: len(start) if goes_on else None], start)

    def test_refusals(self):
        for schema, expected in REFUSALS:
            with self.subTest(expected):
                with self.assertRaises(Refusal) as caught:
                    self.warnings(schema)
                self.assert_says(str(caught.exception), expected)

    def test_warnings(self):
        for schema, expected in WARNINGS:
            with self.subTest(expected):
                (warning,) = self.warnings(schema)
                self.assert_says(warning, expected)

    def test_what_is_meant_gets_no_warning(self):
        forbidding = {"properties": {"a": False, "b": {"not": {}}, "maxlength": {}}, "const": {"typo": 1}}
        self.assertEqual(self.warnings(forbidding | {"default": {"typo": 1}}), ())
        self.assertEqual(self.warnings(b'\xef\xbb\xbf{\r\n"type": "null"\r\n}\r\n'), ())


class FailedRuns(Workspace):
    def setUp(self):
        super().setUp()
        self.write("s.json", {"pattern": "^[a-z]+[0-9]$"})
        self.write("out/s.c", b"old")

    def assert_refused(self, expected, *schemas, **environment):
        done = self.generate(*schemas, "-o", "out", status=1, **environment)
        self.assertRegex(done.stderr, f"^error: .*{expected}.*\n\\Z")
        self.assertEqual(self.contents("out"), {"s.c": b"old"})

    def test_a_bad_second_schema(self):
        self.write("t.json", b'{"type":"null",}')
        self.assert_refused("t.json:1:.*trailing comma", "s.json", "t.json")

    def test_a_missing_schema(self):
        self.assert_refused("absent.json: cannot be read", "absent.json")

    def test_two_schemas_of_one_name(self):
        self.write("more/s.json", {})
        self.assert_refused('also gives the name "s"', "s.json", "more/s.json")

    def test_a_file_that_cannot_be_written(self):
        self.assert_refused("cannot be written", "s.json", "--depfile", "s.json/deps")

    def test_missing_re2c(self):
        tools = self.folder / "bin"
        tools.mkdir()
        for tool in ("dirname", "readlink"):
            (tools / tool).symlink_to(shutil.which(tool))
        self.assert_refused("s.json#/pattern: .*re2c", "s.json", PATH=str(tools))

    def test_a_missing_module(self):
        self.write("modules/referencing.py", b"raise ModuleNotFoundError(name='referencing')")
        self.assert_refused("module referencing; run: .* pip install", "s.json", PYTHONPATH="modules")
