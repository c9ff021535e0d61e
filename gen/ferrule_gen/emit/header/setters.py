"""The header's setters: one call gives an optional member its value and its has_ flag."""

from ...ctext import CWriter
from ...types.interface import Interface
from ...types.layout import Layout, has_flag, null_flag
from ...types.shapes import RAW, Array, Bytes, Field, Nullable, Shape, String, Struct, Union, without_null


def emit_setters(c: CWriter, interface: Interface, shapes: list[Shape]) -> None:
    """They come after all the types, since one may allocate a type that leads back to its holder."""
    structs = (shape for shape in shapes if isinstance(shape, Struct))
    optional = [
        (struct, field) for struct in structs for field in struct.fields.values() if not field.required
    ]
    if optional:
        c.comment("Each of these makes an optional member present, and not null.")
    for struct, field in optional:
        _emit_setter(c, interface.layout, struct, field, interface.setters[field])
        c.line()


def _emit_setter(c: CWriter, layout: Layout, struct: Struct, field: Field, setter: str) -> None:
    holder, member, shape = layout.type_of(struct), layout.members[field], without_null(field.shape)
    value_type = layout.type_of(shape)
    flags = [f"out->{has_flag(member)} = true;"]
    flags += [f"out->{null_flag(member)} = false;"] * isinstance(field.shape, Nullable)

    if shape is RAW or (isinstance(shape, String) and not shape.streamed):
        head = (
            f"FRL_NODISCARD FRL_INLINE frl_status {setter}(frl_context *cx, {holder} *out, const char *text)"
        )
        with c.block(head):
            c.line(f"frl_status status = FRL_SET_STRING(cx, out->{member}, text);")
            c.lines(["if (status != FRL_OK) return status;", *flags, "return FRL_OK;"])
    elif isinstance(shape, Bytes):
        parameters = f"frl_context *cx, {holder} *out, const void *bytes, size_t len"
        with c.block(f"FRL_NODISCARD FRL_INLINE frl_status {setter}({parameters})"):
            c.line(f"frl_status status = FRL_COPY_BYTES(cx, out->{member}, bytes, len);")
            c.lines(["if (status != FRL_OK) return status;", *flags, "return FRL_OK;"])
    elif field in layout.storage.boxed:
        with c.block(f"FRL_INLINE {value_type} *{setter}(frl_context *cx, {holder} *out)"):
            c.guard(f"!out->{member}", f"out->{member} = FRL_NEW(cx, out->{member});")
            c.lines([f"if (!out->{member}) return NULL;", *flags, f"return out->{member};"])
    elif isinstance(shape, (Array, String, Struct, Union)):
        # It takes a context too, so that callers need not change when an option moves it to the arena.
        with c.block(f"FRL_INLINE {value_type} *{setter}(frl_context *cx, {holder} *out)"):
            c.lines(["(void)cx;", *flags, f"return &out->{member};"])
    else:
        with c.block(f"FRL_INLINE void {setter}({holder} *out, {value_type} value)"):
            c.lines([f"out->{member} = value;", *flags])
