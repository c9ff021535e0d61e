"""Bounds that follow from the C types alone: the arena that a parsed value takes, and its encoded text."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial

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
)
from ..types.storage import Storage
from ..types.units import Unit
from .arena import PADDING, ArenaBounds, Line, box_size, list_padding

_LONGEST_ESCAPE = len("\\u0000")
_LONGEST_REAL = 25  # FRL_NUMBER_TEXT_MAX
LARGEST_TEXT = 2**31 - 1  # FRL_MAX_SIZE
_MEMO, _MEMO_MARGIN = 12, 16  # An frl_memo, and what aligning the memos may take.


@dataclass(frozen=True)
class Arena:
    """What parsing one root takes for its values."""

    lines: Callable[[int], list[Line]]  # See ArenaBounds.lines.
    most: int | None  # Whatever the text.
    holds_text: bool
    memos: Line  # See note [probing].


def arena_needs(plans: Mapping[Unit, Plan], storage: Storage) -> dict[Unit, Arena]:
    roots = [unit.shape for unit in plans]
    texts = collect(roots, _parts, lambda cycle: map(_holds_text, cycle))
    probing = collect((plan.parse for plan in plans.values()), _callees, lambda cycle: map(_probing, cycle))
    greatest, bounds = _greatest(roots, partial(_most_memory, storage=storage)), ArenaBounds(storage)
    arenas = {}
    for unit, plan in plans.items():
        size = _MEMO * max(count for count, _ in probing[plan.parse])
        nested = size * any(probes_inside for _, probes_inside in probing[plan.parse])
        arenas[unit] = Arena(
            partial(bounds.lines, unit.shape),
            None if size else greatest.get(unit.shape),  # A probe reads on past every bound.
            any(texts[unit.shape]),
            Line(nested // len("{}"), nested, size and size + _MEMO_MARGIN),
        )
    return arenas


def _parts(shape: Shape) -> Iterable[Shape]:
    return shape.parts()


def _callees(state: State) -> Iterable[State]:
    return (callee for case in state.cases.values() for callee in case.callees(reruns=True))


def _holds_text(shape: Shape) -> bool:
    return (
        shape is RAW
        or isinstance(shape, Entry)
        or (isinstance(shape, Bytes) and shape.capacity is None)
        or (isinstance(shape, String) and shape.capacity is None and not shape.streamed)
        or (isinstance(shape, Struct) and shape.untyped)
    )


def _probing(state: State) -> tuple[int, bool]:
    """The most memos that it leaves about one value, and whether a probe goes on into that value's parts."""
    cases = state.cases.values()
    inside = (callee for case in cases if not case.probe for callee in case.callees(reruns=False))
    return max(len(case.memos) for case in cases), any(callee.task.probe for callee in inside)


def _most_memory(shape: Shape, known: dict[Shape, int], storage: Storage) -> int | None:
    match shape:
        case String(streamed=True):
            return 0
        case Array(streamed=True, item=item):  # It holds one item at a time.
            return storage.extents[item].size + 2 * PADDING + known[item]
        case String(capacity=None, most_bytes=most) | Bytes(capacity=None, most_bytes=most):
            return None if most is None else most + len("\0")
        case Array(item=item, most=most):
            if shape in storage.capacities:
                return storage.capacities[shape] * known[item]
            each = storage.extents[item].size + known[item]
            return None if most is None else most * each + list_padding(shape, storage)
        case Union():
            return max(known[part] for part in shape.parts())
        case Raw() | Entry() | Struct(untyped=True):
            return None
    boxes = (
        sum(box_size(field, storage) for field in shape.fields.values()) if isinstance(shape, Struct) else 0
    )
    return boxes + sum(known[part] for part in shape.parts())


def encoded_max(roots: Iterable[Shape], storage: Storage) -> dict[Shape, int]:
    return _greatest(roots, partial(_longest, storage=storage))


def _greatest(
    roots: Iterable[Shape], measure: Callable[[Shape, dict[Shape, int]], int | None]
) -> dict[Shape, int]:
    """Measures each shape after its parts. One that has no bound of any use, or holds itself, is left out."""
    known: dict[Shape, int] = {}
    for shape, *_ in components(roots, _parts):
        size = measure(shape, known) if all(part in known for part in shape.parts()) else None
        if size is not None and size <= LARGEST_TEXT:
            known[shape] = size
    return known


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
