"""Replaces a registry's files, and puts the old ones back if what follows fails."""

import signal
import subprocess
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import Refusal
from ..front.load import read_bytes
from ..write_files import write_files


def replace_files(files: Mapping[Path, bytes], leftovers: Sequence[Path], then: Sequence[str]) -> None:
    """Writes `files`, removes `leftovers`, and runs the command `then`, if there is one."""
    with _undone_on_failure([*files, *leftovers]):
        write_files(files)
        _remove(leftovers)
        run_command(then)


@contextmanager
def _undone_on_failure(paths: Sequence[Path]) -> Iterator[None]:
    before = {path: read_bytes(path) for path in paths if path.is_file()}
    new_folders = {folder for path in paths for folder in path.parents if not folder.exists()}
    handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except BaseException:
        # A restored file gets the present time, so that a build notices it.
        write_files(before)
        _remove(path for path in paths if path not in before and path.is_file())
        for folder in sorted(new_folders, reverse=True):
            with suppress(OSError):
                folder.rmdir()
        raise
    finally:
        signal.signal(signal.SIGTERM, handler)


def _remove(paths: Iterable[Path]) -> None:
    try:
        for path in paths:
            path.unlink()
    except OSError as error:
        raise Refusal(error.filename, f"cannot be removed: {error.strerror}") from None


def run_command(command: Sequence[str]) -> None:
    if not command:
        return
    sys.stdout.flush()
    try:
        status = subprocess.run(command, check=False).returncode
        cause = f"ended with status {status}" if status else None
    except OSError as error:
        cause = f"{command[0]} cannot be run ({error.strerror})"
    if cause:
        raise Refusal("--then", f"the command {cause}; the registry and its output are as they were")
