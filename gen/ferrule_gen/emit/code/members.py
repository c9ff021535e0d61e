"""Numbers the classes of an object's members: the values of the C variable `member`.

The declared names come first, then one class for each pattern, one for the names that match no pattern, and
the rest for those that match several.
"""

from collections.abc import Hashable
from itertools import count

from ...front.wording import quote, shorten
from ...patterns import Pattern
from ...plan.states import Case
from .groups import accepted_kinds, is_inline


class Members:
    def __init__(self, case: Case) -> None:
        self._case = case
        self._keys = list(case.children)
        self.declared = {name: number for number, name in enumerate(case.declared)}
        self.classes = [*case.children.values(), *case.overlaps.values()]
        self.unmatched = len(case.children) - 1
        self.overlapping = dict(zip(case.overlaps, count(len(case.children))))
        self.is_closed = not case.patterns and case.children[None].refusal is not None
        self.entries = [
            number for number, child in enumerate(self.classes) if child.slot and not child.slot.field
        ]

        # Members that are read alike share their code, which also spares the processor a guess.
        alike: dict[Hashable, list[int]] = {}
        for number in range(len(self.declared) if self.is_closed else len(self.classes)):
            alike.setdefault(self._likeness(number), []).append(number)
        self.alike = list(alike.values())
        self.patterns_matter = sum(numbers[-1] >= len(self.declared) for numbers in self.alike) > 1

    def _likeness(self, number: int) -> Hashable:
        child = self.classes[number]
        if (
            child.slot
            or child.screen
            or not child.state
            or (number > self.unmatched and self._case.contingents)
        ):
            return number
        if number < len(self.declared) and is_inline(child.state):
            return accepted_kinds(child.state), child.broken
        return child.state, child.answered, child.broken

    def is_declared_entry(self) -> str | None:
        """The condition under which a declared name has no field, and is stored as an entry."""
        numbers = [
            number
            for number in self.entries
            if number < len(self.declared) and not self.classes[number].screen
        ]
        tail = len(self.declared)
        while numbers and numbers[-1] == tail - 1:
            tail = numbers.pop()
        tests = [f"member == {number}" for number in numbers]
        if tail < len(self.declared):
            tests.append(f"member >= {tail}" if tail else "true")
        return " || ".join(tests) or None

    def describe(self, number: int) -> str:
        if number >= self.unmatched:
            return "any other name" if number == self.unmatched else "several patterns"
        key = self._keys[number]
        return shorten(key.source) if isinstance(key, Pattern) else quote(key)
