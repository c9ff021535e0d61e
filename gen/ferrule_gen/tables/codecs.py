"""Which routines store and write the scalars whose C types are special. See note [codecs] in frl_tables.h."""

from dataclasses import dataclass

from ..types.rounding import forbidden_edge
from ..types.shapes import Real, Shape, String
from .constants import Constant


@dataclass(frozen=True)
class Codec:
    decoder: str  # An frl_decoder.
    setting: Constant | None = None


def codec_of(shape: Shape | None) -> Codec | None:
    if isinstance(shape, Real):
        return _real_codec(shape)
    if isinstance(shape, String) and shape.capacity is None:
        return Codec("frl_decode_string")
    return None


def _real_codec(shape: Real) -> Codec:
    name = "float" if shape.single else "double"
    edges = {
        side: edge
        for side, bound in (("low", shape.low), ("high", shape.high))
        if bound and (edge := forbidden_edge(bound, lower=side == "low", single=shape.single)) is not None
    }
    if not edges:
        return Codec(f"frl_decode_{name}")
    members = {side: edge.hex() for side, edge in edges.items()} | {f"has_{side}": "true" for side in edges}
    return Codec(f"frl_decode_bounded_{name}", Constant("frl_real_edges", "edges", dict(members)))
