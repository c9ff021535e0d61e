"""Dedicated code has quick paths for usual spellings. Text that nearly fits one gets the right verdict."""

import json
import unittest

from support.harness import SANITIZED, Group, Instance
from support.verdicts import assert_verdicts

OK, REFUSED, BAD, REPEATED = "OK", "SCHEMA_VALIDATION", "INVALID_JSON", "DUPLICATE_KEY"


def closed(**members):
    return {"type": "object", "properties": members, "required": list(members), "additionalProperties": False}


def group(label, schema, cases):
    instances = [Instance(text.encode(), (status,)) for text, status in cases.items()]
    return Group(label, json.dumps(schema).encode(), instances)


def cut_short(text):
    return {text[:length]: BAD for length in range(len(text))}


SMALL = {"type": "integer", "minimum": -99, "maximum": 99999}
IN_ORDER = group(
    "members in order",
    closed(a=SMALL, bb={"type": "string"}, c=SMALL),
    {
        '{"a":1,"bb":"x","c":2}': OK,
        '{"a":1,"bb": "x","c":\n2}': OK,
        '{"c":2,"a":1,"bb":"x"}': OK,
        '{"a":1,"b\\u0062":"x","c":2}': OK,
        '{"a":1,"bb":"x"}': REFUSED,
        '{"a":1,"bb":2,"c":2}': REFUSED,
        '{"bb":"x","a":1,"bb":"x","c":2}': REPEATED,
        '{"a":1,"bb":"x","c":2,"c":2}': REPEATED,
        '{"a":1,"bb":,"c":2}': BAD,
        **cut_short('{"a":1,"bb":"x","c":2}'),
    },
)
LAST_NUMBER = group(
    "a number at the end",
    {"type": "array", "items": SMALL},
    {
        f"[1,1,1,1,{number}]": status
        for numbers, status in (
            (["0", "7", "-99", "99999", "1e2", "12.0"], OK),
            (["-100", "100000", "1.5", "1e9"], REFUSED),
            (["01", "-", "1.", "1e"], BAD),
        )
        for number in numbers
    },
)
LEADING_TAG = group(
    "a leading tag",
    {"oneOf": [closed(kind={"const": "on"}, level=SMALL), closed(kind={"const": "off"})]},
    {
        '{"kind":"on","level":1}': OK,
        '{ "kind": "off"}': OK,
        '{\n  "kind":  "off"}': OK,
        '{"kind":"\\u006fn","level":1}': OK,
        '{"level":1234,"kind":"on"}': OK,
        '{"kind":"off","level":1}': REFUSED,
        '{"kind":"onn","level":1}': REFUSED,
        '{"kind":"o\\x"}': BAD,
        **cut_short('{"kind": "on","level":1}'),
    },
)

FILLER = '"note":"' + "n" * 70 + '"'
LATER_TAG = group(
    "a later tag",
    {
        "type": "object",
        "required": ["kind"],
        "oneOf": [
            {"properties": {"kind": {"const": "on"}, "level": SMALL}},
            {"properties": {"kind": {"const": "off"}, "level": False}},
        ],
    },
    {
        **{f'{{"note":"{"n" * length}","level":1,"kind":"on"}}': OK for length in range(30, 120)},
        f'{{{FILLER},"level":1,"kind":"off"}}': REFUSED,
        f'{{{FILLER},"inner":{{"kind":"off"}},"level":1,"kind":"on"}}': OK,
        f'{{{FILLER},"inner":[{{"kind":"on"}}],"level":1,"kind":"off"}}': REFUSED,
        f'{{{FILLER},"x\\"kind":"off","level":1,"kind":"on"}}': OK,
        f'{{{FILLER},"is":"kind","kinds":"off","level":1,"kind":"on"}}': OK,
        f'{{{FILLER},"kind":"on","kind":"off"}}': REPEATED,
        f'{{{FILLER},"level":1}}': REFUSED,
        **cut_short(f'{{{FILLER},"kind": "on"}}'),
    },
)


def wide(*last_names):
    names = [*(f"n{number}" for number in range(100)), *last_names]
    return "{" + ",".join(f'"{name}":1' for name in names) + "}"


WIDE_MAP = group(
    "a wide map",
    {"type": "object", "additionalProperties": SMALL},
    {
        wide(*("x" * length for length in range(40))): OK,
        wide("n3"): REPEATED,
        wide("", ""): REPEATED,
        **{wide("x" * length, "\\u0078" + "x" * (length - 1)): REPEATED for length in (1, 8, 9, 24, 25)},
    },
)

# A piece that ends inside an item makes dedicated code give up after it has stored a part.
ITEM = {"type": "object", "properties": {"id": SMALL, "tags": {"type": "array", "items": {"type": "string"}}}}
CUT_ITEMS = group(
    "items that a stream cuts",
    {"type": "array", "items": ITEM},
    {
        '[{"id":1,"tags":["a","b"],"more":{"x":[]}},{"tags":[]},{"id":2}]': OK,
        '[{"id":1,"tags":["a"]},{"tags":["b"],"id":100000}]': REFUSED,
        '[{"id":1},{"x":1,"tags":["b"],"x":2}]': REPEATED,
    },
)

# No first item fits both, so the tuple has no field for it.
IMPOSSIBLE_ITEM = group(
    "an impossible item",
    {
        "allOf": [
            {"type": "array", "prefixItems": [{"type": "string"}, {"type": "integer"}]},
            {"prefixItems": [{"type": "array"}]},
        ]
    },
    {"[]": OK, '["a"]': REFUSED, '["a",1,2]': REFUSED, "[[],1,2]": REFUSED},
)


class UsualPaths(unittest.TestCase):
    def test_verdicts(self):
        assert_verdicts([IN_ORDER, LAST_NUMBER, LEADING_TAG, LATER_TAG, WIDE_MAP, CUT_ITEMS], SANITIZED)

    def test_a_tuple_stores_nothing_before_its_list(self):
        assert_verdicts([IMPOSSIBLE_ITEM], SANITIZED)
