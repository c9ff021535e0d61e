"""Builds a short array that satisfies some literals.

It first chooses a goal for each item, breadth first, and then values for the goals. Past the longest tuple
all positions are alike, so there are finitely many states.
"""

from collections import Counter, deque
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from ..front.constraints import At, Contains, Each, From, Unique
from ..front.load import Json
from .goals import Claim, Finder, Goal
from .outcomes import (
    MAX_SIZE,
    TOO_LARGE,
    Conflict,
    Doubt,
    Found,
    Literal,
    Outcome,
    conflict_of,
    count_range,
)
from .validator import fingerprint, selects


class _Quota(NamedTuple):
    """From position `start` on, at least `number` items satisfy the claim; or at most, if it is a cap."""

    claim: Claim
    start: int
    number: int
    is_cap: bool


class _Prefix(NamedTuple):
    """The first items of an array, as a linked list."""

    before: "_Prefix | None"
    goal: Goal
    length: int
    left: tuple[int, ...]  # Of each quota.

    def goals(self) -> list[Goal]:
        goals, prefix = [], self
        while prefix.before:
            goals.append(prefix.goal)
            prefix = prefix.before
        return goals[::-1]


def build_array(literals: Sequence[Literal], finder: Finder) -> Found | Doubt | Conflict:
    return _ArrayBuilder(literals, finder).build()


class _ArrayBuilder:
    def __init__(self, literals: Sequence[Literal], finder: Finder) -> None:
        self._literals = literals
        self._finder = finder
        self._least, self._most = count_range(literals)
        self._unique: bool | None = None
        self._quotas: list[_Quota] = []
        self._tuple_length = 0
        self._item_goals: dict[int, Goal] = {}
        for atom, holds, _ in literals:
            match atom:
                case Each(At(index)):
                    self._tuple_length = max(self._tuple_length, index + 1)
                    self._least = self._least if holds else max(self._least, index + 1)
                case Each(From(index), node):
                    self._tuple_length = max(self._tuple_length, index)
                    if not holds:
                        self._quotas.append(_Quota(-finder.claims.of(node), index, 1, is_cap=False))
                case Contains(node, count):
                    number = count if holds else count - 1
                    self._quotas.append(_Quota(finder.claims.of(node), 0, number, is_cap=not holds))
                case Unique():
                    self._unique = holds

    def build(self) -> Found | Doubt | Conflict:
        if self._least > self._most:
            return conflict_of(each for each in self._literals if not isinstance(each.atom, Contains))
        if self._least > MAX_SIZE and self._finder.find(self._goal_at(self._least - 1)) is not None:
            return TOO_LARGE
        shortest = next(self._layouts(every_mix=False), None)
        if shortest is None:
            return conflict_of(each for each in self._literals if not isinstance(each.atom, Unique))
        if outcome := self._fill(shortest):
            return outcome
        # Only uniqueItems can fail here, and for that it matters which goals the items have.
        if self._unique and self._fill([self._goal_at(index) for index in range(len(shortest))]) is None:
            return conflict_of(self._literals)
        if self._unique and any(map(self._lacks_values, self._quotas)):
            return conflict_of(self._literals)
        for layout in self._layouts(every_mix=True):
            if outcome := self._fill(layout):
                return outcome
        return conflict_of(self._literals)

    def _lacks_values(self, quota: _Quota) -> bool:
        """Whether fewer distinct values satisfy the claim than the quota needs."""
        return not quota.is_cap and self._finder.find_nth(frozenset([quota.claim]), quota.number - 1) is None

    def _goal_at(self, index: int) -> Goal:
        index = min(index, self._tuple_length)
        if index not in self._item_goals:
            self._finder.budget.spend(len(self._literals) // 4)
            self._item_goals[index] = frozenset(
                self._finder.claims.of(atom.node, holds=holds)
                for atom, holds, _ in self._literals
                if isinstance(atom, Each)
                and (holds or isinstance(atom.selector, At))
                and selects(atom.selector, index)
            )
        return self._item_goals[index]

    def _layouts(self, *, every_mix: bool) -> Iterator[list[Goal]]:
        """Goals for the items that meet the length and the quotas, shortest first."""
        alike_from = max(self._tuple_length, self._least)
        # In a longer array, some item serves no quota and no pair of equals, and could be removed.
        longest = alike_from + sum(quota.number for quota in self._quotas if not quota.is_cap) + 2
        queue = deque([_Prefix(None, frozenset(), 0, tuple(quota.number for quota in self._quotas))])
        seen: set[Hashable] = set()
        while queue:
            prefix = queue.popleft()
            if every_mix and self._unique and self._fill(prefix.goals()) is None:
                continue
            is_met = all(q.is_cap or not left for q, left in zip(self._quotas, prefix.left, strict=True))
            if is_met and prefix.length >= self._least:
                yield prefix.goals()
            if prefix.length >= min(longest, self._most):
                continue
            for goal, left in self._next_items(prefix, self._goal_at(prefix.length), ()):
                longer = _Prefix(prefix, goal, prefix.length + 1, left)
                key = left, (self._mix(longer) if every_mix else min(longer.length, alike_from))
                if key not in seen:
                    seen.add(key)
                    queue.append(longer)

    def _mix(self, prefix: _Prefix) -> Hashable:
        self._finder.budget.spend(prefix.length)
        goals = prefix.goals()
        return tuple(goals[: self._tuple_length]), frozenset(Counter(goals[self._tuple_length :]).items())

    def _next_items(
        self, prefix: _Prefix, goal: Goal, decided: tuple[int, ...]
    ) -> Iterator[tuple[Goal, tuple[int, ...]]]:
        """The goals that the next item can have, each with what it leaves of the quotas."""
        if self._finder.find(goal) is None:
            return
        if len(decided) == len(self._quotas):
            yield goal, decided
            return
        quota, left = self._quotas[len(decided)], prefix.left[len(decided)]
        # An item that is left free may satisfy the claim or not, so it counts against a cap and for nothing.
        if left and prefix.length >= quota.start:
            counted = goal if quota.is_cap else goal | {quota.claim}
            yield from self._next_items(prefix, counted, (*decided, left - 1))
        uncounted = goal | {-quota.claim} if quota.is_cap else goal
        yield from self._next_items(prefix, uncounted, (*decided, left))

    def _fill(self, goals: list[Goal]) -> Outcome:
        if self._unique is None:
            return self._fill_freely(goals)
        if self._unique:
            return self._fill_distinctly(goals)
        positions: dict[Goal, list[int]] = {}
        for index, goal in enumerate(goals):
            positions.setdefault(goal, []).append(index)
        for pair in combinations([index for each in positions.values() for index in each[:2]], 2):
            both = goals[pair[0]] | goals[pair[1]]
            if self._finder.find(both) is not None:
                return self._fill_freely([both if at in pair else goal for at, goal in enumerate(goals)])
        return None

    def _fill_freely(self, goals: list[Goal]) -> Outcome:
        values = {}
        for goal in dict.fromkeys(goals):
            outcome = self._finder.find(goal)
            if not isinstance(outcome, Found):
                return outcome
            values[goal] = outcome.value
        return Found([values[goal] for goal in goals])

    def _fill_distinctly(self, goals: list[Goal]) -> Outcome:
        """A bipartite matching of items to values, by augmenting paths."""
        items: list[Json] = [None] * len(goals)
        owners: dict[Hashable, int] = {}
        tried: Counter[Goal] = Counter()  # A value that has an owner always will, so it is tried only once.
        doubts: list[Doubt] = []

        def give(index: int, value: Json) -> bool:
            items[index], owners[fingerprint(value)] = value, index
            return True

        def assign(index: int, visited: set[Hashable]) -> bool:
            goal = goals[index]
            while isinstance(outcome := self._finder.find_nth(goal, tried[goal]), Found):
                tried[goal] += 1
                if fingerprint(outcome.value) not in owners:
                    return give(index, outcome.value)
            doubts.extend(filter(None, [outcome]))
            for number in range(tried[goal]):
                taken = self._finder.find_nth(goal, number)
                if isinstance(taken, Found) and (key := fingerprint(taken.value)) not in visited:
                    visited.add(key)
                    if goals[owners[key]] != goal and assign(owners[key], visited):
                        return give(index, taken.value)
            return False

        if all(assign(index, set()) for index in range(len(goals))):
            return Found(items)
        return next(iter(doubts), None)
