"""Sorts a state's cases into groups that one piece of dedicated code serves."""

from collections.abc import Hashable
from dataclasses import dataclass

from ..front.constraints import JsonType
from ..types.shapes import RAW, Boolean, Enumeration, Integer, Real, String
from .states import Case, State


@dataclass(frozen=True)
class Group:
    json_types: tuple[JsonType, ...]
    case: Case


def is_plain(case: Case) -> bool:
    """Whether the value is only passed, with answers that its JSON type decides."""
    is_settled = all(not answer.operands and not answer.atom for answer in case.answers)
    is_busy = case.refusal or case.dispatch or case.checks or case.children or case.memos or case.variants
    return is_settled and not is_busy and (case.shape in (None, RAW) or isinstance(case.shape, Boolean))


def groups_of(state: State) -> tuple[list[Group], Group]:
    """The groups that are tested for, and the one that takes all else, bad text included."""
    alike: dict[Hashable, list[JsonType]] = {}
    for json_type, case in state.cases.items():
        likeness = (*case.answers, case.variant, case.shape) if is_plain(case) else json_type
        alike.setdefault("refused" if case.refusal else likeness, []).append(json_type)
    groups = [Group(tuple(json_types), state.cases[json_types[0]]) for json_types in alike.values()]
    general = (
        group
        for group in groups
        if group.case.refusal or (is_plain(group.case) and group.case.shape in (None, RAW))
    )
    last = max(general, key=lambda group: (bool(group.case.refusal), len(group.json_types)))
    return [group for group in groups if group is not last], last


def is_inline(state: State) -> bool:
    """Whether it checks no more than a type, and so is written where it is used."""
    tested, last = groups_of(state)
    if state.task.ask or state.task.probe or len(tested) > 1 or not (last.case.refusal or not tested):
        return False
    case = (tested[0] if tested else last).case
    return (
        not case.checks
        and not case.variant
        and (is_plain(case) or isinstance(case.shape, (String, Enumeration, Integer, Real)))
    )


def accepted_json_types(state: State) -> tuple[JsonType, ...]:
    return tuple(json_type for json_type, case in state.cases.items() if not case.refusal)
