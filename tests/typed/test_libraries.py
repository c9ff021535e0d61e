"""Several schemas under one name: merged definitions, stable names, and dispatch by name."""

import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from ferrule_gen.compiler import Job, compile_job
from ferrule_gen.errors import Refusal
from ferrule_gen.runtime_files import CORE
from support.places import outside_data
from support.toolchain import STRICT, Toolchain
from support.typed import BYTE, STRING, array, closed, generate, ref, run_files, write_files

TOKEN = closed({"text": {**STRING, "maxLength": 8}}, kind=ref("Kind"), parent=ref("Token"))
KIND = {"enum": ["card", "local"]}


def message(**definitions):
    return {**closed(**{key.lower(): ref(key) for key in definitions}), "$defs": definitions}


def library(doc, options=None, **others):
    return generate(doc, others=others, options=options, name="lib")


def use(files, statements):
    main = f"""#include "lib.h"
#include "typed.h"
int main(void) {{
    frl_context_init(&cx, memory, sizeof memory);
    (void)output, (void)output_len;
{statements}
}}
"""
    return run_files({**files, "main.c": main})


def small_program(folder, files):
    """Built as firmware is: with the machine, and without what nothing calls."""
    gcc = Toolchain("gcc", (*STRICT, "-Os", "-ffunction-sections", "-fdata-sections"))
    write_files(folder, files)
    gcc.run(
        *folder.glob("*.c"), gcc.object(CORE / "frl_core.c"), "-Wl,--gc-sections", "-o", folder / "program"
    )
    return folder / "program"


def types(files):
    return set(re.findall(r"^(?:typedef .*|\}) (lib\w*);", files["lib.h"], re.MULTILINE))


def identifiers(header):
    return set(re.findall(r"\b[a-zA-Z]\w*", re.sub(r"/\*.*?\*/", "", header, flags=re.DOTALL)))


class Merging(unittest.TestCase):
    def test_equal_definitions_are_one_type(self):
        reworded = {
            **TOKEN,
            "properties": dict(reversed(TOKEN["properties"].items())),
            "description": "Other.",
        }
        files = library(
            message(Token=TOKEN, Kind=KIND),
            start=message(Token=reworded, Kind={"enum": ["local", "card"]}, Sort=KIND),
        )
        self.assertEqual(sorted(files), ["lib.c", "lib.h"])
        self.assertEqual(
            types(files) - {"lib_any", "lib_any_variant"},
            {"lib_doc", "lib_start", "lib_token", "lib_token_text", "lib_kind", "lib_sort"},
        )
        use(
            files,
            """
            const char *text = JSON({"token":{"text":"a","parent":{"text":"b","kind":"local"}}});
            lib_doc doc;
            EXPECT(lib_doc_parse(&cx, &doc, text, strlen(text)) == FRL_OK);
            lib_start start = {.token = doc.token, .has_token = true};
            EXPECT(start.token.parent->kind == LIB_KIND_LOCAL);
            EXPECT(lib_start_encode(&cx, &start, output, sizeof output, &output_len) == FRL_OK);
            EXPECT(frl_same_text(output, output_len, text, strlen(text)));
            """,
        )

    def test_another_meaning_is_named_after_its_file(self):
        differences = {
            "a rule deep in a cycle": {"enum": ["card", "remote"]},
            "a default": {**KIND, "default": "card"},
        }
        for difference, kind in differences.items():
            with self.subTest(difference):
                found = types(library(message(Token=TOKEN, Kind=KIND), start=message(Token=TOKEN, Kind=kind)))
                self.assertLessEqual({"lib_token", "lib_kind"}, found)
                self.assertLessEqual({"lib_start_token", "lib_start_token_text", "lib_start_kind"}, found)

    def test_true_is_not_one(self):
        files = library(message(Flag={"const": True}), more=message(Flag={"const": 1}))
        self.assertLessEqual({"lib_flag", "lib_more_flag"}, types(files))

    def test_a_root_may_be_a_definition_of_its_own_name(self):
        token = {**ref("Token"), "$defs": {"Token": TOKEN, "Kind": KIND}}
        kind = {"$ref": "token.json#/$defs/Kind"}
        files = library(message(Token=TOKEN, Kind=KIND), token=token, kind=KIND, more=message(Kind=kind))
        self.assertEqual(
            types(files) - {"lib_any", "lib_any_variant"},
            {"lib_doc", "lib_more", "lib_token", "lib_token_text", "lib_kind"},
        )

    def test_a_schema_that_joins_renames_nothing(self):
        first = message(Token=closed(kind=KIND), Level={"enum": ["ok"]}, Maybe=array({"enum": ["a", None]}))
        joining = message(TokenKind={"enum": ["x"]}, LevelOk=closed(a=BYTE), Level=closed(b=BYTE))
        before = identifiers(library(first, one=BYTE)["lib.h"])
        after = library(first, one=BYTE, another=joining)
        self.assertEqual(before - identifiers(after["lib.h"]), set())
        use(after, "EXPECT(LIB_LEVEL_OK == 0 && LIB_TOKEN_KIND_LOCAL == 1);")

    def test_an_option_on_any_copy_applies_to_the_type(self):
        both = message(Token=TOKEN, Kind=KIND)
        text = "#/$defs/Token/properties/text"
        for key in (text, f"doc.json{text}", f"start.json{text}"):
            with self.subTest(key):
                self.assertIn("FRL_STRING(3)", library(both, {key: {"capacity": 3}}, start=both)["lib.h"])
        with self.assertRaisesRegex(Refusal, "says otherwise"):
            library(
                both, {f"doc.json{text}": {"capacity": 3}, f"start.json{text}": {"capacity": 4}}, start=both
            )


class Dispatch(unittest.TestCase):
    def test_a_message_is_picked_by_its_name(self):
        use(
            library(STRING, ResetRequest=closed({"delay": BYTE}), ResetResponse=KIND, int=BYTE),
            """
            lib_any any;
            lib_any_variant variant;
            EXPECT(LIB_ANY_COUNT == 4);
            EXPECT(strcmp(lib_any_name(LIB_ANY_IS_RESET_RESPONSE), "ResetResponse") == 0);
            EXPECT(!lib_any_from_name(&variant, "Reset", 5));
            EXPECT(!lib_any_from_stem(&variant, "Rese", 4, "Request"));
            EXPECT(lib_any_from_name(&variant, "int!", 3) && variant == LIB_ANY_IS_INT);
            EXPECT(lib_any_from_stem(&variant, "Reset", 5, "Request") && variant == LIB_ANY_IS_RESET_REQUEST);

            const char *good = JSON({"delay":7}), *bad = JSON({"delay":256});
            EXPECT(lib_any_parse(&cx, &any, variant, good, strlen(good)) == FRL_OK);
            EXPECT(any.variant == variant && any.as.reset_request.delay == 7);
            EXPECT(lib_any_encode(&cx, &any, output, sizeof output, &output_len) == FRL_OK);
            EXPECT(frl_same_text(output, output_len, good, strlen(good)));
            EXPECT(lib_any_validate(&cx, variant, bad, strlen(bad)) == FRL_SCHEMA_VALIDATION);
            frl_error_format(output, sizeof output, &cx.error, lib_any_schema(variant), bad, strlen(bad));
            EXPECT(strstr(output, "/delay") && strstr(output, "at most 255"));

            frl_stream in;
            any = (lib_any){0};
            EXPECT(lib_any_parse_begin(&cx, &in, &any, variant) == FRL_OK);
            EXPECT(frl_stream_feed(&in, good, strlen(good)) == FRL_OK && frl_stream_end(&in) == FRL_OK);
            EXPECT(any.variant == variant && any.as.reset_request.delay == 7);
            EXPECT(lib_any_validate_begin(&cx, &in, variant) == FRL_OK);
            EXPECT(frl_stream_feed(&in, bad, strlen(bad)) == FRL_SCHEMA_VALIDATION);

            any.variant = (lib_any_variant)LIB_ANY_COUNT;
            EXPECT(!lib_any_name(any.variant) && !lib_any_schema(any.variant));
            EXPECT(lib_any_encode(&cx, &any, output, sizeof output, &output_len) == FRL_UNKNOWN_KIND);
            EXPECT(cx.error.status == FRL_UNKNOWN_KIND);
            """,
        )

    def test_a_program_links_only_the_messages_that_it_names(self):
        files = library(closed(first_member=BYTE), other=closed(second_member=BYTE))
        for call, links_other in (
            ("lib_doc_parse(0, 0, 0, 0)", False),
            ("lib_any_parse(0, 0, 0, 0, 0)", True),
        ):
            with self.subTest(call), tempfile.TemporaryDirectory() as temporary:
                main = f'#include "lib.h"\nint main(void) {{ return {call} == FRL_OK; }}\n'
                image = small_program(Path(temporary), {**files, "main.c": main}).read_bytes()
                self.assertIn(b"first_member", image)
                self.assertEqual(b"second_member" in image, links_other)
                self.assertNotIn(b"lib_doc_encode", image)

    def test_the_header_compiles_as_cpp(self):
        converted = {
            name: {**STRING, "format": name, "maxLength": 40} for name in ("byte", "uuid", "date-time")
        }
        options = {"defaults": {"convert": ["base64", "uuid", "date-time"], "fixed": 1}}
        files = library(
            closed(**converted, n={"type": "number", "default": 1}), options, **{"class": KIND, "lib": BYTE}
        )
        code = (
            '#include "lib.h"\nbool f(lib_any &a) { return !FRL_COPY_BYTES(NULL, a.as.doc.byte, "a", 1); }\n'
        )
        with tempfile.TemporaryDirectory() as temporary:
            write_files(Path(temporary), {**files, "use.cpp": code})
            flags = ("-std=c++17", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only")
            Toolchain("g++", flags).run(Path(temporary, "use.cpp"))

    def test_a_message_may_be_called_any(self):
        use(
            library(STRING, Any=BYTE),
            "lib_any_message any = {.as.any = 7}; EXPECT_TYPE(any.as.any, lib_any);",
        )


class Ocpp(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.new, cls.old = cls.files("v201", "ocpp"), cls.files("v16", "ocpp16")

    @staticmethod
    def files(version, name, skip=0):
        schemas = sorted(outside_data(f"protocols/ocpp/{version}").glob("*.json"))
        return compile_job(Job(tuple(schemas[skip:]), name=name)).files

    def test_names_stay_put_and_each_definition_is_there_once(self):
        names = identifiers(self.new["ocpp.h"])
        fewer = identifiers(self.files("v201", "ocpp", skip=100)["ocpp.h"])
        self.assertEqual({name for name in fewer - names if name.lower().startswith("ocpp")}, set())
        self.assertEqual([name for name in names if name.endswith("id_token_type")], ["ocpp_id_token_type"])

    def test_both_versions_in_one_program(self):
        main = """#include "ocpp.h"
            #include "ocpp16.h"
            #include "typed.h"
            int main(void) {
                const char *request = JSON({"idToken":{"idToken":"04A2","type":"ISO14443"}});
                static ocpp_authorize_request auth;
                static ocpp_request_start_transaction_request start;
                static ocpp16_authorize old;
                frl_context_init(&cx, memory, sizeof memory);
                EXPECT(ocpp_authorize_request_parse(&cx, &auth, request, strlen(request)) == FRL_OK);
                start.id_token = auth.id_token;
                SET(old.id_tag, start.id_token.id_token.text);
                EXPECT(ocpp16_authorize_encode(&cx, &old, output, sizeof output, &output_len) == FRL_OK);
                fwrite(output, 1, output_len, stdout);
            }\n"""
        with tempfile.TemporaryDirectory() as temporary:
            program = small_program(Path(temporary), {**self.new, **self.old, "main.c": main})
            self.assertEqual(subprocess.check_output([program]), b'{"idTag":"04A2"}')
