"""Guesses from the schema alone how often a document reaches each of its parts.

A share is the number of visits to a part for each visit to its parent.
"""

from collections.abc import Iterator

from ..front.constraints import JsonType
from ..plan.states import Case, State
from ..types.shapes import Array, Entry, Shape, Struct, Union, without_null

_ITEMS = 2.0  # Of an array or a map.
_OPTIONAL_MEMBERS = 4.0  # That an object has, however many it may have.
_UNDECLARED = 0.2  # Members, where an object declares others.


def _optional_share(count: int) -> float:
    return min(0.5, _OPTIONAL_MEMBERS / max(count, 1))


def callee_shares(state: State) -> Iterator[tuple[State, float]]:
    """The states that its dedicated function calls."""
    for json_type, case in state.cases.items():
        shares = {case.probe: 1.0} | dict(_variant_shares(case)) | dict(_child_shares(case, json_type))
        for callee in case.callees(reruns=False):
            if not callee.task.is_refused:
                yield callee, shares.get(callee, _UNDECLARED)


def tokens_per_visit(state: State) -> float:
    """The value itself, and its members or items."""
    return 1 + max(
        sum(share for _, share in _child_shares(case, json_type)) for json_type, case in state.cases.items()
    )


def _variant_shares(case: Case) -> Iterator[tuple[State, float]]:
    variants = case.dispatch.states if case.dispatch else case.variants.values()
    live = dict.fromkeys(variant for variant in variants if not variant.task.is_refused)
    return ((variant, 1 / len(live)) for variant in live)


def _child_shares(case: Case, json_type: JsonType) -> Iterator[tuple[State, float]]:
    required = {check.required_name for check in case.checks} - {None}
    optional = _optional_share(len(case.declared) - len(required))
    for key, child in case.children.items():
        if child.state and isinstance(key, str):
            yield child.state, 1.0 if key in required else optional
        elif child.state and (json_type is JsonType.ARRAY or not case.declared):
            yield child.state, _ITEMS


def part_shares(shape: Shape) -> Iterator[tuple[Shape, float]]:
    """The shapes of the values inside a container."""
    if isinstance(shape, Union):
        yield from ((without_null(part), 1 / len(shape.variants)) for part in shape.parts())
    elif isinstance(shape, Array):
        yield _listed_value(shape), _ITEMS
    elif isinstance(shape, Struct):
        optional = _optional_share(sum(not field.required for field in shape.fields.values()))
        for field in shape.fields.values():
            yield without_null(field.shape), 1.0 if field.required else optional
        if shape.extra:
            yield _listed_value(shape.extra), _UNDECLARED if shape.fields else _ITEMS


def _listed_value(array: Array) -> Shape:
    return without_null(array.item.value if isinstance(array.item, Entry) else array.item)
