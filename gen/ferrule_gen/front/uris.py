"""Resolves URI references by RFC 3986, section 5.2.

`referencing` does this with urllib's urljoin, which ignores a base whose scheme it does not know (urn:,
tag:), collapses "//" in paths, and keeps ".." in absolute references.
"""

import re
from typing import NamedTuple

_PARTS = re.compile(r"(?:([^:/?#]+):)?(?://([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#(.*))?", re.DOTALL)


class Uri(NamedTuple):
    """A part that is absent is None, which differs from an empty one."""

    scheme: str | None
    authority: str | None
    path: str
    query: str | None
    fragment: str | None

    def __str__(self) -> str:
        forms = ("{}:", "//{}", "{}", "?{}", "#{}")
        return "".join(form.format(part) for form, part in zip(forms, self, strict=True) if part is not None)


def split(text: str) -> Uri:
    match = _PARTS.fullmatch(text)
    assert match  # Any text has these five parts.
    return Uri(*match.groups())


def join(base: str, reference: str) -> str:
    """`base` has no fragment."""
    if reference[:1] in ("", "#"):
        return base + reference
    start, target = split(base), split(reference)
    if target.scheme is None:
        target = target._replace(scheme=start.scheme)
        if target.authority is None:
            target = target._replace(authority=start.authority, path=_merge(start, target.path))
    return str(target._replace(path=_without_dots(target.path)))


def _merge(base: Uri, path: str) -> str:
    if not path or path.startswith("/"):
        return path or base.path
    folder, slash, _ = base.path.rpartition("/")
    return folder + ("/" if base.authority is not None else slash) + path


def _without_dots(path: str) -> str:
    root, segments = "/" * path.startswith("/"), path.removeprefix("/").split("/")
    kept: list[str] = []
    for segment in segments:
        if segment == "..":
            del kept[-1:]
        elif segment != ".":
            kept.append(segment)
    return root + "/".join(kept + [""] * (segments[-1] in (".", "..")))
