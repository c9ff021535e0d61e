"""A valid number is stored faithfully, or is NO_SPACE."""

import unittest
from decimal import Decimal

from support.typed import BYTE, INTEGER, NUMBER, closed, run

MEMBERS = {
    "byte": BYTE,
    "whole": INTEGER,
    "natural": {**INTEGER, "minimum": 0},
    "real": NUMBER,
    "single": NUMBER,
    "below_one": {**NUMBER, "exclusiveMaximum": 1},
    "above_tenth": {**NUMBER, "minimum": Decimal("0.10000000000000000001")},
    "tenth": {**NUMBER, "minimum": Decimal("0.1")},
}
# The member, the number's text, and the C constant that it becomes or None.
CASES = [
    ("byte", "2.55e2", "255"),
    ("byte", "-0.0", "0"),
    ("whole", "9223372036854775807", "INT64_MAX"),
    ("whole", "-9223372036854775808", "INT64_MIN"),
    ("whole", "9223372036854775808", None),
    ("whole", "-9223372036854775809", None),
    ("whole", "1e400", None),
    ("natural", "18446744073709551615.0", "UINT64_MAX"),
    ("natural", "18446744073709551616", None),
    ("real", "0.1", "0.1"),
    ("real", "1.7976931348623157e308", "1.7976931348623157e308"),
    ("real", "1.8e308", None),
    ("real", "5e-324", "0x1p-1074"),
    ("real", "2e-324", None),
    ("real", "0e-999", "0"),
    ("real", "9007199254740992", "0x1p53"),
    ("real", "9007199254740993", None),
    ("real", "9007199254740993.0", "0x1p53"),
    ("single", "16777216", "0x1p24F"),
    ("single", "16777217", "0x1p24F"),
    ("single", "1e-46", "0.0F"),
    ("below_one", "0.9999999999999999", "0.9999999999999999"),
    ("below_one", "0.99999999999999999", None),
    ("above_tenth", "0.10000000000000000001", None),
    ("above_tenth", "0.10000000000000002", "0.10000000000000002"),
    ("tenth", "0.1", "0.1"),
]


def statement(member, number, constant):
    stored = f"FRL_OK && v.{member} == {constant} && ENCODED(v) == FRL_OK" if constant else "FRL_NO_SPACE"
    text = f'JSON({{"{member}":{number}}})'
    return f"EXPECT(doc_validate(&cx, {text}, strlen({text})) == FRL_OK && PARSED(v, {text}) == {stored});"


class Numbers(unittest.TestCase):
    def test_edges(self):
        statements = "\n".join(statement(*case) for case in CASES)
        run(closed(**MEMBERS), statements, options={"/properties/single": {"float": True}})
