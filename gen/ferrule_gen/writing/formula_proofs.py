"""Builds the proof for a formula from the proofs for its atoms. See note [proofs]."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from ..front.constraints import (
    Atom,
)
from ..logic.formula import Formula
from .conditions import NO, all_of, any_of, at_least

DEEPEST = 3  # Containers that a proof looks into, which bounds its time in a recursive schema.
_LONGEST = 6000  # Characters.
_MOST_STEPS = 400_000


@dataclass(frozen=True)
class ProofGoal:
    holds: bool = True  # Whether to prove that the formula is satisfied, or that it is not.
    depth: int = DEEPEST

    @property
    def opposite(self) -> "ProofGoal":
        return replace(self, holds=not self.holds)

    @property
    def deeper(self) -> "ProofGoal":
        return replace(self, depth=self.depth - 1)

    def of_all(self, proofs: Iterable[str]) -> str:
        """The proof for a conjunction, from those for its parts."""
        return all_of(proofs) if self.holds else any_of(proofs)


HOLDS = ProofGoal()


class FormulaProver:
    """Past its budget of steps it proves nothing more."""

    def __init__(self) -> None:
        self._steps = 0

    def prove(self, formula: Formula, goal: ProofGoal, of_atom: Callable[[Atom, ProofGoal], str]) -> str:
        known: dict[tuple[Formula, bool], str] = {}

        def of(part: Formula, goal: ProofGoal) -> str:
            if (part, goal.holds) not in known:
                self._steps += 1
                found = work_out(part, goal) if self._steps < _MOST_STEPS or not part.operands else NO
                known[part, goal.holds] = found if len(found) <= _LONGEST else NO
            return known[part, goal.holds]

        def work_out(part: Formula, goal: ProofGoal) -> str:
            if part.atom:
                return of_atom(part.atom, goal)
            if part.operator == "not":
                return of(part.operands[0], goal.opposite)
            if part.operator == "and":
                return goal.of_all(of(each, goal) for each in part.operands)
            if part.operator == "or":
                return goal.opposite.of_all(of(each, goal) for each in part.operands)
            others = [of(each, goal.opposite) for each in part.operands]
            return at_least(len(others) - 1 if goal.holds else 2, others)

        return of(formula, goal)
