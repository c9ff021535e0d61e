"""N_any: a union of a library's messages, and the calls that pick one by its name at run time.

Each call is a switch of its own, so a program that only parses this way links no encoder.
"""

from collections.abc import Sequence

from ...ctext import CWriter, comment, own_text
from ...front.wording import quote
from ...types.layout import Layout, Unit
from .entry_points import CONST_VALUE, ENTRY_POINTS, VALUE, EntryPoint

_DISPATCHED = ("validate", "parse", "encode", "write", "validate_begin", "parse_begin")


class _Dispatch:
    def __init__(self, layout: Layout, units: Sequence[Unit]) -> None:
        self.name = name = layout.any_types[units[0].header]
        self.units = units
        name_parts = {unit: unit.name.removeprefix(f"{unit.header}_") for unit in units}
        self.arms = {unit: layout.safe_member(name_part) for unit, name_part in name_parts.items()}
        self.variants = {unit: f"{name}_is_{name_part}".upper() for unit, name_part in name_parts.items()}
        self.count = f"{name}_count".upper()
        self.calls = [each for each in ENTRY_POINTS if each.suffix in _DISPATCHED]
        self.name_of = f"const char *{name}_name({name}_variant variant)"
        self.schema_of = f"const frl_schema *{name}_schema({name}_variant variant)"
        self.from_name = f"bool {name}_from_name({name}_variant *out, const char *text, size_t len)"
        self.from_stem = (
            f"bool {name}_from_stem({name}_variant *out, const char *text, size_t len, const char *ending)"
        )

    def prototype(self, call: EntryPoint) -> str:
        """A call that writes finds the variant in its value. The others are told it."""
        parameters = call.declarations(self.name)
        if not call.is_writer:
            before_text = (
                list(call.parameters).index("json") if "json" in call.parameters else len(parameters)
            )
            parameters.insert(before_text, f"{self.name}_variant variant")
        return f"frl_status {self.name}_{call.suffix}({', '.join(parameters)})"


def declare_dispatch(c: CWriter, layout: Layout, units: Sequence[Unit]) -> None:
    dispatch = _Dispatch(layout, units)
    name = dispatch.name
    c.comment("The messages, for a program that learns at run time which one it has.")
    c.define(dispatch.count, str(len(units)))
    with c.block(f"typedef enum {name}_variant", f"}} {name}_variant;"):
        c.lines(f"{dispatch.variants[unit]}, {comment(quote(unit.key))}" for unit in units)
    c.line()
    c.comment("Holds any of them, and so is as large as the largest.")
    with c.block(f"typedef struct {name}", f"}} {name};"):
        c.line(f"{name}_variant variant;")
        with c.block("union", "} as;"):
            c.lines(f"{unit.name} {dispatch.arms[unit]};" for unit in units)
    c.line()
    c.comment("A message's name as it stands above, and its schema. Both are NULL for a stray variant.")
    c.lines([f"{dispatch.name_of};", f"{dispatch.schema_of};", ""])
    c.comment(
        'Finds a message by its name, or by the text that an ending such as "Request" follows in its name.'
    )
    c.declaration(f"{dispatch.from_name};")
    c.declaration(f"{dispatch.from_stem};")
    c.line()
    c.comment(
        "Each makes the call of the message that `variant` or `in->variant` names, and so links them all."
    )
    for call in dispatch.calls:
        c.declaration(f"FRL_NODISCARD {dispatch.prototype(call)};")


def define_dispatch(c: CWriter, layout: Layout, unit: Unit) -> None:
    """For the source file that holds `unit`. It writes nothing outside a library."""
    if not unit.library:
        return
    dispatch = _Dispatch(layout, layout.by_header[unit.library])
    c.lines(["", '#include "internal/frl_dispatch.h"', ""])
    _define_names(c, dispatch, f"{unit.library}__message_names")
    with c.block(dispatch.schema_of):
        c.line(f"return (size_t)variant < {dispatch.count} ? &{unit.name}_schema : NULL;")
    for call in dispatch.calls:
        c.line()
        _define_call(c, dispatch, call)


def _define_names(c: CWriter, dispatch: _Dispatch, table: str) -> None:
    with c.block(f"static const frl_str {table}[] =", "};"):
        c.items(f"{{{own_text(unit.key)}, {len(unit.key.encode())}}}" for unit in dispatch.units)
    c.line()
    with c.block(dispatch.name_of):
        c.line(f"return (size_t)variant < {dispatch.count} ? {table}[variant].text : NULL;")
    c.line()
    with c.block(dispatch.from_stem):
        c.line(f"size_t index = frl_find_message({table}, {dispatch.count}, text, len, ending);")
        c.guard(f"index < {dispatch.count}", f"*out = ({dispatch.name}_variant)index;")
        c.line(f"return index < {dispatch.count};")
    c.line()
    with c.block(dispatch.from_name):
        c.line(f'return {dispatch.name}_from_stem(out, text, len, "");')
    c.line()


def _define_call(c: CWriter, dispatch: _Dispatch, call: EntryPoint) -> None:
    with c.block(dispatch.prototype(call)):
        c.lines(["out->variant = variant;"] * ("out" in call.parameters))
        with c.switch("in->variant" if call.is_writer else "variant"):
            for unit, variant in dispatch.variants.items():
                arguments = (
                    f"&{name}->as.{dispatch.arms[unit]}" if c_type in (VALUE, CONST_VALUE) else name
                    for name, c_type in call.parameters.items()
                )
                made = f"{unit.name}_{call.suffix}({', '.join(arguments)})"
                with c.case(variant):
                    c.lines([f"{made};", "return FRL_OK;"] if call.result == "void" else [f"return {made};"])
        c.line("return frl_refuse_variant(cx);")
