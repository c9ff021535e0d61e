"""What a header tells beside its types: known values, what stays an frl_json, and the layout's number."""

import re
import unittest

from support.typed import BOOLEAN, BYTE, INTEGER, NUMBER, STRING, array, closed, generate, ref, run


class KnownValues(unittest.TestCase):
    def test_numbers(self):
        titled = [
            {"const": 0, "title": "Idle"},
            {"const": 4, "title": "Max"},
            {"const": 5, "title": "Default"},
        ]
        run(
            closed(
                state={**INTEGER, "title": "State", "oneOf": titled, "default": 4},
                baud={"enum": [9600, -1]},
                color={"enum": [1, 2], "x-enumNames": ["Red", "DarkGreen"]},
                unit={"enum": [1, 2], "x-enum-varnames": ["UNIT_A", "UNIT_B"]},
                short={"enum": [1, 2], "x-enumNames": ["one name for two values"]},
                gain={**NUMBER, "enum": [0.5, 2]},
                all=array({"enum": [7, 8]}),
            ),
            """
            PARSE(v, {"state":0,"baud":-1,"color":2,"gain":0.5,"all":[8]});
            EXPECT(v.state == DOC_STATE_IDLE && v.baud == DOC_BAUD_MINUS_1);
            EXPECT(v.color == DOC_COLOR_DARK_GREEN);
            EXPECT(DOC_BAUD_9600 == 9600 && DOC_UNIT_UNIT_B == 2 && DOC_SHORT_2 == 2);
            EXPECT(v.gain == DOC_GAIN_0_5 && v.all.items[0] == DOC_ALL_ITEM_8);
            EXPECT(DOC_STATE_MAX == 5 && DOC_STATE_MAX_VALUE == 4);
            EXPECT(DOC_STATE_DEFAULT == 4 && DOC_STATE_DEFAULT_VALUE == 5);
            """,
        )

    def test_the_words_of_an_open_enum_and_the_keys_of_a_map(self):
        run(
            {
                **closed(
                    link={"anyOf": [STRING, {"enum": ["lte", "wi*/fi"]}]},
                    limits={"type": "object", "propertyNames": ref("mode"), "additionalProperties": BYTE},
                ),
                "$defs": {"mode": {"enum": ["eco", "boost"]}},
            },
            """
            ROUND_TRIP(v, {"link":"lora"});
            PARSE(v, {"link":"wi*/fi","limits":{"boost":2}});
            EXPECT(FRL_EQUALS(v.link, DOC_LINK_WI_FI) && !FRL_EQUALS(v.link, DOC_LINK_LTE));
            EXPECT(FRL_FIND(v.limits.entries, DOC_LIMITS_KEY_BOOST)->value == 2);
            """,
        )


class EveryKind(unittest.TestCase):
    def test_a_union_of_all_types_keeps_each(self):
        branches = [STRING, NUMBER, BOOLEAN, {"type": "null"}, array(BYTE), closed({"x": BYTE})]
        for union in ({"anyOf": branches}, {"type": [each["type"] for each in branches], "items": BYTE}):
            run(
                closed({"v": union}),
                """
                ROUND_TRIP(v, {"v":"a"});
                EXPECT(v.v.variant == DOC_V_IS_STRING && FRL_EQUALS(v.v.as.string, "a"));
                ROUND_TRIP(v, {"v":0.5});
                EXPECT(v.v.variant == DOC_V_IS_NUMBER && v.v.as.number == 0.5);
                ROUND_TRIP(v, {"v":true});
                EXPECT(v.v.variant == DOC_V_IS_BOOLEAN && v.v.as.boolean);
                ROUND_TRIP(v, {"v":[7]});
                EXPECT(v.v.as.array.items[0] == 7);
                ROUND_TRIP(v, {"v":{"x":1}});
                ROUND_TRIP(v, {"v":null});
                EXPECT(v.v_is_null);
                """,
            )


class Fallbacks(unittest.TestCase):
    def test_the_header_names_each_with_its_reason(self):
        overlapping = {"type": "object", "patternProperties": {"a": BYTE, "b": STRING}}
        header = generate(closed(loose={"minimum": 1}, both=overlapping, free={}))["doc.h"]
        self.assertIn('#/properties/loose: without a "type"', header)
        self.assertIn("#/properties/both/patternProperties: one name may match several patterns", header)
        self.assertNotIn("#/properties/free", header)

    def test_what_a_branch_adds_to_a_definition(self):
        then = {"properties": {"net": {"properties": {"ip": {"minLength": 1}, "mtu": BYTE}}}}
        schema = {**closed(net=ref("net")), "if": {"minProperties": 1}, "then": then}
        header = generate({**schema, "$defs": {"net": {"type": "object", "properties": {"ip": STRING}}}})[
            "doc.h"
        ]
        self.assertIn("#/then/properties/net/properties/mtu: a branch adds this", header)
        self.assertNotIn("#/then/properties/net/properties/ip", header)

    def test_branches_that_would_multiply_fields(self):
        def union(tag):
            return {"oneOf": [{"properties": {tag: {"const": n}, f"{tag}{n}": BYTE}} for n in range(48)]}

        def when(number):
            return {
                "if": {"required": [f"c{number}"]},
                "then": {"properties": {"m": closed({f"k{number}": BYTE})}},
            }

        header = generate({"type": "object", "allOf": [union("a"), union("b")]})["doc.h"]
        self.assertIn("too many to repeat", header)
        self.assertIn("uint8_t a47;", header)
        self.assertNotIn("uint8_t b47;", header)
        header = generate({"type": "object", "allOf": [when(number) for number in range(33)]})["doc.h"]
        self.assertIn("more than 32 branches", header)
        self.assertIn("frl_json m;", header)


class Fingerprint(unittest.TestCase):
    @staticmethod
    def of(schema, options=None):
        return re.findall(r"#define DOC_LAYOUT_FINGERPRINT (.*)", generate(schema, options=options)["doc.h"])[
            0
        ]

    def test_it_follows_what_the_bytes_mean(self):
        def schema(**changes):
            inner = {"a": BYTE, "b": BYTE, "mode": {"enum": ["on", "off"]}, "next": {"$ref": "#"}} | changes
            return closed(inner=closed(**inner), name=STRING)

        base = self.of(schema())
        same = [
            self.of(schema(a={**BYTE, "description": "New words.", "maximum": 9})),
            self.of(schema(), {"/properties/name": {"name": "label"}}),
        ]
        swapped = closed(
            inner=closed(b=BYTE, a=BYTE, mode={"enum": ["on", "off"]}, next={"$ref": "#"}), name=STRING
        )
        different = [
            self.of(schema(a={**BYTE, "minimum": -1, "maximum": 9})),
            self.of(schema(mode={"enum": ["off", "on"]})),
            self.of(schema(), {"/properties/name": {"capacity": 11}}),
            self.of(swapped),
        ]
        self.assertEqual(same, [base] * len(same))
        self.assertEqual(len({base, *different}), 1 + len(different))
