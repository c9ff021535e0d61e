"""Tells of structs that would not fit a small device, and of what makes them large."""

from ..errors import Refusal, Remark
from .layout import Layout
from .options import Options
from .shapes import Shape, Struct, Union, without_null

LARGEST_UNREMARKED = 16384  # Bytes.


def size_remarks(layout: Layout, options: Options) -> list[Remark]:
    """One for the largest type past the limit. A limit that the user has set is a refusal instead."""
    extents, stated = layout.storage.extents, options.default("max_size")
    limit = stated or LARGEST_UNREMARKED
    large = [shape for shape in layout.names if extents[shape].size > limit]
    if not large:
        return []
    shape = max(large, key=lambda each: extents[each].size)
    size = f"{layout.names[shape]} takes up to {extents[shape].size} bytes"
    if path := _heaviest_path(layout, shape):
        size += f", the largest share in .{'.'.join(path)}"
    if len(large) > 1:
        size += f"; {len(large) - 1} more of the types pass{'es' * (len(large) == 2)} {limit}"
    message = f'{size}. Shrink it with the options "compact", "capacity" or "skip", or raise "max_size"'
    if stated:
        raise Refusal(shape.home.location, message)
    return [Remark(shape.home.location, message)]


def _heaviest_path(layout: Layout, shape: Shape) -> list[str]:
    """The members that lead down from the shape, as long as one holds half of what is left."""
    storage = layout.storage
    inline: dict[str, Shape] = {}
    if isinstance(shape, Struct):
        fields = (field for field in shape.fields.values() if field not in storage.boxed)
        inline = {layout.members[field]: without_null(field.shape) for field in fields}
    elif isinstance(shape, Union):
        inline = {f"as.{layout.members[variant]}": variant.shape for variant in shape.variants}
    name = max(inline, key=lambda each: storage.extents[inline[each]].size, default=None)
    if name is None:
        return []
    is_most = 2 * storage.extents[inline[name]].size >= storage.extents[shape].size
    return [name, *(_heaviest_path(layout, inline[name]) if is_most else [])]
