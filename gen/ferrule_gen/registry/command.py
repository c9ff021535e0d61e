"""ferrule-gen --registry: writes the output, or holds it against what is there."""

import re
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from ..cli.output import write_files
from ..compiler import on_deep_stack
from ..errors import Refusal
from ..patterns.seal import without_re2c_output
from .adding import NewKind, with_kind
from .build import build_registry
from .files import load_registry
from .table import BANNER

_MOST_NAMED = 5


def run(
    path: Path,
    folder: Path,
    name: str | None,
    families: Sequence[str],
    new: NewKind | None,
    *,
    check: bool,
    repin: bool,
) -> None:
    registry = load_registry(path, with_kind(path, new) if new else None, repin=repin)
    build = on_deep_stack(partial(build_registry, registry, name, families), path)
    sys.stderr.writelines(f"warning: {warning}\n" for warning in build.warnings)
    files = {folder / file: text.encode() for file, text in build.files.items()}
    leftovers = _leftovers(folder, files)
    if check:
        _refuse_drift(folder, files, leftovers)
        return
    write_files(files | ({path.resolve(): registry.data} if repin or new else {}))
    for leftover in leftovers:
        leftover.unlink()
    for entry in build.changed:
        sys.stdout.write(f"the schema of the active contract {entry} has changed\n")


def _leftovers(folder: Path, files: dict[Path, bytes]) -> list[Path]:
    """What an earlier run wrote for a kind that is gone: its table included it, or a header that it did."""
    found: dict[Path, None] = {}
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


def _refuse_drift(folder: Path, files: dict[Path, bytes], leftovers: list[Path]) -> None:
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
