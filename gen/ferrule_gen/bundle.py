"""Finds the core's sources, for --with-runtime and --try."""

import os
import re
import shlex
from pathlib import Path

from .errors import Refusal

_PACKAGE = Path(__file__).resolve().parent
# The Python package holds its own copy of runtime/ and schemas/.
RUNTIME = _PACKAGE / "runtime" if (_PACKAGE / "runtime").is_dir() else _PACKAGE.parents[1] / "runtime"
CORE = RUNTIME / "core"
INCLUDE = RUNTIME / "include"
_FOR_GENERATED_CODE = ("frl_encode.h", "frl_format.h", "frl_pattern.h", "frl_parse.h")


def c_compiler() -> list[str]:
    return shlex.split(os.environ.get("CC") or "cc")


def core_files() -> dict[str, bytes]:
    """All layers share one folder of headers. The core's are those that it or generated code includes."""
    files: dict[str, bytes] = {}
    pending = [*CORE.glob("*.[ch]"), *(INCLUDE / name for name in _FOR_GENERATED_CODE)]
    while pending:
        if (path := pending.pop()).name not in files and path.is_file():
            files[path.name] = path.read_bytes()
            pending += [INCLUDE / name.decode() for name in re.findall(rb'#include "(.+)"', files[path.name])]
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
