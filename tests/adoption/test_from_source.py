"""Projects take ferrule's source: from a Git URL, and as a subdirectory."""

from support.consumer import (
    FIND_PACKAGE,
    ConsumerTest,
    attempt,
    build,
    configure,
    copy_checkout,
    replace,
    run,
)
from support.places import ROOT

WITHOUT_LIBRARIES = ("-DCMAKE_FIND_ROOT_PATH=/nonexistent", "-DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY")
FETCH = """include(FetchContent)
FetchContent_Declare(ferrule GIT_REPOSITORY "{url}" GIT_TAG main)
FetchContent_MakeAvailable(ferrule)"""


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

    def test_generating_needs_no_shell(self):
        checkout = copy_checkout(self.folder())
        (checkout / "tools/ferrule-gen").unlink()
        project = self.project("cmake", f'add_subdirectory("{checkout}" ferrule)')
        configure(project)
        build(project, "gauge_generate_reading")

    def test_a_missing_python_is_named(self):
        project = self.project("cmake", f'add_subdirectory("{ROOT}" ferrule)')
        printed = attempt("cmake", "-B", project / "build", project, FERRULE_PYTHON="/nonexistent").stdout
        self.assertRegex(printed, r"(?s)Cannot run /nonexistent.*FERRULE_PYTHON")
