"""Prints the entry points that read text: for streams, and for whole texts in each of the two tiers."""

from ..ctext import CWriter
from ..tables.library import Tables
from ..types.layout import Unit
from .code.dedicated import DedicatedCode
from .code.shortcuts import Shortcuts
from .functions import emit_decoders
from .header.header import prototypes
from .relays import Relays
from .tables import TablePrinter


class EntryPoints:
    def __init__(self, tables: Tables, printer: TablePrinter) -> None:
        self._tables = tables
        self._printer = printer
        # Roots that need the same decoders share one array of them. See note [codecs].
        self._decoders = {
            decoders: tables.context.functions.private_name(f"decoders {number}")
            for number, decoders in enumerate(
                dict.fromkeys(root.decoders for root in tables.roots.values()), 1
            )
            if decoders
        }

        self._roots = {
            unit: tables.context.functions.private_name(f"{unit.name} reading") for unit in tables.roots
        }

    def _table(self, unit: Unit) -> str:
        return self._printer.spell(self._tables.roots[unit].checked)

    @staticmethod
    def _define(c: CWriter, unit: Unit, suffix: str, statement: str) -> None:
        with c.block(prototypes(unit.name)[suffix]):
            c.declaration(statement)
        c.line()

    def emit_roots(self, c: CWriter) -> None:
        for decoders, name in self._decoders.items():
            emit_decoders(c, name, decoders, self._tables.context.decoders)
        for unit, root in self._tables.roots.items():
            members = [self._table(unit), f"sizeof({unit.name})", self._decoders.get(root.decoders, "NULL")]
            c.initializer(f"static const frl_root {self._roots[unit]}", members)
            c.line()

    def _emit_stream_beginnings(self, c: CWriter, unit: Unit, shortcuts: Shortcuts | None) -> None:
        with c.block(prototypes(unit.name)["validate_begin"]):
            c.declaration(f"frl_begin_validating(cx, in, {self._table(unit)});")
            if shortcuts:
                c.declaration(f"frl_use_shortcuts(in, {shortcuts.validating[unit]});")
        c.line()
        with c.block(prototypes(unit.name)["parse_begin"]):
            c.declaration(f"frl_begin_parsing(cx, in, out, &{self._roots[unit]});")
            if shortcuts:
                c.declaration(f"frl_use_shortcuts(in, {shortcuts.parsing[unit]});")
        c.line()

    def emit_machine(self, c: CWriter) -> None:
        decoders = {
            unit: self._decoders.get(root.decoders, "NULL")
            for unit, root in self._tables.roots.items()
            if not root.encoding.is_streamed
        }
        relays = Relays(self._tables.context.functions, "parse", decoders.values())
        parameters = "frl_context *cx, void *out, const char *json, size_t len"
        relays.emit(c, parameters, ["return frl_machine_parse(cx, out, json, len, {});"])
        for unit in self._roots:
            self._emit_stream_beginnings(c, unit, None)
            self._define(
                c, unit, "validate", f"return frl_machine_validate(cx, json, len, {self._table(unit)});"
            )
            if unit not in decoders:
                self._emit_parse_to_handlers(c, unit)
                continue
            with c.block(prototypes(unit.name)["parse"]):
                c.declaration(f"frl_choose_root(cx, {self._table(unit)}, sizeof *out);")
                c.line(f"return {relays.names[decoders[unit]]}(cx, out, json, len);")
            c.line()

    def _emit_parse_to_handlers(self, c: CWriter, unit: Unit) -> None:
        self._define(
            c, unit, "parse", f"return frl_parse_to_handlers(cx, out, json, len, &{self._roots[unit]});"
        )

    def emit_dedicated(self, c: CWriter, code: DedicatedCode) -> None:
        for unit in self._tables.roots:
            self._emit_stream_beginnings(c, unit, code.shortcuts)
            self._emit_run(c, unit, "validate", code.validators[unit], "NULL")
            if self._tables.roots[unit].encoding.is_streamed:  # A second reading would repeat the handlers.
                self._emit_parse_to_handlers(c, unit)
            else:
                self._emit_run(c, unit, "parse", code.parsers[unit], "out")

    def _emit_run(self, c: CWriter, unit: Unit, suffix: str, reader: str, out: str) -> None:
        with c.block(prototypes(unit.name)[suffix]):
            c.declaration(f"static const frl_dedicated code = {{{reader}, &{self._roots[unit]}}};")
            c.line(f"return frl_run_dedicated(cx, {out}, json, len, &code);")
        c.line()
