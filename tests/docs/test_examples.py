"""Runs the examples in README.md and docs/.

Each page gets an empty folder, with links to the source folders and build/. Its fenced blocks are
taken in order, and the words after a block's language say what happens to it:

    ```json file=NAME    (any language) Saved under that name. A C file must then be built by a shell block.
    ```sh run            Run by `bash -e`. Shell blocks without `run` are left alone.
    ```c                 Built with what was generated into out/, and run under ASan. Without a `main`, the
                         block is its body, and sees the generated headers, frl_json.h, assert.h, stdio.h and
                         a ready `frl_context cx`.
    ```c excerpt         Each line must appear in a generated header or in the project's C.
    ```text output       What the last block that ran must have printed, to either stream.
"""

import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from support.places import BUILD, ROOT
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
    return run_files({**generated, "example_main.c": code})


def is_runtime(path):
    return path.name == "jsmn.h" or any(ROOT.glob(f"runtime/*/{path.name}"))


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
                self.check_page(folder, page.read_text())

    def check_page(self, folder, text):
        printed, unbuilt = None, set()
        for language, info, code in FENCE.findall(text):
            words = info.split()
            if name := next((word.removeprefix("file=") for word in words if word.startswith("file=")), None):
                (folder / name).write_text(code)
                unbuilt |= {name} if language == "c" else set()
            elif "run" in words:
                printed = run_shell(folder, code)
                unbuilt -= set(code.split())
            elif "output" in words:
                self.assertEqual(printed, code)
            elif "excerpt" in words:
                self.check_excerpt(folder, code)
            elif language == "c":
                printed = run_c(folder, code)
        self.assertEqual(unbuilt, set())

    def check_excerpt(self, folder, code):
        paths = [*folder.glob("out/*.h"), *ROOT.glob("runtime/**/*.[ch]"), *ROOT.glob("examples/**/*.[ch]")]
        known = squeezed(" ".join(path.read_text() for path in [*paths, *ROOT.glob("generated/**/*.h")]))
        self.assertEqual([line for line in code.splitlines() if squeezed(line) not in known], [])
