"""Compares the output folder with what a run would write there."""

import re
from pathlib import Path

from ..errors import Refusal
from ..patterns.seal import without_re2c_output
from .table import BANNER

_MOST_NAMED = 5


def find_leftovers(folder: Path, files: dict[Path, bytes]) -> list[Path]:
    """Generated files that this run no longer writes. They are found through the old files' #includes."""
    # Code that kinds share has no header, and is named after the table.
    shared = (
        path for table in files for path in folder.glob(f"{table.stem}_code*.c") if table.suffix == ".h"
    )
    found = {path: None for path in shared if path not in files and _is_generated(path)}
    pending = [path for path in files if path.is_file()]
    while pending:
        for stem in re.findall(rb'^#include "(\w+)\.h"', pending.pop().read_bytes(), re.MULTILINE):
            for path in (folder / f"{stem.decode()}.h", folder / f"{stem.decode()}.c"):
                if path not in files and path not in found and _is_generated(path):
                    found[path] = None
                    pending.append(path)
    return list(found)


def _is_generated(path: Path) -> bool:
    return path.is_file() and path.read_bytes().startswith(f"/* {BANNER}".encode())


def refuse_drift(folder: Path, files: dict[Path, bytes], leftovers: list[Path]) -> None:
    changed = [
        path for path, data in files.items() if not path.is_file() or _differs(path.read_bytes(), data)
    ]
    stale = sorted(path.name for path in [*leftovers, *changed])
    if not stale:
        return
    more = f" and {len(stale) - _MOST_NAMED} more" if len(stale) > _MOST_NAMED else ""
    message = f"stale: {', '.join(stale[:_MOST_NAMED])}{more}; run `make regen`, or run again without --check"
    raise Refusal(folder, message, "GENERATED_DRIFT")


def _differs(old: bytes, new: bytes) -> bool:
    """Another version of re2c writes other code from the same input, which is not stale for that."""
    return without_re2c_output(old.decode(errors="replace")) != without_re2c_output(new.decode())
