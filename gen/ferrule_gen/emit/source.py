"""N.c: a schema's tables, its dedicated code for the builds that favour speed, and its entry points."""

from .. import patterns
from ..ctext import CWriter
from ..tables.library import Tables
from ..types.shapes import Enumeration, reachable
from .code.dedicated import DedicatedCode
from .descriptors import Descriptors, emit_words
from .entry_points import EntryPoints
from .enums import emit_enum_functions
from .functions import emit_functions, emit_questions
from .header.dispatch import define_dispatch
from .header.header import banner, prototypes
from .tables import TablePrinter


def emit_source(tables: Tables) -> str:
    c, first, functions = CWriter(), next(iter(tables.roots)), tables.context.functions
    printer = TablePrinter(tables)
    dedicated = DedicatedCode(tables, printer)
    entry_points = EntryPoints(tables, printer)

    c.comment(banner(first))
    c.lines(f'#include "{name}.h"' for name in dict.fromkeys(unit.header for unit in tables.roots))
    headers = ["internal/frl_encode.h", "internal/frl_logic.h", "internal/frl_parse.h"]
    headers += patterns.includes([*functions.matchers, *dedicated.source.functions.matchers])
    c.lines(["", *(f'#include "{header}"' for header in sorted(headers)), ""])

    emit_functions(c, functions.matchers, functions.number_checks)
    emit_questions(c, functions)
    printer.emit(c)
    entry_points.emit_streams(c)
    c.lines(["#if FRL_FOR_SPEED", ""])
    dedicated.emit(c)
    entry_points.emit_dedicated(c, dedicated)
    c.lines(["#else", ""])
    entry_points.emit_machine(c)
    c.lines(["#endif", ""])
    emit_enum_functions(c, tables, printer)
    _emit_encoders(c, tables, dedicated)
    printer.emit_sites(c)
    define_dispatch(c, tables.context.layout, first)
    return c.text()


def _emit_encoders(c: CWriter, tables: Tables, dedicated: DedicatedCode) -> None:
    for shape in reachable(*(unit.shape for unit in tables.roots)):
        if isinstance(shape, Enumeration):
            emit_words(c, dedicated.source, shape)
    descriptors = Descriptors(dedicated.source, sorts_members=bool(tables.profile))
    names = {unit: descriptors.name(unit.shape) for unit in tables.roots}
    descriptors.emit(c)
    for unit, table in names.items():
        arguments = f"&{table}, {unit.name}_validate, in, buf, cap, len"
        with c.block(prototypes(unit.name)["encode"]):
            if tables.profile and tables.roots[unit].needs_canon:
                c.declaration(f"return frl_encode_canonical(cx, &{tables.profile.constant}, {arguments});")
            else:
                c.declaration(f"return frl_encode(cx, {arguments});")
        c.line()
