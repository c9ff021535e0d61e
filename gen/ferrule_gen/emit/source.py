"""N.c: the functions of one schema, its tables and its entry points."""

from dataclasses import dataclass

from .. import patterns
from ..ctext import CWriter
from ..layout import Layout, Unit
from ..profiles import Profile
from ..shapes import RAW, Entry, Enumeration, Struct, reachable
from ..states import State, reach
from .budget import affordable
from .descriptors import Descriptors, emit_words, words_name
from .functions import emit_function, read_value, signature
from .header import Sizes, banner, prototypes
from .memory import Arena, arena_needs, combined, encoded_max, memory_expression
from .places import Place
from .reader import Writing
from .unit import Needs, Source


@dataclass(frozen=True)
class Plan:
    validate: State
    parse: State


class SourceWriter:
    def __init__(self, layout: Layout, unit: Unit, plan: Plan, profile: Profile | None) -> None:
        self._source = Source(unit, layout)
        self._unit = unit
        self._plan = plan
        self._profile = profile
        self._shapes = reachable(unit.shape)
        # Declared members are written in canonical order. Only what the schema leaves open needs sorting.
        self._needs_canon = bool(profile) and any(
            shape is RAW or isinstance(shape, Entry) or (isinstance(shape, Struct) and shape.untyped)
            for shape in self._shapes
        )

    def emit(self) -> tuple[str, Sizes]:
        source, name = self._source, self._unit.name
        root_type = source.layout.type_of(self._unit.shape)
        source.function(self._plan.validate)
        parse_root, root_needs = CWriter(), Needs()
        with parse_root.block(
            f"static const char *{name}__parse(frl_scan *s, const char *p, {root_type} *out)"
        ):
            read_value(
                Writing(parse_root, source, root_needs),
                self._plan.parse,
                Place.alone("*out", self._unit.shape),
            )
            parse_root.line("return p;")
        functions = self._functions()
        validate_needs, parse_needs = (
            self._needs(self._plan.validate),
            combined([self._needs(self._plan.parse), root_needs]),
        )

        c = CWriter()
        self._emit_head(c)
        source.helpers.emit(c)
        c.paste(functions)
        c.paste(parse_root)
        c.line()
        self._emit_readers(c, validate_needs, parse_needs)
        self._emit_enums(c)
        self._emit_encoder(c)
        source.sites.emit(c)
        return c.text(), self._sizes(validate_needs, parse_needs)

    def _functions(self) -> CWriter:
        source, bodies = self._source, CWriter()
        hot = dict.fromkeys(
            [*reach(self._plan.validate, reruns=False), *reach(self._plan.parse, reruns=False)]
        )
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

    def _sizes(self, validate: Needs, parse: Needs) -> Sizes:
        storage, root = self._source.layout.storage, self._unit.shape
        encode = f"{self._unit.name.upper()}_VALIDATE_MEMORY(len)"
        return Sizes(
            memory_expression(validate, Arena()),
            memory_expression(parse, arena_needs(root, storage, reach(self._plan.parse))),
            f"({encode} + FRL_CANON_MEMORY(len) + (size_t)(len))" if self._needs_canon else encode,
            encoded_max(root, storage),
        )

    def _emit_head(self, c: CWriter) -> None:
        used = self._source.helpers.used_patterns
        c.comment(banner(self._unit, f", with re2c {patterns.re2c_version()}" if used else ""))
        c.lines([f'#include "{self._unit.name}.h"', ""])
        c.lines(
            f'#include "{header}"'
            for header in sorted(["frl_encode.h", "frl_parse.h", *patterns.includes(used)])
        )
        c.line()

    def _emit_begin(self, c: CWriter, needs: Needs) -> None:
        c.lines(["frl_scan s;", "const char *p = frl_begin(&s, cx, json, len);"])
        if needs.buffer:
            c.lines([f"char buffer[{needs.buffer}];", "s.buffer = buffer;", "s.buffer_size = sizeof buffer;"])
        if self._profile:
            c.line(f"frl_restrict(&s, {self._profile.test});")

    def _emit_readers(self, c: CWriter, validate: Needs, parse: Needs) -> None:
        name = self._unit.name
        with c.block(prototypes(name)["validate"]):
            self._emit_begin(c, validate)
            c.line(f"return frl_finish(&s, p ? {self._source.function(self._plan.validate)}(&s, p) : NULL);")
        c.line()
        with c.block(prototypes(name)["parse"]):
            self._emit_begin(c, parse)
            c.line("memset(out, 0, sizeof *out);")
            c.line(f"return frl_finish_parse(&s, p ? {name}__parse(&s, p, out) : NULL, out, sizeof *out);")
        c.line()

    def _emit_enums(self, c: CWriter) -> None:
        layout = self._source.layout
        own = [shape for shape, unit in layout.headers.items() if unit is self._unit]
        for shape in dict.fromkeys([*own, *self._shapes]):
            if not isinstance(shape, Enumeration):
                continue
            emit_words(c, self._source, shape)
            c.line()
            if layout.headers[shape] is self._unit:
                name, words, count = layout.type_of(shape), words_name(self._source, shape), len(shape.values)
                with c.block(f"const char *{name}_name({name} value)"):
                    c.line(f"return (size_t)value < {count} ? {words}[value].text : NULL;")
                c.line()
                with c.block(f"bool {name}_from_name({name} *out, const char *text, size_t len)"):
                    c.line(f"size_t index = frl_find_text({words}, {count}, text, len);")
                    c.guard(f"index < {count}", f"*out = ({name})index;")
                    c.line(f"return index < {count};")
                c.line()

    def _emit_encoder(self, c: CWriter) -> None:
        name = self._unit.name
        descriptors = Descriptors(self._source, sorts_members=bool(self._profile))
        arguments = f"&{descriptors.name(self._unit.shape)}, {name}_validate, in, buf, cap, len"
        descriptors.emit(c)
        with c.block(prototypes(name)["encode"]):
            if self._profile and self._needs_canon:
                c.declaration(f"return frl_encode_canonical(cx, &{self._profile.constant}, {arguments});")
            else:
                c.declaration(f"return frl_encode(cx, {arguments});")
        c.line()
