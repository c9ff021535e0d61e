"""The calls that build values by hand."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from support.harness import SANITIZED
from support.toolchain import Toolchain
from support.typed import (
    BYTE,
    STRING,
    array,
    closed,
    generate,
    ref,
    run,
    sanitized_core,
    write_files,
)

SHORT = {**STRING, "maxLength": 2}
LISTS = closed(
    {
        "groups": array(STRING),
        "few": array(SHORT, maxItems=3),
        "word": array(BYTE, maxItems=8),
        "rows": array(array(STRING)),
        "pins": {"type": "object", "additionalProperties": BYTE},
    }
)
ONCE = r"""
#include "doc.h"
#include "check.h"

static int calls, done;
static void count(void) { calls++; }
#define COUNTED(argument) (count(), argument)
#define EVALUATES(times, ...) calls = 0; done = (__VA_ARGS__); CHECK(done && calls == (times), "%d", calls)

int main(void) {
    static char memory[4096], text[256];
    static doc v;
    frl_context cx;
    frl_context_init(&cx, memory, sizeof memory);
    EVALUATES(4, FRL_SET_STRING(COUNTED(&cx), *FRL_APPEND(COUNTED(&cx), COUNTED(&v)->groups),
                                COUNTED("hall")) == FRL_OK);
    EVALUATES(3, FRL_SET_BYTES(NULL, *FRL_APPEND(NULL, COUNTED(&v)->few), COUNTED("abc"), COUNTED(2U)) == 0);
    EVALUATES(1, (*FRL_APPEND(NULL, COUNTED(&v)->word) = 7) == 7);
    EVALUATES(1, FRL_SET_STRING(&cx, *FRL_APPEND(&cx, *FRL_APPEND(&cx, COUNTED(&v)->rows)), "x") == FRL_OK);
    EVALUATES(1, FRL_SET_STRING(&cx, FRL_APPEND(&cx, COUNTED(&v)->pins.entries)->name, "a") == FRL_OK);

    const doc *fixed = &v;
    EVALUATES(2, FRL_FIND(COUNTED(fixed)->pins.entries, COUNTED("a")) == v.pins.entries.items);
    EVALUATES(2, FRL_EQUALS(COUNTED(fixed)->groups.items[0], COUNTED("hall")));
    EVALUATES(2, FRL_EQUALS(COUNTED(fixed)->few.items[0], COUNTED("ab")));
    EVALUATES(1, !FRL_EQUALS(frl_str_of(COUNTED("ab")), "a"));
    size_t len;
    CHECK(doc_encode(&cx, &v, text, sizeof text, &len) == FRL_OK, "encoding");
    fwrite(text, 1, len, stdout);
}
"""


class Macros(unittest.TestCase):
    def test_each_argument_is_evaluated_once(self):
        with tempfile.TemporaryDirectory() as temporary:
            folder = Path(temporary)
            write_files(folder, {**generate(LISTS), "once.c": ONCE, "once.cpp": ONCE})
            SANITIZED.run("-c", folder / "doc.c", "-o", folder / "doc.o")
            for compiler, standard, source in (
                ("gcc", "c11", "once.c"),
                ("clang", "c11", "once.c"),
                ("g++", "c++11", "once.cpp"),
                ("clang++", "c++17", "once.cpp"),
            ):
                with self.subTest(compiler):
                    flags = (f"-std={standard}", "-Wall", "-Wextra", "-Wpedantic", "-Werror")
                    Toolchain(compiler, flags).run("-c", folder / source, "-o", folder / "once.o")
                    SANITIZED.run(*folder.glob("*.o"), *sanitized_core(), "-o", folder / "once")
                    self.assertEqual(
                        subprocess.check_output([folder / "once"], text=True),
                        '{"groups":["hall"],"few":["ab"],"word":[7],"rows":[["x"]],"pins":{"a":0}}',
                    )

    def test_refusals_change_nothing(self):
        run(
            LISTS,
            r"""
            SET(*FRL_APPEND(&cx, v.groups), "a");
            SET(*FRL_APPEND(NULL, v.few), "b");
            /* Latin-1, a cut sequence, an overlong one, a surrogate, and a code point past U+10FFFF. */
            const char *bad[] = {"caf\xe9", "\xe2\x82", "\xc0\x80", "\xed\xa0\x80", "\xf4\x90\x80\x80"};
            for (size_t i = 0; i < COUNT(bad); i++) {
                EXPECT(FRL_SET_STRING(&cx, v.groups.items[0], bad[i]) == FRL_INVALID_JSON);
                EXPECT(FRL_SET_STRING(NULL, v.few.items[0], bad[i]) == FRL_INVALID_JSON);
            }
            EXPECT(FRL_SET_STRING(NULL, *FRL_APPEND(NULL, v.groups), "no room") == FRL_NO_SPACE);
            EXPECT_JSON(v, {"groups":["a"],"few":["b"],"word":[],"rows":[],"pins":{}});
            SET(v.groups.items[0], "\xf4\x8f\xbf\xbf\xed\x9f\xbf\xc2\x80");

            char quoted[16] = "";
            frl_str awkward = {"\"\\\n\x1f\xc3\xa9", 6};
            EXPECT(frl_json_quote(quoted, 15, awkward) == 16 && !*quoted);
            EXPECT(frl_json_quote(quoted, 16, awkward) == 16);
            EXPECT(!memcmp(quoted, "\"\\\"\\\\\\n\\u001f\xc3\xa9\"", 16));
            """,
        )


class Appending(unittest.TestCase):
    def test_a_list_does_not_abandon_what_it_outgrows(self):
        """Doubling into new blocks took up to four times what is held."""
        run(
            closed(
                {
                    "items": array(
                        closed({"note": STRING, "pad": array(BYTE, maxItems=99), "tags": array(BYTE)})
                    )
                }
            ),
            """
            static char filler[600];
            memset(filler, 'x', sizeof filler);
            const size_t note_lengths[] = {0, 5, 40, 600};
            for (size_t round = 0; round < COUNT(note_lengths); round++) {
                size_t len = note_lengths[round], held = 0;
                frl_context_reset(&cx);
                v = (doc){0};
                for (size_t i = 0; i < 1000; i++) {
                    doc_items_item *item = FRL_APPEND(&cx, v.items);
                    item->pad.count = i;
                    held += sizeof *item;
                    if (len > 0) {
                        EXPECT(FRL_SET_BYTES(&cx, item->note, filler, len) == FRL_OK);
                        for (int tag = 0; tag < 8; tag++) *FRL_APPEND(&cx, item->tags) = (uint8_t)i;
                        held += len + 1 + 8;
                    }
                    size_t used = (size_t)(cx.high - cx.arena);
                    CHECK(i < 50 || used <= held + held / 2, "%zu bytes for %zu, at item %zu", used, held, i);
                }
                for (size_t i = 0; i < v.items.count; i++) {
                    const doc_items_item *item = &v.items.items[i];
                    EXPECT(item->pad.count == i);
                    EXPECT(frl_same_text(item->note.text, item->note.len, filler, len));
                    for (size_t tag = 0; tag < item->tags.count; tag++)
                        EXPECT(item->tags.items[tag] == (uint8_t)i);
                }
            }

            v = (doc){0};
            frl_context_init(&cx, memory, 200 * sizeof *v.items.items + 8);
            while (FRL_APPEND(&cx, v.items)) continue;
            EXPECT(v.items.count == 200);
            """,
        )

    def test_lists_and_strings_that_grow_in_turn_keep_their_contents(self):
        run(
            closed({"rows": array(array(STRING), maxItems=5)}),
            """
            uint64_t seed = 1;
            for (size_t size = 500; size < 40000; size += size / 3) {
                frl_context_init(&cx, memory + 1, size);
                v = (doc){.rows.count = 5};
                char text[40];
                for (bool has_room = true; has_room;) {
                    size_t row = next_random(&seed) % 9 % 5, index = v.rows.items[row].count;
                    snprintf(text, sizeof text, "%0*zu", (int)(index % 30), index * 5 + row);
                    has_room = FRL_SET_STRING(&cx, *FRL_APPEND(&cx, v.rows.items[row]), text) == FRL_OK;
                    if (!has_room) v.rows.items[row].count = index;
                }
                for (size_t row = 0; row < 5; row++)
                    for (size_t index = 0; index < v.rows.items[row].count; index++) {
                        snprintf(text, sizeof text, "%0*zu", (int)(index % 30), index * 5 + row);
                        EXPECT(FRL_EQUALS(v.rows.items[row].items[index], text));
                    }
            }
            """,
        )


class Setters(unittest.TestCase):
    def test_one_call_sets_the_value_and_its_flags(self):
        members = {"class": BYTE, "port": {"type": ["integer", "null"]}, "id": SHORT, "any": True}
        run(
            {
                **closed(**members, tags=array(BYTE), next=ref("link")),
                "$defs": {"link": closed(next=ref("link"), top={"$ref": "#"})},
            },
            """
            PARSE(v, {"port":null});
            doc_set_class(&v, 3);
            doc_set_port(&v, 80);
            EXPECT(doc_set_id(NULL, &v, "far too long") == FRL_NO_SPACE && !v.has_id);
            EXPECT(doc_set_id(NULL, &v, "a") == FRL_OK && doc_set_any(&cx, &v, "[]") == FRL_OK);
            *FRL_APPEND(&cx, *doc_set_tags(&cx, &v)) = 1;
            *FRL_APPEND(&cx, *doc_set_tags(&cx, &v)) = 2;
            EXPECT(!doc_link_set_next(NULL, doc_set_next(&cx, &v)) && !v.next->has_next);
            EXPECT(doc_link_set_next(&cx, v.next));
            EXPECT_JSON(v, {"class":3,"port":80,"id":"a","any":[],"tags":[1,2],"next":{"next":{}}});
            """,
        )
