"""Bounds that follow from the C types alone: the arena that a parsed value takes, and its encoded text."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from ..front.rules import Kind
from ..graphs import collect, components
from ..plan.states import Plan, State
from ..types.shapes import (
    RAW,
    Array,
    Boolean,
    Bytes,
    Entry,
    Enumeration,
    FixedPoint,
    Instant,
    Integer,
    Nullable,
    Raw,
    Real,
    Shape,
    String,
    Struct,
    Union,
    Uuid,
    without_null,
)
from ..types.storage import Storage
from ..types.units import Unit

_LONGEST_ESCAPE = len("\\u0000")
_LONGEST_REAL = 25  # FRL_NUMBER_TEXT_MAX
_LARGEST_TEXT = 2**31 - 1  # FRL_MAX_SIZE
_NOTE, _PADDING = 12, 8


@dataclass
class Arena:
    per_byte: int = 0
    per_level: int = 0  # For each value that may be left unfinished.
    fixed: int = 0
    most: int | None = None  # Whatever the text.


class _Cost(NamedTuple):
    """What one type, or one cycle of types, adds to an arena."""

    per_byte: int
    per_level: int
    holds_text: bool
    fixed: int
    payer: Shape | None  # Keeps equal `fixed` costs apart, since those add up.


def arena_needs(plans: Mapping[Unit, Plan], storage: Storage) -> dict[Unit, Arena]:
    """Each allocation is charged to bytes of the text that no other is, so the dearest byte bounds all."""
    roots = [unit.shape for unit in plans]
    costs = collect(roots, _parts, lambda cycle: [_cost(cycle, storage)])
    probing = collect((plan.parse for plan in plans.values()), _callees, lambda cycle: map(_probing, cycle))
    bounds = _greatest(roots, partial(_most_memory, storage=storage))
    arenas = {}
    for unit, plan in plans.items():
        per_byte, per_level, holds_text, fixed, _ = zip(*costs[unit.shape], strict=True)
        # A raw value of one byte also takes a NUL.
        arena = arenas[unit] = Arena(max(per_byte) + 2 * any(holds_text), max(per_level), sum(fixed))
        notes = max(count for count, _ in probing[plan.parse])
        if any(probes_inside for _, probes_inside in probing[plan.parse]):
            arena.per_byte += notes * _NOTE // len("{}")
            arena.per_level += notes * _NOTE
        arena.fixed += notes and notes * _NOTE + 2 * _PADDING
        if not notes:  # A probe reads on past every bound.
            arena.most = bounds.get(unit.shape)
    return arenas


def _parts(shape: Shape) -> Iterable[Shape]:
    return shape.parts()


def _callees(state: State) -> Iterable[State]:
    return (callee for case in state.cases.values() for callee in case.callees(reruns=True))


def _cost(cycle: list[Shape], storage: Storage) -> _Cost:
    allocations = [_allocations(shape, storage) for shape in cycle]
    held = [_streamed_item(shape, storage) for shape in cycle]
    largest = [max((size for size, _ in own), default=0) for own in allocations]
    fixed = sum(held) + sum(largest)
    return _Cost(
        max((-(-size // length) for own in allocations for size, length in own), default=0),
        max(largest + held) if _is_recursive(cycle) else 0,
        any(map(_holds_text, cycle)),
        fixed,
        cycle[0] if fixed else None,
    )


def _holds_text(shape: Shape) -> bool:
    return (
        shape is RAW
        or isinstance(shape, Entry)
        or (isinstance(shape, Bytes) and shape.capacity is None)
        or (isinstance(shape, String) and shape.capacity is None and not shape.streamed)
        or (isinstance(shape, Struct) and shape.untyped)
    )


def _probing(state: State) -> tuple[int, bool]:
    """The most notes that it leaves about one value, and whether a probe goes on into that value's parts."""
    cases = state.cases.values()
    inside = (callee for case in cases if not case.probe for callee in case.callees(reruns=False))
    return max(len(case.notes) for case in cases), any(callee.task.probe for callee in inside)


def _most_memory(shape: Shape, known: dict[Shape, int], storage: Storage) -> int | None:
    match shape:
        case String(streamed=True):
            return 0
        case Array(streamed=True, item=item):
            return _streamed_item(shape, storage) + known[item]
        case String(capacity=None, most_bytes=most) | Bytes(capacity=None, most_bytes=most):
            return None if most is None else most + len("\0")
        case Array(item=item, most=most):
            if shape in storage.capacities:
                return storage.capacities[shape] * known[item]
            return None if most is None else most * (_allocations(shape, storage)[0][0] + known[item])
        case Union():
            return max(known[part] for part in shape.parts())
        case Raw() | Entry() | Struct(untyped=True):
            return None
    own = sum(size for size, _ in _allocations(shape, storage))
    return own + sum(known[part] for part in shape.parts())


def _streamed_item(shape: Shape, storage: Storage) -> int:
    """A streamed array holds one item at a time."""
    is_streamed = isinstance(shape, Array) and shape.streamed
    return sum(storage.extents[item].size + 2 * _PADDING for item in shape.parts()) if is_streamed else 0


def _allocations(shape: Shape, storage: Storage) -> list[tuple[int, int]]:
    """The size of each thing that the shape puts in the arena, and the least text that calls for one."""
    if isinstance(shape, Array) and shape not in storage.capacities and not shape.streamed:
        # A list is padded at both ends, and may have just one item.
        size = storage.extents[shape.item].size
        return [(size + 2 * _PADDING, len(",") + _own_text(shape.item))]
    if isinstance(shape, Struct):
        boxed = (without_null(field.shape) for field in shape.fields.values() if field in storage.boxed)
        return [(storage.extents[value].size + _PADDING, _own_text(value)) for value in boxed]
    return []


def _own_text(shape: Shape) -> int:
    """The least text of a valid value, without the values inside it and the commas before a list's items."""
    match shape:
        case Struct(kind=Kind.OBJECT, untyped=False):
            required = (str(field.key) for field in shape.fields.values() if field.required)
            return len("}") + sum(len(f',"{name}":') for name in required)
        case Entry():
            return len('"":')
        case String() | Enumeration():
            return len('""')
        case Boolean():
            return len("true")
        case Union():
            return min(_own_text(variant.shape) for variant in shape.variants)
    return 1


def encoded_max(roots: Iterable[Shape], storage: Storage) -> dict[Shape, int]:
    return _greatest(roots, partial(_longest, storage=storage))


def _greatest(
    roots: Iterable[Shape], measure: Callable[[Shape, dict[Shape, int]], int | None]
) -> dict[Shape, int]:
    """Measures each shape after its parts. One that has no bound of any use, or holds itself, is left out."""
    known: dict[Shape, int] = {}
    for shape, *_ in components(roots, _parts):
        size = measure(shape, known) if all(part in known for part in shape.parts()) else None
        if size is not None and size <= _LARGEST_TEXT:
            known[shape] = size
    return known


def _is_recursive(cycle: list[Shape]) -> bool:
    return len(cycle) > 1 or cycle[0] in set(cycle[0].parts())


def _quoted(text: object) -> int:
    return len(json.dumps(text, ensure_ascii=False).encode())


def _longest(shape: Shape, known: dict[Shape, int], storage: Storage) -> int | None:
    match shape:
        case Boolean():
            return len("false")
        case Integer(bits=bits, signed=signed):
            return len(str(-(2 ** (bits - 1)) if signed else 2**bits - 1))
        case Real() | FixedPoint():
            return _LONGEST_REAL
        case Instant() | Uuid():
            return len('"01234567-0123-0123-0123-0123456789ab"')
        case Bytes(capacity=capacity, most_bytes=most):
            count = capacity or most
            return count and len('""') + 2 * count + len("==")
        case Enumeration(values=values):
            return max(map(_quoted, values))
        case String(capacity=capacity, limits=limits):
            bounds = [bound for bound in (capacity, limits["MAX_LENGTH"]) if bound is not None]
            return len('""') + _LONGEST_ESCAPE * min(bounds) if bounds else None
        case Nullable(value=value):
            return max(len("null"), known[value])
        case Union():
            return max(known[part] for part in shape.parts())
        case Array(item=item, most=most):
            count = storage.capacities.get(shape, most)
            return None if count is None else len("[]") + count * (known[item] + len(","))
        case Struct(untyped=False):
            labels = sum(_quoted(key) + len(":") for key in shape.fields if isinstance(key, str))
            return len("{}") + labels + sum(known[part] + len(",") for part in shape.parts())
    return None
