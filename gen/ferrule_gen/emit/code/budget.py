"""Bounds how much inlined code one source file holds, and with it the time that the C compiler takes."""

from collections.abc import Iterable
from itertools import accumulate

from ...plan.states import State

# Each unit is one inlined reader, and costs GCC one or two milliseconds at -O2.
INLINING_BUDGET = 7000
_PER_CONTAINER = 6


def affordable(states: Iterable[State]) -> set[State]:
    """The states whose functions inline the scanner. The most deserving come first."""
    ordered = list(states)
    totals = accumulate(map(_cost, ordered))
    return {state for state, total in zip(ordered, totals, strict=True) if total <= INLINING_BUDGET}


def _cost(state: State) -> int:
    return 1 + sum(_PER_CONTAINER + 2 * len(case.children) for case in state.cases.values() if case.children)
