"""Finds the core's sources, for --with-runtime and --try."""

import os
import shlex
from pathlib import Path

from .errors import Refusal

RUNTIME = Path(__file__).resolve().parents[2] / "runtime"
CORE = RUNTIME / "core"
INCLUDE = RUNTIME / "include"


def c_compiler() -> list[str]:
    return shlex.split(os.environ.get("CC") or "cc")


def core_files() -> dict[str, bytes]:
    paths = sorted([*INCLUDE.glob("*.h"), *CORE.glob("*.[ch]")])
    return {path.name: path.read_bytes() for path in paths}


def jsmn_header() -> bytes:
    """The build machine's copy, which starts with its own licence notice."""
    folders = [
        *os.environ.get("CPATH", "").split(os.pathsep),
        "/usr/local/include",
        "/usr/include",
        "/opt/homebrew/include",
    ]
    for path in (Path(folder, "jsmn.h") for folder in folders if folder):
        if path.is_file():
            return path.read_bytes()
    raise Refusal("jsmn.h", "not found; install it (apt-get install libjsmn-dev), or add its folder to CPATH")
