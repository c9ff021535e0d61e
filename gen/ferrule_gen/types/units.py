"""The schemas that get a type and entry points."""

from dataclasses import dataclass

from ..front.constraints import Node
from .shapes import Shape


@dataclass(frozen=True, eq=False)
class Unit:
    """A root schema of the run. Outside a library, each has a header of its own."""

    name: str  # Of its type, and the prefix of its entry points.
    root: Node
    shape: Shape
    key: str = ""  # What the schema's author calls it, such as "BootNotification".
    library: str | None = None
    shares_source: bool = False  # A registry's kinds keep their own headers, but share one source file.

    @property
    def header(self) -> str:
        """The N of its N.h."""
        return self.library or self.name
