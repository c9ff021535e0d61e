"""Is every document that one node accepts accepted by another?"""

from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import Location
from ..front.constraints import Node
from ..front.load import Json
from .numbers import DOMAINS
from .outcomes import Doubt
from .solver import Solver
from .validator import Failure, Validator

STEPS = 4_000_000  # For each question.


@dataclass(frozen=True)
class Proved:
    pass


@dataclass(frozen=True)
class Refuted:
    document: Json
    failure: Failure  # Why the new schema refuses it.


@dataclass(frozen=True)
class Undecided:
    location: Location
    reason: str

    def __str__(self) -> str:
        return f"{self.location}: {self.reason}"


Verdict = Proved | Refuted | Undecided


class Comparison:
    """Answers questions about some roots, and keeps what it learns from one for the next."""

    def __init__(self, roots: Sequence[Node], profile: str | None) -> None:
        """The documents are those whose numbers the profile admits."""
        self._solver = Solver(roots, DOMAINS[profile])

    def verdict(self, old: Node, new: Node) -> Verdict:
        claims = self._solver.claims
        outcome = self._solver.solve(frozenset([claims.of(old), claims.of(new, holds=False)]), STEPS)
        if outcome is None:
            return Proved()
        if isinstance(outcome, Doubt):
            return Undecided(outcome.location or new.location, outcome.reason)
        validator = Validator()
        failure = validator.failure(new, outcome.value)
        if failure is None or not validator.accepts(old, outcome.value):
            return Undecided(
                new.location, "the validator does not confirm the counterexample; please report this"
            )
        return Refuted(outcome.value, failure)
