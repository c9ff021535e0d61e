"""Prints the functions between a string enum and its names."""

from ..ctext import CWriter, string_literal
from ..tables.lexicon import spelling
from ..tables.library import Tables
from .tables import TablePrinter


def emit_enum_functions(c: CWriter, tables: Tables, printer: TablePrinter) -> None:
    layout = tables.context.layout
    for shape, listed in tables.enum_values.items():
        name, count = layout.type_of(shape), len(shape.values)
        spelt = printer.spell(listed)
        with c.block(f"const char *{name}_name({name} value)"):
            for value in shape.values:
                if spelling(value) != value:  # The table has it with its escapes.
                    c.guard(
                        f"value == {layout.enumerators[shape, value]}", f"return {string_literal(value)};"
                    )
            c.line(f"return (size_t)value < {count} ? {spelt}[value] : NULL;")
        c.line()
        with c.block(f"bool {name}_from_name({name} *out, const char *text, size_t len)"):
            c.line(f"size_t index = frl_find_value({spelt}, {count}, text, len);")
            c.guard(f"index < {count}", f"*out = ({name})index;")
            c.line(f"return index < {count};")
        c.line()
