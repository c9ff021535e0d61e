"""A refused document gets the keyword, the cause, and the places in the document and in the schema."""

import json
import unittest

from support.harness import GCC, Group, Instance, run


def variant(tag, **members):
    properties = {"kind": {"const": tag}, **members}
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def frame(*items):
    return {"type": "array", "prefixItems": items, "minItems": len(items)}


SHAPES = [variant("circle", radius={"minimum": 0}), variant("label", text={"type": "string"})]
LIMITS = {
    "type": "object",
    "properties": {
        "port": {"type": "integer", "minimum": 1, "exclusiveMaximum": 65536},
        "step": {"multipleOf": 0.25},
        "name": {"type": ["string", "null"], "minLength": 1, "maxLength": 4, "pattern": "^[a-z]*$"},
        "mode": {"enum": ["on", "off", 0]},
        "tags": {"items": {"$ref": "#/$defs/tag"}, "maxItems": 2, "uniqueItems": True},
        "pair": {"prefixItems": [True, True], "items": False, "minItems": 2},
        "a/b": False,
        "on": {"type": "boolean"},
        "off": {"type": "boolean"},
    },
    "additionalProperties": False,
    "$defs": {"tag": {"type": "string"}},
}

# For each schema: a document with ^ before the blamed byte, the keyword, the message and the schema location.
CASES = [
    (
        LIMITS,
        [
            ("^[]", "type", "must be an object", "/type"),
            ('{"port":^0}', "minimum", "/port: must be at least 1", "/properties/port/minimum"),
            (
                '{"port":^65536}',
                "exclusiveMaximum",
                "/port: must be less than 65536",
                "/properties/port/exclusiveMaximum",
            ),
            ('{"port":^1.5}', "type", "/port: must be an integer", "/properties/port/type"),
            ('{"port":^"80"}', "type", "/port: must be an integer", "/properties/port/type"),
            (
                '{"step":^0.3}',
                "multipleOf",
                "/step: must be a multiple of 0.25",
                "/properties/step/multipleOf",
            ),
            ('{"name":^{}}', "type", "/name: must be a string or null", "/properties/name/type"),
            (
                '{"name":^""}',
                "minLength",
                "/name: must have at least 1 character",
                "/properties/name/minLength",
            ),
            (
                '{"name":^"secret"}',
                "maxLength",
                "/name: must have at most 4 characters",
                "/properties/name/maxLength",
            ),
            (
                '{"name":^"A"}',
                "pattern",
                "/name: must match the pattern ^[a-z]*$",
                "/properties/name/pattern",
            ),
            ('{"mode":^"ON"}', "enum", '/mode: must be "on", "off" or 0', "/properties/mode/enum"),
            ('{"tags":["a",^1]}', "type", "/tags/1: must be a string", "/$defs/tag/type"),
            (
                '{"tags":^["a","b","c"]}',
                "maxItems",
                "/tags: must have at most 2 items",
                "/properties/tags/maxItems",
            ),
            (
                '{"tags":^["a","a"]}',
                "uniqueItems",
                "/tags: must not have two equal items",
                "/properties/tags/uniqueItems",
            ),
            ('{"pair":^[1]}', "minItems", "/pair: must have at least 2 items", "/properties/pair/minItems"),
            ('{"pair":[1,2,^3]}', "items", "/pair/2: this item is not allowed", "/properties/pair/items"),
            ('{^"a/b":1}', "properties", "/a~1b: this member is not allowed", "/properties/a~1b"),
            ('{"on":true,"off":^0}', "type", "/off: must be a boolean", "/properties/off/type"),
            (
                '{^"prot":1}',
                "additionalProperties",
                '/prot: unknown member; did you mean "port"?',
                "/additionalProperties",
            ),
            ('{^"quality":1}', "additionalProperties", "/quality: unknown member", "/additionalProperties"),
        ],
    ),
    (
        {"required": [f"m{number}" for number in range(40)]},
        [
            (
                "^{" + ",".join(f'"m{number}":0' for number in range(40) if number != absent) + "}",
                "required",
                f'the member "m{absent}" is missing',
                "/required",
            )
            for absent in (0, 31, 32, 39)
        ],
    ),
    (
        {"dependentRequired": {"user": ["password"]}, "propertyNames": {"maxLength": 8}},
        [
            (
                '^{"user":0}',
                "dependentRequired",
                'the member "password" is missing, which "user" needs',
                "/dependentRequired/user",
            ),
            (
                '{^"very long":0}',
                "maxLength",
                "/very long: must have at most 8 characters",
                "/propertyNames/maxLength",
            ),
        ],
    ),
    (
        {"oneOf": SHAPES},
        [
            (
                '{"kind":"circle","radius":^-1}',
                "minimum",
                "/radius: must be at least 0",
                "/oneOf/0/properties/radius/minimum",
            ),
            (
                '{"text":^1,"kind":"label"}',
                "type",
                "/text: must be a string",
                "/oneOf/1/properties/text/type",
            ),
            ('^{"kind":"label"}', "required", 'the member "text" is missing', "/oneOf/1/required"),
            (
                '{^"radious":1,"kind":"circle"}',
                "additionalProperties",
                '/radious: unknown member; did you mean "radius"?',
                "/oneOf/0/additionalProperties",
            ),
            ('{"radius":1,"kind":^"square"}', "enum", '/kind: must be "circle" or "label"', "/oneOf"),
            ('^{"radius":1}', "required", 'the member "kind" is missing', "/oneOf"),
            ("^1", "oneOf", "must be an object", "/oneOf"),
        ],
    ),
    (
        {"anyOf": [*SHAPES, variant("group", parts={"items": {"$ref": "#"}}), {"type": "null"}]},
        [
            (
                '{"parts":[null,{"parts":[{"radius":^-1,"kind":"circle"}],"kind":"group"}],"kind":"group"}',
                "minimum",
                "/parts/1/parts/0/radius: must be at least 0",
                "/anyOf/0/properties/radius/minimum",
            ),
            ("^1", "anyOf", "must be an object or null", "/anyOf"),
        ],
    ),
    (
        {"oneOf": [{"oneOf": SHAPES}, variant("none")]},
        [
            (
                '{"kind":"label","text":^1}',
                "type",
                "/text: must be a string",
                "/oneOf/0/oneOf/1/properties/text/type",
            ),
        ],
    ),
    (
        {"oneOf": [variant("a", x={"type": "null"}), variant("a", y={"type": "null"}), variant("b")]},
        [
            ('^{"kind":"a"}', "oneOf", "matches none of the 3 alternatives", "/oneOf"),
        ],
    ),
    (
        {
            "oneOf": [
                frame({"const": 2}, {"const": "Reset"}, variant("hard")),
                frame({"const": 2}, {"const": "Boot"}, {"type": "string"}),
                frame({"const": 3}, {"type": "object"}),
            ]
        },
        [
            ('[2,"Boot",^1]', "type", "/2: must be a string", "/oneOf/1/prefixItems/2/type"),
            ("[3,^1]", "type", "/1: must be an object", "/oneOf/2/prefixItems/1/type"),
            ('[2,^"Halt",{}]', "enum", '/1: must be "Reset" or "Boot"', "/oneOf"),
            ("[^4,{}]", "enum", "/0: must be 2 or 3", "/oneOf"),
            ("^[2]", "minItems", "must have at least 2 items", "/oneOf"),
        ],
    ),
    (
        {"oneOf": [{"const": "low"}, {"const": "high"}]},
        [('^"mid"', "oneOf", 'must be "low" or "high"', "/oneOf")],
    ),
    (
        {"anyOf": [{"type": "integer", "minimum": 1}, {"type": "null"}]},
        [
            ("^0", "minimum", "must be at least 1", "/anyOf/0/minimum"),
            ('^"1"', "anyOf", "must be an integer or null", "/anyOf"),
        ],
    ),
    (
        {"oneOf": [{"minimum": 5}, {"multipleOf": 2}], "not": {"const": 7}},
        [
            ("^1", "oneOf", "matches none of the 2 alternatives", "/oneOf"),
            ("^6", "oneOf", "matches more than one of the alternatives", "/oneOf"),
            ("^7", "not", 'matches what "not" forbids', "/not"),
        ],
    ),
    (
        {"not": {"description": "port 0 is reserved", "const": 0}},
        [("^0", "not", "port 0 is reserved", "/not")],
    ),
    (
        {
            "if": {"required": ["tls"]},
            "then": {"properties": {"port": {"const": 443}}},
            "else": {"required": ["port"]},
        },
        [
            ('{"port":^80,"tls":true}', "const", "/port: must be 443", "/then/properties/port/const"),
            ("^{}", "required", 'the member "port" is missing', "/else/required"),
        ],
    ),
    (
        {
            "allOf": [{"properties": {"host": True}}],
            "if": {"required": ["host"]},
            "then": {"properties": {"port": True}},
            "unevaluatedProperties": False,
        },
        [
            (
                '{^"hots":1}',
                "unevaluatedProperties",
                '/hots: unknown member; did you mean "host"?',
                "/unevaluatedProperties",
            ),
            (
                '{^"port":1}',
                "unevaluatedProperties",
                "/port: this member is not allowed here",
                "/unevaluatedProperties",
            ),
        ],
    ),
    (
        {
            "oneOf": [
                {"properties": {"kind": {"const": tag}, name: {"type": "null"}}}
                for tag, name in ((1, "alpha"), (2, "beta"))
            ],
            "unevaluatedProperties": False,
        },
        [
            ('{"kind":1,"alpha":^0}', "type", "/alpha: must be null", "/oneOf/0/properties/alpha/type"),
            (
                '{"kind":1,^"beta":null}',
                "unevaluatedProperties",
                "/beta: unknown member",
                "/unevaluatedProperties",
            ),
        ],
    ),
    (
        {
            "prefixItems": [True],
            "unevaluatedItems": {"type": "null"},
            "contains": {"const": 1},
            "maxContains": 1,
        },
        [
            (
                "^[0]",
                "contains",
                'must have at least 1 item of the sort that "contains" describes',
                "/contains",
            ),
            (
                "^[1,1]",
                "maxContains",
                'must have at most 1 item of the sort that "contains" describes',
                "/maxContains",
            ),
            ("[1,^2]", "type", "/1: must be null", "/unevaluatedItems/type"),
        ],
    ),
    (
        {"contains": {"type": "string"}, "unevaluatedItems": False},
        [
            ('["",^2]', "unevaluatedItems", "/1: this item is not allowed", "/unevaluatedItems"),
        ],
    ),
    (
        {"patternProperties": {"^a": {"minimum": 1}, "z$": {"maximum": 5}, "!": False}},
        [
            ('{"az":^0}', "minimum", "/az: must be at least 1", "/patternProperties/^a/minimum"),
            ('{"az":^6}', "maximum", "/az: must be at most 5", "/patternProperties/z$/maximum"),
            ('{^"a!":1}', "patternProperties", "/a!: this member is not allowed", "/patternProperties/!"),
        ],
    ),
    (
        {"patternProperties": {"": False}},
        [
            ('{^"a":1}', "patternProperties", "/a: unknown member", "/patternProperties/"),
        ],
    ),
]

# Bad text is reported as such, whatever the schema would have said of it.
MALFORMED = [
    ('{"port":0^80}', "INVALID_JSON"),
    ('{"port":0^', "INVALID_JSON"),
    ('{"port":^True}', "INVALID_JSON"),
    ('{"port":"^\\ud800"}', "INVALID_UNICODE"),
    ('{"port":1,^"p\\u006frt":1}', "DUPLICATE_KEY"),
    ('{"tags":["a","b",^]}', "INVALID_JSON"),
    ('{"pair":[1,2,^]}', "INVALID_JSON"),
]


def group(schema, cases):
    return Group(
        "", json.dumps(schema).encode(), [Instance(case[0].replace("^", "").encode()) for case in cases]
    )


class DocumentErrors(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        *cls.outcomes, cls.malformed = run([group(*case) for case in (*CASES, (LIMITS, MALFORMED))], GCC)

    def test_schema_failures(self):
        for (_, cases), outcome in zip(CASES, self.outcomes, strict=True):
            self.assertEqual(outcome.fault, "")
            for (document, keyword, cause, location), result in zip(cases, outcome.results, strict=True):
                offset = document.index("^")
                message = f"line 1, column {offset + 1}: {cause} [SCHEMA_VALIDATION] (#{location})"
                with self.subTest(document):
                    self.assertEqual(result.message, message)
                    self.assertEqual((result.keyword, result.offset), (keyword, offset))

    def test_bad_text(self):
        for (document, status), result in zip(MALFORMED, self.malformed.results, strict=True):
            with self.subTest(document):
                self.assertEqual((result.status, result.offset), (status, document.index("^")))
