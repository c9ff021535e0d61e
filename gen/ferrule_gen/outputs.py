"""What the back end is asked to write."""

from collections.abc import Mapping
from dataclasses import dataclass

from .types.layout import Unit


@dataclass(frozen=True, eq=False)
class Output:
    """One source file, `name`.c, and the units whose entry points it holds.

    A library has one header, `name`.h. Otherwise each unit has a header of its own name.
    """

    name: str
    is_library: bool
    units: Mapping[str, Unit]  # By the name that the schema's author gave each, such as "BootNotification".
