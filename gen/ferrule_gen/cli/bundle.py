"""Finds the core's sources, for --with-runtime and --try."""

import os
import re
import shlex
from pathlib import Path

from ..errors import Refusal

_PACKAGE = Path(__file__).resolve().parents[1]
# The Python package holds its own copy of runtime/ and schemas/.
RUNTIME = _PACKAGE / "runtime" if (_PACKAGE / "runtime").is_dir() else _PACKAGE.parents[1] / "runtime"
CORE = RUNTIME / "core"
INCLUDE = RUNTIME / "include"
_FOLDER_OF_A_PRIVATE_HEADER = re.compile(rb'(?<=#include ")\.\./\w+/')


def c_compiler() -> list[str]:
    return shlex.split(os.environ.get("CC") or "cc")


def core_sources() -> list[Path]:
    return sorted(CORE.glob("*/*.c"))


def core_files() -> dict[str, bytes]:
    """The core with its sources in one folder, so that DIR/*.c names them all, and the headers it needs."""
    files = {
        path.name: _FOLDER_OF_A_PRIVATE_HEADER.sub(b"", path.read_bytes()) for path in CORE.glob("*/*.[ch]")
    }
    files |= {f"internal/{path.name}": path.read_bytes() for path in INCLUDE.glob("internal/*.h")}
    pending = list(files.values())
    while pending:
        for name in re.findall(r'#include "(?:\.\./)?(\w+\.h)"', pending.pop().decode()):
            if name not in files and (INCLUDE / name).is_file():
                files[name] = (INCLUDE / name).read_bytes()
                pending.append(files[name])
    return dict(sorted(files.items()))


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
