"""All the dedicated code of one source file. It accepts and stores, and leaves refusals to the machine."""

from ...ctext import CWriter
from ...plan.states import State
from ...tables.library import Tables
from ...types.layout import Unit
from ..functions import emit_functions
from ..tables import TablePrinter
from .budget import affordable
from .functions import emit_function, read_value, signature
from .places import Place
from .reader import Writing
from .shortcuts import Shortcuts
from .source_file import SourceFile


class DedicatedCode:
    def __init__(self, tables: Tables, printer: TablePrinter) -> None:
        self._tables = tables
        self.source = source = SourceFile(tables, printer)
        self._bodies = CWriter()
        self._parse_roots = CWriter()
        for unit, root in tables.roots.items():
            self.validator(unit)
            if not root.encoding.is_streamed:
                self._write_parse_root(unit)
        roots = (state for root in tables.roots.values() for state in (root.plan.validate, root.plan.parse))
        inlining = affordable(roots)
        written: set[State] = set()
        while unwritten := [state for state in source.called if state not in written]:
            written.update(unwritten)
            for state in unwritten:
                emit_function(self._bodies, source, state, compact=state not in inlining)
        self.shortcuts = Shortcuts(tables, source)

    def validator(self, unit: Unit) -> str:
        return self.source.function(self._tables.roots[unit].plan.validate)

    @staticmethod
    def parser(unit: Unit) -> str:
        return f"{unit.name}__parse"

    def _write_parse_root(self, unit: Unit) -> None:
        c, c_type = self._parse_roots, self.source.layout.type_of(unit.shape)
        self.source.functions.names.claim([self.parser(unit)], "")
        with c.block(f"static const char *{self.parser(unit)}(frl_scan *s, const char *p, {c_type} *out)"):
            read_value(
                Writing(c, self.source), self._tables.roots[unit].plan.parse, Place.alone("*out", unit.shape)
            )
            c.line("return p;")
        c.line()

    def emit(self, c: CWriter) -> None:
        source, shared = self.source, self._tables.context.functions
        emit_functions(
            c,
            {key: name for key, name in source.functions.matchers.items() if key not in shared.matchers},
            {
                key: name
                for key, name in source.functions.number_checks.items()
                if key not in shared.number_checks
            },
        )
        for string_list in source.string_lists.values():
            string_list.emit(c)
        for state in source.called:
            c.declaration(f"{signature(source, state)};")
        c.line()
        c.paste(self._bodies)
        c.paste(self._parse_roots)
        self.shortcuts.emit(c)
