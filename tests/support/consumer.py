"""Builds other people's projects on ferrule, outside the checkout and in folders whose names have spaces."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from support.contexts import entered
from support.places import ROOT

# Nothing may lead back to the checkout, and the Make that runs the tests has no say in a consumer's.
ENVIRONMENT = {
    name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "MAKEFLAGS", "MAKELEVEL")
}
FIND_PACKAGE = "find_package(ferrule 0.1 REQUIRED)"


def attempt(*command, cwd=None, **variables) -> subprocess.CompletedProcess[str]:
    """Both streams end up in `stdout`."""
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.run(command, cwd=cwd, env=ENVIRONMENT | variables, text=True, check=False, **streams)


def run(*command, **settings) -> str:
    done = attempt(*command, **settings)
    if done.returncode:
        raise AssertionError(f"{command}\n{done.stdout}")
    return done.stdout


def configure(project: Path, *options, generator="Ninja") -> None:
    run("cmake", "-S", project, "-B", project / "build", "-G", generator, *options)


def build(project: Path, *targets) -> str:
    return run("cmake", "--build", project / "build", "--parallel", "2", "--target", *targets or ["all"])


def replace(path: Path, old: str, new: str) -> None:
    text = path.read_text()
    assert old in text, f"{path} lacks {old}"
    path.write_text(text.replace(old, new))


def copy_checkout(folder: Path) -> Path:
    """All that Git would commit."""
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder


class ConsumerTest(unittest.TestCase):
    @classmethod
    def folder(cls, prefix="my work ") -> Path:
        return Path(entered(tempfile.TemporaryDirectory(prefix=prefix), cls.addClassCleanup))

    def example(self, name: str, parent: Path | None = None) -> Path:
        products = shutil.ignore_patterns("build", "generated")
        return shutil.copytree(ROOT / "examples" / name, (parent or self.folder()) / name, ignore=products)

    def check_verdict_follows_schema(self, schemas: Path, program: Path, rebuild) -> None:
        """For the program of examples/cmake. The edit is to a file that the schema only refers to."""
        rebuild()
        self.assertEqual(run(program, '{"kpa":250}'), "250 kPa\n")
        built = program.stat().st_mtime_ns
        rebuild()
        self.assertEqual(program.stat().st_mtime_ns, built)

        replace(schemas / "pressure.json", "400", "200")
        rebuild()
        self.assertEqual(attempt(program, '{"kpa":250}').stdout, "SCHEMA_VALIDATION\n")
        self.assertEqual(run(program, '{"kpa":200}'), "200 kPa\n")

    def check_cmake_example(self, project: Path, *options, **settings) -> None:
        configure(project, *options, **settings)
        self.check_verdict_follows_schema(project, project / "build/gauge", lambda: build(project))
