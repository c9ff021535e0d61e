"""Bounds how much inlined code one source file holds, and with it the time that the C compiler takes."""

from collections.abc import Iterable

from ...plan.states import State, reach

# Each unit is one inlined reader, and costs GCC about two milliseconds at -O2.
INLINING_BUDGET = 5600
_PER_CONTAINER = 6


def affordable(roots: Iterable[State]) -> set[State]:
    """The states whose functions inline the scanner: those of the first roots, and nearest to them."""
    chosen: set[State] = set()
    total = 0
    for root in roots:
        for state in () if root in chosen else reach(root, reruns=False):
            total += 0 if state in chosen else _cost(state)
            if total > INLINING_BUDGET:
                return chosen
            chosen.add(state)
    return chosen


def _cost(state: State) -> int:
    return 1 + sum(_PER_CONTAINER + 2 * len(case.children) for case in state.cases.values() if case.children)
