"""Names the calls that copy and compare each container inside a root."""

from weakref import WeakKeyDictionary

from ..types.layout import Layout
from ..types.shapes import Entry, Shape
from ..types.storage import Storage
from .values import is_container

_CLAIMED: WeakKeyDictionary[Storage, dict[Shape, tuple[str, str]]] = WeakKeyDictionary()


def nested_calls(layout: Layout) -> dict[Shape, tuple[str, str]]:
    """The names are claimed once. The header has a copy of the layout, with the same storage."""
    if layout.storage not in _CLAIMED:
        roots = {unit.name for unit in layout.units}
        _CLAIMED[layout.storage] = {
            shape: (
                layout.globals.claim([f"{name}_copy"], name),
                layout.globals.claim([f"{name}_equal"], name),
            )
            for shape, name in layout.names.items()
            if is_container(shape)
            and name not in roots
            and not any(isinstance(part, Entry) for part in shape.parts())
        }
    return _CLAIMED[layout.storage]
