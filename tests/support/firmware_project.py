"""The Cortex-M4 example as a CMake project of a user's, cross-compiled and run in QEMU."""

import json
from pathlib import Path

from support import cortex_m4
from support.consumer import ConsumerTest, build, configure

FLAGS = "-mcpu=cortex-m4 -mthumb"
CROSS = (
    "-DCMAKE_SYSTEM_NAME=Generic",
    "-DCMAKE_C_COMPILER=arm-none-eabi-gcc",
    "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY",
)
GENERATE = "ferrule_generate(TARGET node SCHEMAS device_config.json)"
_PROJECT = """
cmake_minimum_required(VERSION 3.21)
project(node C)
add_executable(node main.c semihosting.c startup.c)
target_link_options(node PRIVATE {flags} -nostartfiles -T "${{PROJECT_SOURCE_DIR}}/mps2-an386.ld")
{lines}
"""


def firmware_project(test: ConsumerTest, lines: str) -> Path:
    project = test.example("cortex-m4")
    (project / "CMakeLists.txt").write_text(_PROJECT.format(flags=FLAGS, lines=lines))
    return project


def check_firmware(test: ConsumerTest, lines: str, *options: str) -> Path:
    """`lines` bring ferrule in. The board runs only Thumb code, so a core built without FLAGS fails."""
    project = firmware_project(test, f"{lines}\n{GENERATE}")
    configure(project, *CROSS, *options)
    build(project)
    reply = json.loads(cortex_m4.run(project / "build/node", cortex_m4.MESSAGE))
    test.assertEqual(reply["tags"], [*json.loads(cortex_m4.MESSAGE)["tags"], "applied"])
    return project
