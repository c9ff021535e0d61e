"""What each root's encoder brings along: its frl_encoding, and the memory that it needs."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from ..graphs import collect, components
from ..profiles import Profile
from ..types.shapes import RAW, Array, Entry, Shape, Struct, Union, Variant, is_streamed
from .codecs import codec_of
from .constants import Address, Constant, Members, Needs, Table, Value
from .context import Context
from .layouts import head
from .memory import TotalNeeds, greatest, validate_memory

_STACK_LEVELS = 8  # FRL_STACK_LEVELS


@dataclass(frozen=True)
class Encoding:
    constant: Constant
    needs_canon: bool  # Whether it must sort members that the schema leaves open.
    checks: tuple[tuple[Union, Variant], ...]  # The variants that have a check of their own.
    adds_tags: bool
    is_confirmed: bool  # Whether a parse may have to be confirmed. See note [rounding].
    is_deep: bool  # Whether its levels may outgrow the C stack.
    fetched_bytes: int  # For one item of each streamed array.
    is_streamed: bool

    @property
    def is_drafted(self) -> bool:
        return self.needs_canon or self.adds_tags


def encodings_of(context: Context, roots: list[Shape], profile: Profile | None) -> dict[Shape, Encoding]:
    writing = context.writing
    checked = {union for union, _ in writing.checks}
    examples: dict[object, Shape] = {}

    def example(shape: Shape) -> Shape:
        """The first shape seen that needs the same of an encoding, which stands for all such shapes."""
        codec, is_untyped = codec_of(shape, writing), isinstance(shape, Struct) and shape.untyped
        traits = (
            type(shape),
            is_untyped,
            codec and (codec.decoder, codec.encoder),
            shape in writing.risky_reals,
        )
        return shape if shape in checked or is_streamed(shape) else examples.setdefault(traits, shape)

    inside = collect(roots, lambda shape: shape.parts(), lambda cycle: map(example, cycle))
    levels = _levels(roots, checked)
    return {
        root: _encoding(context, shapes, profile, is_deep=levels[root] > _STACK_LEVELS)
        for root, shapes in inside.items()
    }


def _encoding(context: Context, shapes: list[Shape], profile: Profile | None, *, is_deep: bool) -> Encoding:
    writing = context.writing
    checks = {
        (shape, variant): writing.checks[shape, variant][0]
        for shape in shapes
        if isinstance(shape, Union)
        for variant in shape.variants
        if (shape, variant) in writing.checks
    }
    adds_tags = any(check.tag for check in checks.values())
    has_raw = any(shape is RAW or (isinstance(shape, Struct) and shape.untyped) for shape in shapes)
    has_entries = any(isinstance(shape, Entry) for shape in shapes)
    needs_canon = bool(profile) and (has_raw or has_entries or adds_tags)

    members: Members = {"codecs": _codecs(context, shapes)}
    if has_raw:
        members["json"] = "frl_encode_json"
    if checks:
        members["variants"] = "&frl_checked_variants"
    streamed = list(filter(is_streamed, shapes))
    if streamed:
        members["fetch"] = "frl_fetch"
    if profile and needs_canon:
        members |= {"canon": "frl_canon", "profile": f"&{profile.constant}"}
    return Encoding(
        Constant("frl_encoding", "encoding", members),
        needs_canon,
        tuple(checks),
        adds_tags,
        not writing.risky_reals.isdisjoint(shapes),
        is_deep,
        sum(context.layout.storage.extents[item].size + 8 for shape in streamed for item in shape.parts()),
        bool(streamed),
    )


def _codecs(context: Context, shapes: Iterable[Shape]) -> Value:
    encoders: dict[int, str] = {}
    for shape in shapes:
        if (codec := codec_of(shape, context.writing)) and codec.encoder:
            # Where numbers share a decoder, the encoder that follows their constraints serves them all.
            number = context.codec_number(codec.decoder)
            encoders[number] = max(encoders.get(number, ""), codec.encoder, key=len)
    rows: list[Value] = [f"[{number}] = {encoder}" for number, encoder in sorted(encoders.items())]
    return Constant("frl_encoder_pointer", "encoders", rows) if rows else "NULL"


def _levels(roots: list[Shape], checked: set[Union]) -> dict[Shape, float]:
    """How many levels the writer may open for each shape; infinite if it can hold itself."""
    levels: dict[Shape, float] = {}
    for cycle in components(roots, lambda shape: shape.parts()):
        shape = cycle[0]
        if len(cycle) > 1 or shape in shape.parts():
            levels.update(dict.fromkeys(cycle, math.inf))
            continue
        below = [levels[part] - (isinstance(shape, Struct) and part is shape.extra) for part in shape.parts()]
        levels[shape] = max(below, default=0) + (isinstance(shape, (Struct, Array)) or shape in checked)
        levels[shape] += is_streamed(shape)
    return levels


def confirmed(table: Table, encoding: Encoding) -> Table:
    """The root's table, inside the logic that confirms its rounding if it needs that."""
    if not encoding.is_confirmed:
        return table
    base: Members = {"head": head("LOGIC", table.text_flags), "logic": "&frl_confirm"}
    members: Members = {"around": {"base": base, "inner": table}, "encoding": Address(encoding.constant)}
    return Table(
        "frl_confirm_table", f"{table.hint} confirmed", members, reads=[table], needs=Needs(frame_words=1)
    )


def confirm_memory(encoding: Encoding, parse: str, macro: str) -> str:
    """A number's text can be written back five times as long: 1e20 has 21 digits."""
    encode = f"{macro}_ENCODE_MEMORY(6 * FRL_LENGTH(len))"
    return f"FRL_MEMORY_SUM({parse}, {encode})" if encoding.is_confirmed else parse


def encode_memory(encoding: Encoding, macro: str, checks: list[TotalNeeds]) -> str:
    """The parts add up, since N_write needs them all at once."""
    terms = [f"(uint64_t){validate_memory(greatest(checks))}"] if checks else []
    terms += ["FRL_CANON_MEMORY(len)"] * encoding.needs_canon
    terms += ["FRL_LENGTH(len)"] * (encoding.needs_canon or bool(checks))
    terms += ["FRL_WRITER_MEMORY(len)"] * (encoding.is_deep or bool(checks))
    terms += [f"FRL_ALIGNMENT_MEMORY + {encoding.fetched_bytes}U"] * bool(encoding.fetched_bytes)
    validate = f"{macro}_VALIDATE_MEMORY(len)"
    return f"FRL_MEMORY_SUM({validate}, {' + '.join(terms)})" if terms else validate
