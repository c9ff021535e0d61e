"""A number for each type's layout, which changes whenever its bytes would mean something else."""

import hashlib
from collections.abc import Mapping

from ..graphs import components
from .shapes import Array, Bytes, Enumeration, FixedPoint, Integer, Real, Shape, String, Struct, Union
from .storage import Storage


def layout_fingerprints(roots: list[Shape], storage: Storage, names: Mapping[Shape, str]) -> dict[Shape, int]:
    digests: dict[Shape, str] = {}
    for cycle in components(roots, lambda shape: shape.parts()):
        # Inside a cycle a part has no digest yet, so its name stands for it.
        parts = {shape: [digests.get(part) or names.get(part) for part in shape.parts()] for shape in cycle}
        outlines = {
            shape: repr((type(shape).__name__, _traits(shape, storage), parts[shape])) for shape in cycle
        }
        whole = _digest(" ".join(sorted(outlines.values())))
        digests |= {shape: _digest(whole + outline) for shape, outline in outlines.items()}
    return {shape: int(digest[:8], 16) for shape, digest in digests.items()}


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _traits(shape: Shape, storage: Storage) -> object:
    """Names from the schema count. Descriptions, and bounds that change no type, do not."""
    match shape:
        case String(streamed=True) | Array(streamed=True):
            return "streamed"
        case Integer(bits=bits, signed=signed):
            return bits, signed
        case FixedPoint(bits=bits, signed=signed, decimals=decimals):
            return bits, signed, decimals
        case Real(single=single):
            return single
        case String(capacity=capacity) | Bytes(capacity=capacity):
            return capacity
        case Enumeration(values=values):
            return values
        case Array():
            return storage.capacities.get(shape)
        case Union(variants=variants):
            return [variant.name_part for variant in variants]
        case Struct(fields=fields):
            members = [(key, field.required, field in storage.boxed) for key, field in fields.items()]
            return shape.json_type.value, shape.untyped, members
    return None
