"""Prints what leads from the machine to a user's typed handlers. See note [handlers] in frl_handlers.h."""

from ..ctext import CWriter
from ..tables.library import Tables
from ..types.shapes import Array
from .header.handlers import set_handlers_prototype


def emit_recipients(c: CWriter, tables: Tables) -> None:
    names = tables.context.recipients.values()
    c.lines([*(f"static const char {name}[1] = {{0}};" for name in names), *[""] * bool(names)])


def emit_handler_setters(c: CWriter, tables: Tables) -> None:
    context = tables.context
    for header in dict.fromkeys(unit.header for unit in tables.roots):
        if not (handlers := context.layout.handlers.get(header)):
            continue
        deliver = context.functions.private_name(f"{header} deliver")
        with c.block(f"static bool {deliver}(const void *handlers, frl_delivery *d)"):
            c.line(f"const {handlers.type_name} *h = handlers;")
            for shape, member in handlers.members.items():
                # No table leads to a type that the schema lets no value have.
                recipient = context.recipients.get(shape, "NULL")
                arguments = "h->user, d->position, d->data" + ("" if isinstance(shape, Array) else ", d->len")
                with c.block(f"if (d->recipient == {recipient} && h->{member})"):
                    c.lines([f"d->status = h->{member}({arguments});", "return true;"])
            c.line("return false;")
        c.line()
        with c.block(set_handlers_prototype(context.layout, header)):
            c.lines(["cx->handlers = handlers;", f"cx->deliver = handlers ? {deliver} : NULL;"])
        c.line()
