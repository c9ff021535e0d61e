"""Prints the entry points that read text: for streams, and for whole texts in each of the two tiers."""

from ..ctext import CWriter
from ..tables.library import Tables
from ..types.layout import Unit
from .code.dedicated import DedicatedCode
from .code.shortcuts import Shortcuts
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
        numbers = self._tables.context.decoders
        for decoders, name in self._decoders.items():
            c.initializer(
                f"static frl_decoder *const {name}[]", [f"[{numbers[each]}] = {each}" for each in decoders]
            )
            c.line()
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
            with c.block(prototypes(unit.name)["validate"]):
                self._emit_begin(c)
                c.guard(
                    f"frl_finish(&s, p ? {code.validator(unit)}(&s, p) : NULL) == FRL_OK", "return FRL_OK;"
                )
                c.line(f"static const frl_root root = {{.table = {self._table(unit)}}};")
                c.line("return frl_machine_explain(cx, NULL, json, len, &root);")
            c.line()
            if self._tables.roots[unit].encoding.is_streamed:  # A second reading would repeat the handlers.
                self._emit_parse_to_handlers(c, unit)
                continue
            with c.block(prototypes(unit.name)["parse"]):
                self._emit_begin(c)
                c.line("memset(out, 0, sizeof *out);")
                c.guard("p", f"p = {code.parser(unit)}(&s, p, out);")
                c.guard("frl_finish_parse(&s, p, out, sizeof *out) == FRL_OK", "return FRL_OK;")
                c.declaration(f"return frl_machine_explain(cx, out, json, len, &{self._roots[unit]});")
            c.line()

    def _emit_begin(self, c: CWriter) -> None:
        c.lines(
            ["frl_scan s;", "char buffer[FRL_LONG_TEXT];", "const char *p = frl_begin(&s, cx, json, len);"]
        )
        c.line("frl_lend_buffer(&s, buffer, sizeof buffer);")
        if self._tables.profile:
            c.line(f"frl_restrict(&s, {self._tables.profile.test});")
