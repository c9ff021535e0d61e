"""The header's macros for limits and defaults, and the getters that fall back on a default."""

from ...ctext import CWriter
from ...types.interface import Default, Define
from ...types.layout import Layout, builtin_type, has_flag
from ...types.shapes import RAW, Field, String, Struct, without_null


def emit_macros(c: CWriter, macros: list[Define]) -> None:
    c.lines(f"#define {macro.name} {macro.value}" for macro in macros)


def emit_default(c: CWriter, layout: Layout, struct: Struct, field: Field, default: Default) -> None:
    c.line()
    emit_macros(c, [default.macro])
    if not default.getter:
        return
    shape, name, macro = without_null(field.shape), layout.members[field], default.macro.name
    is_text = shape is RAW or isinstance(shape, String)
    result = builtin_type(shape) if is_text else layout.type_of(shape)
    with c.block(f"FRL_INLINE {result} {default.getter}(const {layout.type_of(struct)} *value)"):
        if is_text:
            c.line(f"{result} given = {{value->{name}.text, value->{name}.len}};")
            c.line(f"{result} fallback = {{{macro}, sizeof {macro} - 1}};")
            c.line(f"return value->{has_flag(name)} ? given : fallback;")
        else:
            c.guard(f"value->{has_flag(name)}", f"return value->{name};")
            c.line(f"return {macro};")
