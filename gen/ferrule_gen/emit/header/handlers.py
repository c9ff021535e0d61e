"""The header's callbacks for the arrays and strings that the option "stream" keeps out of memory."""

from ...ctext import CWriter
from ...types.layout import Layout
from ...types.shapes import Array, Shape

_MANUAL = (
    "While a text is parsed, these get each checked item of a streamed array, and each piece of a streamed "
    "string. What they get is freed when they return, and is PROVISIONAL until the parse or frl_stream_end "
    "gives FRL_OK: stage it, and commit it then. Any status but FRL_OK stops the parse, which returns it. "
    "A missing handler is an error."
)


def emit_streamed_members(c: CWriter, layout: Layout, shape: Shape) -> None:
    if isinstance(shape, Array):
        size, parameters = "count", f"size_t index, {layout.type_of(shape.item)} *item"
    else:
        size, parameters = "len", "size_t offset, char *bytes, size_t len"
    c.comment(f"Parsing sets only `{size}`, and calls a handler. Writing fetches the contents with `get`.")
    c.line(f"size_t {size};")
    c.declaration(f"frl_status (*get)(void *user, {parameters});")
    c.line("void *user;")


def set_handlers_prototype(layout: Layout, header: str) -> str:
    handlers = layout.handlers[header]
    return f"void {handlers.setter}(frl_context *cx, const {handlers.type_name} *handlers)"


def emit_handlers(c: CWriter, layout: Layout, header: str) -> None:
    if not (handlers := layout.handlers.get(header)):
        return
    c.comment(_MANUAL)
    with c.block(f"typedef struct {handlers.type_name}", f"}} {handlers.type_name};"):
        c.line("void *user;")
        for shape, member in handlers.members.items():
            parameters = (
                f"size_t index, const {layout.type_of(shape.item)} *item"
                if isinstance(shape, Array)
                else "size_t offset, const char *bytes, size_t len"
            )
            c.declaration(f"frl_status (*{member})(void *user, {parameters});")
    c.line()
    c.comment("The handlers must outlive the calls that use them.")
    c.declaration(f"{set_handlers_prototype(layout, header)};")
    c.line()
