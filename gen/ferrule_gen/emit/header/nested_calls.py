"""The header's declarations for copying and comparing the types inside a root."""

from ...ctext import CWriter
from ...types.layout import Layout
from ...types.shapes import Shape

COPY = "frl_status {name}(frl_context *cx, {type} *out, const {type} *in)"
EQUAL = "bool {name}(const {type} *a, const {type} *b)"


def declare_nested_calls(c: CWriter, layout: Layout, shapes: list[Shape]) -> None:
    calls = layout.nested_calls
    nested = [shape for shape in shapes if shape in calls]
    if nested:
        c.comment("These copy and compare the types above, as the calls for a whole document do.")
    for shape in nested:
        copy, equal = calls[shape]
        c.declaration(f"FRL_NODISCARD {COPY.format(name=copy, type=layout.type_of(shape))};")
        c.declaration(f"{EQUAL.format(name=equal, type=layout.type_of(shape))};")
    c.lines([""] * bool(nested))
