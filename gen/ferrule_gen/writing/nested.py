"""Names the calls that copy and compare each container inside a root."""

from ..types.layout import Layout
from ..types.shapes import Shape


def nested_calls(layout: Layout) -> dict[Shape, tuple[str, str]]:
    return layout.nested_calls
