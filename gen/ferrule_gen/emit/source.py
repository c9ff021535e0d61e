"""N.c: a schema's tables, its dedicated code for the builds that favour speed, and its entry points."""

from .. import patterns
from ..budget.allotment import Allotment
from ..ctext import CWriter
from ..tables.library import Tables
from ..types.shapes import Converted, is_streamed, reachable
from .code.dedicated import DedicatedCode
from .encoder.calls import WritingCalls
from .entry_points import EntryPoints
from .enums import emit_enum_functions
from .functions import emit_functions, emit_questions
from .handlers import emit_handler_setters, emit_recipients
from .header.dispatch import define_dispatch
from .header.header import banner
from .header.size_checks import emit_size_checks
from .tables import TablePrinter


def emit_source(tables: Tables, allotment: Allotment | None) -> str:
    c, first, functions = CWriter(), next(iter(tables.roots)), tables.context.functions
    printer = TablePrinter(tables)
    dedicated = DedicatedCode(tables, printer, allotment) if allotment else None
    entry_points = EntryPoints(tables, printer)
    calls = WritingCalls(tables, printer, dedicated.source if dedicated else None)

    c.comment(banner(first))
    c.lines(f'#include "{name}.h"' for name in dict.fromkeys(unit.header for unit in tables.roots))
    headers = ["internal/frl_copying.h", "internal/frl_logic.h", "internal/frl_parse.h"]
    shapes = reachable(*(unit.shape for unit in tables.roots))
    headers += ["internal/frl_convert.h"] * any(isinstance(shape, Converted) for shape in shapes)
    headers += ["internal/frl_handlers.h"] * any(map(is_streamed, shapes))
    headers += patterns.includes(
        [*functions.matchers, *(dedicated.source.functions.matchers if dedicated else ())]
    )
    c.lines(["", *(f'#include "{header}"' for header in sorted(headers)), ""])

    emit_size_checks(c, tables.context.layout, list(tables.roots))
    emit_functions(c, functions.matchers, functions.number_checks)
    emit_questions(c, functions)
    calls.emit_getters(c)
    emit_recipients(c, tables)
    printer.emit(c)
    entry_points.emit_roots(c)
    calls.emit_relays(c)
    if dedicated:
        c.lines(["#if FRL_FOR_SPEED", ""])
        dedicated.emit(c)
        entry_points.emit_dedicated(c, dedicated)
        calls.emit_dedicated(c)
        c.lines(["#else", ""])
    entry_points.emit_machine(c)
    calls.emit_by_tables(c)
    c.lines(["#endif", ""] if dedicated else [])
    emit_enum_functions(c, tables, printer)
    calls.emit_others(c)
    emit_handler_setters(c, tables)
    printer.emit_sites(c)
    define_dispatch(c, tables.context.layout, first)
    return c.text()
