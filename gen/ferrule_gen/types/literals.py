"""Spells a schema's bounds, known values and defaults as C literals, for the header's macros."""

import math
from collections.abc import Iterator
from decimal import Decimal

from ..ctext import integer_literal, string_literal
from ..front.constraints import JsonType, json_type_of
from ..front.load import Json, spell
from ..identifiers import PublicNamespace
from .integers import scaled
from .layout import Layout
from .shapes import (
    RAW,
    Array,
    Boolean,
    Enumeration,
    Field,
    FixedPoint,
    Integer,
    Real,
    Shape,
    String,
)

_ANY_INTEGER = range(-(2**63), 2**64)
_LARGEST_FLOAT, _SMALLEST_FLOAT = 3.4e38, 1.2e-38
_LONGEST_DEFAULT = 1000  # Characters, which keeps it within a string literal.


def _number_literal(shape: Shape, value: Json) -> str | None:
    """None if C cannot spell it. A fixed-point value must already be scaled."""
    if not isinstance(shape, Real):
        literal = integer_literal(value) if isinstance(value, int) and value in _ANY_INTEGER else None
    else:
        real = float(Decimal(value))
        fits = (
            _SMALLEST_FLOAT < abs(real) < _LARGEST_FLOAT or not real if shape.single else math.isfinite(real)
        )
        literal = f"{real!r}{'F' if shape.single else ''}" if fits else None
    return f"({literal})" if literal and literal.startswith("-") else literal


def _stored(shape: Shape, number: Json) -> Json:
    return scaled(number, shape.decimals) if isinstance(shape, FixedPoint) else number


def limits_of(layout: Layout, shape: Shape) -> Iterator[tuple[str, str]]:
    """The end of each macro's name, and its value."""
    capacity = layout.storage.capacities.get(shape) if isinstance(shape, Array) and shape.capacity else None
    for suffix, value in (shape.limits | {"CAPACITY": capacity}).items():
        if value is not None and (literal := _number_literal(shape, value)):
            yield suffix.lower(), literal
    for value, name in PublicNamespace().claim_all(shape.constants, _constant_name_part).items():
        literal = (
            string_literal(value) if isinstance(value, str) else _number_literal(shape, _stored(shape, value))
        )
        if literal and len(literal) <= _LONGEST_DEFAULT:
            yield name, literal


def _constant_name_part(name_part: str) -> str:
    """A name that ends in _DEFAULT is kept for a member's default."""
    return "default_value" if name_part == "default" else name_part


def typed_default(layout: Layout, shape: Shape, value: Json) -> str | None:
    """None if the C type cannot hold it: the standard does not require a default to be valid."""
    json_type = json_type_of(value)
    if isinstance(shape, Boolean) and isinstance(value, bool):
        return spell(value)
    if isinstance(shape, (Integer, FixedPoint)) and json_type is JsonType.NUMBER:
        value = _stored(shape, value)
        return _number_literal(shape, value) if isinstance(value, int) and value in shape.range else None
    if isinstance(shape, Real) and json_type is JsonType.NUMBER:
        return _number_literal(shape, value)
    if isinstance(shape, Enumeration) and json_type is JsonType.STRING:
        return layout.enumerators.get((shape, value))
    if shape is RAW or (isinstance(shape, String) and not shape.streamed and json_type is JsonType.STRING):
        return string_literal(spell(value) if shape is RAW else value)
    return None


def has_default(field: Field) -> bool:
    is_given = not field.required and "default" in field.annotations
    return is_given and len(spell(field.annotations["default"])) <= _LONGEST_DEFAULT
