"""Finds the file that a reference means, beside the file that holds the reference."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from ..errors import Refusal
from . import uris
from .load import YAML_SUFFIXES, read_bytes, read_document

_SUFFIXES = (".json", *YAML_SUFFIXES)


def path_beside(referrer: Path, reference: str) -> Path | None:
    """Where a relative or file: reference leads on disk, whatever the $id of the file that holds it."""
    parts = uris.split(reference)
    if parts.scheme not in (None, "file") or parts.authority:
        return None
    return Path(os.path.normpath(referrer.parent / unquote(parts.path)))


def neighbour(referrer: Path, reference: str, uri: str) -> Path | None:
    """`uri` is the reference, resolved. Publishers often drop the suffix from a file's URI."""
    if path := path_beside(referrer, reference):
        for suffix in ("", *_SUFFIXES):
            if os.path.isfile(f"{path}{suffix}"):  # noqa: PTH113 - it also takes names that no file can have
                return Path(f"{path}{suffix}")
    return next(_files_with_id(referrer.parent, uri), None)


def _files_with_id(folder: Path, uri: str) -> Iterator[Path]:
    mark = uri.rstrip("/").rpartition("/")[2].encode()  # Spares parsing most files.
    for path in sorted(folder.glob("*")):
        if path.suffix.lower() in _SUFFIXES and path.is_file():
            with suppress(Refusal):  # Other files in the folder need not be JSON.
                document = read_document(path) if mark in read_bytes(path) else None
                if isinstance(document, dict) and document.get("$id", document.get("id")) in (uri, f"{uri}#"):
                    yield path
