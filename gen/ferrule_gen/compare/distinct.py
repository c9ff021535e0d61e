"""Enumerates the distinct values of a goal, for unique items and for the names of members."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import islice

from ..front.load import Json
from .goals import Finder, Goal
from .numbers import Domain
from .outcomes import Found, Outcome
from .validator import fingerprint

_MOST_GUESSES = 16
_FIRST_GUESS = "other"  # As a member's name, it reads better than the shortest, which is "".
_AS_LETTERS = str.maketrans("0123456789", "abcdefghij")


class DistinctValues:
    def __init__(self, finder: Finder, domain: Domain) -> None:
        self._finder = finder
        self._domain = domain
        self._found: dict[Goal, tuple[list[Json], set[Hashable]]] = {}

    def nth(self, goal: Goal, index: int) -> Outcome:
        """The first is number 0. None proves that there are no more."""
        finder = self._finder
        values, seen = self._found.setdefault(goal, ([], set()))
        finder.budget.spend()
        while len(values) <= index:
            # Guessing comes first, since a search for each of a thousand values would take too long.
            guesses = self._variations(values[-1], len(values)) if values else [_FIRST_GUESS]
            outcome: Outcome = self._first_that_meets(goal, islice(guesses, _MOST_GUESSES), seen)
            if not outcome:
                finder.budget.spend(len(values))
                is_new = [-finder.claims.is_among(values, (goal, len(values)))] if values else []
                outcome = finder.find(goal.union(is_new))
            if not isinstance(outcome, Found):
                return outcome
            if (key := fingerprint(outcome.value)) not in seen:  # A recursive goal may have added it since.
                seen.add(key)
                values.append(outcome.value)
        return Found(values[index])

    def _first_that_meets(self, goal: Goal, guesses: Iterable[Json], seen: set[Hashable]) -> Found | None:
        finder = self._finder
        for guess in guesses:
            finder.budget.spend(finder.size(guess) * len(goal))
            if fingerprint(guess) not in seen and all(
                finder.validator.accepts(finder.claims.node(claim), guess) == (claim > 0) for claim in goal
            ):
                return Found(guess)
        return None

    def _variations(self, value: Json, serial: int) -> Iterator[Json]:
        """The value with one string or integer in it changed a little."""
        if isinstance(value, dict):
            for name, member in value.items():
                yield from (value | {name: each} for each in self._variations(member, serial))
        elif isinstance(value, list):
            for index, item in enumerate(value):
                for each in self._variations(item, serial):
                    yield [*value[:index], each, *value[index + 1 :]]
        elif isinstance(value, str):
            digits = str(serial)
            for end in (digits, digits.translate(_AS_LETTERS), digits.translate(_AS_LETTERS).upper()):
                yield value[: -len(end)] + end
        elif type(value) is int:
            yield from (each for step in (1, -1) if (each := self._domain.admit(value + step)) is not None)
