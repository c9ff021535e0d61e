"""Locations in schemas, and what users are told about them: warnings and refusals."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Location:
    """A JSON Pointer into a document."""

    shown: str  # The document as messages name it: the path that the user gave, or a URI.
    label: str = field(compare=False)  # The same for generated code, where no local path may appear.
    pointer: str = ""

    def child(self, *tokens: str | int) -> "Location":
        return Location(self.shown, self.label, self.pointer + join_pointer(*tokens))

    @property
    def tokens(self) -> list[str]:
        return split_pointer(self.pointer)

    def __str__(self) -> str:
        return f"{self.shown}#{self.pointer}"


def join_pointer(*tokens: str | int) -> str:
    pointer = ""
    for token in tokens:
        pointer += "/" + str(token).replace("~", "~0").replace("/", "~1")
    return pointer


def split_pointer(pointer: str) -> list[str]:
    return [token.replace("~1", "/").replace("~0", "~") for token in pointer.split("/")[1:]]


def printable(text: str) -> str:
    """Keeps a message on one line, and keeps it from steering a terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else f"\\u{ord(c):04x}" for c in text)


@dataclass(frozen=True)
class Remark:
    """A warning."""

    location: Location
    message: str

    def __str__(self) -> str:
        return printable(f"{self.location}: {self.message}")


class Refusal(Exception):  # noqa: N818
    """The job cannot be done. The message says where, why and what to do."""

    def __init__(self, where: object, message: str, code: str | None = None) -> None:
        super().__init__(printable(f"{where}: {message}"))
        self.code = code  # The name of an frl_status, where one applies.
