"""Prints a function for each container, which writes it and proves its contents. See note [dedicated
encoders]."""

from collections import deque
from itertools import pairwise

from ...ctext import CWriter, integer_literal, string_literal
from ...front.constraints import JsonType, Node
from ...front.load import spell
from ...tables.codecs import codec_of
from ...tables.library import Tables
from ...types.layout import Unit
from ...types.shapes import (
    RAW,
    Array,
    Boolean,
    Enumeration,
    Field,
    Integer,
    Real,
    Shape,
    String,
    Struct,
    Union,
    Variant,
)
from ...writing.conditions import NO, YES, all_of, any_of, bare, negated, truth
from ...writing.constants import Fixed
from ...writing.values import (
    StoredValue,
    field_of,
    is_container,
    item_of,
    rest_of,
    standing_alone,
    variant_of,
)
from ..code.source_file import SourceFile
from .body import SLACK, Body

_NUMBER = 48  # Bytes of the slack that a number may take.
_WIDEST_QUOTED = 32
_GOLDEN = 0x9E3779B97F4A7C15


def name_hash(name: str) -> int:
    """As in frl_proof.c."""
    data = name.encode()
    sample = len(data)
    for quarter in range(5 if data else 0):
        sample = sample << 8 | data[(len(data) - 1) * quarter // 4]
    return sample * _GOLDEN % 2**64 >> 48


class DedicatedEncoders:
    def __init__(self, source: SourceFile, tables: Tables) -> None:
        self._tables = tables
        self._layout = source.layout
        self._printer = source.printer
        self._cold = source.allotment.cold
        self._writing = tables.context.writing
        self._private_name = source.functions.private_name
        self._prefix = source.unit.header
        self._matchers = source.functions.matchers
        self._named = source.functions.extended()  # Also has the matchers of proofs that fold away.
        self._prover = self._writing.prover(self._named.matcher, self._prefix)
        self._callees: set[str] = set()
        self._profile = tables.profile
        self._settings: dict[Shape, str] = {}
        self._constants = CWriter()
        self._functions: dict[Shape, str] = {}
        self._unwritten: deque[Shape] = deque()
        self._quoted: dict[Enumeration, str] = {}
        self._bodies = CWriter()

    def add_root(self, unit: Unit) -> str:
        """Defines an frl_dedicated_encoder, and gives its name."""
        name, node, shape = self._private_name(f"{unit.name} put root", unit.name), unit.root, unit.shape
        body = Body()
        body.c.line(f"const {self._layout.type_of(shape)} *in = value;")
        self._write(body, standing_alone("*in", shape), (node,), "depth")
        body.c.lines(["(void)depth;"] * (not is_container(standing_alone("", shape).shape)) + ["return p;"])
        self._define(f"static char *{name}(frl_output *o, char *p, const void *value, uint32_t depth)", body)
        return name

    def emit(self, c: CWriter) -> None:
        while self._unwritten:
            self._write_container(self._unwritten.popleft())
        called = self._prover.helpers.reached_from(self._callees)
        self._matchers |= {pattern: name for pattern, name in self._named.matchers.items() if name in called}
        for enumeration, name in self._quoted.items():
            self._emit_quoted(c, name, enumeration)
        c.paste(self._constants)
        for helper, name in self._prover.helpers.names.items():
            if name in called:
                with c.block(f"static inline bool {name}(const {self._layout.type_of(helper.shape)} *in)"):
                    c.lines(helper.lines)
                c.line()
        for shape in self._functions:
            c.declaration(f"{self._signature(shape)};")
        c.lines([""] * bool(self._functions))
        c.paste(self._bodies)

    def _define(self, signature: str, body: Body) -> None:
        self._callees |= body.callees
        self._bodies.declaration(f"{signature} {{")
        self._bodies.paste(body.c)
        self._bodies.lines(["}", ""])

    def _local_name(self, verb: str, shape: Shape) -> str:
        type_name = self._layout.type_of(shape)
        return self._private_name(f"{verb} {type_name.removeprefix(self._prefix + '_')}", type_name)

    def _signature(self, shape: Shape) -> str:
        type_name = self._layout.type_of(shape)
        parameters = f"frl_output *o, char *p, const {type_name} *in, uint32_t depth"
        return f"static char *{self._functions[shape]}({parameters})"

    def _emit_quoted(self, c: CWriter, name: str, shape: Enumeration) -> None:
        width = _quoted_width(shape)
        with c.block(f"static const {f'FRL_QUOTED({width})' if width else 'frl_str'} {name}[] =", "};"):
            c.items(
                f"{{{string_literal(spell(text))}, {len(spell(text).encode())}}}" for text in shape.values
            )
        c.line()

    def _write(
        self,
        body: Body,
        value: StoredValue,
        nodes: tuple[Node, ...],
        depth: str,
        constant: Fixed | None = None,
    ) -> None:
        """Writes a value, and proves that it satisfies the nodes."""
        stored = StoredValue(value.lvalue, value.shape)
        constant = constant or self._writing.facts.constant_of(value.shape)

        def write_null() -> None:
            body.literal("null")
            body.prove(self._prover.prove(nodes, StoredValue(value.lvalue, value.shape, YES)))

        def write_constant() -> None:
            assert constant
            body.literal(constant.text)
            body.prove(self._prover.scalars.prove_constant(nodes, constant))

        def write_stored() -> None:
            if value.is_boxed:
                body.c.line(f"FRL_TRY({value.address});")
            self._write_stored(body, stored, depth)
            body.prove(self._prover.prove_written(nodes, stored))

        def write_non_null() -> None:
            if constant and isinstance(value.shape, (Integer, Boolean)):
                wrong = self._wrong_constant(value, constant)
                body.c.lines([f"if ({wrong}) return NULL;"] * (wrong != NO))
                write_constant()
            else:
                is_zeroed = f"frl_is_zeroed({value.address}, sizeof {value.lvalue})" if constant else NO
                body.choose(is_zeroed, write_constant, write_stored)

        body.choose(value.is_null, write_null, write_non_null)

    @staticmethod
    def _wrong_constant(value: StoredValue, constant: Fixed) -> str:
        if isinstance(value.shape, Boolean):
            return NO if constant.value else f"FRL_FLAG({value.lvalue})"
        allowed = dict.fromkeys([0, int(constant.value)])
        return " && ".join(f"{value.lvalue} != {integer_literal(each)}" for each in allowed)

    def _write_stored(self, body: Body, value: StoredValue, depth: str) -> None:
        shape, lvalue = value.shape, value.lvalue
        if table := self._cold.get(shape):
            body.call(f"frl_out_cold(o, p, {self._printer.spell(table)}, {value.address}, {depth})")
        elif is_container(shape):
            if shape not in self._functions:
                self._functions[shape] = self._local_name("put", shape)
                self._unwritten.append(shape)
            body.call(f"{self._functions[shape]}(o, p, {value.address}, {depth})", spent=SLACK + 2)
        elif shape is RAW:
            body.call(f"frl_out_json(o, p, {lvalue}, {depth})")
            body.prove(NO if self._profile else YES)
        elif isinstance(shape, Boolean):
            body.spend(8)
            body.c.line(f"p = frl_out_boolean(p, FRL_FLAG({lvalue}));")
        elif isinstance(shape, Integer):
            body.spend(_NUMBER)
            body.c.line(f"p = frl_out_{'' if shape.signed else 'un'}signed(p, {lvalue});")
            if self._profile and shape.bits == 64 and self._profile.constant != "frl_profile_integer64":
                least = f"{lvalue} > -FRL_SAFE_LIMIT && " * shape.signed
                body.prove(f"({least}{lvalue} < FRL_SAFE_LIMIT)")
        elif isinstance(shape, Enumeration):
            self._write_enum(body, value, shape)
        elif isinstance(shape, String) and shape.capacity is None:
            body.call(f"frl_out_string(o, p, {value.text})")
        elif isinstance(shape, String):
            body.call(f"frl_out_inline_string(o, p, {value.address}, {shape.capacity})")
        else:
            self._write_coded(body, value)

    def _write_coded(self, body: Body, value: StoredValue) -> None:
        encoder, setting = self._codec(value.shape)
        if not isinstance(value.shape, Real):
            body.call(f"frl_out_coded(o, p, {encoder}, {value.address}, {setting})")
            body.prove(NO if self._profile else YES)
        elif self._writing.constraints_of(value.shape).respells:
            body.call(f"{encoder.replace('encode', 'out')}(o, p, {value.address}, {setting})")
        else:
            body.spend(_NUMBER)
            body.c.line(f"FRL_TRY(p = {encoder.replace('encode', 'out')}(p, {value.lvalue}));")

    def _codec(self, shape: Shape) -> tuple[str, str]:
        """Its frl_encoder, and the setting for that."""
        codec = codec_of(shape, self._writing)
        assert codec
        assert codec.encoder
        setting = codec.setting
        if not setting or (isinstance(shape, Real) and not self._writing.constraints_of(shape).respells):
            return codec.encoder, "NULL"
        if shape not in self._settings:
            name = self._settings[shape] = self._local_name("setting", shape)
            declared = f"static const {setting.c_type} {name}{'[]' * setting.is_array}"
            self._constants.declaration(f"{declared} = {self._printer.spell(setting.value)};")
        return codec.encoder, "&" * (not setting.is_array) + self._settings[shape]

    def _write_enum(self, body: Body, value: StoredValue, shape: Enumeration) -> None:
        body.c.line(f"FRL_TRY((size_t){value.lvalue} < {len(shape.values)});")
        if len(shape.values) == 1:
            body.literal(spell(shape.values[0]))
            return
        if shape not in self._quoted:
            self._quoted[shape] = self._local_name("quoted", shape)
        quoted = f"{self._quoted[shape]}[{value.lvalue}]"
        if width := _quoted_width(shape):
            body.spend(width)
            body.c.line(f"p = FRL_OUT_QUOTED(p, {quoted});")
        else:
            body.call(f"frl_out_bytes(o, p, {quoted}.text, {quoted}.len)")

    def _write_container(self, shape: Shape) -> None:
        body, whole = Body(), StoredValue("*in", shape)
        if isinstance(shape, Union):
            self._write_union(body, whole, shape)
        else:
            if isinstance(shape, Struct) and shape.untyped:
                with body.c.block("if (in->other_type.len > 0)"):
                    body.prove(NO if self._profile else YES)
                    body.c.line("return frl_out_json(o, p, in->other_type, depth);")
            body.c.lines(["char *start = p;", "FRL_TRY(depth > 0);"])
            body.spend(1)
            if isinstance(shape, Struct):
                self._write_fields(body, whole, shape)
            if rest := rest_of(whole) if isinstance(shape, Struct) else whole:
                self._write_list(body, shape, rest)
            body.spend(0)
            brackets = "{}" if isinstance(shape, Struct) and shape.json_type is JsonType.OBJECT else "[]"
            body.c.lines(["(void)in;"] * (not any(shape.parts())))
            body.c.line(f'return frl_out_close(start, p, "{brackets}");')
        self._define(self._signature(shape), body)

    def _write_union(self, body: Body, whole: StoredValue, union: Union) -> None:
        c = body.c
        c.line("(void)depth;")
        with c.switch("in->variant"):
            for variant in union.variants:
                body.spent = SLACK
                with c.case(self._layout.enumerators[union, variant]):
                    self._write_variant(body, variant_of(self._layout, whole, variant), (union, variant))
                    c.line("return p;")
        c.line("return NULL;")

    def _write_variant(self, body: Body, value: StoredValue, key: tuple[Union, Variant]) -> None:
        if key not in self._writing.checks:
            self._write(body, value, (), "depth")
            return
        # A proof rests on those inside the value, so it is void if one of them raised a doubt.
        proof = all_of(
            ["(o->doubts == doubts)", self._prover.prove((self._writing.checks[key][0].node,), value)]
        )
        body.c.lines(["const char *start = p;", *["const size_t doubts = o->doubts;"] * (proof != NO)])
        self._write(body, value, (), "depth")
        check = f"frl_out_check(o, start, p, {self._printer.spell(self._tables.variant_checks[key])})"
        body.require(any_of([proof, check]))

    def _write_fields(self, body: Body, whole: StoredValue, struct: Struct) -> None:
        fields = list(struct.fields.values())
        if struct.json_type is JsonType.ARRAY:
            self._refuse_gaps(body, whole, struct)
        elif self._profile:
            fields.sort(key=lambda field: str(field.key).encode("utf-16-be"))
        for field in fields:
            value = field_of(self._layout, whole, field)

            def write(field: Field = field, value: StoredValue = value) -> None:
                body.literal(f",{spell(field.key)}:" if struct.json_type is JsonType.OBJECT else ",")
                nodes = self._writing.facts.nodes_of(struct, field.key)
                self._write(body, value, nodes, "depth - 1", self._writing.facts.constant_in(struct, field))
                body.prove(self._prover.contents.prove_name(struct, field))

            body.choose(value.is_present, write, None)

    def _refuse_gaps(self, body: Body, whole: StoredValue, struct: Struct) -> None:
        rest = rest_of(whole)
        flags = [field_of(self._layout, whole, field).is_present for field in struct.fields.values()]
        flags += [f"({rest.member('count')} > 0)"] if rest else []
        gap = any_of(all_of([negated(flag), later]) for flag, later in pairwise(flags))
        body.c.lines([f"if ({bare(gap)}) return NULL;"] * (gap != NO))
        body.prove(truth(list(struct.fields) == list(range(len(struct.fields)))))

    def _write_list(self, body: Body, container: Shape, items: StoredValue) -> None:
        assert isinstance(items.shape, Array)
        has_names = isinstance(container, Struct) and container.json_type is JsonType.OBJECT
        proof = self._prover.contents.prove_listed(container, items)
        declared = self._declared_names(container) if has_names else ""
        count = items.member("count")
        if has_names and self._layout.type_of(items.shape) == "frl_members" and proof == YES:
            with body.c.block(f"if ({count} > 0)"):
                body.c.line(f"FRL_TRY(p = frl_out_members(o, p, {items.address}, {declared}, depth - 1));")
                body.prove(NO if self._profile else YES)
            return
        capacity = self._layout.storage.capacities.get(items.shape)
        body.c.line(
            f"FRL_TRY({count} <= {capacity});" if capacity else f"FRL_TRY(FRL_IS_SOUND({items.lvalue}));"
        )
        with body.each_item(items):
            body.literal(",")
            if has_names:
                body.call(
                    f"frl_out_string(o, p, {StoredValue(items.member('items') + '[i].name', RAW).text})"
                )
                body.literal(":")
            self._write(body, item_of(items), (), "depth - 1")
            body.prove(proof)
        if has_names:
            arguments = f"{items.member('items')}, {count}, sizeof *{items.member('items')}, {declared}"
            body.prove(f"({count} == 0 || frl_names_are_new({arguments}))")

    def _declared_names(self, struct: Shape) -> str:
        hashes = sorted({name_hash(name) for name in self._writing.facts.declared_names(struct)})
        if not hashes:
            return "NULL"
        name = self._local_name("declared", struct)
        self._constants.initializer(
            f"static const uint16_t {name}[]", [str(each) for each in (len(hashes), *hashes)]
        )
        return name


def _quoted_width(shape: Enumeration) -> int | None:
    """The width to pad each quoted value to, with room for a NUL; None if one is too long for that."""
    longest = max(len(spell(text).encode()) for text in shape.values)
    return next((width for width in (8, 16, _WIDEST_QUOTED) if longest < width), None)
