"""Builds one C test and the core with the given compiler and flags, then runs the test."""

import argparse
import os
from pathlib import Path

from support.toolchain import SANITIZE, STRICT, Toolchain


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Other options go to the compiler.", allow_abbrev=False
    )
    parser.add_argument("source", type=Path)
    parser.add_argument("compiler")
    parser.add_argument("--sanitize", action="store_const", const=SANITIZE, default=(), help="ASan and UBSan")
    parser.add_argument("--emulator", nargs=1, default=[])
    arguments, flags = parser.parse_known_args()
    toolchain = Toolchain(arguments.compiler, (*arguments.sanitize, *STRICT, *flags))
    program = toolchain.program([toolchain.object(arguments.source), *toolchain.core()], "-lm")
    command = [*arguments.emulator, program]
    os.execvp(command[0], command)


if __name__ == "__main__":
    main()
