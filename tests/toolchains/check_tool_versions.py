"""The oldest CMake and Python that ferrule promises to work with, and a newer re2c than Debian's."""

import os
import sys

from support.consumer import ConsumerTest, run
from support.places import BUILD, ROOT

OLDEST = BUILD / "toolchains/oldest/bin"
RE2C_4 = BUILD / "toolchains/re2c-4/bin"
CHECK = (ROOT / "tools/ferrule-gen", "--registry", "schemas/registry.json", "-o", "generated", "--check")


def run_tests(python, *modules, **variables):
    paths = {"PYTHONPATH": f"{ROOT}/gen:{ROOT}/tests", "FERRULE_PYTHON": str(python)}
    run(python, "-m", "unittest", *modules, cwd=ROOT, **paths, **variables)


class OldestCMake(ConsumerTest):
    def test_every_way_in(self):
        path = f"{OLDEST}:{os.environ['PATH']}"
        self.assertIn("version 3.21.", run("cmake", "--version", PATH=path))
        ways = ("from_source", "installed", "generate_inputs")
        run_tests(
            sys.executable,
            *(f"adoption.test_{way}" for way in ways),
            PATH=path,
            CMAKE_GENERATOR="Unix Makefiles",
        )


class OldestPython(ConsumerTest):
    def test_generates_the_same_code(self):
        self.assertIn("Python 3.10.", run(OLDEST / "python3", "--version"))
        run(*CHECK, cwd=ROOT, FERRULE_PYTHON=str(OLDEST / "python3"))

    def test_the_generators_tests(self):
        run_tests(OLDEST / "python3", "gen.test_command_line", "gen.test_schema_errors", "gen.test_limits")


class Re2c4(ConsumerTest):
    path = f"{RE2C_4}:{os.environ['PATH']}"

    def test_the_committed_code_is_not_stale(self):
        self.assertIn("re2c 4.", run("re2c", "--version", PATH=self.path))
        run(*CHECK, cwd=ROOT, PATH=self.path)

    def test_its_matchers(self):
        run_tests(sys.executable, "gen.test_patterns", "gen.test_formats", PATH=self.path)
