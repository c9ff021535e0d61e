"""Numbers the classes of an object's members: the values of the C variable `member`.

The declared names come first, then one class for each pattern, one for the names that match no pattern, and
the rest for those that match several.
"""

from collections.abc import Hashable, Sequence
from itertools import count

from ...front.wording import quote, shorten
from ...patterns import Pattern
from ...plan.groups import accepted_json_types, is_inline
from ...plan.states import Case, Child
from .string_lists import needs_no_escape

_MOST_CHAINED = 32
_MOST_OPTIONAL = 8  # With more, most are absent, and a guess at the next one mostly fails.


def is_direct(name: str, child: Child) -> bool:
    """Whether a declared member needs only its seen-bit, so that code can jump from its name to its value."""
    has_no_entry = not child.screen and (not child.slot or bool(child.slot.field))
    return bool(child.state) and has_no_entry and needs_no_escape(name)


def chained_names(case: Case, *, is_sorted: bool) -> list[str]:
    """The members in their usual order, if that order is worth a guess."""
    names = [name for name in case.usual_order if is_direct(name, case.children[name])]
    required = {check.required_name for check in case.checks}
    optional_count = sum(name not in required for name in names)
    if not 1 < len(names) <= _MOST_CHAINED or optional_count > _MOST_OPTIONAL:
        return []
    return sorted(names, key=lambda name: name.encode("utf-16-be")) if is_sorted else names


class Members:
    def __init__(self, case: Case, chained: Sequence[str]) -> None:
        """`chained` are the names that are expected in turn. See note [expected members]."""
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

        self.chained = [self.declared[name] for name in chained]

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
            or number in self.chained
            or child.screen
            or not child.state
            or (number > self.unmatched and self._case.contingents)
        ):
            return number
        if number < len(self.declared) and is_inline(child.state):
            return accepted_json_types(child.state), child.broken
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
