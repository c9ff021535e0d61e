"""Estimates of what each part costs: the time to generate and compile it, and the size of its C.

The factors were fitted to GCC 12 at -O2 on a Zen 5, over thirty schemas. Sums are right to about a quarter.
"""

from collections.abc import Iterable
from typing import NamedTuple

from ..front.constraints import JsonType
from ..logic.formula import walk
from ..plan.groups import is_inline
from ..plan.states import State
from ..tables.constants import Constant, Macro, Value
from ..tables.library import Tables
from ..types.shapes import Shape


class Cost(NamedTuple):
    milliseconds: float
    size: float  # In bytes of C.

    def less(self, other: "Cost") -> "Cost":
        return Cost(self.milliseconds - other.milliseconds, self.size - other.size)

    def fits(self, budget: "Cost", share: float = 1) -> bool:
        return self.milliseconds <= share * budget.milliseconds and self.size <= share * budget.size


def of_tables(tables: Tables) -> Cost:
    """With the functions that every build has."""
    prefix = len(next(iter(tables.roots)).header)

    def size(value: Value) -> int:
        if isinstance(value, dict):
            return sum(len(name) + 4 + size(part) for name, part in value.items()) + 4
        if isinstance(value, (list, Macro)):
            return sum(map(size, value if isinstance(value, list) else (value.name, *value.arguments))) + 4
        if isinstance(value, Constant):
            return prefix + len(value.stem) + 14
        return len(value) + 2 if isinstance(value, str) else 4

    constants = sum(30 + size(each) + size(each.value) + len(each.comment) for each in tables.constants.order)
    functions = 150 * len(tables.nested) + 300 * len(tables.enum_values) + 3000 * len(tables.roots)
    total = 1.05 * (constants + functions + 100 * len(tables.sites))
    # The time is that of the slowest schemas for their size, since patterns and proofs make it vary.
    return Cost(total / 550, total)


def of_entry_points(root_count: int) -> Cost:
    """What dedicated code adds for each root, however cold its parts are. Most of it serves streams."""
    return Cost(25 * root_count, 5000 * root_count)


def of_function(part: State | Shape) -> Cost:
    """A state's compact function, or a container's encoder."""
    if isinstance(part, Shape):
        return Cost(1.3 * _part_count(part), 250 + 200 * _part_count(part))
    if is_inline(part):
        return Cost(0, 0)
    members, classes, formulas = _reads_members(part), _class_count(part), formula_count(part)
    return Cost(
        0.3 + 7.5 * members + 0.35 * classes + 0.7 * formulas,
        450 + 900 * members + 170 * classes + 80 * formulas,
    )


def of_inlining(state: State) -> Cost:
    """What inlining the scanner adds to a state's function."""
    return Cost(0.5 + 19 * _reads_members(state) + 3.4 * _class_count(state), 110 * _class_count(state))


def of_copies(shapes: Iterable[Shape]) -> Cost:
    """The functions that copy and compare them."""
    parts = sum(map(_part_count, shapes))
    return Cost(1.2 * parts, 330 * parts)


def formula_count(state: State) -> int:
    return sum(
        1 for _ in walk([formula for case in state.cases.values() for formula in case.verdict_formulas])
    )


def _part_count(shape: Shape) -> int:
    return sum(1 for _ in shape.parts())


def _reads_members(state: State) -> bool:
    return bool(state.cases[JsonType.OBJECT].children)


def _class_count(state: State) -> int:
    return sum(bool(child.state) for case in state.cases.values() for child in case.children.values())
