"""Writes C: indented statements, and literals and comments that text cannot break out of."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager

WIDTH = 110
INDENT = "    "
# C11 guarantees string literals only up to this length, and -Wpedantic holds us to it.
LONGEST_LITERAL = 4095

_ESCAPES = {ord('"'): '\\"', ord("\\"): "\\\\", ord("\n"): "\\n", ord("\t"): "\\t"}
_DECLARATION = re.compile(r"(?!return )(static )?(const )?\w+ \*?\w+(;| =|\[)")


def string_literal(text: str | bytes) -> str:
    """An expression of type `const char *`. Escapes are octal because a hex one swallows the next digit."""
    data = text.encode() if isinstance(text, str) else text
    if len(data) > LONGEST_LITERAL:
        return f"((const char *)(const unsigned char[]){{{', '.join(map(str, data))}, 0}})"
    body = "".join(_ESCAPES.get(b) or (chr(b) if 0x20 <= b < 0x7F else f"\\{b:03o}") for b in data)
    return '"' + re.sub(r"(?<=\?)\?", r"\\?", body) + '"'


def integer_literal(value: int) -> str:
    if value == -(2**63):
        return "INT64_MIN"
    if abs(value) < 2**31:
        return str(value)
    return f"{'U' if value >= 2**63 else ''}INT64_C({value})"


def own_text(text: str | bytes) -> str:
    """A string that is linked only with the table that uses it. Plain literals share one section."""
    literal = string_literal(text)
    return f"FRL_TEXT({literal})" if literal.startswith('"') else literal


def comment_text(text: str) -> str:
    """One line that cannot end or nest a comment, splice lines, form a trigraph or reorder the display."""
    printable = "".join(c if c.isprintable() else f"<U+{ord(c):04X}>" for c in " ".join(text.split()))
    return re.sub(r"(?<=\*)(?=/)|(?<=/)(?=\*)|(?<=\?)(?=\?)", " ", printable)


def comment(text: str) -> str:
    return f"/* {comment_text(text)} */"


class CWriter:
    """Collects lines of C at the current indentation."""

    def __init__(self, depth: int = 0) -> None:
        self._lines: list[str] = []
        self._indent = INDENT * depth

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

    def paste(self, other: "CWriter") -> None:
        self._lines += other._lines  # noqa: SLF001

    def _fits(self, text: str) -> bool:
        return len(self._indent) + len(text) <= WIDTH

    def guard(self, condition: str, statement: str) -> None:
        if condition == "true":
            self.line(statement)
        elif self._fits(line := f"if ({condition}) {statement}"):
            self.line(line)
        else:
            self.lines([f"if ({condition})", INDENT + statement])

    def expression(self, head: str, terms: Sequence[str], joint: str) -> None:
        """A statement that ends in joined terms: on one line, or else with a line for each."""
        joined = [f"{term} {joint}".rstrip() for term in terms[:-1]] + [f"{terms[-1]};"]
        if self._fits(line := " ".join([head, *joined])):
            self.line(line)
        else:
            self.lines([head, *(INDENT + term for term in joined)])

    def declaration(self, text: str) -> None:
        """A prototype or a call, folded between its arguments."""
        head, *arguments = text.split(", ")
        for argument in arguments:
            if self._fits(f"{head}, {argument},"):
                head += f", {argument}"
            else:
                self.line(f"{head},")
                head = 2 * INDENT + argument
        self.line(head)

    def define(self, macro: str, value: str) -> None:
        line = f"#define {macro} {value}"
        self.lines([line] if self._fits(line) else [f"#define {macro} \\", INDENT + value])

    def initializer(self, declaration: str, values: Sequence[str]) -> None:
        if self._fits(line := f"{declaration} = {{{', '.join(values)}}};"):
            self.line(line)
        else:
            with self.block(f"{declaration} =", "};"):
                self.items(values)

    @contextmanager
    def switch(self, subject: str) -> Iterator[None]:
        self.line(f"switch ({subject}) {{")
        yield
        self.line("}")

    def case(self, label: str | None) -> AbstractContextManager[None]:
        return self.cases(["default:" if label is None else f"case {label}:"])

    @contextmanager
    def cases(self, labels: Sequence[str]) -> Iterator[None]:
        """The statements get braces if they declare something."""
        self.lines(labels)
        first = len(self._lines)
        with self.indented():
            yield
        if any(_DECLARATION.match(line, len(self._indent + INDENT)) for line in self._lines[first:]):
            self._lines[first - 1] = self._lines[first - 1].replace(":", ": {", 1)
            self.line("}")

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
