"""Too little memory is NO_SPACE and nothing worse, and the header's sizes suffice without waste."""

import json
import unittest

from support.typed import BOOLEAN, BYTE, INTEGER, NUMBER, STRING, array, closed, generate, ref, run

# Runs {checks} for each line of input, in `text` and `len`. Every size is allocated exactly, for ASan.
FOR_EACH_LINE = """
    static char line[1 << 17];
    void *block = NULL;
#define WITH_MEMORY(size) (free(block), block = malloc(size), frl_context_init(&cx, block, size))
    while (fgets(line, sizeof line, stdin)) {{
        size_t len = strlen(line) - 1;
        char *text = memcpy(malloc(len), line, len);
        frl_context_init(&cx, memory, sizeof memory);
        frl_status verdict = doc_validate(&cx, text, len);
        puts(frl_status_name(verdict));
        {checks}
        free(text);
    }}
    free(block);
"""
MACROS_SUFFICE = """
    WITH_MEMORY(DOC_VALIDATE_MEMORY(len));
    CHECK(doc_validate(&cx, text, len) == verdict, "%.60s", line);
    WITH_MEMORY(DOC_PARSE_MEMORY(len));
    CHECK(doc_parse(&cx, &v, text, len) == verdict, "%s for %.60s", frl_status_name(cx.error.status), line);
    if (verdict == FRL_OK) {
        frl_context writer;
        void *work = malloc(DOC_ENCODE_MEMORY(len));
        frl_context_init(&writer, work, DOC_ENCODE_MEMORY(len));
        CHECK(doc_encode(&writer, &v, output, len, &output_len) == FRL_OK, "%.60s", line);
        free(work);
    }
"""
SWEEP = """
    static const doc zeroed;
    static char whole[1000];
    size_t whole_len = 0;
    for (size_t size = 0, successes = 0; successes < 64; size++) {
        WITH_MEMORY(size);
        frl_status status = doc_parse(&cx, &v, text, len);
        successes += status == verdict;
        CHECK(status == verdict || status == FRL_NO_SPACE, "%zu bytes", size);
        if (status != FRL_OK) EXPECT(!memcmp(&v, &zeroed, sizeof v) && cx.arena == cx.high);
        if (status != FRL_OK) continue;
        frl_context_init(&cx, memory, sizeof memory);
        EXPECT(doc_encode(&cx, &v, whole, sizeof whole, &whole_len) == FRL_OK);
        CHECK(frl_same_text(whole, whole_len, text, len), "%zu bytes gave %.*s", size, (int)whole_len, whole);
    }
    for (size_t cap = 0; verdict == FRL_OK && cap <= len; cap++) {
        char *buffer = malloc(cap);
        EXPECT(doc_encode(&cx, &v, buffer, cap, &output_len) == (cap < len ? FRL_NO_SPACE : FRL_OK));
        EXPECT(output_len == len);
        free(buffer);
    }
    for (size_t size = 0; verdict == FRL_OK && size <= DOC_ENCODE_MEMORY(len); size++) {
        void *work = malloc(size);
        frl_context_init(&cx, work, size);
        frl_status status = ENCODED(v);
        EXPECT(status == FRL_OK ? frl_same_text(output, output_len, text, len) : status == FRL_NO_SPACE);
        free(work);
    }
"""

TREE = {
    "oneOf": [
        closed({"k": array(ref("tree")), "t": {"const": 0}}),
        closed({"t": {"const": 1}}, n=ref("tree")),
    ]
}
LARGE = closed(**{f"m{number}": {**STRING, "maxLength": 60} for number in range(20)})
EVERYTHING = {
    "type": "object",
    "properties": {
        "any": array(True),
        "large": array(LARGE),
        "late": {"type": "array", "items": BYTE, "anyOf": [{"maxItems": 1}, {"maxItems": 3, "minItems": 3}]},
        "map": {"type": "object", "additionalProperties": array(BYTE)},
        "texts": array({**STRING, "pattern": "^(?!x)"}),
        "tree": ref("tree"),
        "unique": array(True, uniqueItems=True),
    },
    "$defs": {"tree": TREE},
}
BOUNDED = closed(
    text={**STRING, "maxLength": 100, "pattern": "^(?!x)"},
    texts=array({**STRING, "maxLength": 70}, maxItems=3),
    reals=array(NUMBER, maxItems=600),
    large=LARGE,
)
OK, INVALID, MALFORMED = "OK", "SCHEMA_VALIDATION", "INVALID_JSON"


def minified(value):
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def nested(depth, innermost, wrap):
    return wrap(nested(depth - 1, innermost, wrap)) if depth else innermost


class Memory(unittest.TestCase):
    def check(self, schema, checks, cases, **settings):
        stdin = "".join(f"{text}\n" for text, _ in cases).encode()
        printed = run(schema, FOR_EACH_LINE.format(checks=checks), stdin=stdin, **settings)
        self.assertEqual(printed.split(), [verdict for _, verdict in cases])

    def test_every_size_that_is_too_small(self):
        value = {
            "any": [{"a": [1]}, "\n"],
            "map": {"\t": [1, 2], "b": []},
            "texts": ["plain", 'é"' * 30],
            "tree": {"k": [{"n": {"t": 1}, "t": 1}, {"k": [], "t": 0}], "t": 0},
            "unique": [{"a": 1, "b": 2}, 1],
            "z": {"kept": None},
        }
        text = minified(value)
        cases = [(text, OK), (text.replace("plain", "x"), INVALID), (text[:-9], MALFORMED)]
        self.check(EVERYTHING, SWEEP, cases, profile="jcs-rfc8785-v1")

    def test_the_macros_suffice_for_the_densest_documents(self):
        names = [a + b for a in ["", *"abcdefghij"] for b in "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"]
        units = {
            "any": (
                array(True),
                [[0] * 2000, nested(127, [], lambda v: [v]), [nested(126, 0, lambda v: {"": v})]],
            ),
            "large": (array(LARGE), [[{}], [{}] * 200]),
            "open": ({"properties": {"id": BYTE}}, [0, {"": 0}, dict.fromkeys(names, 0)]),
            "texts": (array({**STRING, "pattern": "^(?!x)"}), [[""] * 1000, ["\n" * 1000]]),
            "unique": (array(BYTE, uniqueItems=True), [list(range(256))]),
            "chain": (array({"anyOf": [LARGE, {"$ref": "#"}]}), [nested(127, [], lambda v: [v])]),
            "tree": (
                {**ref("tree"), "$defs": {"tree": TREE}},
                [{"k": [{"t": 1}] * 500, "t": 0}, nested(127, {"t": 1}, lambda v: {"t": 1, "n": v})],
            ),
        }
        for name, (schema, values) in units.items():
            texts = list(map(minified, values))
            cases = [(text, OK) for text in texts]
            cases += [(text[: len(text) // 2], MALFORMED) for text in texts if len(text) > 1]
            with self.subTest(name):
                self.check(schema, MACROS_SUFFICE, cases)

    def test_a_bound_inside_a_union_gives_a_verdict_rather_than_no_space(self):
        schema = EVERYTHING["properties"]["late"]
        self.check(
            schema, MACROS_SUFFICE, [("[1,2,3]", OK), ("[1,2]", INVALID), (minified([0] * 99), INVALID)]
        )

    def test_a_schema_that_bounds_everything_needs_constant_memory(self):
        fullest = {"text": "😀" * 100, "texts": ["😀" * 70] * 3, "reals": [0] * 600, "large": {}}
        cases = [
            (minified(fullest), OK),
            (json.dumps(fullest), OK),
            (json.dumps({**fullest, "reals": [0] * 9000}), INVALID),
            (json.dumps({"text": "\n" * 9000}), INVALID),
        ]
        held = 400 + 3 * 280 + 600 * 8 + 20 * 244
        constant = f"""
            EXPECT(DOC_PARSE_MEMORY(1 << 20) == DOC_PARSE_MEMORY(1 << 24));
            EXPECT(DOC_PARSE_MEMORY(1 << 20) < 3 * {held});
            EXPECT(DOC_VALIDATE_MEMORY(0) == DOC_VALIDATE_MEMORY(1 << 24));
        """
        self.check(BOUNDED, MACROS_SUFFICE + constant, cases)

    def test_encoded_max(self):
        members = {
            "\n": {**STRING, "maxLength": 3},
            "flags": array(BOOLEAN, maxItems=2),
            "mode": {"enum": ["é\t", None]},
            "real": NUMBER,
            "whole": INTEGER,
        }
        longest = {"\n": "\0\0\0", "flags": [False] * 2, "mode": "é\t", "real": 0, "whole": -(2**63)}
        text = minified(longest).replace(":0", ":-0.0000012345678901234567")
        checks = """
            EXPECT(DOC_PARSE_MEMORY(len) == 0);
            EXPECT(doc_parse(&cx, &v, text, len) == FRL_OK && ENCODED(v) == FRL_OK);
            EXPECT(output_len == len && len <= DOC_ENCODED_MAX && DOC_ENCODED_MAX < len + 8);
        """
        self.check(closed(members), checks, [(text, OK)])
        for unbounded in (STRING, array(BYTE), {"type": "object"}, closed(next={"$ref": "#"})):
            self.assertNotIn("ENCODED_MAX", generate(unbounded)["doc.h"])
