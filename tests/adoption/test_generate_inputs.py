"""ferrule_generate takes every kind of input that the generator does, and reruns when any of them changes."""

import os

from support.consumer import ConsumerTest, attempt, build, configure, replace, run
from support.places import ROOT

FILES = {
    "CMakeLists.txt": f"""
cmake_minimum_required(VERSION 3.21)
project(inputs C)
add_subdirectory("{ROOT}" ferrule)
add_executable(inputs main.c)
ferrule_generate(TARGET inputs NAME ocpp SCHEMAS Reset.json "v 2/Unlock.yaml")
ferrule_generate(TARGET inputs NAME level SCHEMAS "api.yaml#/components/schemas/Level")
ferrule_generate(TARGET inputs SCHEMAS api.yaml ONLY Pet* ASSERT_FORMATS SKIP_FORMATS regex BUILD_SECONDS 30)
""",
    "Reset.json": '{"type": "integer", "maximum": 1}',
    "v 2/Unlock.yaml": "$ref: limit.yaml\n",
    "v 2/limit.yaml": "type: integer\nmaximum: 2\n",
    "api.yaml": """
openapi: 3.0.3
info: {title: Pets, version: "1"}
paths: {}
components:
  schemas:
    Level: {type: integer, maximum: 3}
    PetAge: {type: integer, maximum: 4, nullable: true}
    PetName: {type: string, format: regex}
""",
    "main.c": r"""
#include "api.h"
#include "level.h"
#include "ocpp.h"

#include <stdio.h>

/* The greatest digit that it accepts. */
static int most(frl_status (*validate)(frl_context *, const char *, size_t)) {
    frl_context cx;
    frl_context_init(&cx, NULL, 0);
    char digit = '9';
    while (validate(&cx, &digit, 1) != FRL_OK) digit--;
    return digit;
}

int main(void) {
    printf("%c%c%c%c", most(ocpp_reset_validate), most(ocpp_unlock_validate), most(level_validate),
           most(api_pet_age_validate));
}
""",
}


class Inputs(ConsumerTest):
    def test_a_library_a_pointer_and_openapi(self):
        project = self.folder()
        (project / "v 2").mkdir()
        for name, text in FILES.items():
            (project / name).write_text(text)
        configure(project, generator=os.environ.get("CMAKE_GENERATOR", "Ninja"))
        build(project)
        self.assertEqual(run(project / "build/inputs"), "1234")
        self.assertNotIn("api_level", (project / "build/inputs_schemas/api.h").read_text())
        self.assertNotIn("Generating", build(project))

        replace(project / "v 2/limit.yaml", "2", "7")
        replace(project / "api.yaml", "maximum: 3", "maximum: 8")
        build(project)
        self.assertEqual(run(project / "build/inputs"), "1784")

        # A file that is no longer referred to may go, and a schema that is still named may not.
        (project / "v 2/limit.yaml").replace(project / "v 2/Unlock.yaml")
        build(project)
        (project / "Reset.json").unlink()
        self.assertIn("Reset.json", attempt("cmake", "--build", project / "build").stdout)
