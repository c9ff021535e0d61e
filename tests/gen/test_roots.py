"""Which schemas of a run get entry points, and under which names."""

import re
from pathlib import Path

from ferrule_gen.compiler import Job, compile_job, lower_job
from ferrule_gen.errors import Refusal
from ferrule_gen.job import Excerpt, schema_argument
from support.contexts import entered, inside
from support.typed import run_files
from support.workspace import Workspace

TEXT = {"type": "string"}
THING = {"type": "object", "properties": {"name": TEXT}}
DEFINITIONS = {"definitions": {"Ping": THING, "Pong": TEXT}}


def body(schema, media_type="application/json"):
    return {"content": {media_type: {"schema": schema}}}


def openapi(paths=None, **components):
    return {"openapi": "3.0.0", "paths": paths or {}, "components": components}


PET = {"$ref": "#/components/schemas/Pet"}
SHOP = openapi(
    {
        "/pets/{id}": {
            "get": {
                "operationId": "listPets",
                "responses": {
                    "404": body(THING, "application/problem+json; charset=utf-8"),
                    "200": body({"type": "array", "items": PET}),
                    "default": {"$ref": "#/components/responses/Failure"},
                    "x-note": body(THING),
                },
            },
            "put": {
                "requestBody": body(THING),
                "responses": {"200": body(PET), "400": body(TEXT, "text/plain")},
                "callbacks": {"done": {"{$request.body#/url}": {"post": {"requestBody": body(THING)}}}},
            },
        }
    },
    schemas={"Pet": THING | {"example": {}, "xml": {}, "x-go-type": "Pet", "externalDocs": {}}},
    responses={"Failure": body(THING), "Pet": body(TEXT)},
)
ROUND_TRIP = r"""#include <stdio.h>
#include "n.h"
int main(void) {
    char memory[1024], text[64];
    size_t len;
    frl_context cx;
    n_ping ping;
    frl_context_init(&cx, memory, sizeof memory);
    if (n_ping_validate(&cx, "[]", 2) != FRL_SCHEMA_VALIDATION) return 1;
    if (n_ping_parse(&cx, &ping, "{ \"name\": \"a\" }", 15) != FRL_OK) return 1;
    if (n_ping_encode(&cx, &ping, text, sizeof text, &len) != FRL_OK) return 1;
    printf("%.*s", (int)len, text);
}
"""


class Roots(Workspace):
    def setUp(self):
        super().setUp()
        entered(inside(self.folder), self.addCleanup)

    def job(self, *arguments, **settings):
        return Job(tuple(map(schema_argument, arguments)), **settings)

    def names(self, *arguments, **settings):
        return [root.name for root in lower_job(self.job(*arguments, **settings)).roots]

    def assert_refused(self, expected, *arguments, **settings):
        with self.assertRaisesRegex(Refusal, expected):
            self.names(*arguments, **settings)


class Collections(Roots):
    def test_several_files_under_one_name(self):
        self.write("FRBC.Instruction.schema.json", THING)
        self.write("defs.json", DEFINITIONS)
        arguments = ("FRBC.Instruction.schema.json", "defs.json")
        self.assertEqual(self.names(*arguments, name="s2"), ["s2_frbc_instruction", "s2_ping", "s2_pong"])
        self.assertEqual(sorted(compile_job(self.job(*arguments, name="s2")).files), ["s2.c", "s2.h"])

    def test_a_pointer_picks_a_schema_or_a_section(self):
        self.write("a#b/d.json", DEFINITIONS)
        self.assertEqual(schema_argument("a#b/d.json#/a%20b"), Excerpt(Path("a#b/d.json"), "/a b"))
        self.assertEqual(self.names("a#b/d.json"), ["d_ping", "d_pong"])
        self.assertEqual(self.names("a#b/d.json#/definitions"), ["d_ping", "d_pong"])
        self.assertEqual(self.names("a#b/d.json#/definitions/Ping", name="ping"), ["ping"])
        self.assertEqual(self.names("a#b/d.json#"), ["d"])
        self.assert_refused('nothing at /definitions/Pin; did you mean "Ping"', "a#b/d.json#/definitions/Pin")
        self.assert_refused('did you mean "#/definitions"', "a#b/d.json#definitions")

    def test_no_collection_becomes_a_validator_of_anything(self):
        self.write("defs.json", DEFINITIONS)
        self.write("shop.json", SHOP)
        self.write("bare.json", {"Ping": THING, "Pong": TEXT})
        self.write("nested.json", {"title": "Types", "schemas": {"Ping": THING}})
        self.assertEqual(self.names("bare.json"), ["bare_ping", "bare_pong"])
        self.assert_refused('accept any value; .* "nested.json#/schemas"', "nested.json")
        self.assertEqual(self.names("nested.json#/schemas"), ["nested_ping"])
        self.assertEqual(self.names("shop.json#"), self.names("shop.json"))
        self.assertEqual(self.names("shop.json#/components/schemas"), ["shop_pet"])
        self.assert_refused("holds no named schema", "shop.json#/openapi")
        for target, expected in {
            "defs.json": "holds only definitions",
            "shop.json": "an API description is not a schema",
            "shop.json#/components/schemas": "holds schemas but is none",
            "shop.json#/components/responses/Failure": "holds schemas but is none",
        }.items():
            self.write("alias.json", {"$ref": target})
            self.assert_refused(expected, "alias.json")

    def test_a_reference_to_a_whole_file_of_definitions_gets_a_warning(self):
        self.write("defs.json", DEFINITIONS)
        self.write("s.json", {"items": {"$ref": "defs.json"}})
        (warning,) = compile_job(self.job("s.json")).warnings
        self.assertRegex(warning, r"^s.json#/items/\$ref: .* holds only definitions")

    def test_keys_that_clash_get_readable_names_that_compile(self):
        long = "Very" * 20
        keys = [
            "PetSchema",
            "Pet",
            "pet",
            "B+",
            "B-",
            "Any",
            "AnyVariant",
            "H",
            "",
            "1",
            f"{long}A",
            f"{long}B",
        ]
        self.write("n.json", {"$defs": {key: THING | {"minProperties": n} for n, key in enumerate(keys)}})
        names = self.names("n.json")
        self.assertEqual(names[:5], ["n_pet_schema_type", "n_pet", "n_pet_type", "n_b", "n_b_minus"])
        self.assertEqual([name[-7:] for name in names[-2:]], ["_very_a", "_very_b"])
        run_files(compile_job(self.job("n.json")).files | {"main.c": "int main(void) { return 0; }\n"})

    def test_a_key_of_two_files_is_one_root_if_it_means_the_same(self):
        self.write("a.json", DEFINITIONS)
        self.write("b.json", {"definitions": {"Ping": THING, "Pong": {"type": "integer"}, "PING": THING}})
        header = compile_job(self.job("a.json", "b.json", name="n")).files["n.h"]
        self.assertEqual(
            re.findall(r"(\w+)_validate\(", header)[:4], ["n_ping", "n_pong", "n_b_pong", "n_ping_type"]
        )

    def test_only(self):
        self.write("shop.json", SHOP)
        self.assertEqual(
            self.names("shop.json", only=("Pet", "list*")),
            ["shop_pet", "shop_list_pets_response_404", "shop_list_pets_response"],
        )
        self.assert_refused('no schema is called "Pets"; did you mean "Pet"', "shop.json", only=("Pets",))
        self.assert_refused('pick one of 7 schemas with --only: "Pet", ', "shop.json", is_single=True)

    def test_only_spares_the_faults_of_the_rest(self):
        self.write(
            "a.json", openapi(schemas={"Good": TEXT, "Bad": {"type": 1}, "Lost": {"$ref": "gone.json"}})
        )
        self.assertEqual(self.names("a.json", only=("Good",)), ["a_good"])
        self.assert_refused("Bad/type: not valid in OpenAPI 3.0", "a.json")

    def test_a_schema_whose_tables_use_up_the_budget_runs_on_them(self):
        self.write("n.json", {"properties": {"a": {"type": "string"}, "b": {"type": "integer"}}})
        result = compile_job(self.job("n.json", build_seconds=0.001))
        self.assertNotIn("FRL_FOR_SPEED", result.files["n.c"])
        self.assertRegex(result.warnings[0], "too large for dedicated code.*FILE#/pointer")

    def test_asking_for_no_dedicated_code_brings_no_warning(self):
        self.write("n.json", {"type": "string"})
        self.assertEqual(compile_job(self.job("n.json", build_seconds=0)).warnings, ())

    def test_a_huge_library_runs_on_tables_even_where_speed_is_wanted(self):
        self.write("n.json", DEFINITIONS)
        self.assertIn("#if FRL_FOR_SPEED", compile_job(self.job("n.json")).files["n.c"])
        result = compile_job(self.job("n.json", build_seconds=0.001))
        self.assertNotIn("FRL_FOR_SPEED", result.files["n.c"])
        self.assertRegex(result.warnings[0], "too large for dedicated code.*--only")
        self.assertEqual(run_files(result.files | {"main.c": ROUND_TRIP}), '{"name":"a"}')

    def test_trying_one_schema_of_a_library(self):
        self.write("shop.json", SHOP)
        done = self.generate("shop.json", "--only", "Pet", "--try", "-", stdin='{"name": 1}', status=1)
        self.assertIn("/name: must be a string", done.stdout + done.stderr)


class Descriptions(Roots):
    def test_openapi(self):
        self.write("n.json", SHOP)
        bodies = [
            "list_pets_response_404",
            "list_pets_response",
            "put_pets_id_request",
            "post_put_pets_id_done_request",
        ]
        self.assertEqual(
            self.names("n.json"), [f"n_{key}" for key in ["pet", "failure", "pet_response", *bodies]]
        )
        self.assertEqual(compile_job(self.job("n.json")).warnings, ())

    def test_swagger(self):
        post = {
            "operationId": "add",
            "parameters": [{"in": "query"}, {"in": "body", "schema": THING}],
            "responses": {"200": {"schema": TEXT}},
        }
        self.write("n.json", {"swagger": "2.0", "paths": {"/": {"post": post}}} | DEFINITIONS)
        self.assertEqual(self.names("n.json"), ["n_ping", "n_pong", "n_add_request", "n_add_response"])

    def test_a_description_in_many_files(self):
        self.write("n.json", openapi({"/a": {"$ref": "parts/a.json"}}, schemas={"$ref": "parts/index.json"}))
        self.write("parts/index.json", {"Pet": {"$ref": "pet.json"}})
        self.write("parts/pet.json", {"properties": {"name": TEXT | {"nullable": True}}})
        self.write("parts/toy.json", {"properties": {"of": {"$ref": "../n.json#/components/schemas/Pet"}}})
        responses = {"200": body({"$ref": "pet.json"}), "201": body({"$ref": "toy.json"})}
        self.write("parts/a.json", {"get": {"responses": responses}})
        self.assertEqual(self.names("n.json"), ["n_pet", "n_toy"])
        result = compile_job(self.job("n.json"))
        self.assertRegex(result.files["n.h"], r"(?s)name_is_null;.* n_pet of;")
        self.assertEqual((len(result.inputs), result.warnings), (5, ()))

    def test_asyncapi_2(self):
        listed = [
            {"$ref": "#/components/messages/Pet"},
            {"name": "Bark", "payload": THING},
            {"payload": TEXT},
        ]
        messages = {
            "Pet": {"payload": PET},
            "Adopted": {"payload": PET},
            "Toy": {"payload": THING},
            "Binary": {
                "schemaFormat": "application/vnd.apache.avro;version=1.9.0",
                "payload": {"type": "record"},
            },
        }
        channels = {
            "pets/{id}": {
                "publish": {"message": {"oneOf": listed}},
                "subscribe": {"operationId": "onPet", "message": {"payload": TEXT}},
            }
        }
        components = {"schemas": {"Pet": THING, "Toy": TEXT}, "messages": messages}
        self.write("n.json", {"asyncapi": "2.4.0", "channels": channels, "components": components})
        keys = ["pet", "toy", "adopted", "toy_message", "bark", "pets_id_publish_3", "on_pet"]
        self.assertEqual(self.names("n.json"), [f"n_{key}" for key in keys])
        (warning,) = compile_job(self.job("n.json")).warnings
        self.assertRegex(warning, "Binary/payload: left out, since .*avro.* is not JSON Schema")

    def test_asyncapi_3(self):
        wrapped = {
            "schemaFormat": "application/vnd.oai.openapi;version=3.0.0",
            "schema": {"properties": {"a": TEXT | {"nullable": True}}},
        }
        channels = {
            "a": {"messages": {"state": {"payload": wrapped}}},
            "b": {"messages": {"state": {"payload": TEXT}}},
        }
        self.write("n.json", {"asyncapi": "3.0.0", "channels": channels})
        self.assertEqual(self.names("n.json"), ["n_state", "n_b_state"])
        self.assertIn("a_is_null", compile_job(self.job("n.json")).files["n.h"])

    def test_tagged_messages_of_a_channel_make_a_union(self):
        def message(tag):
            return {"payload": {"type": "object", "required": ["t"], "properties": {"t": {"const": tag}}}}

        self.write(
            "2.json",
            {
                "asyncapi": "2.6.0",
                "channels": {"a b": {"publish": {"message": {"oneOf": [message("x"), message("y")]}}}},
            },
        )
        self.assertEqual(self.names("2.json", name="n")[2:], ["n_a_b_publish"])
        channels = {"lamp": {"messages": {"On": message("on"), "Off": message("off")}}}
        channels["alike"] = {"messages": {"A": message("a"), "B": message("a")}}
        self.write("n.json", {"asyncapi": "3.0.0", "channels": channels})
        self.assertEqual(self.names("n.json"), ["n_on", "n_off", "n_lamp", "n_a", "n_b"])
        self.assertRegex(
            compile_job(self.job("n.json")).files["n.h"], r"n_on on;\s+n_off off;\s+} as;\s+} n_lamp;"
        )

    def test_faults(self):
        loop = {"$ref": "#/components/responses/Loop"}
        for description, expected in (
            ({"openapi": "4.0.0"}, 'unknown version "4.0.0"'),
            (openapi(), "holds no named schema, and no body"),
            (openapi(responses={"Loop": loop}), "lead only to each other"),
            (
                openapi(schemas={"A": {"oneOf": [TEXT], "discriminator": {}}}),
                'must name a member, with "propertyName"',
            ),
        ):
            self.write("n.json", description)
            self.assert_refused(expected, "n.json")

    def test_an_unassertable_format_says_how_to_leave_it_out(self):
        self.write("n.json", {"format": "regex"})
        self.assert_refused("--skip-format regex", "n.json", assert_formats=True)


class References(Roots):
    def test_a_neighbour_is_found_by_its_id(self):
        self.write("base.json", {"$id": "https://example.com/base.json", **DEFINITIONS})
        self.write("other name.yaml", b"{$id: 'urn:example:other', type: string}")
        self.write("broken.json", b"urn:example:other")
        targets = [
            "base#/definitions/Ping",
            "https://example.com/base.json#/definitions/Pong",
            "urn:example:other",
        ]
        self.write(
            "s.json", {"$id": "https://example.com/s.json", "anyOf": [{"$ref": each} for each in targets]}
        )
        self.assertEqual(
            [path.name for path in compile_job(self.job("s.json")).inputs],
            ["s.json", "base.json", "other name.yaml"],
        )


class Stages(Roots):
    def test_an_unknown_keyword_gets_one_line_for_all_files(self):
        for name in "abc":
            self.write(f"{name}.json", {"javaType": name, "items": {"javaType": name}})
        warnings = compile_job(self.job("a.json", "b.json", "c.json", name="n")).warnings
        self.assertEqual(warnings, ('a.json#/javaType: unknown keyword "javaType" (in 6 places)',))

    def test_a_stage_is_printed_though_a_later_one_fails(self):
        self.write("lost.json", {"items": {"$ref": "gone.json"}})
        self.assertIn(
            "lost.json#/items  draft 2020-12", compile_job(self.job("lost.json", dump="resolve")).dump
        )
        self.write("s.json", THING)
        options = self.write("options.json", {"/properties/gone": {"name": "a"}})
        with self.assertRaises(Refusal):
            compile_job(self.job("s.json", options=options))
        for stage in ("lower", "plan", "layout"):
            self.assertTrue(compile_job(self.job("s.json", options=options, dump=stage)).dump)
