"""Has the C compiler confirm the sizes that storage.py worked out, on which the memory macros rest."""

from ...ctext import CWriter
from ...types.layout import Layout, Unit
from ...types.shapes import Array, Shape, Struct, reachable, without_null


def emit_size_checks(c: CWriter, layout: Layout, units: list[Unit]) -> None:
    """For the roots and for each type that lies in the arena, and so for all that those hold."""
    storage = layout.storage
    measured: list[Shape] = [unit.shape for unit in units]
    for shape in reachable(*measured):
        if isinstance(shape, Array) and shape not in storage.capacities:
            measured.append(shape.item)
        elif isinstance(shape, Struct):
            measured += (without_null(each.shape) for each in shape.fields.values() if each in storage.boxed)
    sizes = {layout.type_of(shape): storage.extents[shape].size for shape in measured}
    c.lines(
        f'FRL_STATIC_ASSERT(sizeof({name}) <= {size}, "the memory macros count on it");'
        for name, size in sizes.items()
    )
    c.line()
