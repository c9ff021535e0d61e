"""Boolean formulas over atoms. They are simplified as they are built, and equal ones are the same object."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from ..front.constraints import MAX_COUNT, Among, AtLeast, Atom, Contains

Operator = Literal["atom", "not", "and", "or", "at most one"]


@dataclass(frozen=True, eq=False)
class Formula:
    operator: Operator
    operands: tuple["Formula", ...] = ()
    atom: Atom | None = None
    facts: dict[str, Any] = field(default_factory=dict, repr=False)  # What facts.py has worked out.

    @property
    def negated_atom(self) -> Atom | None:
        return self.operands[0].atom if self.operator == "not" else None


TRUE = Formula("and")
FALSE = Formula("or")


def constant(value: object) -> Formula:
    return TRUE if value else FALSE


def walk(formulas: Iterable[Formula]) -> list[Formula]:
    """Each distinct subformula once, operands first."""
    found: dict[Formula, None] = {}

    def visit(parts: Iterable[Formula]) -> None:
        for part in parts:
            if part not in found:
                visit(part.operands)
                found[part] = None

    visit(formulas)
    return list(found)


def atoms_of(formulas: Iterable[Formula]) -> list[Atom]:
    return [formula.atom for formula in walk(formulas) if formula.atom]


class Logic:
    def __init__(self) -> None:
        self._known: dict[object, Formula] = {}

    def atom(self, atom: Atom) -> Formula:
        if isinstance(atom, (AtLeast, Contains)) and not 0 < atom.count < MAX_COUNT:
            return constant(atom.count <= 0)
        if isinstance(atom, Among) and not atom.values:
            return FALSE
        return self._known.setdefault(atom, Formula("atom", atom=atom))

    def negate(self, formula: Formula) -> Formula:
        if formula in (TRUE, FALSE):
            return constant(formula is FALSE)
        return formula.operands[0] if formula.operator == "not" else self._make("not", [formula])

    def all(self, formulas: Iterable[Formula]) -> Formula:
        return self._join("and", formulas)

    def any(self, formulas: Iterable[Formula]) -> Formula:
        return self._join("or", formulas)

    def implies(self, condition: Formula, consequence: Formula) -> Formula:
        return self.any([self.negate(condition), consequence])

    def at_most_one(self, formulas: Iterable[Formula]) -> Formula:
        live = [formula for formula in formulas if formula is not FALSE]
        if len(live) <= 1:
            return TRUE
        if TRUE in live:
            live.remove(TRUE)
            return self.negate(self.any(live))
        sets = [formula.atom.values for formula in live if isinstance(formula.atom, Among)]
        if len(sets) == len(live):
            counts = Counter(value for values in sets for value in values)
            return self.negate(self.atom(Among(tuple(value for value, count in counts.items() if count > 1))))
        return self._make("at most one", live)

    def _join(self, operator: Literal["and", "or"], formulas: Iterable[Formula]) -> Formula:
        neutral, decisive = (TRUE, FALSE) if operator == "and" else (FALSE, TRUE)
        operands: dict[Formula, None] = {}
        for formula in formulas:
            if formula is decisive:
                return decisive
            operands.update(dict.fromkeys(formula.operands if formula.operator == operator else (formula,)))
        if any(operand.operator == "not" and operand.operands[0] in operands for operand in operands):
            return decisive

        sets = [operand.atom.values for operand in operands if isinstance(operand.atom, Among)]
        if len(sets) > 1:
            counts = Counter(value for values in sets for value in values)
            merged = tuple(value for value, count in counts.items() if operator == "or" or count == len(sets))
            others = [operand for operand in operands if not isinstance(operand.atom, Among)]
            return self._join(operator, [self.atom(Among(merged)), *others])
        return self._make(operator, list(operands)) if len(operands) > 1 else next(iter(operands), neutral)

    def _make(self, operator: Operator, operands: list[Formula]) -> Formula:
        return self._known.setdefault((operator, *operands), Formula(operator, tuple(operands)))
