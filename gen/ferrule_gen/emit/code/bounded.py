"""Finds the checks of a scalar that one call of frl_bounded.h makes: its type, then its bounds."""

from dataclasses import dataclass

from ...ctext import integer_literal
from ...front.constraints import Among, AtLeast, Compare, IsInteger, JsonType
from ...logic.demands import Check
from ...logic.formula import atoms_of
from ...plan.states import Case
from ...types.shapes import Enumeration
from ..functions import INT64


@dataclass(frozen=True)
class Bounded:
    reader: str
    least: str
    most: str
    made: list[Check]


def bounded(case: Case, json_type: JsonType) -> Bounded | None:
    if case.refusal or case.variants:
        return None
    if json_type is JsonType.NUMBER:
        return _integer(case.checks)
    has_list = isinstance(case.shape, Enumeration) or any(
        isinstance(atom, Among) for atom in atoms_of(case.verdict_formulas)
    )
    return _string(case.checks) if json_type is JsonType.STRING and not has_list else None


def _integer(checks: list[Check]) -> Bounded | None:
    made = [check for check in checks if check.formula.atom == IsInteger()]
    if not made:
        return None
    lows: list[int] = []
    highs: list[int] = []
    for check in checks:
        atom = check.formula.atom or check.formula.negated_atom
        if isinstance(atom, Compare) and isinstance(atom.bound, int) and abs(atom.bound) + 2 in INT64:
            first_above = atom.bound + (atom.operator == ">")
            (lows if check.formula.atom else highs).append(first_above)
            made.append(check)
    least = integer_literal(max(lows)) if lows else "INT64_MIN"
    return Bounded("bounded_integer", least, integer_literal(min(highs) - 1) if highs else "INT64_MAX", made)


def _string(checks: list[Check]) -> Bounded | None:
    lows = {check: atom.count for check in checks if isinstance(atom := check.formula.atom, AtLeast)}
    highs = {
        check: atom.count - 1 for check in checks if isinstance(atom := check.formula.negated_atom, AtLeast)
    }
    if not (lows or highs):
        return None
    most = str(min(highs.values())) if highs else "FRL_MAX_SIZE"
    return Bounded("bounded_string", str(max(lows.values(), default=0)), most, [*lows, *highs])
