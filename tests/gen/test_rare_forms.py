"""Schemas large or odd enough to need forms of code that no other test reaches. Verdicts follow the draft."""

import unittest

from support.exact_json import dumps
from support.harness import CLANG, INVALID, SANITIZED, Group, Instance
from support.verdicts import assert_verdicts

WORDS = [f"w{number}" for number in range(70)]
LONG = "é" * 3000
STEP = 12345678901234567890123

# A label, a schema, valid instances and invalid ones.
CASES = [
    (
        "scattered subsets of many words",
        {"oneOf": [{"enum": WORDS[::2]}, {"enum": WORDS[::3]}]},
        [word for number, word in enumerate(WORDS) if (number % 2 == 0) != (number % 3 == 0)],
        [word for number, word in enumerate(WORDS) if (number % 2 == 0) == (number % 3 == 0)],
    ),
    ("a text too long for a string literal", {"const": LONG}, [LONG], [LONG[1:], LONG[1:] + "e"]),
    ("a step of more than 18 digits", {"multipleOf": STEP}, [0, STEP * 700], [STEP + 1, 1]),
    (
        "declared names against a word boundary",
        {"patternProperties": {r"\ba\B": {"type": "null"}}, "properties": {"ab": {}, "ba": {}, "a": {}}},
        [{"ab": None, "ba": 1, "a": 1}],
        [{"ab": 1}],
    ),
    (
        "rare escapes",
        {"pattern": r"^\0\ud83d\ude00\p{Any}\p{ASCII}\p{Assigned}$"},
        ["\0😀\U000e0080aé"],
        ["0😀aaa", "\0😀aéa", "\0😀aa\U000e0080"],
    ),
    (
        "a meta-schema that names no draft",
        {"$schema": "http://json-schema.org/schema#", "prefixItems": [{"type": "null"}]},
        [[None]],
        [[1]],
    ),
]


class RareForms(unittest.TestCase):
    def test_verdicts(self):
        groups = [
            Group(
                label,
                dumps(schema),
                [
                    *(Instance(dumps(each)) for each in valid),
                    *(Instance(dumps(each), INVALID) for each in invalid),
                ],
            )
            for label, schema, valid, invalid in CASES
        ]
        assert_verdicts(groups, SANITIZED, CLANG)
