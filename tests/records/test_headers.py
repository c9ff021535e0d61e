"""One file may include every public header, and each layer keeps to what it may use."""

import re
import subprocess

from support.places import BUILD, ROOT
from support.toolchain import STRICT, Toolchain
from support.workspace import Workspace


class Headers(Workspace):
    def test_no_two_clash(self):
        headers = sorted([*ROOT.glob("runtime/include/*.h"), *ROOT.glob("generated/*.h")])
        source = self.write("all.c", "".join(f'#include "{path.name}"\n' for path in headers).encode())
        Toolchain("gcc", STRICT).run("-D_DEFAULT_SOURCE", f"-I{ROOT / 'generated'}", "-fsyntax-only", source)

    def test_no_layer_reaches_into_another(self):
        private = re.compile(r'#include "\.\./|\bcx(->|\.)(low|arena|high)\b')
        for layer in ("runtime/records", "runtime/policy", "runtime/migration", "tools/ferrule"):
            for path in ROOT.glob(f"{layer}/*.[ch]"):
                self.assertNotRegex(path.read_text(), private, path)

    def test_no_digest_or_report_depends_on_printf(self):
        for layer in ("generated", "records", "policy", "migration"):
            needed = subprocess.check_output(["nm", "-u", BUILD / f"runtime/libferrule_{layer}.a"], text=True)
            self.assertNotIn("printf", needed, layer)
