"""Sizes that always suffice: for validating, for parsing, and for the encoded text."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from functools import partial

from ..front.rules import Kind
from ..graphs import components
from ..plan.states import State
from ..types.shapes import (
    RAW,
    Array,
    Boolean,
    Entry,
    Enumeration,
    Integer,
    Nullable,
    Raw,
    Real,
    Shape,
    String,
    Struct,
    Union,
    without_null,
)
from ..types.storage import Storage
from .code.unit import Needs

_LONGEST_ESCAPE = len("\\u0000")
_LONGEST_REAL = 25  # FRL_NUMBER_TEXT_MAX
_LARGEST_TEXT = 2**31 - 1  # FRL_MAX_SIZE
_SMALL_ARENA = 16384
_KEY, _NOTE, _PADDING = 8, 12, 8


def combined(needs: Iterable[Needs]) -> Needs:
    every = [Needs(), *needs]
    return Needs(**{field.name: max(getattr(each, field.name) for each in every) for field in fields(Needs)})


@dataclass
class Arena:
    per_byte: int = 0
    per_level: int = 0  # For each value that may be left unfinished.
    fixed: int = 0
    most: int | None = None  # Whatever the text.


def memory_expression(needs: Needs, arena: Arena) -> str:
    """A constant, if the schema bounds all that takes memory. A large one only caps what `len` gives."""
    linear = _linear_expression(needs, arena)
    if arena.most is None or not arena.per_byte:
        return linear
    bounded = _linear_expression(needs, Arena(fixed=arena.most))
    return bounded if arena.most <= _SMALL_ARENA else f"FRL_LESSER({bounded}, {linear})"


def _linear_expression(needs: Needs, arena: Arena) -> str:
    terms = {
        "FRL_NAMES_MEMORY(len)": needs.names or needs.skip,
        "FRL_SKIP_MEMORY(len)": needs.skip,
        "FRL_SORT_MEMORY(len)": needs.sort,
        f"{needs.per_byte + arena.per_byte} * (size_t)(len)": needs.per_byte + arena.per_byte,
        f"{arena.per_level} * FRL_OPEN_VALUES(len)": arena.per_level,
        f"{needs.fixed + arena.fixed}U": needs.fixed + arena.fixed,
    }
    used = [term for term, is_used in terms.items() if is_used]
    return f"({' + '.join(['FRL_ALIGNMENT_MEMORY', *used])})" if used else "((size_t)0)"


def arena_needs(root: Shape, storage: Storage, states: list[State]) -> Arena:
    """Each allocation is charged to bytes of the text that no other is, so the dearest byte bounds all."""
    arena = Arena()
    dearest = 0
    cycles = components([root], lambda shape: shape.parts())
    for cycle in cycles:
        costs = [cost for shape in cycle for cost in _allocations(shape, storage)]
        dearest = max([dearest, *(-(-size // length) for size, length in costs)])
        if _is_recursive(cycle):
            arena.per_level = max([arena.per_level, *(size for size, _ in costs)])
        arena.fixed += sum(
            max((size for size, _ in _allocations(shape, storage)), default=0) for shape in cycle
        )
    shapes = [shape for cycle in cycles for shape in cycle]
    holds_text = any(
        shape is RAW
        or isinstance(shape, Entry)
        or (isinstance(shape, String) and shape.capacity is None)
        or (isinstance(shape, Struct) and shape.untyped)
        for shape in shapes
    )
    arena.per_byte = dearest + 2 * holds_text  # A raw value of one byte also takes a NUL.

    cases = [case for state in states for case in state.cases.values()]
    notes = max((len(case.notes) for case in cases), default=0)
    if any(callee.task.probe for case in cases if not case.probe for callee in case.callees(reruns=False)):
        arena.per_byte += notes * _NOTE // len("{}")
        arena.per_level += notes * _NOTE
    arena.fixed += notes and notes * _NOTE + 2 * _PADDING
    if not notes:  # A probe reads on past every bound.
        arena.most = _greatest(root, partial(_most_memory, storage=storage))
    return arena


def _most_memory(shape: Shape, known: dict[Shape, int], storage: Storage) -> int | None:
    match shape:
        case String(capacity=None, most_bytes=most):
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


def _allocations(shape: Shape, storage: Storage) -> list[tuple[int, int]]:
    """The size of each thing that the shape puts in the arena, and the least text that calls for one."""
    if isinstance(shape, Array) and shape not in storage.capacities:
        # An item lies in scratch, padded, and then in the arena as well.
        size = storage.extents[shape.item].size
        is_entry = isinstance(shape.item, Entry)
        return [(2 * size + 2 * _PADDING + _KEY * is_entry, len(",") + _own_text(shape.item))]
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


def encoded_max(root: Shape, storage: Storage) -> int | None:
    return _greatest(root, partial(_longest, storage=storage))


def _greatest(root: Shape, measure: Callable[[Shape, dict[Shape, int]], int | None]) -> int | None:
    """Measures each shape after its parts. None if one has no bound of any use, or holds itself."""
    known: dict[Shape, int] = {}
    for cycle in components([root], lambda shape: shape.parts()):
        size = None if _is_recursive(cycle) else measure(cycle[0], known)
        if size is None or size > _LARGEST_TEXT:
            return None
        known[cycle[0]] = size
    return known[root]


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
        case Real():
            return _LONGEST_REAL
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
