"""Projects take ferrule's source: from a Git URL, as a subdirectory, and through the firmware SDKs' files."""

from support.consumer import FIND_PACKAGE, ConsumerTest, attempt, configure, copy_checkout, replace, run
from support.firmware_project import FLAGS, check_firmware
from support.places import ROOT

WITHOUT_LIBRARIES = ("-DCMAKE_FIND_ROOT_PATH=/nonexistent", "-DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY")
FETCH = """include(FetchContent)
FetchContent_Declare(ferrule GIT_REPOSITORY "{url}" GIT_TAG main)
FetchContent_MakeAvailable(ferrule)"""

# Neither SDK is at hand. These stand for the parts of each that ferrule's files rely on.
ZEPHYR = f"""
add_library(zephyr_interface INTERFACE)
target_compile_options(zephyr_interface INTERFACE {FLAGS})
add_custom_target(zephyr_generated_headers)
target_link_libraries(node PRIVATE zephyr_interface)
add_subdirectory("{ROOT}/zephyr" module)
"""
ESP_IDF = f"""
macro(idf_component_register)
    set(COMPONENT_LIB component)
    add_library(component INTERFACE)
    add_compile_options({FLAGS})
endmacro()
target_compile_options(node PRIVATE {FLAGS})
add_subdirectory("{ROOT}/tools/esp-idf/ferrule" component)
target_link_libraries(node PRIVATE component)
"""


class FromSource(ConsumerTest):
    def project(self, name, lines):
        project = self.example(name)
        replace(project / "CMakeLists.txt", FIND_PACKAGE, lines)
        return project

    def test_git_url_builds_only_the_core(self):
        repository = copy_checkout(self.folder())
        git = ("git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@example.invalid")
        run(*git, "init", "--initial-branch=main")
        run(*git, "add", ".")
        run(*git, "commit", "--no-gpg-sign", "--message=Copy")
        project = self.project("cmake", FETCH.format(url=repository.as_uri()))
        self.check_cmake_example(project)
        self.assertEqual([path.name for path in project.rglob("*.a")], ["libferrule_core.a"])
        self.assertEqual(list(project.glob("build/_deps/ferrule-build/tests")), [])

    def test_the_core_needs_no_libraries(self):
        project = self.project("cmake", f'add_subdirectory("{ROOT}" ferrule)')
        self.check_cmake_example(project, *WITHOUT_LIBRARIES)
        self.assertIn("FERRULE_LIB_b2-NOTFOUND", (project / "build/CMakeCache.txt").read_text())

    def test_a_command_needs_the_libraries(self):
        project = self.project("registry", f'add_subdirectory("{ROOT}" ferrule)')
        self.assertIn("libb2", attempt("cmake", "-B", project / "other", project, *WITHOUT_LIBRARIES).stdout)
        configure(project)
        self.assertIn("libferrule_cli.a", run("ninja", "-C", project / "build", "-t", "commands", "logbook"))

    def test_zephyr_module(self):
        check_firmware(self, ZEPHYR)

    def test_esp_idf_component(self):
        check_firmware(self, ESP_IDF)
