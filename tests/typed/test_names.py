"""Any text can name a member, a value or a type, and the header still compiles wherever it is included."""

import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import exact_json
from support.toolchain import Toolchain
from support.typed import BYTE, STRING, array, closed, generate, run, write_files

SYSTEM_HEADERS = """
    assert complex ctype dirent errno fcntl inttypes iso646 limits math netdb netinet/in pthread setjmp signal
    stdalign stdio stdlib stdnoreturn string sys/socket sys/stat sys/time sys/types termios time unistd
"""
HOSTILE = ['*/ #error "out" /*', "ends in \\", "??/", "a\nb\r\0", '";', "\u202eright to left", "%s", "/*/"]
AWKWARD = [
    *("int", "class", "new", "this", "bool", "NULL", "", " ", "_", "__x", "_X", "9", "é", "e", "名前", "😀"),
    *(
        "a-b",
        "a_b",
        "aB",
        "a b",
        "A_B",
        "B+",
        "B-",
        "x",
        "has_x",
        "x_is_null",
        "hasX",
        "long" * 40,
        "long" * 41,
    ),
    *("doc", "doc_x", "parse", "validate", "schema", "h", "encoded_max", "size_t", "uint8_t", "frl_str"),
    *(
        "extra",
        "other_type",
        "variant",
        "as",
        "items",
        "count",
        "value",
        "name",
        "x_name",
        "get_x",
        "default",
    ),
    *HOSTILE,
]
WARNINGS = ("-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only")


def system_includes(language):
    names = [name for name in SYSTEM_HEADERS.split() if language == "c" or name != "stdnoreturn"]
    return "".join(f"#include <{name}.h>\n" for name in names)


def system_macros():
    command = ["gcc", "-std=gnu11", "-D_GNU_SOURCE", "-dM", "-E", "-"]
    defined = subprocess.check_output(command, input=system_includes("c"), text=True)
    return re.findall(r"^#define ([a-z][a-z0-9_]*) ", defined, re.MULTILINE)


def schema_naming(names):
    """Uses each name for a member, a type, an enum value and a variant, and as prose."""
    members = {name: {"enum": ["a", name + "!", None], "description": name, "default": "a"} for name in names}
    variants = [closed({"tag": {"const": name}}, own=BYTE) for name in names]
    texts = {
        f"text{number}": {**STRING, "title": text, "default": text} for number, text in enumerate(HOSTILE)
    }
    return {"properties": {**members, **texts, "words": array({"enum": names}), "union": {"oneOf": variants}}}


def identifiers(schema):
    return set(
        re.findall(r"\b[a-zA-Z]\w*", re.sub(r"/\*.*?\*/", "", generate(schema)["doc.h"], flags=re.DOTALL))
    )


class Names(unittest.TestCase):
    def test_awkward_names_round_trip(self):
        value = {**{name: name + "!" for name in AWKWARD}, "words": AWKWARD, "union": {"tag": HOSTILE[0]}}
        defaults = (
            f"EXPECT(frl_same_text(DOC_TEXT{number}_DEFAULT, doc_get_text{number}(&v).len, "
            f'"{"".join(f"{chr(92)}x{byte:02x}" for byte in text.encode())}", {len(text.encode())}));'
            for number, text in enumerate(HOSTILE)
        )
        printed = run(
            schema_naming(AWKWARD),
            """
            static char text[1 << 14];
            EXPECT(doc_parse(&cx, &v, text, fread(text, 1, sizeof text, stdin)) == FRL_OK);
            EXPECT(ENCODED(v) == FRL_OK);
            EXPECT(v.extra.count == 0 && v.has_x && !v.x_is_null && v.has_a_b && v.has_b_plus && v.has_empty);
            EXPECT(v.int_ == 1 && v.n9 == 1 && v.doc_ == 1 && v.extra_ == 1);
            fwrite(output, 1, output_len, stdout);
            """
            + "\n".join(defaults),
            stdin=exact_json.dumps(value),
        )
        self.assertEqual(exact_json.loads(printed.encode()), value)

    def test_a_table_takes_no_name_that_other_code_has(self):
        names = [
            "validate",
            "parse",
            "reparse",
            "schema",
            "message_names",
            "proof_1",
            "site_pages_1",
            "reading",
        ]
        members = {name: {**STRING, "minLength": length} for length, name in enumerate(names, 1)}
        members["listed"] = array({**STRING, "maxLength": 3}, contains={"minLength": 2})
        members |= {"short": {"enum": ["a", "b"]}, "long": {"enum": ["a", "b", "1"]}}
        for others in ({}, {"other": STRING}):
            files = generate(closed(members), others=others, name="doc")
            with self.subTest(others), tempfile.TemporaryDirectory() as folder:
                write_files(Path(folder), files)
                Toolchain("gcc", WARNINGS).run(Path(folder, "doc.c"))

    def test_headers_compile_after_the_system_headers(self):
        files = generate(schema_naming(list(dict.fromkeys([*AWKWARD, *system_macros()]))))
        use = """
            #include "doc.h"
            #include "frl_json.h"
            bool use(frl_context *cx, doc *v) {
                frl_member *found = FRL_FIND(v->extra, "a");
                return found && FRL_APPEND(cx, v->words) && FRL_SET_STRING(cx, v->text0, "b") == FRL_OK;
            }\n"""
        with tempfile.TemporaryDirectory() as temporary:
            folder = Path(temporary)
            write_files(
                folder, {**files, **{f"use.{end}": system_includes(end) + use for end in ("c", "cpp")}}
            )
            for compiler, standard, source in (
                ("gcc", "gnu11", "use.c"),
                ("clang", "gnu11", "use.c"),
                ("g++", "c++17", "use.cpp"),
                ("clang++", "c++17", "use.cpp"),
            ):
                with self.subTest(compiler):
                    Toolchain(compiler, (f"-std={standard}", "-D_GNU_SOURCE", *WARNINGS)).run(folder / source)

    def test_adding_a_member_renames_nothing(self):
        def schema(added):
            def members(**own):
                return closed(**added, **own)

            variants = [members(op={"const": op}, level={"enum": ["low"]}) for op in ("go", "stop")]
            return members(
                x=members(y={**BYTE, "default": 1}), userId=STRING, step=array({"oneOf": variants})
            )

        before = identifiers(schema({}))
        for name in ("a", "has_x", "has_user_id", "user-id2", "parse", "extra", "step_item_2"):
            with self.subTest(name):
                self.assertEqual(before - identifiers(schema({name: closed(z={"enum": ["on"]})})), set())

    def test_a_member_keeps_its_name_beside_one_named_like_its_flag(self):
        run(
            closed(has_x=STRING, x=BYTE),
            """
            ROUND_TRIP(v, {"x":7});
            EXPECT(v.has_x && v.x == 7);
            """,
        )

    def test_names_that_collide_stay_readable(self):
        tagged = [closed({"op": {"const": "go"}}, **{own: BYTE}) for own in ("x", "y")]
        run(
            closed(
                unit={"enum": ["m", "M", "name"]},
                userId=BYTE,
                user_id=BYTE,
                lists={"oneOf": [array(STRING), array(BYTE), array(closed(a=BYTE))]},
                step={"oneOf": [*tagged, closed({"op": {"const": "stop"}})]},
            ),
            """
            PARSE(v, {"unit":"M","userId":1,"lists":[7],"step":{"op":"go","y":2}});
            EXPECT(v.unit == DOC_UNIT_M_UPPER && DOC_UNIT_NAME_VALUE == 2 && v.user_id_camel == 1);
            EXPECT(v.lists.as.array_of_integer.items[0] == 7 && v.step.variant == DOC_STEP_IS_GO_Y);
            """,
        )
