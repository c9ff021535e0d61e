"""For each type, conjunctions of keywords and their negations, against every small value of that type.

A wrong yes needs keywords that meet, which random edits seldom bring about. Python jsonschema judges each
keyword on each value once. FERRULE_SEED and FERRULE_QUESTIONS give another or a longer run.
"""

import os
import tempfile
import unittest
from collections import Counter
from decimal import Decimal
from itertools import product
from pathlib import Path
from random import Random

from ferrule_gen.compare.comparison import Comparison, Proved, Refuted
from ferrule_gen.compiler import lower_job
from ferrule_gen.front.load import spell
from ferrule_gen.job import Job
from support.exact_json import dumps, loads
from support.oracle import exact_oracle

SEED = os.environ.get("FERRULE_SEED", "1")
QUESTIONS = int(os.environ.get("FERRULE_QUESTIONS", "200"))

PARTS = [False, {"const": 0}, {"enum": [0, 1]}, {"enum": [1, 2]}, {"not": {"const": 0}}, {"minimum": 2}]
PATTERNS = [
    "^a", "b$", "ab", "^a*$", "^(ab)*$", "^[ab]{2,3}$", "^(..)*$", "^[ab]{1,12}$", "^.{10,}$", "a.b", "^$",
    r"\ba", r"b\B", r"\B-", r"^\w+\b", "^(?!a)", "^(?=.*-)", "a(?!b)", "a(?!$)", "(?=a(?!b))", r"a(?=\b)",
    "^[^a]", "a{2}|-$", "^(a|-b)+$", "[ab]{5}", "(?<=a)b", "(?<!a)-", "(?<!-)$", r"(?<=^a+\b)",
    "(?<=(?<!b)a)-", "^(?!.*(?<=a)b)", "(?<=a(?=b))",
]  # fmt: skip


def each(keywords, arguments):
    return [{keyword: argument} for keyword in keywords.split() for argument in arguments]


def sequences(parts, longest):
    return [list(items) for length in range(longest + 1) for items in product(parts, repeat=length)]


class SmallUniverses(unittest.TestCase):
    def test_numbers(self):
        half, tenth = Decimal("0.5"), Decimal("0.1")
        keywords = [
            *each("minimum maximum exclusiveMinimum exclusiveMaximum", [-2, 0, half, 1, 3, 6]),
            *each("multipleOf", [tenth, Decimal("0.25"), Decimal("0.3"), half, Decimal("1.5"), 1, 2, 3]),
            *each("enum", [[0], [1, 2], [half, 1, 3, 6]]),
        ]
        self.check("number", keywords, [Decimal(n) / 40 for n in range(-130, 490)])

    def test_strings(self):
        keywords = [
            *each("pattern", PATTERNS),
            *each("minLength maxLength", [1, 2, 3, 11]),
            *each("enum", [[""], ["a", "b"], ["aa", "ab", "ba", "bb"]]),
        ]
        long = [unit * count for unit in ("a", "b", "ab", "a-") for count in range(5, 15)]
        self.check("string", keywords, [*map("".join, sequences("ab-", 5)), *long])

    def test_arrays(self):
        keywords = [
            *each("items contains", PARTS),
            *each("minItems maxItems", [1, 2, 3]),
            *each("uniqueItems", [True] * 6),
            *each("const", [[], [0], [1, 0]]),
            *({"prefixItems": [True] * at + [part]} for at in (0, 1) for part in PARTS),
            *({"prefixItems": [True], "items": part} for part in PARTS[:4]),
            *({"contains": part, "minContains": 2} for part in PARTS[1:]),
            *({"contains": part, "minContains": 0, "maxContains": 1} for part in PARTS[1:]),
            {"contains": {"const": 1}, "unevaluatedItems": {"const": 0}},
        ]
        self.check("array", keywords, sequences(range(4), 4))

    def test_objects(self):
        keywords = [
            *each("required", [["a"], ["b"], ["ab"]]),
            *each("minProperties maxProperties", [1, 2, 3]),
            *each("additionalProperties", PARTS),
            *each("propertyNames", [{"pattern": "^a"}, {"maxLength": 1}, {"enum": ["a", "ab", "c"]}]),
            *each("dependentRequired", [{"a": ["b"]}, {"b": ["c"]}]),
            *each("const", [{}, {"a": 0}]),
            *({"properties": {name: part}} for name in ("a", "b") for part in PARTS),
            *({"patternProperties": {name: part}} for name in ("^a", "b$", "^[ac]$") for part in PARTS[:4]),
            *({"properties": {"a": True}, "additionalProperties": part} for part in PARTS[:3]),
            *({"patternProperties": {"^a": True}, "additionalProperties": part} for part in PARTS[:3]),
            {
                "anyOf": [{"properties": {"a": {"const": 0}}}, {"required": ["b"]}],
                "unevaluatedProperties": False,
            },
        ]
        members = product([None, 0, 1, 2], repeat=5)
        names = ["a", "b", "c", "ab", "ac"]
        objects = [{n: v for n, v in zip(names, values, strict=True) if v is not None} for values in members]
        self.check("object", keywords, objects)

    def check(self, type_name, keywords, universe):
        rng, counts = Random(f"seed {SEED}, {type_name}"), Counter()
        with exact_oracle() as oracle:
            everything = frozenset(range(len(universe)))
            simple = [
                (schema, frozenset(at for at in everything if accepts(universe[at])))
                for schema, accepts in zip(keywords, map(oracle, keywords), strict=True)
            ]
            questions = [self.question(rng, type_name, simple, everything) for _ in range(QUESTIONS)]
            nodes = lowered([schema for old, new, _ in questions for schema in (old, new)])
            comparison = Comparison(nodes, None)
            for number, (old, new, lost) in enumerate(questions):
                verdict = comparison.verdict(*nodes[2 * number : 2 * number + 2])
                counts[type(verdict)] += 1
                with self.subTest(old=dumps(old), new=dumps(new)):
                    if isinstance(verdict, Proved):
                        self.assertEqual([universe[at] for at in lost][:1], [])
                    elif isinstance(verdict, Refuted):
                        document = loads(spell(verdict.document))
                        self.assertEqual((oracle(old)(document), oracle(new)(document)), (True, False))
                    else:
                        self.assertIn("lookbehind", verdict.reason)
        self.assertGreater(min(counts[Proved], counts[Refuted]), QUESTIONS / 10)

    @staticmethod
    def question(rng, type_name, simple, everything):
        """Two schemas, and the values that only the first accepts. Questions with few of those are best."""

        def part(depth):
            keyword = rng.choice(["", "", "", "not", "not", "anyOf", "oneOf"] if depth else [""])
            if keyword in ("", "not"):
                schema, values = part(depth - 1) if keyword else rng.choice(simple)
                return ({"not": schema}, everything - values) if keyword else (schema, values)
            schemas, sets = zip(*(part(depth - 1) for _ in range(rng.randint(2, 3))), strict=True)
            uses = Counter(at for values in sets for at in values)
            return {keyword: list(schemas)}, frozenset(
                at for at in uses if keyword == "anyOf" or uses[at] == 1
            )

        new, kept = part(2)
        parts, lost, few = [], everything - kept, rng.choice([0, 3, 3])
        while not parts or (len(lost) > few and len(parts) < 8):
            schema, values = part(2)
            parts.append(schema)
            lost &= values
        return {"type": type_name, "allOf": parts}, new, lost


def lowered(schemas):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "questions.json")
        path.write_bytes(dumps({"$defs": {f"q{number}": schema for number, schema in enumerate(schemas)}}))
        return list(lower_job(Job((path,))).roots.values())
