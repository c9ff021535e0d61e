"""Warns of generated names that the C library has too, since they would only fail in the user's build."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

_COMMENT_OR_STRING = re.compile(r'/\*.*?\*/|"(?:\\.|[^"\\\n])*"', re.DOTALL)


def libc_clashes(
    files: Mapping[str, str], remedy: str = "pass --name to call it something else"
) -> Iterator[str]:
    """At most one warning for each generated header."""
    header_of = _libc_names()
    for file, text in files.items():
        if not file.endswith(".h"):
            continue
        # All that a header declares outside its structs starts with its name.
        code = _COMMENT_OR_STRING.sub("", text)
        declared = re.findall(rf"\b{file.removesuffix('.h')}(?:_\w+)?\b", code, re.IGNORECASE)
        if file.lower() in header_of:
            clash = f"hides the C library's <{file.lower()}> wherever its folder is on the include path"
        elif name := next((name for name in declared if name in header_of), None):
            clash = (
                f"declares {name}, as the C library's <{header_of[name]}> does, so no file can include both"
            )
        else:
            continue
        yield f"{file} {clash}; {remedy}"


def _libc_names() -> dict[str, str]:
    """The header that takes each name, its own included."""
    table = Path(__file__).with_name("libc_names.txt").read_text(encoding="ascii")
    return {
        name: header
        for header, names in re.findall(r"<(.+?)>([^<]*)", table)
        for name in (header, *names.split())
    }
