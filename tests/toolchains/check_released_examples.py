"""What the last release's README, manual and examples show still runs, unchanged, and prints the same."""

import re
import shutil
import unittest

from docs import test_examples
from support.consumer import ConsumerTest, attempt, copy_checkout, run
from support.places import BUILD, ROOT

RELEASE = "bd8a9cc"
BUILD_ALL = """
cmake -B build -G Ninja -DCMAKE_BUILD_TYPE=None && cmake --build build --target all demo host policy_host
cmake --install build --prefix "$PWD/sdk"
"""
WITH_CMAKE = (
    'cmake -S examples/{0} -B {0} -G Ninja -DCMAKE_PREFIX_PATH="$PWD/sdk" >&2; cmake --build {0} >&2\n'
)
# Each runs in the root of a checkout. Only its standard output counts.
EXAMPLES = {
    "demo": "build/examples/demo/demo",
    "host": "build/examples/host/host",
    "policy": "build/examples/policy/policy_host",
    "cmake": WITH_CMAKE.format("cmake") + """cmake/gauge '{"kpa":250}'; ! cmake/gauge '{"kpa":401}'""",
    "makefile": """make -C examples/makefile FERRULE_GEN="$PWD/tools/ferrule-gen" >&2
        examples/makefile/build/gauge '{"kpa":250}'""",
    "registry": WITH_CMAKE.format("registry")
    + """registry/write_note Oiled. > note.json; sed 's/note_[0-9a-f-]*/ID/' note.json
        registry/logbook validate note.json; ctest --test-dir registry >&2""",
}


class Released(ConsumerTest):
    @classmethod
    def setUpClass(cls):
        if attempt("git", "cat-file", "-e", f"{RELEASE}^{{commit}}", cwd=ROOT).returncode:
            raise unittest.SkipTest(f"this checkout's history lacks the release, {RELEASE}")
        cls.release = cls.folder()
        run("git", "archive", "--output", cls.release / "release.tar", RELEASE, cwd=ROOT)
        run("tar", "xf", "release.tar", cwd=cls.release)

    def test_manual(self):
        for page in [self.release / "README.md", *sorted(self.release.glob("docs/*.md"))]:
            with self.subTest(page.name):
                folder = self.folder(prefix="manual")
                links = {
                    name: ROOT / name for name in ("tools", "schemas", "goldens", "runtime", "generated")
                }
                links |= {"examples": self.release / "examples", "build": BUILD, "ferrule": ROOT}
                for name, target in links.items():
                    (folder / name).symlink_to(target)
                test_examples.Examples().check_page(folder, page.read_text())

    def test_example_programs(self):
        then, now = (
            shutil.copytree(self.release, self.folder(prefix="then") / "tree"),
            copy_checkout(self.folder(prefix="now")),
        )
        shutil.copytree(self.release / "examples", now / "examples", dirs_exist_ok=True)
        scripts = dict(EXAMPLES)
        for readme in self.release.glob("examples/*/README.md"):
            scripts[readme.parent.name] = "".join(re.findall(r"(?s)```sh\n(.*?)```", readme.read_text()))
        for tree in (then, now):
            run("bash", "-ec", BUILD_ALL, cwd=tree)
        for name, script in scripts.items():
            with self.subTest(name):
                self.assertEqual(self.output(now, script), self.output(then, script))

    def test_with_runtime_into_the_releases_output(self):
        folder, example = self.folder(), self.release / "examples/cmake"
        for tree in (self.release, ROOT):
            run(tree / "tools/ferrule-gen", example / "reading.json", "--with-runtime", "-o", folder)
        run("cc", "-I.", *folder.glob("*.c"), example / "main.c", cwd=folder)
        self.assertEqual(run(folder / "a.out", '{"kpa":250}'), "250 kPa\n")

    def output(self, tree, script):
        run("bash", "-ec", f"exec > printed\n{script}", cwd=tree)
        return (tree / "printed").read_text()
