"""The two ways to build the core without CMake: --with-runtime, and runtime/core/frl_core.c."""

import re
from collections import Counter

from ferrule_gen.runtime_files import CORE, INCLUDE, core_sources
from support.toolchain import STRICT, Toolchain
from support.workspace import Workspace


class WithRuntime(Workspace):
    def test_no_two_files_of_the_runtime_share_a_name(self):
        names = Counter(path.name for path in [*CORE.glob("*/**/*.[ch]"), *INCLUDE.glob("*.h")])
        self.assertEqual([name for name, count in names.items() if count > 1], [])

    def test_files_of_another_release_go_and_the_users_stay(self):
        self.write("s.json", {"type": "integer"})
        self.generate("s.json", "-o", "fresh", "--with-runtime")
        copied = (self.folder / "fresh/frl_config.h").read_bytes()
        for name, text in {
            "frl_config.h": b"#define FRL_GEN_ABI 1\n",
            "frl_scan.h": b"/* The first release had it here. */",
            "frl_dropped.c": copied,
            "internal/frl_dropped.h": copied,
            "frl_my_port.c": b"/* The user's. */",
        }.items():
            self.write(f"out/{name}", text)
        self.generate("s.json", "-o", "out", "--with-runtime")
        fresh, out = (
            {path.relative_to(folder).as_posix() for path in folder.rglob("*")}
            for folder in (self.folder / "fresh", self.folder / "out")
        )
        self.assertEqual(out, fresh | {"frl_my_port.c"})

    def test_a_schema_named_like_a_file_of_the_runtime(self):
        for name in ("jsmn.json", "s.json"):
            self.write(name, {"type": "integer"})
        self.assertIn("--name", self.generate("jsmn.json", "-o", "one", "--with-runtime", status=1).stderr)
        runs = [["jsmn.json"], ["s.json", "--with-runtime"]]
        for folder, (first, second) in {"two": runs, "three": runs[::-1]}.items():
            self.generate(*first, "-o", folder)
            before = (self.folder / folder / "jsmn.h").read_bytes()
            self.assertIn("--name", self.generate(*second, "-o", folder, status=1).stderr)
            self.assertEqual((self.folder / folder / "jsmn.h").read_bytes(), before)


class OneTranslationUnit(Workspace):
    def test_lists_every_source(self):
        listed = re.findall(r'#include "(.+\.c)"', (CORE / "frl_core.c").read_text())
        self.assertEqual(sorted(CORE / name for name in listed), core_sources())

    def test_compiles(self):
        for flags in (("-O2",), ("-Os", "-DFRL_PORTABLE")):
            Toolchain("gcc", (*STRICT, *flags)).run("-fsyntax-only", CORE / "frl_core.c")
