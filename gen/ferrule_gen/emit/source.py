"""N.c: the functions of one schema file, its tables and the entry points of each of its units."""

from collections.abc import Mapping
from dataclasses import dataclass

from .. import patterns
from ..ctext import CWriter
from ..plan.states import State, reach
from ..profiles import Profile
from ..types.layout import Layout, Unit
from ..types.shapes import RAW, Entry, Enumeration, Struct, reachable
from .code.budget import affordable
from .code.functions import emit_function, read_value, signature
from .code.places import Place
from .code.reader import Writing
from .code.unit import Needs, Source
from .descriptors import Descriptors, emit_words, words_name
from .header.dispatch import define_dispatch
from .header.header import Sizes, banner, prototypes
from .memory import Arena, arena_needs, combined, encoded_max, memory_expression


@dataclass(frozen=True)
class Plan:
    validate: State
    parse: State


class SourceWriter:
    def __init__(self, layout: Layout, plans: Mapping[Unit, Plan], profile: Profile | None) -> None:
        """The first unit names the file and all that is private to it."""
        self._source = Source(next(iter(plans)), layout)
        self._plans = plans
        self._profile = profile

    def emit(self) -> tuple[str, dict[Unit, Sizes]]:
        source, parse_roots = self._source, CWriter()
        root_needs = {unit: self._emit_parse_root(parse_roots, unit) for unit in self._plans}
        functions = self._functions()

        c, sizes = CWriter(), {}
        self._emit_head(c)
        source.helpers.emit(c)
        c.paste(functions)
        c.paste(parse_roots)
        for unit, plan in self._plans.items():
            validate_needs = self._needs(plan.validate)
            parse_needs = combined([self._needs(plan.parse), root_needs[unit]])
            self._emit_readers(c, unit, validate_needs, parse_needs)
            sizes[unit] = self._sizes(unit, validate_needs, parse_needs)
        self._emit_enums(c)
        self._emit_encoders(c)
        source.sites.emit(c, [unit.name for unit in self._plans])
        define_dispatch(c, source.layout, source.unit)
        return c.text(), sizes

    def _emit_parse_root(self, c: CWriter, unit: Unit) -> Needs:
        name, plan, needs = unit.name, self._plans[unit], Needs()
        root_type = self._source.layout.type_of(unit.shape)
        self._source.function(plan.validate)
        with c.block(f"static const char *{name}__parse(frl_scan *s, const char *p, {root_type} *out)"):
            read_value(Writing(c, self._source, needs), plan.parse, Place.alone("*out", unit.shape))
            c.line("return p;")
        c.line()
        return needs

    def _needs_canon(self, unit: Unit) -> bool:
        """Declared members are written in canonical order. Only what the schema leaves open needs sorting."""
        return bool(self._profile) and any(
            shape is RAW or isinstance(shape, Entry) or (isinstance(shape, Struct) and shape.untyped)
            for shape in reachable(unit.shape)
        )

    def _functions(self) -> CWriter:
        source, bodies = self._source, CWriter()
        roots = [root for plan in self._plans.values() for root in (plan.validate, plan.parse)]
        hot = dict.fromkeys(state for root in roots for state in reach(root, reruns=False))
        inlining = affordable(hot)
        while unwritten := [state for state in source.functions if state not in source.needs]:
            for state in unwritten:
                emit_function(bodies, source, state, compact=state not in inlining)
        c = CWriter()
        for state in source.functions:
            c.declaration(f"{'' if state in hot else 'FRL_COLD '}{signature(source, state)};")
        c.line()
        c.paste(bodies)
        return c

    def _needs(self, root: State) -> Needs:
        return combined(self._source.needs[state] for state in reach(root) if state in self._source.needs)

    def _sizes(self, unit: Unit, validate: Needs, parse: Needs) -> Sizes:
        storage, root = self._source.layout.storage, unit.shape
        encode = f"{unit.name.upper()}_VALIDATE_MEMORY(len)"
        return Sizes(
            memory_expression(validate, Arena()),
            memory_expression(parse, arena_needs(root, storage, reach(self._plans[unit].parse))),
            f"({encode} + FRL_CANON_MEMORY(len) + (size_t)(len))" if self._needs_canon(unit) else encode,
            encoded_max(root, storage),
        )

    def _emit_head(self, c: CWriter) -> None:
        used = self._source.helpers.used_patterns
        c.comment(banner(self._source.unit, f", with re2c {patterns.re2c_version()}" if used else ""))
        c.lines(
            [*(f'#include "{name}.h"' for name in dict.fromkeys(unit.header for unit in self._plans)), ""]
        )
        c.lines(
            f'#include "{header}"'
            for header in sorted(["internal/frl_encode.h", "internal/frl_parse.h", *patterns.includes(used)])
        )
        c.line()

    def _emit_begin(self, c: CWriter, needs: Needs) -> None:
        c.lines(["frl_scan s;", "const char *p = frl_begin(&s, cx, json, len);"])
        if needs.buffer:
            c.lines([f"char buffer[{needs.buffer}];", "s.buffer = buffer;", "s.buffer_size = sizeof buffer;"])
        if self._profile:
            c.line(f"frl_restrict(&s, {self._profile.test});")

    def _emit_readers(self, c: CWriter, unit: Unit, validate: Needs, parse: Needs) -> None:
        name, check = unit.name, self._source.function(self._plans[unit].validate)
        with c.block(prototypes(name)["validate"]):
            self._emit_begin(c, validate)
            c.line(f"return frl_finish(&s, p ? {check}(&s, p) : NULL);")
        c.line()
        with c.block(prototypes(name)["parse"]):
            self._emit_begin(c, parse)
            c.line("memset(out, 0, sizeof *out);")
            c.line(f"return frl_finish_parse(&s, p ? {name}__parse(&s, p, out) : NULL, out, sizeof *out);")
        c.line()

    def _emit_enums(self, c: CWriter) -> None:
        layout = self._source.layout
        own = [shape for shape, unit in layout.headers.items() if unit in self._plans]
        for shape in dict.fromkeys([*own, *reachable(*(unit.shape for unit in self._plans))]):
            if not isinstance(shape, Enumeration):
                continue
            emit_words(c, self._source, shape)
            c.line()
            if layout.headers[shape] in self._plans:
                name, words, count = layout.type_of(shape), words_name(self._source, shape), len(shape.values)
                with c.block(f"const char *{name}_name({name} value)"):
                    c.line(f"return (size_t)value < {count} ? {words}[value].text : NULL;")
                c.line()
                with c.block(f"bool {name}_from_name({name} *out, const char *text, size_t len)"):
                    c.line(f"size_t index = frl_find_text({words}, {count}, text, len);")
                    c.guard(f"index < {count}", f"*out = ({name})index;")
                    c.line(f"return index < {count};")
                c.line()

    def _emit_encoders(self, c: CWriter) -> None:
        descriptors = Descriptors(self._source, sorts_members=bool(self._profile))
        tables = {unit: descriptors.name(unit.shape) for unit in self._plans}
        descriptors.emit(c)
        for unit, table in tables.items():
            arguments = f"&{table}, {unit.name}_validate, in, buf, cap, len"
            with c.block(prototypes(unit.name)["encode"]):
                if self._profile and self._needs_canon(unit):
                    c.declaration(f"return frl_encode_canonical(cx, &{self._profile.constant}, {arguments});")
                else:
                    c.declaration(f"return frl_encode(cx, {arguments});")
            c.line()
