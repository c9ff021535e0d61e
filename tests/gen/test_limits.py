"""A schema past a stated limit is refused soon and in little memory, however far past it is."""

from support.capped import generate_capped
from support.workspace import Workspace


def ref(name):
    return {"$ref": f"#/$defs/{name}"}


def many_states():
    """Which of the last 30 names were "a" decides what applies."""
    steps = {f"{n}": {"properties": dict.fromkeys("ab", ref(n + 1))} for n in range(30)}
    start = {"a": {"allOf": [{"$ref": "#"}, ref(0)]}, "b": {"$ref": "#"}}
    return {"$defs": steps | {"30": {"type": "null"}}, "properties": start}


def many_scopes():
    """Each of 30 steps binds a dynamic anchor in one of two ways."""
    steps = {
        f"{side}{n}": {
            "$id": f"urn:{side}{n}",
            "$dynamicAnchor": f"x{n}",
            "properties": {following: {"$ref": f"urn:{following}{n + 1}"} for following in "ab"},
        }
        for n in range(30)
        for side in "ab"
    }
    uses = [{"$dynamicRef": f"urn:a{n}#x{n}"} for n in range(30)]
    ends = {side: {"$id": f"urn:{side}30", "prefixItems": uses} for side in "ab"}
    return {"$defs": steps | ends, "$ref": "urn:a0"}


BRANCHES = [{"patternProperties": {f"a{n}": {"type": "null"}}} for n in range(40)]
CASES = {
    "nested more than 512 levels": b"[" * 5_000_000,
    "more than 200000 subschemas": many_scopes(),
    "in one pass takes more than": many_states(),
    "more than 12 separate branches": {"anyOf": BRANCHES, "unevaluatedProperties": False},
    "at most 400 significant digits": b'{"multipleOf":0.%s}' % (b"7" * 1_000_000),
    "exponent has more than 18 digits": b'{"minimum":1e%s}' % (b"9" * 1_000_000),
    "groups nest more than 64 deep": {"pattern": "(" * 1_000_000},
    "a count is above 2147483647": {"pattern": "a{" + "9" * 1_000_000 + "}"},
    "unrolls to more than 30000 steps": {"pattern": "((a|bc){2147483647}d){2147483647}"},
    'use "minLength"': {"pattern": "a{2147483647}b"},
    "more than 2048 kinds of character": {"pattern": "".join(map(chr, range(0x20000, 0x26000)))},
}


class Limits(Workspace):
    def test_each_limit(self):
        for message, schema in CASES.items():
            with self.subTest(message):
                ending = generate_capped(self.write("s.json", schema), "-o", self.folder, seconds=30)
                self.assertIn(message, ending.message)
                self.assertEqual(ending.status, 1)
