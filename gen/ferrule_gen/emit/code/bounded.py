"""Finds the checks of a scalar that one rule of frl_bounded.h makes: its type, then its bounds."""

from dataclasses import dataclass

from ...front.rules import Among, AtLeast, Compare, IsInteger, Kind, Origin
from ...logic.demands import Check
from ...logic.formula import atoms_of
from ...plan.states import Case
from ...types.shapes import RAW, Enumeration
from ..sites import Sites, keyword_constant
from .helpers import INT64, integer_literal


@dataclass(frozen=True)
class Bounded:
    values: dict[str, str]  # The members of the C rule, but for its site.
    origins: tuple[Origin | None, ...]  # For the type and for each bound.
    rest: list[Check]

    def initializer(self, sites: Sites) -> list[str]:
        return [
            f".{name} = {value}" for name, value in {**self.values, "site": sites.block(self.origins)}.items()
        ]


def bounded(case: Case, kind: Kind, wrong_type: Origin | None) -> Bounded | None:
    """`wrong_type` is blamed for other kinds; it is None if the caller has seen to those."""
    if case.refusal or (wrong_type and (wrong_type.keyword != "type" or case.variant or case.shape is RAW)):
        return None
    if kind is Kind.NUMBER:
        return _number(list(case.checks), wrong_type)
    has_words = isinstance(case.shape, Enumeration) or any(
        isinstance(atom, Among) for atom in atoms_of(case.formulas)
    )
    return _string(list(case.checks), wrong_type) if kind is Kind.STRING and not has_words else None


def _number(checks: list[Check], wrong_type: Origin | None) -> Bounded | None:
    values: dict[str, str] = {}
    origins = [wrong_type, None, None]
    first = checks[0] if checks else None
    if (
        first
        and first.formula.atom == IsInteger()
        and first.origin.keyword == "type"
        and wrong_type in (None, first.origin)
    ):
        values["integer"], origins[0] = "true", checks.pop(0).origin
    for position, side, keywords in (
        (1, "min", {">=": "minimum", ">": "exclusiveMinimum"}),
        (2, "max", {">": "maximum", ">=": "exclusiveMaximum"}),
    ):
        atom = checks and (checks[0].formula.atom if side == "min" else checks[0].formula.negated_atom)
        is_whole = isinstance(atom, Compare) and isinstance(atom.bound, int) and atom.bound in INT64
        if isinstance(atom, Compare) and is_whole and checks[0].origin.keyword == keywords[atom.operator]:
            origin = origins[position] = checks.pop(0).origin
            values |= {side: integer_literal(int(atom.bound)), f"{side}_keyword": keyword_constant(origin)}
    return Bounded(values, tuple(origins), checks) if values else None


def _string(checks: list[Check], wrong_type: Origin | None) -> Bounded | None:
    values = {"min": "0", "max": "FRL_MAX_SIZE"}
    origins = [wrong_type, None, None]
    if (
        checks
        and isinstance(atom := checks[0].formula.atom, AtLeast)
        and checks[0].origin.keyword == "minLength"
    ):
        values["min"], origins[1] = str(atom.count), checks.pop(0).origin
    if (
        checks
        and isinstance(atom := checks[0].formula.negated_atom, AtLeast)
        and checks[0].origin.keyword == "maxLength"
    ):
        values["max"], origins[2] = str(atom.count - 1), checks.pop(0).origin
    return Bounded(values, tuple(origins), checks) if any(origins[1:]) else None
