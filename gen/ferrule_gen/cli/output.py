"""Writes a run's output: the generated files, the bundled runtime and the depfile."""

import os
from collections.abc import Iterable
from pathlib import Path

from ..compiler import Result
from ..errors import Refusal
from ..write_files import write_files
from . import bundle


def write_run(folder: Path, result: Result, dependencies: Path | None, *, with_runtime: bool) -> None:
    files = {folder / name: text.encode() for name, text in result.files.items()}
    runtime = bundle.runtime_files(folder) if with_runtime else {}
    bundle.refuse_clash(files, runtime)
    leftovers = bundle.leftovers(folder, runtime | files) if with_runtime else []
    if dependencies:
        files[dependencies] = _depfile(list(files), result.inputs)
    write_files(files | runtime)
    try:
        for path in leftovers:
            path.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(path, f"is of another release, and cannot be removed: {error.strerror}") from None


def _depfile(targets: Iterable[Path], inputs: Iterable[Path]) -> bytes:
    """In the syntax of Make, which Ninja and CMake read too. The empty rules let an input be deleted."""

    def escaped(path: Path) -> str:
        return str(path).replace("$", "$$").replace("#", "\\#").replace(" ", "\\ ").replace(":", "\\:")

    sources = [escaped(path) for path in dict.fromkeys(inputs)]
    rules = [
        " \\\n  ".join([" ".join(map(escaped, targets)) + ":", *sources]),
        # Without the space, CMake before 3.23 takes the colon for a part of the name.
        *(f"{source}: " for source in sources),
    ]
    return os.fsencode("".join(f"{rule}\n" for rule in rules))
