"""The encoder refuses a struct that breaks the schema, and under a profile it writes canonical JSON."""

import unittest

from support.typed import BOOLEAN, BYTE, NUMBER, STRING, array, closed, run

SCHEMA = {
    "type": "object",
    "properties": {
        "few": array(BYTE, maxItems=2),
        "many": array(BYTE),
        "id": {**STRING, "maxLength": 2},
        "note": STRING,
        "mode": {"enum": ["a", "b"]},
        "gain": {**NUMBER, "maximum": 1},
        "either": {"type": ["string", "boolean"]},
        "next": {"$ref": "#"},
        "any": True,
        "admin": BOOLEAN,
    },
}
# The member that is present, what is done to it, and the status.
BREAKAGES = [
    ("few", "v.few.count = 3", "SCHEMA_VALIDATION"),
    ("few", "v.few.count = SIZE_MAX", "SCHEMA_VALIDATION"),
    ("many", "v.many.count = 1", "SCHEMA_VALIDATION"),
    ("many", "FRL_APPEND(&cx, v.many)[0] = 1; v.many.count = v.many.capacity + 1", "SCHEMA_VALIDATION"),
    ("id", "v.id.len = 9", "SCHEMA_VALIDATION"),
    ("id", "v.id.len = UINT32_MAX", "SCHEMA_VALIDATION"),
    ("id", 'SET(v.id, "abc")', "SCHEMA_VALIDATION"),
    ("note", "v.note.len = 1", "SCHEMA_VALIDATION"),
    ("note", r'v.note = frl_str_of("\xc3")', "INVALID_JSON"),
    ("note", r'v.note = frl_str_of("\xed\xa0\x80")', "INVALID_JSON"),
    ("mode", "v.mode = (doc_mode)2", "SCHEMA_VALIDATION"),
    ("mode", "memset(&v.mode, 0xff, sizeof v.mode)", "SCHEMA_VALIDATION"),
    ("gain", "v.gain = 1.5", "SCHEMA_VALIDATION"),
    ("gain", "v.gain = NAN", "UNSAFE_NUMBER"),
    ("gain", "v.gain = -INFINITY", "UNSAFE_NUMBER"),
    ("either", "v.either.variant = (doc_either_variant)2", "SCHEMA_VALIDATION"),
    ("next", "v.next = NULL", "SCHEMA_VALIDATION"),
    ("next", "v.next = &v", "LIMIT_EXCEEDED"),
    ("any", "v.any.len = 4", "INVALID_JSON"),
    ("any", 'SET(v.any, "")', "INVALID_JSON"),
    ("any", r'SET(v.any, "1,\"admin\":true")', "INVALID_JSON"),
    ("any", r'SET(v.any, "[1}],\"admin\":[true")', "INVALID_JSON"),
    ("any", r'SET(v.any, "\"open\\\"")', "INVALID_JSON"),
    ("any", 'SET(v.any, "[1 2]")', "INVALID_JSON"),
    ("any", 'SET(v.any, "[tr ue]")', "INVALID_JSON"),
    ("any", 'SET(v.any, JSON({"a":1,"a":2}))', "DUPLICATE_KEY"),
    ("admin", '*FRL_APPEND(&cx, v.extra) = (frl_member){{"admin", 5}, {"true", 4}}', "DUPLICATE_KEY"),
    ("admin", '*FRL_APPEND(&cx, v.extra) = (frl_member){{"gain", 4}, {"2", 1}}', "SCHEMA_VALIDATION"),
]
BROKEN_STRUCTS = "\n".join(
    f"v = (doc){{.has_{member} = true}}; {change}; EXPECT(ENCODED(v) == FRL_{status});"
    for member, change, status in BREAKAGES
)


class Encoding(unittest.TestCase):
    def test_broken_structs(self):
        for profile in (None, "jcs-rfc8785-v1"):
            with self.subTest(profile):
                run(SCHEMA, BROKEN_STRUCTS, profile=profile)

    def test_the_example_of_rfc_8785(self):
        """Section 3.2.2, with one member declared and the others kept as raw text."""
        run(
            {"type": "object", "properties": {"string": STRING}},
            r"""
            PARSE(v, {"numbers": [333333333.33333329, 1E30, 4.50, 2e-3, 0.000000000000000000000000001],
                      "string": "\u20ac$\u000F\u000aA'\u0042\u0022\u005c\\\"\/",
                      "literals": [null, true, false]});
            EXPECT_JSON(v, {"literals":[null,true,false],"numbers":[333333333.3333333,1e+30,4.5,0.002,1e-27],\
"string":"€$\u000f\nA'B\"\\\\\"/"});
            """,
            profile="jcs-rfc8785-v1",
        )

    def test_declared_members_sort_by_utf16_and_integers_keep_to_the_profile(self):
        """The order is that of RFC 8785, section 3.2.3."""
        names = ["\u20ac", "\r", "\ufb33", "1", "\U0001f600", "\x80", "\xf6"]
        printed = run(
            closed({**dict.fromkeys(names, BOOLEAN), "n": NUMBER}),
            """
            v.n = INT64_C(1) << 53;
            EXPECT(ENCODED(v) == FRL_UNSAFE_NUMBER);
            v.n--;
            EXPECT(ENCODED(v) == FRL_OK);
            fwrite(output, 1, output_len, stdout);
            """,
            profile="jcs-rfc8785-integer-v1",
        )
        later = ",".join(f'"{name}":false' for name in "\x80\xf6\u20ac\U0001f600\ufb33")
        self.assertEqual(printed, f'{{"\\r":false,"1":false,"n":9007199254740991,{later}}}')
