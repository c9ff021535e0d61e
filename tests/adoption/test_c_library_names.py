"""A name that the C library has too gets a warning, before it fails in the user's build."""

import re
import subprocess

from ferrule_gen.cli.libc_clashes import libc_clashes
from support.workspace import Workspace

PORTABLE_HEADERS = """
    complex ctype fcntl fenv glob grp inttypes locale math pthread pwd sched search setjmp signal stdio stdlib
    string sys/select sys/stat sys/time sys/times sys/wait time unistd wchar wctype
"""
NAMED = {"type": "object", "properties": {"name": {"type": "string", "maxLength": 8}}}


class CLibraryNames(Workspace):
    def test_every_function_of_glibc_and_newlib(self):
        source = "".join(f"#include <{header}.h>\n" for header in PORTABLE_HEADERS.split())
        listing = self.folder / "functions"
        for compiler in ("gcc", "arm-none-eabi-gcc"):
            with self.subTest(compiler):
                flags = ("-std=c11", "-D_XOPEN_SOURCE=700", "-fsyntax-only", "-aux-info", listing)
                subprocess.run([compiler, *flags, "-xc", "-"], input=source, text=True, check=True)
                names = set(re.findall(r"(?m)^[^(]*?\b([a-z]\w*) \((?!\*)", listing.read_text()))
                self.assertLess({"log", "system", "link", "select"}, names)
                warnings = libc_clashes({f"{name}.h": f"typedef int {name};" for name in names})
                self.assertEqual(names - {warning.partition(".h ")[0] for warning in warnings}, set())

    def test_the_warning_names_the_header_and_the_remedy(self):
        for name, header in {"log": "math.h", "system": "stdlib.h", "select": "sys/select.h"}.items():
            with self.subTest(name):
                self.write(f"{name}.json", NAMED)
                self.assertRegex(self.generate(f"{name}.json", "-o", "out").stderr, f"<{header}>.*--name")
                both = self.write("both.c", f'#include <{header}>\n#include "{name}.h"\n'.encode())
                self.generate(f"{name}.json", "-o", "out", "--with-runtime")
                compiled = subprocess.run(
                    ["cc", "-fsyntax-only", f"-I{self.folder}/out", both], capture_output=True, check=False
                )
                self.assertIn(b"redeclared", compiled.stderr)
        self.assertEqual(self.generate("log.json", "-o", "out", "--name", "log_entry").stderr, "")

    def test_a_hidden_header_and_a_derived_name(self):
        self.write("link.json", NAMED)
        self.assertIn("link.h hides the C library's <link.h>", self.generate("link.json", "-o", "out").stderr)
        self.write("in.json", {"type": "object", "properties": {"addr": NAMED}})
        self.assertIn(
            "declares in_addr, as the C library's <netinet/in.h>",
            self.generate("in.json", "-o", "out").stderr,
        )
