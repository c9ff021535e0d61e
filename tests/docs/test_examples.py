"""Runs the examples in README.md and docs/.

Each page gets an empty folder, with links to the source folders, build/, and the checkout as ferrule/. Its
blocks are taken in order, and the words after a block's language say what happens to it:

    ```json file=NAME    (any language) Saved under that name. A C file must then be named by a shell block
                         or a CMake file, and a shell block must follow.
    ```sh run            Run by `bash -e`. Without `run`, each line must be a goal of the Makefile.
    ```c                 Built with the layers and what was generated into out/, and run under ASan. Without
                         a `main`, the block is its body, and sees the generated headers, frl_json.h,
                         assert.h, stdio.h and a ready `frl_context cx`.
    ```c excerpt         (or cmake) Each line must appear in a generated header, the runtime or an example.
    ```text output       What the last block that ran must have printed, to either stream.

Any other block must be `json` or `text`.
"""

import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from support.places import BUILD, GENERATED, ROOT
from support.toolchain import LAYER_LIBRARIES
from support.typed import run_files

FENCE = re.compile(r"^```(\w*)(.*)\n((?:.*\n)*?)```$", re.MULTILINE)
HEADERS = ("assert.h", "stdio.h", "frl_json.h")
MAIN = """
int main(void) {{
    static char context_memory[1 << 16];
    frl_context cx;
    frl_context_init(&cx, context_memory, sizeof context_memory);
    {{
{body}
    }}
}}
"""


def squeezed(text):
    return " ".join(text.split())


def run_c(folder, code):
    generated = {path.name: path.read_text() for path in folder.glob("out/*.[ch]") if not is_runtime(path)}
    if not re.search(r"\bmain\(", code):
        headers = [*HEADERS, *(name for name in generated if name.endswith(".h"))]
        code = "".join(f'#include "{name}"\n' for name in headers) + MAIN.format(body=code)
    layers = ("-Wl,--start-group", *map(str, BUILD.glob("runtime/*.a")), "-Wl,--end-group")
    return run_files(
        {**generated, "example_main.c": code}, flags=(f"-I{GENERATED}", *layers, *LAYER_LIBRARIES)
    )


def is_runtime(path):
    return path.name == "jsmn.h" or any(ROOT.glob(f"runtime/**/{path.name}"))


def run_shell(folder, script):
    done = subprocess.run(
        ["bash", "-ec", script],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    if done.returncode:
        raise AssertionError(f"{script}\n{done.stdout}")
    return done.stdout


class Examples(unittest.TestCase):
    def test_pages(self):
        for page in [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/**/*.md"))]:
            with self.subTest(page.name), tempfile.TemporaryDirectory() as temporary:
                folder = Path(temporary)
                for name in ("tools", "examples", "schemas", "goldens", "runtime", "generated"):
                    (folder / name).symlink_to(ROOT / name)
                (folder / "build").symlink_to(BUILD)
                (folder / "ferrule").symlink_to(ROOT)
                self.check_page(folder, page.read_text())

    def test_no_example_goes_unrun(self):
        for language, code in [("sh", "ls"), ("sh", "make install"), ("console", "$ ls"), ("", "ls")]:
            with self.subTest(code), self.assertRaises(AssertionError):
                self.check_page(None, f"```{language}\n{code}\n```")

    def check_page(self, folder, text):
        printed, unbuilt, listed = None, set(), set()
        for language, info, code in FENCE.findall(text):
            words = info.split()
            if name := next((word.removeprefix("file=") for word in words if word.startswith("file=")), None):
                (folder / name).write_text(code)
                unbuilt |= {name} if language == "c" else set()
                listed |= set(re.findall(r"[\w.]+", code)) if language == "cmake" else set()
            elif "run" in words:
                printed = run_shell(folder, code)
                unbuilt -= listed | set(code.split())
            elif "output" in words:
                self.assertEqual(printed, code)
            elif "excerpt" in words:
                self.check_excerpt(folder, code)
            elif language == "c":
                printed = run_c(folder, code)
            elif language == "sh":
                self.check_make_goals(code)
            else:
                self.assertIn(language, ("json", "text"), f"nothing runs this block:\n{code}")
        self.assertEqual(unbuilt, set())

    def check_make_goals(self, code):
        goals = re.search(r"^\.PHONY: (.*)", (ROOT / "Makefile").read_text(), re.MULTILINE)[1].split()
        for line in code.splitlines():
            self.assertRegex(line, rf'^make( ({"|".join(goals)}))?( ARGS="[^"]*")? *(#.*)?$', "mark it `run`")

    def check_excerpt(self, folder, code):
        paths = [*folder.glob("out/*.h"), *ROOT.glob("runtime/**/*.[ch]"), *ROOT.glob("examples/**/*.[ch]")]
        paths += ROOT.glob("examples/*/CMakeLists.txt")
        known = squeezed(" ".join(path.read_text() for path in [*paths, *ROOT.glob("generated/**/*.h")]))
        self.assertEqual([line for line in code.splitlines() if squeezed(line) not in known], [])
