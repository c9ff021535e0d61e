"""Writes C: indented statements, and literals and comments that text cannot break out of."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

WIDTH = 110
INDENT = "    "
# C11 guarantees string literals only up to this length, and -Wpedantic holds us to it.
LONGEST_LITERAL = 4095

_ESCAPES = {ord('"'): '\\"', ord("\\"): "\\\\", ord("\n"): "\\n", ord("\t"): "\\t"}


def string_literal(text: str | bytes) -> str:
    """An expression of type `const char *`. Escapes are octal because a hex one swallows the next digit."""
    data = text.encode() if isinstance(text, str) else text
    if len(data) > LONGEST_LITERAL:
        return f"((const char *)(const unsigned char[]){{{', '.join(map(str, data))}, 0}})"
    body = "".join(_ESCAPES.get(b) or (chr(b) if 0x20 <= b < 0x7F else f"\\{b:03o}") for b in data)
    return '"' + re.sub(r"(?<=\?)\?", r"\\?", body) + '"'


def comment_text(text: str) -> str:
    """One line that can neither end nor nest a comment, splice lines, form a trigraph or reorder the display."""
    printable = "".join(c if c.isprintable() else f"<U+{ord(c):04X}>" for c in " ".join(text.split()))
    return re.sub(r"(?<=\*)(?=/)|(?<=/)(?=\*)|(?<=\?)(?=\?)", " ", printable)


def comment(text: str) -> str:
    return f"/* {comment_text(text)} */"


class CWriter:
    """Collects lines of C at the current indentation."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._indent = ""

    def line(self, text: str = "") -> None:
        self._lines.append(self._indent + text if text else "")

    def lines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.line(line)

    def comment(self, text: str) -> None:
        width = max(WIDTH - len(self._indent) - len("/*  */"), 40)
        rows = textwrap.wrap(comment_text(text), width, break_long_words=False, break_on_hyphens=False)
        for number, row in enumerate(rows, 1):
            self.line(("/* " if number == 1 else " * ") + row + (" */" if number == len(rows) else ""))

    def items(self, items: Iterable[str]) -> None:
        """The body of an initializer, as many items to a line as fit."""
        row = ""
        for item in items:
            if row and len(self._indent) + len(row) + len(item) + 2 > WIDTH:
                self.line(row)
                row = ""
            row += f" {item}," if row else f"{item},"
        if row:
            self.line(row)

    @contextmanager
    def indented(self) -> Iterator[None]:
        self._indent += INDENT
        yield
        self._indent = self._indent.removesuffix(INDENT)

    @contextmanager
    def block(self, head: str, tail: str = "}") -> Iterator[None]:
        if head.startswith("else") and self._lines and self._lines[-1] == self._indent + "}":
            self._lines.pop()
            head = "} " + head
        self.line(f"{head} {{".lstrip())
        with self.indented():
            yield
        self.line(tail)

    def text(self) -> str:
        return "".join(line + "\n" for line in self._lines)
