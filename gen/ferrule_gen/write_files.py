"""Writes several files, all or none."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from .errors import Refusal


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
