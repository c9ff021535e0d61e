"""Builds one C test with every layer of the runtime, then runs it.

A test whose name ends in _threads runs under TSan, and any other under ASan and UBSan.
"""

import os
import sys
from pathlib import Path

from support.places import ROOT
from support.toolchain import SANITIZE, STRICT, Toolchain

GENERATED = ROOT / "generated"
LIBRARIES = ("-lb2", "-lmd", "-lutf8proc", "-pthread")


def main() -> None:
    test = Path(sys.argv[1])
    sanitizer = ("-fsanitize=thread", "-g1") if test.stem.endswith("_threads") else SANITIZE
    toolchain = Toolchain("gcc", (*sanitizer, *STRICT))
    layers = [path for path in sorted(ROOT.glob("runtime/*/*.c")) if path.parent.name != "core"]
    objects = [
        toolchain.object(source, GENERATED) for source in (test, *layers, *sorted(GENERATED.glob("*.c")))
    ]
    program = toolchain.program([*objects, *toolchain.core()], *LIBRARIES)
    os.execv(program, [program])


if __name__ == "__main__":
    main()
