"""The generator's work grows in step with a schema, or ends soon in a refusal.

Work is counted in calls, which a busy machine does not change.
"""

import itertools
import threading

from ferrule_gen.compiler import Job, compile_job
from ferrule_gen.errors import Refusal
from support.workspace import Workspace


def ref(number):
    return {"$ref": f"#/$defs/d{number}"}


def chain(length, link):
    links = {f"d{number}": link(number, ref(number + 1)) for number in range(length)}
    return ref(0) | {"$defs": links | {f"d{length}": {"minProperties": 1, "minimum": 0}}}


def tagged(number):
    return {
        "type": "object",
        "properties": {"k": {"const": number}, f"p{number}": {"type": "null"}},
        "required": ["k"],
    }


FAMILIES = {
    "properties": lambda n: {
        "properties": {f"p{i}": {"maximum": i} for i in range(n)},
        "required": [f"p{i}" for i in range(n)],
    },
    "enum": lambda n: {"enum": [value for i in range(10 * n) for value in (i, f"v{i}")]},
    "references": lambda n: chain(n, lambda _, rest: rest),
    "allOf": lambda n: chain(n, lambda i, rest: {"allOf": [rest], "properties": {f"p{i}": {"type": "null"}}}),
    "tagged oneOf": lambda n: {"oneOf": [tagged(i) for i in range(n)]},
    "shared branches": lambda n: chain(
        n // 8, lambda i, rest: {"oneOf": [rest | {"minimum": i}, rest | {"multipleOf": i + 2}]}
    ),
    "shared members": lambda n: chain(n // 4, lambda _, rest: {"properties": {"a": rest, "b": rest}}),
}


class LargeSchemas(Workspace):
    def compile(self, schema, **options):
        return compile_job(Job((self.write("s.json", schema),), **options))

    def work(self, schema):
        calls = itertools.count()
        threading.setprofile(lambda *_: next(calls))
        try:
            self.compile(schema)
        finally:
            threading.setprofile(None)
        return next(calls)

    def test_three_times_the_schema_is_far_from_nine_times_the_work(self):
        for name, family in FAMILIES.items():
            with self.subTest(name):
                self.compile(family(8))  # Loads what is loaded only once.
                self.assertLess(self.work(family(240)) / self.work(family(80)), 4.5)

    def test_a_small_schema_whose_states_multiply_gives_under_3_mb_of_c(self):
        """Which of the last eight names were "a" decides what applies."""
        members = {f"member{number}": {"type": "string"} for number in range(12)}
        schema = chain(8, lambda _, rest: {"properties": {"a": rest, "b": rest}})
        del schema["$ref"]
        schema["properties"] = {"a": {"allOf": [{"$ref": "#"}, ref(0)]}, "b": {"$ref": "#"}, **members}
        self.assertGreater(len(self.compile(schema, build_seconds=1000).files["s.c"]), 3_000_000)
        source = self.compile(schema).files["s.c"]
        self.assertLess(len(source), 3_000_000)
        self.assertIn("FRL_READ_COLD", source)

    def test_shared_branches_are_printed_once(self):
        self.assertLess(len(self.compile(FAMILIES["shared branches"](320), dump="plan").dump), 100_000)

    def test_the_deepest_nesting_compiles(self):
        self.assertIn("s_validate", self.compile(b'{"not":' * 512 + b"true" + b"}" * 512).files["s.c"])

    def test_too_long_a_chain_is_refused(self):
        with self.assertRaisesRegex(Refusal, "more than 5000 subschemas apply to one value"):
            self.compile(FAMILIES["references"](5000))

    def test_exponentially_many_states_are_refused(self):
        """Which of the last 30 names were "a" decides what applies."""
        schema = chain(30, lambda _, rest: {"properties": {"a": rest, "b": rest}})
        del schema["$ref"]
        schema["properties"] = {"a": {"allOf": [{"$ref": "#"}, ref(0)]}, "b": {"$ref": "#"}}
        with self.assertRaisesRegex(Refusal, r"s\.json#/.*in one pass takes more than \d+ states"):
            self.compile(schema)
