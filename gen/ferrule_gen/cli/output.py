"""Writes a run's files, all or none."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from ..compiler import Result
from ..errors import Refusal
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


def write_files(files: Mapping[Path, bytes]) -> None:
    """Every file is complete on disk before the first replaces an old one.

    One that would not change is left alone.
    """
    staged: dict[Path, Path] = {}
    path = Path()
    try:
        for path, data in files.items():
            if not path.exists() or path.read_bytes() != data:
                path.parent.mkdir(parents=True, exist_ok=True)
                staged[path] = path.with_name(f".{path.name}.{os.getpid()}.tmp")
                staged[path].write_bytes(data)
        for path, temporary in staged.items():
            temporary.replace(path)
    except OSError as error:
        raise Refusal(path, f"cannot be written: {error.strerror}") from None
    finally:
        for temporary in staged.values():
            with suppress(OSError):  # It is gone, or could never be made.
                temporary.unlink()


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
