"""The Zephyr module and the ESP-IDF component, under stand-ins that behave as those SDKs' CMake files do."""

import re

from support.consumer import ConsumerTest, attempt, build, configure
from support.firmware_project import CROSS, FLAGS, GENERATE, check_firmware, firmware_project
from support.places import ROOT

# As in Zephyr 3 and 4: the compiler's features are unknown while it reads modules, then those of C99.
# The flags lie in a target, and -std joins them after the modules. Every app gets every module.
ZEPHYR = f"""
set(CMAKE_C_COMPILE_FEATURES "")
add_library(zephyr_interface INTERFACE)
target_compile_options(zephyr_interface INTERFACE {FLAGS} -Os -ffreestanding -fno-common -Wall -Wformat
                       -Wdouble-promotion -Wpointer-arith -Wexpansion-to-defined -Werror)
add_custom_target(zephyr_generated_headers)
target_link_libraries(node PRIVATE zephyr_interface)
add_subdirectory("{ROOT}/zephyr" module)
target_compile_options(zephyr_interface INTERFACE -std=c99)
set(CMAKE_C_COMPILE_FEATURES c_std_90 c_std_99)
"""

# As in ESP-IDF 5.1 to 6.0: project() is a function that passes on only some variables, and a component's
# flags are options of its folder. The firmware's project has no build type.
ESP_IDF = f"""
function(project)
    _project(${{ARGV}})
    foreach(variable NAME BINARY_DIR SOURCE_DIR VERSION VERSION_MAJOR VERSION_MINOR VERSION_PATCH DESCRIPTION)
        set(PROJECT_${{variable}} "${{PROJECT_${{variable}}}}" PARENT_SCOPE)
    endforeach()
endfunction()
set(sdk_flags {FLAGS} -Og -std=gnu17 -Wall -Wextra -Werror)
function(idf_component_register)
    add_compile_options(${{sdk_flags}})
    add_library(component INTERFACE)
    set(COMPONENT_LIB component PARENT_SCOPE)
endfunction()
target_compile_options(node PRIVATE ${{sdk_flags}})
add_subdirectory("{ROOT}/tools/esp-idf/ferrule" component)
target_link_libraries(node PRIVATE component)
"""


class Zephyr(ConsumerTest):
    def test_module(self):
        switch = re.search(r"^config (\w+)", (ROOT / "zephyr/Kconfig").read_text(), re.MULTILINE)[1]
        self.assertIn("kconfig: zephyr/Kconfig", (ROOT / "zephyr/module.yml").read_text())
        project = check_firmware(self, ZEPHYR, f"-DCONFIG_{switch}=y")
        build(project, "ferrule_records", "ferrule_policy")

    def test_an_application_that_does_not_use_it_needs_nothing(self):
        project = firmware_project(self, ZEPHYR)
        configure(project, *CROSS, "-DFERRULE_JSMN_HEADER=/nonexistent/jsmn.h")
        self.assertNotIn("ferrule_core", (project / "build/build.ninja").read_text())

    def test_a_forgotten_switch_is_named(self):
        project = firmware_project(self, ZEPHYR + GENERATE)
        self.assertIn("CONFIG_FERRULE=y", attempt("cmake", "-B", project / "build", project, *CROSS).stdout)


class EspIdf(ConsumerTest):
    def test_component(self):
        project = check_firmware(self, ESP_IDF)
        self.assertNotRegex((project / "build/build.ninja").read_text(), "NDEBUG|-O3|CPack")
