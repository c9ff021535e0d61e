"""Decides what is held inline and what in the arena, and finds how large each type is at most."""

from dataclasses import dataclass

from ..graphs import components
from .shapes import (
    Array,
    Boolean,
    Bytes,
    Entry,
    Enumeration,
    Field,
    FixedPoint,
    Instant,
    Integer,
    Nullable,
    Real,
    Shape,
    String,
    Struct,
    Union,
    Uuid,
    reachable,
    without_null,
)

MAX_INLINE_ARRAY = 4096  # Bytes.
MAX_INLINE_OPTIONAL = 4096
MAX_INLINE_MEMBER = 1 << 26  # Stops types that each hold the next one twice from doubling forever.


@dataclass(frozen=True)
class Extent:
    """A type's size with 64-bit pointers and 32-bit enums. Generated code asserts that it is no larger."""

    size: int
    alignment: int


_POINTER, _FLAG, _ENUM = Extent(8, 8), Extent(1, 1), Extent(4, 4)
_TEXT, _LIST, _STREAMED = Extent(16, 8), Extent(24, 8), Extent(24, 8)


def _sequence(parts: list[Extent]) -> Extent:
    size, alignment = 0, max((part.alignment for part in parts), default=1)
    for part in parts:
        size += -size % part.alignment + part.size
    return Extent(max(size + -size % alignment, 1), alignment)


class Storage:
    def __init__(self, roots: list[Shape]) -> None:
        self.order: list[Shape] = []  # For declaring: a type comes after those that it holds inline.
        self.boxed: set[Field] = set()  # Held through a pointer into the arena.
        self.capacities: dict[Array, int] = {}  # Of the inline arrays.
        self.extents: dict[Shape, Extent] = {}

        shapes = reachable(*roots)
        self._cycle_of = {
            shape: number for number, cycle in enumerate(components(shapes, _might_hold)) for shape in cycle
        }
        for cycle in components(shapes, lambda shape: shape.parts()):
            for shape in reversed(cycle):
                self._extent(shape)

    def _leads_back(self, holder: Shape, part: Shape) -> bool:
        return self._cycle_of[holder] == self._cycle_of[part]

    def _extent(self, shape: Shape) -> Extent:
        if shape not in self.extents:
            self.extents[shape] = self._measure(shape)
            self.order.append(shape)
        return self.extents[shape]

    def _measure(self, shape: Shape) -> Extent:
        match shape:
            case String(streamed=True) | Array(streamed=True):
                return _STREAMED
            case Boolean():
                return _FLAG
            case Integer(bits=bits) | FixedPoint(bits=bits):
                return Extent(bits // 8, bits // 8)
            case Real(single=single):
                return Extent(4, 4) if single else Extent(8, 8)
            case Enumeration():
                return _ENUM
            case String(capacity=int(capacity)):
                return _sequence([Extent(4, 4), Extent(capacity + 1, 1)])
            case Bytes(capacity=int(capacity)):
                return _sequence([Extent(4, 4), Extent(capacity, 1)])
            case Instant():
                return Extent(8, 8)
            case Uuid():
                return Extent(16, 1)
            case Nullable(value=value):
                return _sequence([self._extent(value), _FLAG])
            case Entry(value=value):
                return _sequence([_TEXT, self._extent(value), _FLAG])
            case Array():
                return self._measure_array(shape)
            case Struct():
                return self._measure_struct(shape)
            case Union():
                parts = [self._extent(variant.shape) for variant in shape.variants]
                return _sequence(
                    [_ENUM, Extent(max(part.size for part in parts), max(part.alignment for part in parts))]
                )
        return _TEXT

    def _measure_array(self, array: Array) -> Extent:
        capacity = array.capacity or array.most
        if not capacity or array.in_arena or self._leads_back(array, array.item):
            return _LIST
        item = self._extent(array.item)
        if capacity * item.size > (MAX_INLINE_MEMBER if array.capacity else MAX_INLINE_ARRAY):
            return _LIST
        self.capacities[array] = capacity
        return _sequence([_POINTER, Extent(capacity * item.size, item.alignment)])

    def _measure_struct(self, struct: Struct) -> Extent:
        parts = [_TEXT] if struct.untyped else []
        flags = 0
        for member in struct.fields.values():
            shape = without_null(member.shape)
            flags += (not member.required) + (shape is not member.shape)
            largest = (
                MAX_INLINE_MEMBER
                if member.required or not isinstance(shape, (Struct, Union))
                else MAX_INLINE_OPTIONAL
            )
            is_recursive = not isinstance(shape, Array) and self._leads_back(struct, shape)
            if is_recursive or member.in_arena or self._extent(shape).size > largest:
                self.boxed.add(member)
            parts.append(_POINTER if member in self.boxed else self._extent(shape))
        if struct.extra:
            parts.append(self._extent(struct.extra))
        return _sequence(parts + [_FLAG] * flags)


def _might_hold(shape: Shape) -> list[Shape]:
    is_apart = isinstance(shape, Array) and (shape.in_arena or not (shape.capacity or shape.most))
    return [] if is_apart else list(shape.parts())
