"""Edits whose verdict follows from the specification. Python jsonschema confirms each counterexample."""

from decimal import Decimal

from ferrule_gen.compare.comparison import Proved, Refuted, Undecided
from ferrule_gen.front.load import spell
from support.exact_json import dumps, loads
from support.oracle import exact_oracle
from support.schema_edits import compare_files
from support.workspace import Workspace

INTEGER, NUMBER, STRING, ARRAY, OBJECT = (
    {"type": name} for name in ("integer", "number", "string", "array", "object")
)
CLOSED = OBJECT | {"additionalProperties": False}
UNIQUE = ARRAY | {"uniqueItems": True}


def tree(leaf, **more):
    children = ARRAY | {"items": {"$ref": "#"}}
    return OBJECT | {"properties": {"value": leaf, "children": children}} | more


def tagged(keyword, *maximums):
    return {
        keyword: [
            OBJECT | {"properties": {"tag": {"const": tag}, "n": {"maximum": most}}, "required": ["tag"]}
            for tag, most in enumerate(maximums)
        ]
    }


def cycle(*links):
    """Each definition needs a member that is the next one, or else what is given for it."""
    definitions = {
        f"d{at}": {"anyOf": [OBJECT | {"required": ["a"], "properties": {"a": next_one}}, otherwise]}
        for at, otherwise in enumerate(links)
        for next_one in [{"$ref": f"#/$defs/d{(at + 1) % len(links)}"}]
    }
    return {"$defs": definitions}


# The second of each pair accepts all that the first does, and more.
WIDENINGS = [
    (INTEGER, NUMBER),
    ({"maximum": 2**53}, {"maximum": 2**53 + 1}),
    ({"exclusiveMaximum": Decimal("1e400")}, {"maximum": Decimal("1e400")}),
    ({"multipleOf": Decimal("0.07")}, {"multipleOf": Decimal("0.01")}),
    ({"enum": [1, "a"]}, {"enum": ["a", True, 1]}),
    ({"const": {"a": [1]}}, {"properties": {"a": {"maxItems": 1}}}),
    (STRING | {"maxLength": 65535}, STRING | {"maxLength": 65536}),
    ({"pattern": "^[a-f0-9]{32}$"}, {"pattern": r"^\w+$", "minLength": 32}),
    ({"pattern": "^.*$"}, {"pattern": r"^[^\n]*$"}),
    ({"pattern": r"^\p{Lu}$"}, {"pattern": r"^\p{L}$"}),
    ({"pattern": "^[a-z-]+(?<!-)$"}, {"pattern": "[a-z0-9]$"}),
    (CLOSED, CLOSED | {"properties": {"a": STRING}}),
    (OBJECT | {"properties": {"a": STRING}}, OBJECT),  # Declaring a member of an open object narrows it.
    ({"required": ["a", "b"]}, {"dependentRequired": {"a": ["b"]}}),
    ({"maxProperties": 99}, {"maxProperties": 100}),
    (UNIQUE | {"items": INTEGER, "maxItems": 99}, UNIQUE | {"items": INTEGER, "maxItems": 100}),
    ({"prefixItems": [INTEGER], "items": False}, {"items": NUMBER}),
    (
        {"oneOf": [{"minItems": 2}, {"minItems": 2}, {"maxItems": 0}]},
        {"oneOf": [{"minItems": 2}, {"maxItems": 0}]},
    ),
    (tagged("oneOf", 1, 2, 3), tagged("oneOf", 1, 5, 3)),
    ({"oneOf": [INTEGER, {"minimum": 0}]}, {"anyOf": [INTEGER, {"minimum": 0}]}),
    ({"if": {"required": ["a"]}, "then": False}, {"if": {"required": ["a", "b"]}, "then": False}),
    (tree(INTEGER), tree(NUMBER)),
    (tree(INTEGER, unevaluatedProperties=False), tree(INTEGER)),
    (tree(INTEGER), OBJECT | {"properties": {"children": {"items": {"properties": {"value": INTEGER}}}}}),
]

EQUIVALENTS = [
    (INTEGER | {"exclusiveMinimum": 0}, INTEGER | {"minimum": 1}),
    (INTEGER | {"minimum": 1, "maximum": 3}, {"enum": [3, 2, Decimal("1.0")]}),
    ({"allOf": [{"multipleOf": 4}, {"multipleOf": 6}]}, {"multipleOf": 12}),
    (STRING | {"pattern": "^(on|off)$"}, {"enum": ["on", "off"]}),
    ({"pattern": "^(ab)*$", "maxLength": 5}, {"pattern": "^(ab){0,2}$"}),
    (UNIQUE | {"items": {"type": "boolean"}}, UNIQUE | {"items": {"type": "boolean"}, "maxItems": 2}),
    (CLOSED | {"patternProperties": {"^[ab]$": True}}, OBJECT | {"propertyNames": {"enum": ["a", "b"]}}),
    (tagged("oneOf", 1, 2), tagged("anyOf", 1, 2)),
    (cycle(False, False) | {"$ref": "#/$defs/d0"}, {"not": {}}),  # No document is endless.
    (cycle(STRING) | {"$ref": "#/$defs/d0"}, cycle(STRING, STRING, STRING) | {"$ref": "#/$defs/d1"}),
]


class Verdicts(Workspace):
    def compare(self, old, new, **options):
        return compare_files(
            self.write("old.json", dumps(old)), self.write("new.json", dumps(new)), **options
        )

    def counterexample(self, old, new, **options):
        verdict = self.compare(old, new, **options)
        self.assertIsInstance(verdict, Refuted)
        return loads(spell(verdict.document))

    def test_widenings(self):
        with exact_oracle() as oracle:
            for narrow, wide in WIDENINGS:
                with self.subTest(narrow=narrow, wide=wide):
                    self.assertEqual(self.compare(narrow, wide), Proved())
                    document = self.counterexample(wide, narrow)
                    self.assertEqual((oracle(wide)(document), oracle(narrow)(document)), (True, False))

    def test_equivalents(self):
        for one, other in EQUIVALENTS:
            with self.subTest(one=one, other=other):
                self.assertEqual((self.compare(one, other), self.compare(other, one)), (Proved(), Proved()))

    def test_a_proof_that_assumed_too_much_is_dropped(self):
        """While d0 is being searched, d1 looks impossible. It is not, and the member y needs it."""
        links = cycle(ARRAY | {"minItems": 1}, False)
        links["$defs"]["d0"]["anyOf"][1] = {"const": {"end": 1}}
        members = {"x": {"$ref": "#/$defs/d0"}, "y": {"$ref": "#/$defs/d1"}}
        old = links | OBJECT | {"properties": members, "required": ["x", "y"]}
        self.assertEqual(self.counterexample(old, {"not": {}}), {"x": {"end": 1}, "y": {"a": {"end": 1}}})

    def test_counterexamples_are_small(self):
        def reading(most):
            members = {"unit": STRING, "power": INTEGER | {"maximum": most}, "phases": ARRAY}
            return CLOSED | {"properties": members}

        self.assertEqual(self.counterexample(reading(150000), reading(125000)), {"power": 125001})

    def test_profiles_restrict_the_documents(self):
        for profile, new, is_proved in [
            ("jcs-rfc8785-integer-v1", INTEGER | {"maximum": 2**53 - 1, "minimum": 1 - 2**53}, True),
            ("jcs-rfc8785-integer-v1", {"maximum": 2**53 - 2}, False),
            ("jcs-integer64-v1", INTEGER | {"maximum": 2**64 - 1, "minimum": -(2**63)}, True),
            ("jcs-integer64-v1", {"minimum": 1 - 2**63}, False),
            ("jcs-rfc8785-v1", {"maximum": Decimal("1.8e308")}, True),
            ("jcs-rfc8785-v1", {"maximum": Decimal("1.7976931348623157e308")}, False),
            ("jcs-rfc8785-v1", {"not": {"exclusiveMinimum": 0, "maximum": Decimal("2e-324")}}, True),
            ("jcs-rfc8785-v1", {"not": {"exclusiveMinimum": 0, "maximum": Decimal("3e-324")}}, False),
            ("jcs-rfc8785-v1", {"not": {"const": 2**53 + 1}}, False),
        ]:
            with self.subTest(profile=profile, new=new):
                verdict = self.compare(NUMBER, new, profile=profile)
                self.assertIsInstance(verdict, Proved if is_proved else Refuted)
                self.assertIsInstance(self.compare(NUMBER, new), Refuted)

    def test_formats_count_only_when_asserted(self):
        uri, reference = STRING | {"format": "uri"}, STRING | {"format": "uri-reference"}
        self.assertEqual(self.compare(reference, uri), Proved())
        self.assertEqual(self.compare(uri, reference, assert_formats=True), Proved())
        self.assertEqual(self.counterexample(reference, uri, assert_formats=True), "")

    def test_a_format_is_more_than_its_grammar(self):
        time, hostname = STRING | {"format": "time"}, STRING | {"format": "hostname"}
        for old, new, expected in [
            (STRING | {"pattern": r"^12:00:[0-5]\dZ$"}, time, Proved),
            (STRING | {"pattern": r"^12:00:[0-6]0Z$"}, time, Refuted),
            (STRING | {"pattern": "^a{1,63}$"}, hostname, Proved),
            (STRING | {"pattern": "^a{1,64}$"}, hostname, Refuted),
            (hostname, {"maxLength": 253}, Proved),
            (hostname, {"maxLength": 252}, Refuted),
        ]:
            with self.subTest(old=old, new=new):
                self.assertIsInstance(self.compare(old, new, assert_formats=True), expected)

    def test_a_doubt_is_never_a_yes_and_hides_no_counterexample(self):
        def schema(longest, most):
            return {"properties": {"blob": {"maxLength": longest}, "n": {"maximum": most}}}

        verdict = self.compare(schema(10**9, 1), schema(10**8, 1))
        self.assertIsInstance(verdict, Undecided)
        self.assertEqual(verdict.location.pointer, "/properties/blob")
        self.assertEqual(self.counterexample(schema(10**9, 1), schema(10**8, 0)), {"n": 1})
