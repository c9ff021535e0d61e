"""Schemas on which long runs of the differential test once failed, cut down to their cause."""

import unittest

from support.harness import GCC, INVALID, Group, Instance
from support.verdicts import assert_verdicts

CASES = [
    Group(
        "a union of objects whose first branch always holds",
        b'{"anyOf":[true,{"properties":{"a":{"type":"number"}}}]}',
        [Instance(b'{"a":"b"}'), Instance(b'{"a":1}'), Instance(b"null")],
    ),
    Group(
        "a union of arrays whose first branch always holds",
        b'{"anyOf":[{"minItems":0},{"prefixItems":[{"type":"boolean"}]}]}',
        [Instance(b"[1]"), Instance(b"[true]"), Instance(b"[]")],
    ),
    Group(
        "unevaluatedItems beside a contains that admits every array",
        b'{"contains":{"maximum":0},"unevaluatedItems":{"type":"array","items":{"minimum":2}}}',
        [Instance(b"[0,[1]]"), Instance(b"[0,1]", INVALID)],
    ),
    Group(
        "a required member that leads back to the root",
        b'{"patternProperties":{"b$":{"$ref":"#"}},"required":["ab"],"anyOf":[{"patternProperties":{"^x":false}}]}',
        [Instance(b'{"ab":{"ab":1},"cb":2}'), Instance(b'{"ab":{}}', INVALID)],
    ),
]


class Regressions(unittest.TestCase):
    def test_verdicts(self):
        assert_verdicts(CASES, GCC)
