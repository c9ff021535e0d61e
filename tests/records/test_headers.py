"""One file may include every public header."""

from support.places import ROOT
from support.toolchain import STRICT, Toolchain
from support.workspace import Workspace


class Headers(Workspace):
    def test_no_two_clash(self):
        headers = sorted([*ROOT.glob("runtime/include/*.h"), *ROOT.glob("generated/*.h")])
        source = self.write("all.c", "".join(f'#include "{path.name}"\n' for path in headers).encode())
        Toolchain("gcc", STRICT).run("-D_DEFAULT_SOURCE", f"-I{ROOT / 'generated'}", "-fsyntax-only", source)
