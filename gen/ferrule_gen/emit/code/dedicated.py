"""All the dedicated code of one source file. It accepts and stores, and leaves refusals to the machine."""

from collections.abc import Iterator
from contextlib import contextmanager

from ...budget.allotment import Allotment
from ...ctext import CWriter
from ...plan.states import State
from ...tables.library import Tables
from ...types.layout import Unit
from ..functions import emit_decoders, emit_functions
from ..tables import TablePrinter
from .functions import emit_function, read_value, signature
from .places import Place
from .reader import Writing
from .shortcuts import Shortcuts
from .source_file import SourceFile


class DedicatedCode:
    def __init__(self, tables: Tables, printer: TablePrinter, allotment: Allotment) -> None:
        self._tables = tables
        self.source = source = SourceFile(tables, printer, allotment)
        self._bodies = CWriter()
        self._roots = CWriter()
        self.validators = {
            unit: source.functions.private_name(f"{unit.name} validate") for unit in tables.roots
        }
        self.parsers = {unit: source.functions.private_name(f"{unit.name} parse") for unit in tables.roots}
        for unit, root in tables.roots.items():
            self._write_validate_root(unit)
            if not root.encoding.is_streamed:
                self._write_parse_root(unit)
        written: set[State] = set()
        while unwritten := [state for state in source.called if state not in written]:
            written.update(unwritten)
            for state in unwritten:
                emit_function(self._bodies, source, state, compact=state not in allotment.inlined)
        self.shortcuts = Shortcuts(tables, source)

    def _write_validate_root(self, unit: Unit) -> None:
        with self._root_function(self.validators[unit]) as c:
            c.line("(void)value;")
            c.line(f"return {self.source.call(self._tables.roots[unit].plan.validate, 'p')};")

    def _write_parse_root(self, unit: Unit) -> None:
        with self._root_function(self.parsers[unit]) as c:
            c.line(f"{self.source.layout.type_of(unit.shape)} *out = memset(value, 0, sizeof *out);")
            read_value(
                Writing(c, self.source), self._tables.roots[unit].plan.parse, Place.alone("*out", unit.shape)
            )
            c.line("return p;")

    @contextmanager
    def _root_function(self, name: str) -> Iterator[CWriter]:
        """The `read` of an frl_dedicated."""
        c = self._roots
        with c.block(f"static const char *{name}(frl_scan *s, const char *p, void *value)"):
            if self._tables.profile:
                c.line(f"frl_restrict(s, {self._tables.profile.test});")
            yield c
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
        if source.cold_decoders:
            used = {decoder for root in self._tables.roots.values() for decoder in root.decoders}
            emit_decoders(c, source.cold_decoders, sorted(used), source.context.decoders)
        for string_list in source.string_lists.values():
            string_list.emit(c)
        for state in source.called:
            c.declaration(f"{signature(source, state)};")
        c.line()
        c.paste(self._bodies)
        c.paste(self._roots)
        self.shortcuts.emit(c)
