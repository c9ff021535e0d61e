"""The encoder refuses a struct that breaks the schema, and under a profile it writes canonical JSON."""

import unittest
from decimal import Decimal
from functools import partial

from support.typed import BOOLEAN, BYTE, INTEGER, NUMBER, STRING, array, closed, ref, run

write = partial(run, prelude="writing.h")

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
                write(SCHEMA, BROKEN_STRUCTS, profile=profile)

    def test_an_error_names_the_member_and_the_cause(self):
        reading = closed({"temp": {"type": ["number", "null"]}, "ssid": {**STRING, "maxLength": 9}})
        write(
            closed({"id": BYTE, "readings": array(reading, maxItems=2)}, any=True),
            r"""
            v.readings.count = 2;
            doc_readings_item *second = &v.readings.items[1];
            second->temp = NAN;
            EXPECT_REFUSAL(v, "/readings/1/temp: JSON has no NaN [UNSAFE_NUMBER]");
            second->temp = -INFINITY;
            EXPECT_REFUSAL(v, "/readings/1/temp: JSON has no infinity");
            second->temp_is_null = true;
            strcpy(second->ssid.text, "guest");
            EXPECT_REFUSAL(v, "/readings/1/ssid: the string has text but its .len is 0");
            SET(second->ssid, "0123456789");
            EXPECT_REFUSAL(v, "/readings/1/ssid: must");
            second->ssid.text[1] = '\xe9';
            second->ssid.len = 2;
            EXPECT_REFUSAL(v, "/readings/1/ssid: ");
            v.readings.count = 3;
            EXPECT_REFUSAL(v, "/readings: its .len or .count is past its capacity");
            v.readings.count = 0;
            EXPECT(doc_set_any(&cx, &v, "1 2") == FRL_OK);
            EXPECT_REFUSAL(v, "/any: the frl_json is not exactly one JSON value");
            /* The pointer that N_write keeps does not outlive its error. */
            EXPECT(doc_write(&cx, &v, receive, &sent) != FRL_OK && doc_validate(&cx, "1", 1) != FRL_OK);
            EXPECT(frl_error_pointer(words, sizeof words, &cx.error, "1", 1) == 0);
            """,
        )

    def test_every_short_buffer_gives_the_size(self):
        write(
            closed({"note": STRING, "gains": array(NUMBER), "any": True}),
            r"""
            static char filler[5000];
            memset(filler, '\n', sizeof filler);
            PARSE(v, {"note":"","gains":[0.1,-1e21],"any":{ "a" : [ "x, y" ] }});
            for (v.note = frl_str_of_bytes(filler, 1); v.note.len < sizeof filler; v.note.len *= 14) {
                EXPECT(ENCODED(v) == FRL_OK && output_len == 2 * v.note.len + 53);
                for (size_t cap = 0, len; cap <= output_len; cap += cap + 300 < output_len ? 97 : 1) {
                    char *exact = cap ? malloc(cap) : NULL;
                    frl_status status = doc_encode(&cx, &v, exact, cap, &len);
                    EXPECT(len == output_len && (cap < len ? cx.error.cause == FRL_CAUSE_OUTPUT : !status));
                    EXPECT(cap < len || !memcmp(exact, output, len));
                    free(exact);
                }
            }
            """,
        )

    def test_depth_takes_memory_and_not_stack(self):
        write(
            closed(next={"$ref": "#"}),
            """
            static doc chain[129];
            for (size_t i = 0; i < 128; i++) chain[i] = (doc){.next = &chain[i + 1], .has_next = true};
            frl_context_init(&cx, memory, DOC_ENCODE_MEMORY(1200));
            EXPECT(ENCODED(chain[1]) == FRL_OK && output_len == 127 * 9 + 2 && cx.arena == cx.high);
            EXPECT(ENCODED(chain[0]) == FRL_LIMIT_EXCEEDED && cx.arena == cx.high);
            frl_context_init(&cx, NULL, 0);
            EXPECT(ENCODED(chain[121]) == FRL_OK);
            EXPECT(doc_write(&cx, &chain[120], receive, &sent) == FRL_NO_SPACE);
            EXPECT(cx.error.cause == FRL_CAUSE_MEMORY);
            """,
        )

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


class Constants(unittest.TestCase):
    def test_a_zeroed_struct_has_them_all(self):
        values = {
            "n": -7,
            "x": Decimal("2.50"),
            "s": "v1",
            "t": True,
            "f": False,
            "z": None,
            "e": {},
            "l": [],
        }
        values |= {"o": {"a": [1, "b", {"c": True}]}}
        members = {name: {"const": value} for name, value in values.items()}
        write(
            closed({**members, "ones": array({"const": 1})}, maybe={"const": 4}),
            """
            EXPECT(FRL_APPEND(&cx, v.ones));
            v.has_maybe = true;
            EXPECT_JSON(v, {"n":-7,"x":2.5,"s":"v1","t":true,"f":false,"z":null,"e":{},"l":[],\\
"o":{"a":[1,"b",{"c":true}]},"ones":[1],"maybe":4});
            doc parsed;
            EXPECT(doc_parse(&cx, &parsed, output, output_len) == FRL_OK && parsed.n == -7);
            EXPECT(doc_equal(&v, &parsed) && ENCODED(parsed) == FRL_OK);
            v.n = 7;
            EXPECT_REFUSAL(v, "/n: it differs from the schema's constant");
            v.n = 0;
            v.x = 3;
            EXPECT_REFUSAL(v, "/x: must");
            """,
            options={"/properties/s": {"capacity": 8}},
        )


class Variants(unittest.TestCase):
    def test_an_integer_tag_is_that_of_the_variant(self):
        names = ("Read", "Toggle")
        write(
            {
                "oneOf": [
                    {**closed({"op": {"const": op}, "pin": INTEGER}), "title": names[op]} for op in (0, 1)
                ]
            },
            """
            v.variant = (doc_variant)1;
            EXPECT_JSON(v, {"op":1,"pin":0});
            EXPECT(PARSED(v, JSON({"op":1,"pin":4})) == FRL_OK);
            v.variant = (doc_variant)0; /* The other variant's tag is still there. */
            EXPECT(ENCODED(v) == FRL_SCHEMA_VALIDATION && cx.error.cause == FRL_CAUSE_WRONG_CONSTANT);
            """,
        )

    def test_an_optional_tag_is_written_only_where_it_is_needed(self):
        def command(kind, **members):
            return {"type": "object", "properties": {"kind": {"const": kind}, **members}}

        branches = [ref("Move"), ref("Stop")]
        schema = closed({"cmd": {"oneOf": branches}}, alt={"anyOf": branches})
        schema["$defs"] = {"Move": command("move", speed=INTEGER), "Stop": command("stop", hard=BOOLEAN)}
        write(
            schema,
            """
            v.cmd.variant = DOC_CMD_IS_STOP;
            EXPECT_JSON(v, {"cmd":{"kind":"stop"}});
            doc_set_alt(&cx, &v)->variant = (doc_alt_variant)1;
            doc_stop_set_hard(&v.alt.as.stop, true);
            EXPECT_JSON(v, {"cmd":{"kind":"stop"},"alt":{"kind":"stop","hard":true}});
            ROUND_TRIP(v, {"cmd":{"kind":"move"},"alt":{"speed":3}});
            /* No Move has such a speed, so the text names a Stop without its tag. */
            ROUND_TRIP(v, {"cmd":{"speed":"fast"}});
            size_t len;
            EXPECT(doc_encode(&cx, &v, NULL, 0, &len) == FRL_NO_SPACE && len == output_len);
            """,
        )

    def test_a_later_branch_of_an_inner_any_of_adds_no_tag(self):
        first, second = ({"properties": {"u": {"const": tag}, tag: BOOLEAN}} for tag in "ab")
        schema = {"type": "object", "oneOf": [{"anyOf": [first, second]}, closed({"c": BOOLEAN})]}
        write(schema, "ROUND_TRIP(v, {});")

    def test_a_value_that_fits_only_another_branch_is_refused(self):
        high = {**closed({"x": {**INTEGER, "minimum": 10}}), "title": "high"}
        low = {**closed({"x": {**INTEGER, "maximum": 5}}), "title": "low"}
        write(
            closed({"list": array({"anyOf": [high, low]})}),
            """
            FRL_APPEND(&cx, v.list)->as.high.x = 10;
            FRL_APPEND(&cx, v.list)->as.high.x = 3;
            EXPECT_REFUSAL(v, "/list/1");
            v.list.items[1].variant = DOC_LIST_ITEM_IS_LOW;
            v.list.items[1].as.low.x = 3;
            EXPECT_JSON(v, {"list":[{"x":10},{"x":3}]});
            """,
        )
