"""Each kind of schema gives the C type that docs/mapping.md promises."""

import unittest
from decimal import Decimal

from support.typed import BOOLEAN, BYTE, INTEGER, NUMBER, STRING, array, closed, ref, run


def between(low, high):
    return {**INTEGER, "minimum": low, "maximum": high}


class Mapping(unittest.TestCase):
    def test_an_integer_gets_the_narrowest_type(self):
        cases = [
            (between(0, 255), "uint8_t", 255),
            (between(0, 256), "uint16_t", 256),
            (between(-128, 127), "int8_t", -128),
            (between(-129, 0), "int16_t", -129),
            (between(-1, 128), "int16_t", 128),
            (between(0, 2**32 - 1), "uint32_t", 2**32 - 1),
            (between(-(2**31), 0), "int32_t", -(2**31)),
            (between(-1, 2**31), "int64_t", 2**31),
            ({**INTEGER, "exclusiveMinimum": -1, "exclusiveMaximum": 256}, "uint8_t", 0),
            ({"enum": [1, 300]}, "uint16_t", 300),
            ({**INTEGER, "minimum": 0}, "uint64_t", 7),
            (INTEGER, "int64_t", -7),
        ]
        text = ",".join(f'"m{i}":{value}' for i, (_, _, value) in enumerate(cases))
        checks = (
            f"EXPECT_TYPE(v.m{i}, {name}); EXPECT(v.m{i} == {value});"
            for i, (_, name, value) in enumerate(cases)
        )
        schema = closed({f"m{i}": case[0] for i, case in enumerate(cases)})
        run(
            schema,
            f"ROUND_TRIP(v, {{{text}}}); EXPECT(DOC_M2_MIN == -128 && DOC_M2_MAX == 127);"
            + "\n".join(checks),
        )

    def test_strings_and_enums(self):
        run(
            closed({"id": {**STRING, "maxLength": 2}, "note": STRING, "mode": {"enum": ["off", "fanOnly"]}}),
            r"""
            char text[] = JSON({"id":"\ud83d\ude00\ud83d\ude00","note":"a\u0000b","mode":"fan\u004fnly"});
            EXPECT(PARSED(v, text) == FRL_OK);
            memset(text, 0, sizeof text);
            EXPECT(sizeof v.id.text == 9 && v.id.len == 8 && !strcmp(v.id.text, "\U0001F600\U0001F600"));
            EXPECT_TYPE(v.note, frl_str);
            EXPECT(v.note.len == 3 && !memcmp(v.note.text, "a\0b", 4) && !FRL_EQUALS(v.note, "a"));
            EXPECT(v.mode == DOC_MODE_FAN_ONLY && !strcmp(doc_mode_name(v.mode), "fanOnly"));
            EXPECT(!doc_mode_name((doc_mode)2) && !doc_mode_from_name(&v.mode, "of", 2));
            EXPECT(doc_mode_from_name(&v.mode, "off", 3));
            SET(v.id, "x");
            SET(v.note, "\"\n");
            EXPECT(FRL_SET_STRING(NULL, v.id, "123456789") == FRL_NO_SPACE);
            EXPECT(FRL_SET_STRING(NULL, v.note, "needs memory") == FRL_NO_SPACE);
            EXPECT_JSON(v, {"id":"x","note":"\"\n","mode":"off"});
            """,
        )

    def test_absent_null_and_default_are_three_things(self):
        run(
            closed(
                port={"type": ["integer", "null"], "default": 1883},
                gain={**NUMBER, "default": Decimal("-0.5")},
                host={**STRING, "maxLength": 9, "default": "local"},
                mode={"enum": ["eco", "default"], "default": "eco"},
                tls={**BOOLEAN, "default": True},
                tags=array(STRING, default=["a"]),
                misfit={**BYTE, "default": 256},
            ),
            """
            ROUND_TRIP(v, {});
            EXPECT(!v.has_port && !v.port_is_null && v.port == 0 && doc_get_port(&v) == 1883);
            EXPECT(DOC_PORT_DEFAULT == 1883 && doc_get_gain(&v) == -0.5 && doc_get_tls(&v));
            EXPECT(FRL_EQUALS(doc_get_host(&v), "local") && doc_get_mode(&v) == DOC_MODE_ECO);
            EXPECT(DOC_MODE_DEFAULT_VALUE == DOC_MODE_ECO && DOC_MODE_DEFAULT != DOC_MODE_ECO);
            EXPECT(!strcmp(DOC_TAGS_DEFAULT_JSON, JSON(["a"])) && !strcmp(DOC_MISFIT_DEFAULT_JSON, "256"));
            ROUND_TRIP(v, {"port":null});
            EXPECT(v.has_port && v.port_is_null && doc_get_port(&v) == 0);
            ROUND_TRIP(v, {"port":1,"host":"","tls":false});
            EXPECT(doc_get_port(&v) == 1 && doc_get_host(&v).len == 0 && !doc_get_tls(&v));
            """,
        )

    def test_arrays(self):
        run(
            closed({"few": array(BYTE, maxItems=2), "many": array({"type": ["number", "null"]})}),
            """
            ROUND_TRIP(v, {"few":[1],"many":[0.5,null]});
            EXPECT(COUNT(v.few.items) == DOC_FEW_MAX_ITEMS && v.few.count == 1 && v.few.items[0] == 1);
            EXPECT(v.many.count == 2 && v.many.items[0].value == 0.5 && v.many.items[1].is_null);
            *FRL_APPEND(NULL, v.few) = 2;
            EXPECT(!FRL_APPEND(NULL, v.few) && !FRL_APPEND(NULL, v.many));
            for (int i = 0; i < 5; i++) FRL_APPEND(&cx, v.many)->value = i;
            EXPECT_JSON(v, {"few":[1,2],"many":[0.5,null,0,1,2,3,4]});

            doc_many_item_or_null lent[] = {{.value = 9}};
            v.many = (doc_many){.items = lent, .count = 1};
            EXPECT_JSON(v, {"few":[1,2],"many":[9]});
            FRL_APPEND(&cx, v.many)->is_null = true;
            EXPECT_JSON(v, {"few":[1,2],"many":[9,null]});
            """,
        )

    def test_tuples(self):
        run(
            array(BOOLEAN, prefixItems=[BYTE, STRING], minItems=1),
            """
            ROUND_TRIP(v, [7,"a",true,false]);
            EXPECT(v.item_0 == 7 && FRL_EQUALS(v.item_1, "a") && v.rest.count == 2 && v.rest.items[0]);
            v.has_item_1 = false;
            EXPECT(ENCODED(v) == FRL_SCHEMA_VALIDATION);
            ROUND_TRIP(v, [7]);
            EXPECT(!v.has_item_1 && v.rest.count == 0);
            """,
        )

    def test_maps_and_extra_members(self):
        by_name = {**closed(), "patternProperties": {"^n": BYTE, "^s": STRING}}
        run(
            {
                "type": "object",
                "properties": {"pins": {"type": "object", "additionalProperties": BYTE}, "mixed": by_name},
            },
            r"""
            PARSE(v, {"z":[1, 2.50],"pins":{"b":2,"\u0061":1},"y":null,"mixed":{"s1":"x","n1":3}});
            doc_pins_entry *pin = FRL_FIND(v.pins.entries, "a");
            EXPECT(pin == &v.pins.entries.items[1] && pin->value == 1 && !FRL_FIND(v.pins.entries, "c"));
            EXPECT(v.mixed.entries.items[1].value.as.n == 3);
            EXPECT(v.extra.count == 2 && FRL_EQUALS(v.extra.items[0].value, "[1, 2.50]"));
            frl_member *added = FRL_APPEND(&cx, v.extra);
            SET(added->name, "x");
            SET(added->value, " { } ");
            EXPECT_JSON(v, {"pins":{"b":2,"a":1},"mixed":{"s1":"x","n1":3},"z":[1,2.50],"y":null,"x":{}});
            """,
        )

    def test_definitions_are_shared_and_may_recur(self):
        link = closed({"id": BYTE}, next=ref("link"), children=array(ref("link"), maxItems=2))
        run(
            {**closed(head=ref("link"), tail=ref("link")), "$defs": {"link": link}},
            """
            ROUND_TRIP(v, {"head":{"id":1,"next":{"id":2,"children":[{"id":3}]}}});
            EXPECT_TYPE(v.head.next, doc_link *);
            v.tail = v.head.next->children.items[0];
            v.tail.next = frl_allocate(&cx, sizeof *v.tail.next);
            v.has_tail = v.tail.has_next = true;
            v.has_head = false;
            EXPECT_JSON(v, {"tail":{"id":3,"next":{"id":0}}});
            """,
        )

    def test_all_of_merges_and_other_keywords_only_validate(self):
        run(
            {
                "type": "object",
                "allOf": [ref("base"), {"properties": {"id": {"maximum": 9}, "on": BOOLEAN}}],
                "oneOf": [{"required": ["id"]}, {"required": ["on"]}],
                "not": {"required": ["secret"]},
                "$defs": {"base": {"properties": {"id": {**INTEGER, "minimum": 0}}}},
            },
            """
            ROUND_TRIP(v, {"id":9});
            EXPECT_TYPE(v.id, uint8_t);
            EXPECT(v.id == 9 && !v.has_on);
            v.has_on = true;
            EXPECT(ENCODED(v) == FRL_SCHEMA_VALIDATION && cx.error.keyword == FRL_KW_ONE_OF);
            """,
        )

    def test_values_without_a_type(self):
        run(
            {"properties": {"id": BYTE, "any": True}},
            """
            ROUND_TRIP(v, [1e400]);
            EXPECT(FRL_EQUALS(v.other_type, "[1e400]"));
            ROUND_TRIP(v, {"id":1,"any":{"k":[5]}});
            const frl_node *any;
            int64_t five;
            EXPECT(v.other_type.len == 0 && v.id == 1 && frl_json_open(&cx, &any, v.any) == FRL_OK);
            EXPECT(frl_node_int64(&five, frl_node_item(frl_node_member(any, "k"), 0)) && five == 5);
            """,
        )

    def test_schemas_of_one_run_share_types_even_in_a_cycle(self):
        run(
            closed({"at": {"$ref": "point.json"}}, area={"$ref": "zone.json"}),
            """
            ROUND_TRIP(v, {"at":{"unit":"mm"},"area":{"origin":{"unit":"m"},"docs":[{"at":{"unit":"m"}}]}});
            EXPECT_TYPE(v.at, point);
            EXPECT_TYPE(v.area->docs.items[0], doc);
            v.area->origin = v.at;
            EXPECT(!strcmp(point_unit_name(v.area->origin.unit), "mm"));
            EXPECT(zone_encode(&cx, v.area, output, sizeof output, &output_len) == FRL_OK);
            const char *expected = JSON({"origin":{"unit":"mm"},"docs":[{"at":{"unit":"m"}}]});
            EXPECT(frl_same_text(output, output_len, expected, strlen(expected)));
            """,
            others={
                "point": closed({"unit": {"enum": ["m", "mm"]}}),
                "zone": closed(
                    {"origin": {"$ref": "point.json"}}, docs=array({"$ref": "doc.json"}, maxItems=2)
                ),
            },
        )
