"""Unions store the variant that holds, wherever the tag stands, and name it after what tells it apart."""

import unittest

from support.typed import BOOLEAN, BYTE, INTEGER, NUMBER, STRING, array, closed, ref, run

MOVE, SAY = {"speed": BYTE}, {"text": STRING}
COMMANDS = """
    ROUND_TRIP(v, {"op":"say","text":"hi"});
    EXPECT(v.variant == DOC_IS_SAY && FRL_EQUALS(v.as.say.text, "hi") && v.as.say.op == DOC_SAY_OP_SAY);
    PARSE(v, {"speed":3,"op":"move"});
    EXPECT(v.variant == DOC_IS_MOVE && v.as.move.speed == 3);
    EXPECT(PARSED(v, JSON({"speed":256,"op":"move"})) == FRL_SCHEMA_VALIDATION);
    EXPECT(cx.error.keyword == FRL_KW_MAXIMUM);
    v = (doc){.variant = DOC_IS_MOVE, .as.move = {.speed = 4}};
    EXPECT_JSON(v, {"op":"move","speed":4});
"""


def when(op, members):
    return {
        "if": {"properties": {"op": {"const": op}}},
        "then": {"properties": members, "required": list(members)},
    }


def tagged(*ops):
    return {"type": "object", "properties": {"op": {"enum": list(ops)}}, "required": ["op"]}


class Unions(unittest.TestCase):
    def test_one_of(self):
        branches = [closed({"op": {"const": "move"}, **MOVE}), closed({"op": {"const": "say"}, **SAY})]
        run({"oneOf": branches}, COMMANDS)

    def test_conditionals_side_by_side(self):
        run(
            {**tagged("move", "say", "stop"), "allOf": [when("move", MOVE), when("say", SAY)]},
            COMMANDS
            + """
            ROUND_TRIP(v, {"op":"stop"});
            EXPECT(v.variant == DOC_IS_OTHER && v.as.other.op == DOC_OP_STOP);
            """,
        )

    def test_conditionals_in_each_others_else(self):
        run({**tagged("move", "say"), **when("move", MOVE), "else": when("say", SAY)}, COMMANDS)

    def test_a_conditional_without_a_tag(self):
        run(
            {
                "if": {"required": ["href"]},
                "then": ref("link"),
                "else": ref("inline"),
                "$defs": {"link": closed({"href": STRING}), "inline": closed(SAY)},
            },
            """
            ROUND_TRIP(v, {"href":"x"});
            EXPECT(v.variant == DOC_IS_LINK && FRL_EQUALS(v.as.link.href, "x"));
            ROUND_TRIP(v, {"text":"y"});
            EXPECT(v.variant == DOC_IS_INLINE && FRL_EQUALS(v.as.inline_.text, "y"));
            """,
        )

    def test_nested_and_recursive_with_tags_last(self):
        leaves = [
            closed({"n": BYTE, "op": {"const": "num"}}),
            closed({"name": STRING, "op": {"const": "var"}}),
        ]
        inner = [
            closed({"arg": {"$ref": "#"}, "op": {"const": "neg"}}),
            closed({"args": array({"$ref": "#"}), "op": {"const": "sum"}}),
        ]
        run(
            {"oneOf": [{"oneOf": leaves}, *inner]},
            """
            ROUND_TRIP(v,
                {"args":[{"arg":{"n":2,"op":"num"},"op":"neg"},{"name":"x","op":"var"}],"op":"sum"});
            const doc *terms = v.as.sum.args.items;
            EXPECT(v.variant == DOC_IS_SUM && v.as.sum.args.count == 2);
            EXPECT(terms[0].variant == DOC_IS_NEG && terms[0].as.neg.arg->as.num.n == 2);
            EXPECT(terms[1].variant == DOC_IS_VAR && FRL_EQUALS(terms[1].as.var.name, "x"));
            """,
        )

    def test_branches_without_tags(self):
        stamps = [closed({"ts": INTEGER}), closed({"ts": INTEGER, "seq": BYTE}), closed({"seq": BYTE})]
        run(
            closed(
                kinds={"type": ["integer", "string", "boolean", "null"]},
                one_or_many={"anyOf": [{"enum": ["a"]}, array(BYTE)]},
                first={"anyOf": [{**closed(a=BYTE), "title": "Small"}, {**closed(a=NUMBER), "title": "Any"}]},
                stamp={"oneOf": stamps},
                fix={"oneOf": [closed({"data": STRING}), closed({"data": closed(ok=BOOLEAN)})]},
            ),
            """
            ROUND_TRIP(v, {"kinds":"s","one_or_many":[1],"first":{"a":1},"stamp":{"ts":1,"seq":2}});
            EXPECT(v.kinds.variant == DOC_KINDS_IS_STRING && FRL_EQUALS(v.kinds.as.string, "s"));
            EXPECT_TYPE(v.one_or_many.as.array, doc_one_or_many_array);
            EXPECT(v.first.variant == DOC_FIRST_IS_SMALL && v.stamp.as.seq_and_ts.seq == 2);
            ROUND_TRIP(v, {"kinds":null,"first":{"a":0.5},"fix":{"data":{"ok":true}}});
            EXPECT(v.kinds_is_null && v.first.variant == DOC_FIRST_IS_ANY && v.first.as.any.a == 0.5);
            EXPECT(v.fix.variant == DOC_FIX_IS_DATA_OBJECT && v.fix.as.data_object.data.ok);
            """,
        )

    def test_a_tag_inside_a_tuple_names_the_variant(self):
        def frame(*items):
            return {"type": "array", "prefixItems": items, "items": False, "minItems": len(items)}

        calls = [frame({"const": 2}, STRING, {"const": name}, closed(MOVE)) for name in ("Reset", "Boot")]
        run(
            {"oneOf": [*calls, frame({"const": 3}, STRING, closed(SAY))]},
            """
            ROUND_TRIP(v, [2,"id","Boot",{"speed":1}]);
            EXPECT(v.variant == DOC_IS_BOOT && v.as.boot.item_3.speed == 1);
            ROUND_TRIP(v, [3,"id",{"text":"a"}]);
            EXPECT(v.variant == DOC_IS_TAG_3 && FRL_EQUALS(v.as.tag_3.item_2.text, "a"));
            """,
        )
