"""What the generator is asked to do."""

import os
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

BUILD_SECONDS = 11.0


@dataclass(frozen=True)
class Excerpt:
    """FILE#/pointer: one subschema of a file. The empty pointer means the root, even of a collection."""

    path: Path
    pointer: str


def schema_argument(text: str) -> Path | Excerpt:
    """Reads a SCHEMA of the command line. A "#" may also be part of a file's or a folder's name."""
    if os.path.lexists(text):
        return Path(text)
    marks = [at for at, character in enumerate(text) if character == "#"]
    mark = next((at for at in marks if os.path.isfile(text[:at])), max(marks, default=None))  # noqa: PTH113
    return Path(text) if mark is None else Excerpt(Path(text[:mark]), unquote(text[mark + 1 :]))


def file_of(schema: Path | Excerpt) -> Path:
    return schema.path if isinstance(schema, Excerpt) else schema


@dataclass(frozen=True)
class Job:
    schemas: tuple[Path | Excerpt, ...]
    name: str | None = None
    refs: tuple[tuple[str, Path], ...] = ()
    draft: str = "2020-12"
    assert_formats: bool = False
    profile: str | None = None
    options: Path | None = None
    dump: str | None = None
    skipped_formats: tuple[str, ...] = ()
    only: tuple[str, ...] = ()  # Glob patterns for the keys of a library that are wanted.
    build_seconds: float = BUILD_SECONDS  # For each C file. See note [budget].
    is_single: bool = False  # A library must come down to one schema, which is then compiled as if alone.
