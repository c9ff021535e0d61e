"""The options that make structs smaller, and the warning about large ones."""

import json
import tempfile
import unittest
from pathlib import Path

from ferrule_gen.compiler import Job, compile_job
from ferrule_gen.errors import Refusal
from support import cortex_m4, exact_json
from support.places import outside_data
from support.typed import (
    BYTE,
    INTEGER,
    NUMBER,
    STRING,
    array,
    closed,
    generate,
    ref,
    run_both_tiers,
    write_files,
)

TAG = {**STRING, "maxLength": 20}


class Compact(unittest.TestCase):
    def test_strings_lists_and_optional_structs_move_to_the_arena(self):
        run_both_tiers(
            closed(
                {"id": TAG, "at": closed(x=BYTE)}, tags=array(TAG, maxItems=9), more=closed(id=TAG), own=TAG
            ),
            """
            ROUND_TRIP(v, {"id":"a","at":{"x":1},"tags":["b","c"],"more":{"id":"d"},"own":"e"});
            EXPECT_TYPE(v.id, frl_str);
            EXPECT_TYPE(v.at, doc_at);
            EXPECT_TYPE(v.more, doc_more *);
            EXPECT(v.tags.capacity <= 2 && FRL_EQUALS(v.more->id, "d") && sizeof v.own.text == 81);
            """,
            options={"defaults": {"compact": True}, "/properties/own": {"compact": False}},
        )


class Narrowing(unittest.TestCase):
    def test_a_value_outside_the_type_is_never_cut(self):
        run_both_tiers(
            closed(any=INTEGER, byte=BYTE, own=INTEGER, count={**INTEGER, "minimum": 0}),
            """
            EXPECT_TYPE(v.any, int32_t);
            EXPECT_TYPE(v.byte, uint8_t);
            EXPECT_TYPE(v.own, uint16_t);
            ROUND_TRIP(v, {"any":-2147483648,"own":65535,"count":9223372036854775807});
            EXPECT_NO_SPACE(INTEGER_RANGE, {"any":2147483648});
            EXPECT_NO_SPACE(INTEGER_RANGE, {"any":4294967297});
            EXPECT_NO_SPACE(INTEGER_RANGE, {"any":1e30});
            EXPECT_NO_SPACE(INTEGER_RANGE, {"own":-1});
            EXPECT_NO_SPACE(INTEGER_RANGE, {"own":65536});
            EXPECT_NO_SPACE(INTEGER_RANGE, {"count":9223372036854775808});
            """,
            options={
                "defaults": {"integer": "int32"},
                "/properties/own": {"integer": "uint16"},
                "/properties/count": {"integer": "int64"},
            },
        )

    def test_formats_pick_types_on_request(self):
        schema = closed(
            a={**INTEGER, "format": "uint8"},
            b={**INTEGER, "format": "int32"},
            c={**NUMBER, "format": "float"},
        )
        self.assertNotIn("int32_t b", generate(schema)["doc.h"])
        run_both_tiers(
            schema,
            """
            EXPECT_TYPE(v.a, uint8_t);
            EXPECT_TYPE(v.b, int64_t);
            EXPECT_TYPE(v.c, float);
            EXPECT_NO_SPACE(INTEGER_RANGE, {"a":300});
            """,
            options={"defaults": {"convert": ["numbers"]}, "/properties/b": {"convert": False}},
        )


class Unstored(unittest.TestCase):
    def test_what_is_skipped_or_dropped_is_still_checked(self):
        own = {"type": "object", "properties": {"idx": BYTE, "log": ref("log")}}
        described = {"type": "object", "properties": {"a": BYTE}, "additionalProperties": BYTE}
        either = {"oneOf": [{**own, "required": ["idx"]}, closed({"b": BYTE}, log=ref("log"))]}
        run_both_tiers(
            {
                **own,
                "properties": {**own["properties"], "map": described, "either": either},
                "$defs": {"log": array(BYTE)},
            },
            """
            PARSE(v, {"x":{"y":[1]},"idx":3,"log":[1],"map":{"z":1},"either":{"w":"a","log":[],"idx":1}});
            EXPECT_JSON(v, {"idx":3,"map":{"z":1},"either":{"idx":1}});
            PARSE(v, {"either":{"log":[2],"b":1}});
            EXPECT_JSON(v, {"either":{"b":1}});
            EXPECT(PARSED(v, JSON({"log":[256]})) == FRL_SCHEMA_VALIDATION);
            EXPECT(PARSED(v, JSON({"either":{"b":1,"log":[256]}})) == FRL_SCHEMA_VALIDATION);
            EXPECT(PARSED(v, JSON({"x":{"y":1,"y":2}})) == FRL_DUPLICATE_KEY);
            EXPECT(PARSED(v, JSON({"x":1,"x":2})) == FRL_DUPLICATE_KEY);
            """,
            options={"defaults": {"drop_unknown": True}, "/$defs/log": {"skip": True}},
        )

    def test_dropped_members_hold_no_memory(self):
        run_both_tiers(
            {"type": "object", "properties": {"idx": BYTE}},
            """
            const frl_mark before = frl_context_mark(&cx);
            PARSE(v, {"a":"some text","idx":3});
            EXPECT(sizeof v == 2 && frl_context_mark(&cx).arena == before.arena);
            """,
            options={"": {"drop_unknown": True}},
        )

    def test_a_skipped_member_is_no_extra_one(self):
        run_both_tiers(
            {"type": "object", "properties": {"idx": BYTE, "log": STRING}, "required": ["log"]},
            """
            PARSE(v, {"log":"a","idx":3,"x":1});
            EXPECT(v.extra.count == 1 && ENCODED(v) == FRL_SCHEMA_VALIDATION);
            EXPECT(PARSED(v, JSON({"idx":3})) == FRL_SCHEMA_VALIDATION);
            """,
            options={"/properties/log": {"skip": True}},
        )


class AssumeObject(unittest.TestCase):
    def test_properties_without_a_type(self):
        point = {"properties": {"x": BYTE}}
        run_both_tiers(
            {
                "properties": {
                    "at": point,
                    "maybe": {"type": ["object", "null"], "allOf": [point]},
                    "either": {"oneOf": [STRING, point]},
                    "never": {"not": point},
                }
            },
            """
            ROUND_TRIP(v, {"at":{"x":1},"maybe":null,"either":"a"});
            EXPECT(offsetof(doc, at) == 0 && v.either.variant == DOC_EITHER_IS_STRING);
            const char *refused[] = {"5", JSON({"at":5}), JSON({"either":5}), JSON({"never":5})};
            for (size_t i = 0; i < COUNT(refused); i++)
                EXPECT(PARSED(v, refused[i]) == FRL_SCHEMA_VALIDATION);
            """,
            options={"defaults": {"assume_object": True}},
        )


class Oversize(unittest.TestCase):
    SCHEMA = closed({"id": BYTE, "page": closed({f"row{row}": array(TAG, maxItems=40) for row in range(5)})})

    def test_a_large_struct_gets_one_warning(self):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "doc.json").write_bytes(exact_json.dumps(self.SCHEMA))
            (warning,) = compile_job(Job((Path(folder, "doc.json"),))).warnings
        self.assertRegex(
            warning, r'doc takes up to 17\d{3} bytes, the largest share in \.page\.row0.*"compact"'
        )

    def test_a_stated_size_is_enforced(self):
        with self.assertRaisesRegex(Refusal, "doc takes up to"):
            generate(self.SCHEMA, options={"defaults": {"max_size": 1000}})
        generate(self.SCHEMA, options={"defaults": {"max_size": 1000, "compact": True}})


class OcppOnACortexM4(unittest.TestCase):
    MAIN = """
        #include "board.h"
        #include "doc.h"
        static char text[200000], memory[2 * sizeof text];
        int main(void) {
            static doc list;
            frl_context cx;
            size_t len;
            if (!board_receive(text, sizeof text, &len)) board_stop(false);
            frl_context_init(&cx, memory, 2 * len);
            if (doc_parse(&cx, &list, text, len) != FRL_OK) board_stop(false);
            const frl_str last = list.local_authorization_list.items[1999].id_token.id_token;
            board_send(last.text, last.len);
            board_stop(true);
        }\n"""

    def test_a_compact_list_parses_in_twice_its_text(self):
        schema = outside_data("protocols/ocpp/v201/SendLocalListRequest.json").read_text(encoding="utf-8-sig")
        entries = [
            {
                "idToken": {"idToken": f"{number:014X}", "type": "ISO14443"},
                "idTokenInfo": {"status": "Accepted"},
            }
            for number in range(2000)
        ]
        text = exact_json.dumps({"versionNumber": 1, "updateType": "Full", "localAuthorizationList": entries})
        files = generate(json.loads(schema), options={"defaults": {"compact": True}})
        with tempfile.TemporaryDirectory() as temporary:
            write_files(Path(temporary), {**files, "main.c": self.MAIN})
            image = cortex_m4.build_on_whole_board(sorted(Path(temporary).glob("*.c")))
        self.assertEqual(cortex_m4.run(image, text + b"\n"), b"000000000007CF")
