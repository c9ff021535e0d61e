"""Which routines store and write the scalars whose C types are special. See note [codecs] in frl_tables.h."""

from dataclasses import dataclass

from ..ctext import integer_literal
from ..types.shapes import Bytes, Converted, FixedPoint, Instant, Real, Shape, String
from ..writing.plan import WritingPlan
from ..writing.reals import real_literal
from .constants import Constant, Members, Value


@dataclass(frozen=True)
class Codec:
    decoder: str  # An frl_decoder.
    setting: Constant | None = None
    encoder: str | None = None  # An frl_encoder. A plain string needs none.


def codec_of(shape: Shape | None, writing: WritingPlan) -> Codec | None:
    if isinstance(shape, Real):
        return _real_codec(shape, writing)
    if isinstance(shape, String) and shape.capacity is None:
        return Codec("frl_decode_string")
    return _conversion_codec(shape) if isinstance(shape, Converted) else None


def _conversion_codec(shape: Converted) -> Codec:
    """See frl_convert.h."""
    if isinstance(shape, FixedPoint):
        least, most = (shape.limits[name] if shape.rounds else None for name in ("MIN", "MAX"))
        members: Members = {
            "least": "INT64_MIN" if least is None else _int64(least),
            "most": "INT64_MAX" if most is None else _int64(most),
            "decimals": shape.decimals,
            "size": shape.bits // 8,
            **_flags(is_signed=shape.signed, rounds=shape.rounds),
        }
        setting = Constant("frl_fixed_point", "fixed point", members)
        return Codec("frl_decode_fixed_point", setting, "frl_encode_fixed_point")
    if isinstance(shape, Bytes):
        name = "hex" if shape.encoding.startswith("hex") else "base64"
        flags = _flags(is_url_safe=shape.encoding == "base64url", is_upper=shape.encoding == "hex-upper")
        setting = Constant("frl_byte_format", "byte format", {"capacity": shape.capacity or 0, **flags})
        return Codec(f"frl_decode_{name}", setting, f"frl_encode_{name}")
    if isinstance(shape, Instant):
        return Codec(f"frl_decode_{'rounded_' * shape.rounds}instant", None, "frl_encode_instant")
    return Codec("frl_decode_uuid", None, "frl_encode_uuid")


def _int64(value: int) -> str:
    return integer_literal(max(-(2**63), min(value, 2**63 - 1)))


def _flags(**flags: bool) -> Members:
    return {name: "true" for name, is_set in flags.items() if is_set}


def _real_codec(shape: Real, writing: WritingPlan) -> Codec:
    """See note [rounding] in frl_real.h."""
    constraints, name = writing.constraints_of(shape), "float" if shape.single else "double"
    care = "_flagging" if shape in writing.risky_reals else "_multiple" if constraints.step else ""
    if constraints.limits and not (care or shape.single):
        care = "_bounded"
    setting = (
        Constant("frl_real_constraints", "real constraints", dict(constraints.members))
        if constraints.members
        else None
    )
    if setting and constraints.listed:
        pairs: list[Value] = [
            [real_literal(stored, single=True), repr(text)] for stored, text in constraints.listed
        ]
        setting = Constant(
            f"FRL_LISTED_CONSTRAINTS({len(pairs)})",
            "real constraints",
            {"constraints": setting.value, "listed": pairs},
        )
    return Codec(
        f"frl_decode_{name}{care}", setting, f"frl_encode_{name}{'_constrained' * constraints.respells}"
    )
