"""Builds one C test with every layer of the runtime, then runs it.

A test whose name ends in _threads runs under TSan, and any other under ASan and UBSan.
"""

import os
import sys
from pathlib import Path

from support.places import GENERATED
from support.toolchain import LAYER_LIBRARIES, SANITIZE, STRICT, Toolchain


def main() -> None:
    test = Path(sys.argv[1])
    sanitizer = ("-fsanitize=thread", "-g1") if test.stem.endswith("_threads") else SANITIZE
    toolchain = Toolchain("gcc", (*sanitizer, *STRICT))
    objects = [toolchain.object(test, GENERATED), *toolchain.layers(), *toolchain.core()]
    program = toolchain.program(objects, *LAYER_LIBRARIES)
    os.execv(program, [program])


if __name__ == "__main__":
    main()
