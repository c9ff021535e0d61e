"""Prints the entry points that start from a struct."""

from ...ctext import CWriter
from ...tables.constants import Address, Table
from ...tables.library import Tables
from ...types.layout import Unit
from ..code.source_file import SourceFile
from ..header.header import prototypes
from ..header.nested_calls import COPY, EQUAL
from ..relays import Relays
from ..tables import TablePrinter
from .copies import Comparisons, Copies
from .dedicated import DedicatedEncoders


class WritingCalls:
    def __init__(self, tables: Tables, printer: TablePrinter, source: SourceFile | None) -> None:
        """`source` is that of the dedicated code, if there is any. The encoders may add matchers to it."""
        self._tables = tables
        self._printer = printer
        encodings = {unit: self._encoding(unit) for unit in tables.roots}
        plain = [encodings[unit] for unit, root in tables.roots.items() if not root.encoding.is_drafted]
        self._encode_relays = Relays(tables.context.functions, "encode", plain)
        plain = [encodings[unit] for unit, root in tables.roots.items() if not root.encoding.needs_canon]
        self._write_relays = Relays(tables.context.functions, "write", plain)
        self._dedicated = self._write_dedicated(source) if source else CWriter()

    def _encoding(self, unit: Unit) -> str:
        return self._printer.spell(Address(self._tables.roots[unit].encoding.constant))

    def _writing(self, unit: Unit) -> str:
        """The last two arguments of the encoder's entry points."""
        return f"{self._printer.spell(self._tables.roots[unit].checked)}, {self._encoding(unit)}"

    def _encode_by_tables(self, c: CWriter, unit: Unit) -> None:
        if self._tables.roots[unit].encoding.is_drafted:
            c.declaration(f"return frl_encode_drafted(cx, in, buf, cap, len, {self._writing(unit)});")
        else:
            self._relay(c, unit, self._encode_relays, "cx, in, buf, cap, len")

    def _relay(self, c: CWriter, unit: Unit, relays: Relays, arguments: str) -> None:
        c.line(f"cx->root.table = {self._printer.spell(self._tables.roots[unit].checked)};")
        c.line(f"return {relays.names[self._encoding(unit)]}({arguments});")

    def emit_relays(self, c: CWriter) -> None:
        self._encode_relays.emit(
            c,
            "frl_context *cx, const void *in, char *buf, size_t cap, size_t *len",
            ["cx->root.routines = {};", "return frl_encode(cx, in, buf, cap, len);"],
        )
        self._write_relays.emit(
            c,
            "frl_context *cx, const void *in, frl_appender *append, void *to",
            ["return frl_write(cx, in, append, to, cx->root.table, {});"],
        )

    def emit_getters(self, c: CWriter) -> None:
        """Each gives a streamed array's `get` the type of item that it expects."""
        for shape, name in self._tables.getters.items():
            with c.block(f"static frl_status {name}(const void *value, size_t index, void *item)"):
                c.line(f"const {self._tables.context.layout.type_of(shape)} *list = value;")
                c.line("return list->get(list->user, index, item);")
            c.line()

    def emit_dedicated(self, c: CWriter) -> None:
        c.paste(self._dedicated)

    def _write_dedicated(self, source: SourceFile) -> CWriter:
        c, encoders = CWriter(), DedicatedEncoders(source, self._tables)
        roots = {
            unit: encoders.add_root(unit)
            for unit, root in self._tables.roots.items()
            if not root.encoding.is_streamed
        }
        encoders.emit(c)
        for unit in self._tables.roots:
            with c.block(prototypes(unit.name)["encode"]):
                if unit in roots:
                    arguments = (
                        f"cx, in, buf, cap, len, {roots[unit]}, {unit.name}_validate, {self._encoding(unit)}"
                    )
                    c.declaration(f"if (frl_encode_dedicated({arguments})) return cx->error.status;")
                self._encode_by_tables(c, unit)
            c.line()
        self._write_copies(c, source)
        return c

    def _write_copies(self, c: CWriter, source: SourceFile) -> None:
        shapes = [unit.shape for unit in self._tables.roots]
        if not source.allotment.has_copies:
            self._emit_root_copies(c)
            return
        copies = Copies(source.layout, source.functions.private_name, shapes)
        comparisons = Comparisons(source.layout, source.functions.private_name, source.context.writing)
        calls = CWriter()
        for unit, root in self._tables.roots.items():
            with calls.block(prototypes(unit.name)["copy"]):
                copies.emit_call(
                    calls,
                    unit.shape,
                    f"frl_copy(cx, out, in, {self._printer.spell(root.table)}, sizeof *out)",
                )
            calls.line()
            with calls.block(prototypes(unit.name)["equal"]):
                comparisons.emit_call(calls, unit.shape)
            calls.line()
        copies.emit(c)
        comparisons.emit(c)
        c.paste(calls)

    def _emit_root_copies(self, c: CWriter) -> None:
        for unit, root in self._tables.roots.items():
            declared = prototypes(unit.name)
            self._emit_copy_and_equal(c, declared["copy"], declared["equal"], root.table)

    def emit_by_tables(self, c: CWriter) -> None:
        for unit in self._tables.roots:
            with c.block(prototypes(unit.name)["encode"]):
                self._encode_by_tables(c, unit)
            c.line()
        self._emit_root_copies(c)

    def emit_others(self, c: CWriter) -> None:
        for unit, root in self._tables.roots.items():
            name, writing = unit.name, self._writing(unit)
            declared = prototypes(name)
            with c.block(declared["write"]):
                if root.encoding.needs_canon:
                    c.declaration(f"return frl_write_drafted(cx, in, append, to, {writing});")
                else:
                    self._relay(c, unit, self._write_relays, "cx, in, append, to")
            c.line()
            reparse = self._tables.context.functions.private_name(f"{name} reparse")
            with c.block(
                f"static frl_status {reparse}(frl_context *cx, void *out, const char *json, size_t len)"
            ):
                c.line(f"return {name}_parse(cx, out, json, len);")
            c.line()
            arguments = f"cx, value, patch, len, {writing}, {reparse}, sizeof *value"
            _define(c, declared["merge_patch"], f"return frl_merge_patch({arguments});")
            _define(
                c, declared["make_patch"], f"return frl_make_patch(cx, from, to, buf, cap, len, {writing});"
            )
        layout = self._tables.context.layout
        for shape, table in self._tables.nested.items():
            type_name, (copy, equal) = layout.type_of(shape), layout.nested_calls[shape]
            if (copy, equal) == (f"{type_name}_copy", f"{type_name}_equal"):
                c.declaration(f"FRL_DEFINE_COPY_AND_EQUAL({type_name}, {self._printer.spell(table)})")
            else:
                copy, equal = COPY.format(name=copy, type=type_name), EQUAL.format(name=equal, type=type_name)
                self._emit_copy_and_equal(c, copy, equal, table)
        c.lines([""] * bool(self._tables.nested))

    def _emit_copy_and_equal(self, c: CWriter, copy: str, equal: str, table: Table) -> None:
        spelt = self._printer.spell(table)
        _define(c, copy, f"return frl_copy(cx, out, in, {spelt}, sizeof *out);")
        _define(c, equal, f"return frl_equal(a, b, {spelt});")


def _define(c: CWriter, prototype: str, statement: str) -> None:
    c.declaration(f"{prototype} {{")
    with c.indented():
        c.declaration(statement)
    c.lines(["}", ""])
