"""What parses also encodes, and a multiple but for binary rounding is written as that multiple."""

import unittest
from decimal import Decimal
from functools import partial

from support.typed import NUMBER, array, closed, run

write = partial(run, prelude="writing.h")
SINGLE = {"defaults": {"float": True}}
PI = Decimal("3.141592653589793")


def multiple_of(step, **keywords):
    return {**NUMBER, "multipleOf": Decimal(step), **keywords}


class Multiples(unittest.TestCase):
    def test_computed_values(self):
        statements = r"""
            REAL sum = 0;
            for (int i = 0; i <= 400; i++) {
                const REAL ways[] = {(REAL)(i * 0.1), (float)(i / 10.0),
                                     (float)i * 0.1F, (REAL)(-i * 0.1), sum};
                for (size_t way = 0; way < COUNT(ways) - (sizeof sum < 8); way++) {
                    v.limit = ways[way];
                    EXPECT(ENCODED(v) == FRL_OK);
                    printf("%.*s\n", (int)output_len, output);
                }
                sum += (REAL)0.1;
            }
            const double others[] = {0.15, 0.25, 0.3001, 0.300001, 1e-5, 100000.125};
            for (size_t i = 0; i < COUNT(others); i++) {
                v.limit = (REAL)others[i];
                EXPECT_REFUSAL(v, "/limit: must be a multiple of 0.1");
            }
            """
        for real, options, signs in (("double", {}, (1, 1, 1, -1, 1)), ("float", SINGLE, (1, 1, 1, -1))):
            with self.subTest(real):
                printed = write(
                    closed({"limit": multiple_of("0.1")}), statements.replace("REAL", real), options=options
                )
                tenths = (Decimal(sign * i) / 10 for i in range(401) for sign in signs)
                self.assertEqual(printed.split(), [f'{{"limit":{each}}}' for each in tenths])

    def test_near_zero_at_a_bound_and_past_the_digits_of_a_double(self):
        write(
            closed(a=multiple_of("0.1", maximum=Decimal("0.3")), b=multiple_of("0.3")),
            """
            doc_set_a(&v, 0.1 + 0.2);
            doc_set_b(&v, 0.1 + 0.2 - 0.3);
            EXPECT_JSON(v, {"a":0.3,"b":0});
            ROUND_TRIP(v, {"b":300000000000000.3});
            EXPECT_NO_SPACE(ROUNDING, {"b":10000000000000000.2});
            """,
        )

    def test_decimals(self):
        write(
            closed(a=NUMBER, b={**NUMBER, "maximum": Decimal("0.996")}),
            """
            doc_set_a(&v, 1.005);
            doc_set_b(&v, 0.995);
            EXPECT_JSON(v, {"a":1.01,"b":0.995});
            doc_set_a(&v, 230.1F);
            doc_set_b(&v, -0.004);
            EXPECT_JSON(v, {"a":230.1,"b":0});
            """,
            options={"defaults": {"decimals": 2}},
        )


class Doubles(unittest.TestCase):
    def test_each_cause_of_no_space(self):
        write(
            closed(
                x=NUMBER, n={"type": "integer"}, low={**NUMBER, "exclusiveMaximum": 1}, s={"type": "string"}
            ),
            """
            EXPECT_NO_SPACE(PRECISION, {"x":1768907445451174113});
            EXPECT_NO_SPACE(OVERFLOW, {"x":-1e400});
            EXPECT_NO_SPACE(UNDERFLOW, {"x":1e-400});
            EXPECT_NO_SPACE(ROUNDING, {"low":0.99999999999999999});
            EXPECT_NO_SPACE(INTEGER_RANGE, {"n":9223372036854775808});
            EXPECT_NO_SPACE(CAPACITY, {"s":"abc"});
            """,
            options={"/properties/s": {"capacity": 2}},
        )

    def test_rounding_is_refused_only_where_it_breaks_a_rule(self):
        members = {
            "unique": array(closed({"x": NUMBER}), uniqueItems=True),
            "fraction": {**NUMBER, "not": {"type": "integer"}},
            "listed": {"enum": [Decimal("0.5"), Decimal("0.10000000000000000001")]},
            "some": array(NUMBER, contains={"exclusiveMinimum": 1}),
            "either": {"oneOf": [closed({"a": NUMBER}), closed({"a": {"type": "integer"}})]},
        }
        write(
            closed(**members),
            """
            frl_context_init(&cx, memory, DOC_PARSE_MEMORY(60));
            EXPECT_NO_SPACE(ROUNDING, {"unique":[{"x":0.1},{"x":0.10000000000000001}]});
            EXPECT(cx.error.offset == 26 && cx.arena == cx.high && !v.has_unique);
            EXPECT_NO_SPACE(ROUNDING, {"fraction":1.00000000000000000001});
            EXPECT_NO_SPACE(ROUNDING, {"listed":0.10000000000000000001});
            EXPECT_NO_SPACE(ROUNDING, {"some":[1.00000000000000000001]});
            EXPECT_NO_SPACE(ROUNDING, {"either":{"a":1.00000000000000000001}});
            PARSE(v, {"unique":[{"x":0.2},{"x":0.10000000000000001}]});
            EXPECT_JSON(v, {"unique":[{"x":0.2},{"x":0.1}]});
            PARSE(v, {"fraction":0.10000000000000001,"listed":0.5});
            EXPECT_JSON(v, {"fraction":0.1,"listed":0.5});
            """,
        )


class Floats(unittest.TestCase):
    def test_they_round_and_keep_their_rules(self):
        members = {
            "x": NUMBER,
            "angle": {**NUMBER, "minimum": -PI, "maximum": PI},
            "positive": {**NUMBER, "exclusiveMinimum": 0, "exclusiveMaximum": 1},
            "listed": {"enum": [Decimal("0.1"), Decimal("3.14159265358979"), 16777217]},
            "thirds": multiple_of("0.3"),
        }
        write(
            closed(**members),
            """
            PARSE(v, {"x":1700000001,"angle":3.14159265,"positive":1e-50,"thirds":3000000.3});
            EXPECT_JSON(v, {"x":1700000000,"angle":3.1415925,"positive":1e-45,"thirds":3000000.3});
            PARSE(v, {"x":-1e-46,"angle":-3.14159265,"positive":0.999999999,"thirds":30000000.3});
            EXPECT_JSON(v, {"x":0,"angle":-3.1415925,"positive":0.99999994,"thirds":30000000});
            ROUND_TRIP(v, {"listed":3.14159265358979});
            ROUND_TRIP(v, {"listed":16777217});
            ROUND_TRIP(v, {"listed":0.1});
            EXPECT_NO_SPACE(OVERFLOW, {"x":3.5e38});
            """,
            options=SINGLE,
        )
