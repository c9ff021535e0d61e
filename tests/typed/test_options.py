"""The options file."""

import unittest

from ferrule_gen.errors import Refusal
from support.typed import BYTE, NUMBER, STRING, array, closed, generate, ref, run

SCHEMA = {
    **closed(
        id=STRING,
        note=STRING,
        brief={**STRING, "maxLength": 65},
        gain=NUMBER,
        exact=NUMBER,
        path=array(ref("waypoint")),
        bytes=array(BYTE),
        vendor=closed(a=BYTE),
        either={"oneOf": [closed({"a": BYTE}), closed({"b": BYTE})]},
    ),
    "$defs": {"waypoint": closed(x=BYTE)},
}


class Options(unittest.TestCase):
    def test_options_at_pointers(self):
        run(
            SCHEMA,
            """
            ROUND_TRIP(v, {"id":"abcd","gain":0.1,"path":[{"x":1},{}],"vendor":{"a":1},"either":{"b":2}});
            EXPECT_TYPE(v.gain, float);
            EXPECT_TYPE(v.exact, double);
            EXPECT_TYPE(v.path.items[0], doc_point);
            EXPECT(sizeof v.serial.text == 5 && v.gain == 0.1F && FRL_EQUALS(v.vendor, JSON({"a":1})));
            EXPECT(COUNT(v.path.items) == 2 && DOC_PATH_CAPACITY == 2);
            EXPECT(v.either.variant == DOC_EITHER_IS_SECOND && v.either.as.second.b == 2);

            const char *too_large[] = {JSON({"id":"abcde"}), JSON({"path":[{},{},{}]}), JSON({"gain":1e39})};
            for (size_t i = 0; i < COUNT(too_large); i++) {
                EXPECT(PARSED(v, too_large[i]) == FRL_NO_SPACE);
                EXPECT(doc_validate(&cx, too_large[i], strlen(too_large[i])) == FRL_OK);
            }
            EXPECT(PARSED(v, JSON({"vendor":{"a":256}})) == FRL_SCHEMA_VALIDATION);
            """,
            options={
                "/properties/id": {"name": "serial", "capacity": 4},
                "#/properties/gain": {"float": True},
                "doc.json#/properties/path": {"capacity": 2},
                "/properties/vendor": {"raw": True},
                "/properties/either/oneOf/1": {"name": "second"},
                "/$defs/waypoint": {"name": "point"},
            },
        )

    def test_defaults_yield_to_pointers_and_to_the_schemas_bounds(self):
        run(
            SCHEMA,
            """
            EXPECT(sizeof v.id.text == 5 && sizeof v.note.text == 301 && sizeof v.brief.text == 4 * 65 + 1);
            EXPECT(COUNT(v.path.items) == 2 && COUNT(v.bytes.items) == 3);
            EXPECT_TYPE(v.gain, float);
            EXPECT_TYPE(v.exact, double);
            """,
            options={
                "defaults": {"string_capacity": 300, "array_capacity": 3, "float": True},
                "/properties/id": {"capacity": 4},
                "/properties/path": {"capacity": 2},
                "/properties/exact": {"float": False},
            },
        )

    def test_refusals(self):
        nothing = "matches nothing"
        cases = [
            ([], "must be an object whose names are JSON Pointers"),
            ({"/properties/id": {}}, 'must be an object with "name"'),
            ({"/properties/id": 4}, 'must be an object with "name"'),
            ({"/properties/id": {"size": 4}}, 'unknown option "size"'),
            ({"defaults": {"capacity": 4}}, 'unknown option "capacity"; use "string_capacity"'),
            ({"/properties/id": {"name": "Serial"}}, "snake case"),
            ({"/properties/id": {"capacity": 0}}, "from 1 to"),
            ({"/properties/id": {"capacity": True}}, "from 1 to"),
            ({"/properties/id": {"capacity": 2**24 + 1}}, "from 1 to"),
            ({"/properties/id": {"raw": 1}}, "true or false"),
            ({"/properties/id": {"raw": True}, "#/properties/id": {"raw": True}}, "the same subschema"),
            ({"/properties/ID": {"name": "serial"}}, nothing),
            ({"other.json#/properties/id": {"raw": True}}, nothing),
            ({"/properties/path/items/properties/x": {"name": "y"}}, r"without passing a \$ref"),
            ({"/properties/gain": {"capacity": 4}}, "a string or an array"),
            ({"/properties/bytes/items": {"float": True}}, "need not be an integer"),
            (
                {"/properties/vendor": {"raw": True}, "/properties/vendor/properties/a": {"name": "b"}},
                nothing,
            ),
        ]
        for options, message in cases:
            with self.subTest(options), self.assertRaisesRegex(Refusal, rf"options\.json#.*{message}"):
                generate(SCHEMA, options=options)

    def test_defaults_may_find_nothing_to_act_on(self):
        defaults = {"string_capacity": 4, "array_capacity": 4, "float": True}
        self.assertEqual(generate(BYTE, options={"defaults": defaults}), generate(BYTE))

    def test_a_key_without_a_file_applies_to_every_file(self):
        run(
            STRING,
            "EXPECT(sizeof v.text == 5 && sizeof((more){0}).text == 5 && sizeof((most){0}).text == 10);",
            others={"more": STRING, "most": STRING},
            options={"": {"capacity": 4}, "most.json": {"capacity": 9}},
        )

    def test_refusals_that_depend_on_the_schema(self):
        with self.assertRaisesRegex(Refusal, "cannot be inline"):
            generate(closed(kids=array({"$ref": "#"})), options={"/properties/kids": {"capacity": 4}})
