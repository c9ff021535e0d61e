"""What a search is given, and what it can end in."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ..errors import Location
from ..front.constraints import MAX_COUNT, AtLeast, Atom
from ..front.load import Json
from ..logic.formula import Formula

MAX_SIZE = 1 << 21  # Of a counterexample, in values and characters.


class Literal(NamedTuple):
    """An atom that must hold, or must fail."""

    atom: Atom
    holds: bool
    gate: Formula


@dataclass(frozen=True)
class Found:
    value: Json


@dataclass(frozen=True)
class Doubt:
    """Neither a value nor a proof that there is none."""

    reason: str
    location: Location | None = None


@dataclass(frozen=True)
class Conflict:
    """No value satisfies all of these literals."""

    literals: tuple[Literal, ...]


Outcome = Found | Doubt | None  # None is a proof that no value exists.

TOO_LARGE = Doubt(f"a counterexample would have more than {MAX_SIZE} values and characters")


def conflict_of(literals: Iterable[Literal]) -> Conflict:
    return Conflict(tuple(literals))


def count_range(literals: Iterable[Literal]) -> tuple[int, int]:
    """The fewest and the most characters, items or members that the literals allow."""
    least, most = 0, MAX_COUNT
    for atom, holds, _ in literals:
        if isinstance(atom, AtLeast):
            least, most = (max(least, atom.count), most) if holds else (least, min(most, atom.count - 1))
    return least, most


class OutOfBudgetError(Exception):
    location: Location | None = None


@dataclass
class Budget:
    """Counts steps and not seconds, so that every machine gives the same verdict."""

    left: int = 0

    def spend(self, steps: int = 1) -> None:
        self.left -= steps
        if self.left < 0:
            raise OutOfBudgetError
