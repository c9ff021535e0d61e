"""Where the runtime's sources are, and which of its headers a piece of C needs."""

import re
from collections.abc import Iterable
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# The Python package holds its own copy of runtime/ and schemas/.
RUNTIME = _PACKAGE / "runtime" if (_PACKAGE / "runtime").is_dir() else _PACKAGE.parents[1] / "runtime"
CORE = RUNTIME / "core"
INCLUDE = RUNTIME / "include"


def core_sources() -> list[Path]:
    """All but frl_core.c, which only includes them."""
    return sorted(CORE.glob("*/**/*.c"))


def with_headers(files: Iterable[Path]) -> list[Path]:
    """The files, and every header of the runtime that they lead to."""
    found = set(files)
    pending = list(found)
    while pending:
        file = pending.pop()
        for name in re.findall(r'^#include "(.+)"', file.read_text(encoding="utf-8"), re.MULTILINE):
            header = next((each for each in (file.parent / name, INCLUDE / name) if each.is_file()), None)
            if header and header.resolve() not in found:
                found.add(header.resolve())
                pending.append(header.resolve())
    return sorted(found)


def core_headers() -> list[Path]:
    """The headers below include/ that the core, or code generated from a schema, may need."""
    files = with_headers([*core_sources(), *INCLUDE.glob("internal/*.h")])
    return [path for path in files if path.is_relative_to(INCLUDE)]
