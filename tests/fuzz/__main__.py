"""Runs fuzz targets under libFuzzer, one after another. What they find stays in BUILD/fuzz."""

import argparse
import subprocess
import sys

from fuzz.corpus import write_seeds
from fuzz.targets import TARGETS, build
from support.places import BUILD
from support.toolchain import SANITIZE, STRICT, Toolchain

TOOLCHAIN = Toolchain("clang", (*SANITIZE, *STRICT, "-O1", "-fsanitize=fuzzer-no-link"))
# Past two of the scanner's windows.
MAX_INPUT_BYTES = 5000


def survives(target: str, seconds: int) -> bool:
    folder = BUILD / "fuzz" / target
    write_seeds(target, folder / "corpus")
    program = build(target, TOOLCHAIN, "-fsanitize=fuzzer")
    options = {
        "max_total_time": seconds,
        "max_len": MAX_INPUT_BYTES,
        "timeout": 10,
        "artifact_prefix": f"{folder}/",
        "print_final_stats": 1,
    }
    command = [program, *(f"-{name}={value}" for name, value in options.items()), folder / "corpus"]
    return subprocess.run(command, check=False).returncode == 0


def main() -> None:
    parser = argparse.ArgumentParser(prog="make fuzz", description=__doc__)
    parser.add_argument("--targets", nargs="+", choices=TARGETS, default=list(TARGETS))
    parser.add_argument("--seconds", type=int, default=600, help="for each target (default: 600)")
    arguments = parser.parse_args()
    if failed := [target for target in arguments.targets if not survives(target, arguments.seconds)]:
        sys.exit(f"failed: {' '.join(failed)}")


if __name__ == "__main__":
    main()
