"""Builds a small object that satisfies some literals.

A name that a literal mentions stands for itself. All others fall into regions, by the patterns that they
match, and the names of one region are interchangeable. So there are finitely many places for a member.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count, islice
from typing import NamedTuple

from ..front.constraints import AtLeast, Each, Has, Matching, Named, Names, Other, Selector
from .goals import Claim, Finder, Goal
from .outcomes import MAX_SIZE, TOO_LARGE, Conflict, Doubt, Found, Literal, conflict_of, count_range
from .validator import selects

_MOST_TRIES = 8  # Of placements, once one has ended in doubt.


class _Unnamed(NamedTuple):
    region: Goal  # What the member's name must satisfy.
    number: int  # Which of the region's names it has.


_Slot = str | _Unnamed
_Members = dict[_Slot, Goal]


def build_object(literals: Sequence[Literal], finder: Finder) -> Found | Doubt | Conflict:
    return _ObjectBuilder(literals, finder).build()


class _ObjectBuilder:
    def __init__(self, literals: Sequence[Literal], finder: Finder) -> None:
        self._literals = literals
        self._finder = finder
        self._claims = finder.claims
        self._least, self._most = count_range(literals)
        self._by_name: dict[str, list[Literal]] = {}
        self._for_all: list[tuple[Each, Literal]] = []  # Each member that is selected satisfies the node.
        self._for_some: list[tuple[Each, Literal]] = []  # Some member that is selected fails it.
        for literal in literals:
            match literal.atom:
                case Has(name) | Each(Named(name)):
                    self._by_name.setdefault(name, []).append(literal)
                case Each() as each:
                    (self._for_all if literal.holds else self._for_some).append((each, literal))

    def build(self) -> Found | Doubt | Conflict:
        if self._least > self._most:
            return conflict_of(each for each in self._literals if isinstance(each.atom, AtLeast))
        required: _Members = {}
        for name, literals in self._by_name.items():
            if any(holds == isinstance(atom, Has) for atom, holds, _ in literals):
                required[name] = self._goal_of(name)
                if self._finder.find(required[name]) is None:
                    return conflict_of(self._literals_about(name))
        for each, literal in self._for_some:
            if next(self._slots_failing(each, {}), None) is None:
                names = [name for name in self._by_name if selects(each.selector, name)]
                about = [other for name in names for other in self._by_name[name]]
                return conflict_of([literal, *about, *(other for _, other in self._for_all)])

        doubt = None
        for members in islice(self._placements(0, required), _MOST_TRIES):
            built = self._complete(members)
            if built is None:  # Too few members can exist, however these are placed.
                break
            if isinstance(built, Found):
                return built
            doubt = doubt or built
        return doubt or conflict_of(self._literals)

    def _literals_about(self, name: str) -> list[Literal]:
        self._finder.budget.spend(1 + len(self._for_all))
        return self._by_name.get(name, []) + [
            literal for each, literal in self._for_all if self._bears_on(each, name)
        ]

    def _bears_on(self, each: Each, name: str) -> bool:
        """Whether the atom constrains this member's value, or refuses its name."""
        if isinstance(each.selector, Names):
            return not self._finder.validator.accepts(each.node, name)
        return selects(each.selector, name)

    def _goal_of(self, name: str) -> Goal:
        goal = set()
        for atom, holds, _ in self._literals_about(name):
            if isinstance(atom, Each) and not isinstance(atom.selector, Names):
                goal.add(self._claims.of(atom.node, holds=holds))
            elif isinstance(atom, Each) or not holds:
                goal.add(self._claims.impossible)
        return frozenset(goal)

    @cached_property
    def _mentioned(self) -> list[str]:
        selectors = [each.selector for each, _ in self._for_all + self._for_some]
        listed = {name for selector in selectors if isinstance(selector, Other) for name in selector.names}
        return list(dict.fromkeys([*self._by_name, *sorted(listed)]))

    def _placements(self, done: int, members: _Members) -> Iterator[_Members]:
        """The ways to give each atom that must fail, from number `done` on, a member that breaks it."""
        if len(members) > self._most:
            return
        if done == len(self._for_some):
            yield members
            return
        for slot, goal in self._slots_failing(self._for_some[done][0], members):
            yield from self._placements(done + 1, members | {slot: goal})

    def _slots_failing(self, each: Each, members: _Members) -> Iterator[tuple[_Slot, Goal]]:
        on_names = isinstance(each.selector, Names)
        fails = frozenset([self._claims.of(each.node, holds=False)])
        of_value = frozenset() if on_names else fails
        self._finder.budget.spend(len(self._mentioned))
        for name in self._mentioned:
            if self._bears_on(each, name):
                goal = (members[name] if name in members else self._goal_of(name)) | of_value
                if self._finder.find(goal) is not None:
                    yield name, goal
        of_name = fails if on_names else self._selected_by(each.selector)
        for region, base in self._regions(self._unmentioned() | of_name, of_value):
            for slot in (_Unnamed(region, number) for number in count()):
                goal = members.get(slot, base) | of_value
                if self._finder.find(goal) is not None and self._finder.find_nth(*slot) is not None:
                    yield slot, goal
                if slot not in members:
                    break

    def _selected_by(self, selector: Selector) -> Goal:
        """What an unmentioned name must satisfy to be selected."""
        if isinstance(selector, Matching):
            return frozenset([self._claims.matches(selector.pattern)])
        assert isinstance(selector, Other)
        return frozenset(-self._claims.matches(pattern) for pattern in selector.patterns)

    def _unmentioned(self) -> Goal:
        mentioned = self._claims.is_among(self._mentioned, frozenset(self._mentioned))
        constraints = [
            self._claims.of(each.node) for each, _ in self._for_all if isinstance(each.selector, Names)
        ]
        return frozenset([self._claims.is_string, -mentioned, *constraints])

    @cached_property
    def _region_borders(self) -> list[Claim]:
        borders: set[Claim] = set()
        for each, _ in self._for_all + self._for_some:
            is_names = isinstance(each.selector, Names)
            borders.update([self._claims.of(each.node)] if is_names else self._selected_by(each.selector))
        return sorted(set(map(abs, borders)))

    def _regions(self, of_name: Goal, of_value: Goal) -> Iterator[tuple[Goal, Goal]]:
        """The regions within `of_name` where a member can exist, each with the goal of its value."""
        self._finder.budget.spend(1 + len(self._for_all))
        of_value |= {
            self._claims.of(each.node)
            for each, _ in self._for_all
            if not isinstance(each.selector, Names) and self._selected_by(each.selector) <= of_name
        }
        if self._finder.find(of_value) is None or self._finder.find(of_name) is None:
            return
        border = next((each for each in self._region_borders if not {each, -each} & of_name), None)
        if border is None:
            yield of_name, of_value
        else:
            yield from self._regions(of_name | {-border}, of_value)
            yield from self._regions(of_name | {border}, of_value)

    def _complete(self, placed: _Members) -> Found | Doubt | None:
        """Adds members until there are enough."""
        if self._least > MAX_SIZE:
            return TOO_LARGE
        built = {}
        for slot, goal in placed.items():
            member = self._member(slot, goal)
            if not isinstance(member, Found):
                return member or Doubt("a member's value was not found again")
            built.update(member.value)
        doubt = None
        spares = self._spare_members(placed)
        while len(built) < self._least:
            spare = next(spares, None)
            if spare is None:
                return doubt
            if isinstance(spare, Found):
                built.update(spare.value)
            else:
                doubt = spare
        return Found(built)

    def _spare_members(self, placed: _Members) -> Iterator[Found | Doubt]:
        for name in self._mentioned:
            if name not in placed and (member := self._member(name, self._goal_of(name))):
                yield member
        for region, goal in self._regions(self._unmentioned(), frozenset()):
            for slot in (_Unnamed(region, number) for number in count()):
                if slot not in placed:
                    if member := self._member(slot, goal):
                        yield member
                    if not isinstance(member, Found):
                        break

    def _member(self, slot: _Slot, goal: Goal) -> Found | Doubt | None:
        """An object of just this member."""
        name = Found(slot) if isinstance(slot, str) else self._finder.find_nth(*slot)
        value = name and self._finder.find(goal)
        if not isinstance(value, Found):
            return value
        return Found({name.value: value.value}) if isinstance(name, Found) else name
