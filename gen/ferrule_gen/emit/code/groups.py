"""Sorts a state's cases into groups that one piece of code serves."""

from collections.abc import Hashable
from dataclasses import dataclass

from ...front.rules import BOOLEAN, Kind
from ...plan.states import Case, State
from ...types.shapes import RAW, Boolean, Enumeration, Integer, Real, String

_FIRST_BYTE = {
    Kind.OBJECT: "{",
    Kind.ARRAY: "[",
    Kind.STRING: '"',
    Kind.TRUE: "t",
    Kind.FALSE: "f",
    Kind.NULL: "n",
}


@dataclass(frozen=True)
class Group:
    kinds: tuple[Kind, ...]
    case: Case


def is_one_of(kinds: tuple[Kind, ...], *, expected: bool = True) -> str:
    sign, has_booleans = "" if expected else "!", set(BOOLEAN) <= set(kinds)
    tests = [
        f"{sign}frl_is_number(*p)"
        if kind is Kind.NUMBER
        else f"*p {'==' if expected else '!='} '{_FIRST_BYTE[kind]}'"
        for kind in kinds
        if not (has_booleans and kind in BOOLEAN)
    ]
    return (" || " if expected else " && ").join(tests + [f"{sign}frl_is_boolean(*p)"] * has_booleans)


def is_plain(case: Case) -> bool:
    """Whether the value is only passed, with answers that its kind decides."""
    is_settled = all(not answer.operands and not answer.atom for answer in case.answers)
    is_busy = case.refusal or case.dispatch or case.checks or case.children or case.notes or case.variants
    return is_settled and not is_busy and (case.shape in (None, RAW) or isinstance(case.shape, Boolean))


def groups_of(state: State) -> tuple[list[Group], Group]:
    """The groups that are tested for, and the one that takes all else, bad text included."""
    alike: dict[Hashable, list[Kind]] = {}
    for kind, case in state.cases.items():
        likeness = (*case.answers, case.variant, case.shape) if is_plain(case) else kind
        alike.setdefault("refused" if case.refusal else likeness, []).append(kind)
    groups = [Group(tuple(kinds), state.cases[kinds[0]]) for kinds in alike.values()]
    general = (
        group
        for group in groups
        if group.case.refusal or (is_plain(group.case) and group.case.shape in (None, RAW))
    )
    last = max(general, key=lambda group: (bool(group.case.refusal), len(group.kinds)))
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


def accepted_kinds(state: State) -> tuple[Kind, ...]:
    return tuple(kind for kind, case in state.cases.items() if not case.refusal)
