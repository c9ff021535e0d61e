"""Copying, comparing, patching and indenting."""

import json
import sqlite3
import unittest
from contextlib import closing
from functools import partial
from random import Random

from support.places import outside_data
from support.typed import BYTE, NUMBER, STRING, array, closed, ref, run

write = partial(run, prelude="writing.h")


def in_each_tier(schema, statements, **settings):
    """Gives what the statements print, which must be the same for dedicated code and for the tables."""
    printed = {run(schema, statements, flags=(f"-DFRL_FOR_SPEED={tier}",), **settings) for tier in (1, 0)}
    assert len(printed) == 1, "the tiers disagree"
    return printed.pop()


NODE = {
    "type": "object",
    "properties": {
        "name": STRING,
        "gain": {"type": ["number", "null"]},
        "tags": array(STRING),
        "few": array(closed({"note": STRING}), maxItems=2),
        "pair": {"type": "array", "prefixItems": [STRING], "items": {"type": ["string", "boolean"]}},
        "pins": {"type": "object", "additionalProperties": array(BYTE)},
        "loose": {"properties": {"a": STRING}},
        "next": {"$ref": "#"},
    },
}
PARTLY_TYPED = {"properties": {"a": {"$ref": "#"}, "b": True}}
# RFC 7396, appendix A: the original, the patch and the result.
RFC_7396 = [
    ({"a": "b"}, {"a": "c"}, {"a": "c"}),
    ({"a": "b"}, {"b": "c"}, {"a": "b", "b": "c"}),
    ({"a": "b"}, {"a": None}, {}),
    ({"a": "b", "b": "c"}, {"a": None}, {"b": "c"}),
    ({"a": ["b"]}, {"a": "c"}, {"a": "c"}),
    ({"a": "c"}, {"a": ["b"]}, {"a": ["b"]}),
    ({"a": {"b": "c"}}, {"a": {"b": "d", "c": None}}, {"a": {"b": "d"}}),
    ({"a": [{"b": "c"}]}, {"a": [1]}, {"a": [1]}),
    (["a", "b"], ["c", "d"], ["c", "d"]),
    ({"a": "b"}, ["c"], ["c"]),
    ({"a": "foo"}, None, None),
    ({"a": "foo"}, "bar", "bar"),
    ({"e": None}, {"a": 1}, {"e": None, "a": 1}),
    ([1, 2], {"a": "b", "c": None}, {"a": "b"}),
    ({}, {"a": {"bb": {"ccc": None}}}, {"a": {"bb": {}}}),
]
# Statements that follow it see each two lines of the input as the texts `first` and `second`.
EACH_PAIR = r"""
    static char first[1 << 18], second[1 << 18];
    static doc other;
    (void)other;
    for (; fgets(first, sizeof first, stdin) && fgets(second, sizeof second, stdin); frl_context_reset(&cx))
"""


def random_value(rng, depth=4):
    if depth == 0 or rng.random() < 0.3:
        return rng.choice([None, True, 1, 10, 0.5, "", 'é"}', "a,b"])
    if rng.random() < 0.2:
        return [random_value(rng, depth - 1) for _ in range(rng.randint(0, 2))]
    names = rng.sample(["a", "b", "c", "é", "", "{"], rng.randint(0, 4))
    return {name: random_value(rng, depth - 1) for name in names}


def changed(rng, value):
    """Mostly the same value, with its members in another order."""
    if rng.random() < 0.06:
        return random_value(rng, 2)
    if isinstance(value, dict):
        names = rng.sample(list(value), len(value) - (bool(value) and rng.random() < 0.06))
        return {name: changed(rng, value[name]) for name in names}
    return [changed(rng, item) for item in value] if isinstance(value, list) else value


def lines(rng, values):
    """Spelt in several ways."""
    styles = [{"separators": (",", ":")}, {"ensure_ascii": False}, {"separators": (" ,\t", " : ")}]
    return "".join(json.dumps(value, **rng.choice(styles)) + "\n" for value in values).encode()


def canonical(value):
    return json.dumps(value, sort_keys=True)


def sqlite_patch(target, patch):
    with closing(sqlite3.connect(":memory:")) as database:
        texts = [json.dumps(target), json.dumps(patch)]
        return json.loads(database.execute("select json_patch(?, ?)", texts).fetchone()[0])


class Copying(unittest.TestCase):
    def test_a_copy_owns_all_that_it_points_to_or_is_not_made(self):
        in_each_tier(
            NODE,
            """
            const char *text = JSON({"name":"a\\u0000","tags":["b",""],"few":[{"note":"c"}],\
"pair":["d","e",true],"pins":{"f":[1],"g":[]},\
"loose":[1],"next":{"gain":null,"loose":{"a":"h","i":2},"next":{"j":{"k":3}}},"l":4});
            char *block = malloc(4096);
            frl_context source;
            frl_context_init(&source, block, 4096);
            EXPECT(doc_parse(&source, &v, text, strlen(text)) == FRL_OK);
            v.next->tags = v.tags; /* What is absent must not keep pointing to the source. */

            doc copy, before;
            size_t size = 0;
            memset(&before, 0x5a, sizeof before);
            for (copy = before;; size++) {
                frl_context_init(&cx, memory, size);
                if (doc_copy(&cx, &copy, &v) == FRL_OK) break;
                EXPECT(cx.error.cause == FRL_CAUSE_MEMORY && cx.arena == cx.high);
                EXPECT(!memcmp(&copy, &before, sizeof copy));
            }
            EXPECT(size <= (size_t)(source.high - source.arena) + 64 && doc_equal(&copy, &v));
            doc_pins pins;
            frl_context_init(&cx, memory + size, 20000);
            EXPECT(doc_pins_copy(&cx, &pins, &v.pins) == FRL_OK && doc_copy(&cx, &v, &v) == FRL_OK);
            free(block);
            EXPECT_TEXT(copy, text);
            EXPECT_TEXT(v, text);
            EXPECT(doc_pins_equal(&pins, &copy.pins) && doc_set_tags(&cx, copy.next)->count == 0);

            v = (doc){.next = &v, .has_next = true};
            frl_context_init(&cx, memory, sizeof memory);
            EXPECT(doc_copy(&cx, &copy, &v) == FRL_LIMIT_EXCEEDED && cx.arena == cx.high);
            """,
        )


class Comparing(unittest.TestCase):
    def check_pairs(self, schema, pairs, rng):
        printed = in_each_tier(
            schema,
            EACH_PAIR
            + """{
                EXPECT(PARSED(v, first) == FRL_OK && PARSED(other, second) == FRL_OK);
                EXPECT(doc_equal(&v, &other) == doc_equal(&other, &v));
                putchar('0' + doc_equal(&v, &other));
            }""",
            stdin=lines(rng, (value for pair in pairs for value in pair)),
        )
        self.assertEqual(printed, "".join(str(int(canonical(a) == canonical(b))) for a, b in pairs))
        self.assertGreater(min(printed.count("0"), printed.count("1")), len(pairs) / 10)

    def test_it_agrees_with_sorted_text(self):
        rng = Random(1)
        pairs = [(value := random_value(rng), changed(rng, value)) for _ in range(1500)]
        for schema in (True, {"properties": {"a": {"$ref": "#"}, "b": True}, "items": {"$ref": "#"}}):
            self.check_pairs(schema, pairs, rng)

    def test_real_documents(self):
        rng, folder = Random(1), outside_data("corpus") / "dependabot"
        documents = [json.loads(line) for line in (folder / "instances.jsonl").read_bytes().splitlines()]
        pairs = [(each, json.loads(canonical(rng.choice([each, *documents[:1]])))) for each in documents]
        self.check_pairs(json.loads((folder / "schema.json").read_bytes()), pairs, rng)

    def test_spellings_leftovers_and_depth(self):
        in_each_tier(
            NODE,
            r"""
            doc other;
            PARSE(v, {"gain":-0.0,"x":[1e2,"\u00e9",-0],"name":"a"});
            PARSE(other, {"x":[100.0,"é",0],"gain":0});
            v.has_name = false;
            EXPECT(doc_equal(&v, &other));
            other.gain_is_null = true;
            EXPECT(!doc_equal(&v, &other));

            static doc a[300], b[300];
            for (size_t i = 0; i + 1 < COUNT(a); i++) {
                a[i] = (doc){.next = &a[i + 1], .has_next = true};
                b[i] = (doc){.next = &b[i + 1], .has_next = true};
            }
            EXPECT(doc_equal(a, b));
            /* Extra members are compared last, on the way back up. */
            for (size_t i = 0; i < COUNT(a); i++) {
                a[i].extra = b[i].extra = v.extra;
                EXPECT(doc_equal(a, b));
                b[i].extra.count = 0;
                EXPECT(!doc_equal(a, b));
                b[i].extra.count = 1;
            }

            /* Any text is read safely. */
            const char *text = "{\"a\\ud83d\":[1,{\"b\" :\"\\u00\"}],\"c\":-}]";
            for (size_t start = 0; start < strlen(text); start++)
                for (size_t len = 1; start + len <= strlen(text); len++) {
                    char *piece = memcpy(malloc(len), text + start, len);
                    frl_json cut = {piece, len}, whole = {text, strlen(text)};
                    EXPECT(frl_json_equal(cut, whole) + frl_json_equal(whole, cut) == 2 * (len == whole.len));
                    free(piece);
                }
            """,
        )


class Patching(unittest.TestCase):
    def test_applying(self):
        rng = Random(2)
        pairs = [(random_value(rng), random_value(rng)) for _ in range(1000)]
        cases = RFC_7396 + [(*pair, sqlite_patch(*pair)) for pair in pairs]
        printed = run(
            PARTLY_TYPED,
            EACH_PAIR
            + r"""{
                EXPECT(PARSED(v, first) == FRL_OK && ENCODED(v) == FRL_OK);
                const size_t len = output_len + strlen(second), size = DOC_PATCH_MEMORY(len);
                frl_context exact;
                char *block = malloc(size);
                frl_context_init(&exact, block, size);
                EXPECT(doc_merge_patch(&exact, &v, second, strlen(second)) == FRL_OK && ENCODED(v) == FRL_OK);
                printf("%.*s\n", (int)output_len, output);
                free(block);
            }""",
            stdin=lines(rng, (value for case in cases for value in case[:2])),
        )
        results = [canonical(json.loads(line)) for line in printed.splitlines()]
        self.assertEqual(results, [canonical(case[2]) for case in cases])

    def test_making(self):
        rng = Random(3)
        pairs = [(value := random_value(rng), changed(rng, value)) for _ in range(1000)]
        printed = run(
            PARTLY_TYPED,
            EACH_PAIR
            + r"""{
                EXPECT(PARSED(v, first) == FRL_OK && PARSED(other, second) == FRL_OK);
                size_t needed;
                frl_status status = doc_make_patch(&cx, &v, &other, NULL, 0, &needed);
                if (status == FRL_NO_SPACE)
                    status = doc_make_patch(&cx, &v, &other, output, needed, &output_len);
                EXPECT(status == FRL_OK ? output_len == needed : cx.error.cause == FRL_CAUSE_NULL_IN_PATCH);
                printf("%.*s\n", status == FRL_OK ? (int)output_len : 0, output);
            }""",
            stdin=lines(rng, (value for pair in pairs for value in pair)),
        )
        for (old, new), line in zip(pairs, printed.splitlines(), strict=True):
            if line:
                self.assertEqual(canonical(sqlite_patch(old, json.loads(line))), canonical(new), line)
                if isinstance(new, dict) and canonical(old) == canonical(new):
                    self.assertEqual(line, "{}")
            else:  # Only a null that a patch would have to carry stands in the way.
                self.assertNotEqual(canonical(sqlite_patch({}, new)), canonical(new))

    def test_a_refused_patch_changes_nothing_and_is_blamed(self):
        network = closed({"ssid": STRING}, port=BYTE)
        write(
            {**closed({"id": BYTE, "net": ref("net")}, gain=NUMBER), "$defs": {"net": network}},
            r"""
            PARSE(v, {"id":1,"net":{"ssid":"home"}});
            const doc before = v;
            const unsigned char *arena = cx.arena;
            const char *cases[][2] = {
                {JSON({"gain": 1, "net": {"port": 256}}), "line 1, column 29: /net/port: must"},
                {JSON({"id": 2, "net": {"ssid": null}}), "line 1, column 18: /net: "},
                {JSON({"net": {"prot": 1}}), "line 1, column 10: /net/prot: "},
                {JSON({"id": 2, "id": 3}), "line 1, column 11: /id: "},
                {JSON({"gain": 1e999}), "line 1, column 10: /gain: the number is too large"},
                {"{\"id\": 2", "line 1, column 9: "},
            };
            for (size_t i = 0; i < COUNT(cases); i++) {
                EXPECT(doc_merge_patch(&cx, &v, cases[i][0], strlen(cases[i][0])) != FRL_OK);
                const frl_str patch = frl_str_of(cases[i][0]);
                frl_error_format(words, sizeof words, &cx.error, &doc_schema, patch.text, patch.len);
                CHECK(!strncmp(words, cases[i][1], strlen(cases[i][1])), "%s", words);
                EXPECT(!memcmp(&v, &before, sizeof v) && cx.arena == arena && cx.low == cx.bottom);
            }
            const char *patch = "\xef\xbb\xbf{\r\n \"net\": {\"port\": 80}\r\n}\r\n";
            for (size_t size = 0;; size++) {
                frl_context_init(&cx, memory, size);
                if (doc_merge_patch(&cx, &v, patch, strlen(patch)) == FRL_OK) break;
                EXPECT(cx.error.cause == FRL_CAUSE_MEMORY && cx.arena == cx.high);
                EXPECT(!memcmp(&v, &before, sizeof v));
            }
            EXPECT_JSON(v, {"id":1,"net":{"ssid":"home","port":80}});
            """,
        )


class Indenting(unittest.TestCase):
    def test_it_lays_out_as_python_does_in_pieces_of_any_size(self):
        rng = Random(4)
        values = [random_value(rng, 6) for _ in range(200)]
        printed = write(
            True,
            EACH_PAIR
            + r"""{
                frl_indenter indenter = frl_indenter_for(receive, &sent);
                EXPECT(PARSED(v, first) == FRL_OK);
                sent.len = 0;
                EXPECT(doc_write(&cx, &v, frl_indent, &indenter) == FRL_OK);
                indenter = frl_indenter_for(receive, &sent);
                for (const char *p = second; *p; p++) EXPECT(frl_indent(&indenter, p, 1) == FRL_OK);
                printf("%.*s", (int)sent.len, sent.text);
            }""",
            stdin="".join(f"{json.dumps(value)}\n" * 2 for value in values).encode(),
        )
        self.assertEqual(printed, "".join(json.dumps(value, indent=2) * 2 for value in values))
