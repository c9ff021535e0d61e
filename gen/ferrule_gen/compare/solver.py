"""Finds a value that meets a goal, or proves that there is none."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ..front.constraints import CONTAINERS, Graph, JsonType, Node
from ..front.load import Json
from ..logic.equivalence import unalias
from ..logic.expand import Expander
from ..logic.formula import FALSE, TRUE
from .arrays import build_array
from .bisimulation import representatives
from .circuit import Circuit
from .distinct import DistinctValues
from .goals import Claims, Goal
from .lemmas import with_lemmas
from .numbers import Domain, build_number
from .objects import build_object
from .outcomes import (
    MAX_SIZE,
    TOO_LARGE,
    Budget,
    Conflict,
    Doubt,
    Found,
    Literal,
    Outcome,
    OutOfBudgetError,
    conflict_of,
)
from .strings import StringBuilder
from .validator import Validator

_ONLY_VALUE = {JsonType.NULL: None, JsonType.FALSE: False, JsonType.TRUE: True}
_SIMPLEST_FIRST = (JsonType.NUMBER, JsonType.STRING, *_ONLY_VALUE, JsonType.ARRAY, JsonType.OBJECT)


class Solver:
    """Note [recursive goals]

    The smallest value that meets a goal has no part that meets it too. So while a goal is being searched, it
    counts as impossible for the parts. A proof that leans on this is provisional: it is dropped if a value
    turns up for that goal after all.
    """

    def __init__(self, roots: Sequence[Node], domain: Domain) -> None:
        graph, equal = Graph(), representatives(roots)

        def representative(node: Node) -> Node:
            return equal.get(node := unalias(node), node)

        self.claims = Claims(graph, representative)
        self.budget = Budget()
        self.validator = Validator()
        self._domain = domain
        self._expander = Expander(graph)
        self._expander.representative = representative
        self._strings = StringBuilder(self.budget)
        self._settled: dict[Goal, Outcome] = {}
        # The searches under way and the provisional proofs, oldest first, and whether each has been used.
        self._assumed: dict[Goal, bool] = {}
        self._uses_of_assumptions = 0
        self._distinct = DistinctValues(self, domain)
        self._sizes: dict[int, tuple[int, Json]] = {}

    def solve(self, goal: Goal, steps: int) -> Outcome:
        self.budget.left = steps
        try:
            outcome = self.find(goal)
        except OutOfBudgetError as error:
            outcome = Doubt("there are too many cases to try", error.location)
        else:
            self._settled.update(dict.fromkeys(self._assumed))
        self._assumed.clear()
        return outcome

    def find(self, goal: Goal) -> Outcome:
        self.budget.spend()
        if goal in self._settled:
            return self._settled[goal]
        if goal in self._assumed:
            self._assumed[goal] = True
            self._uses_of_assumptions += 1
            return None
        earlier, uses = len(self._assumed), self._uses_of_assumptions
        self._assumed[goal] = False
        try:
            outcome = self._search(goal)
        except OutOfBudgetError as error:
            error.location = error.location or self.claims.location(goal)
            raise
        if outcome is None and uses < self._uses_of_assumptions:
            return None
        if self._assumed[goal]:
            while len(self._assumed) > earlier + 1:
                self._assumed.popitem()
        del self._assumed[goal]
        if isinstance(outcome, Doubt) and not outcome.location:
            outcome = replace(outcome, location=self.claims.location(goal))
        self._settled[goal] = outcome
        return outcome

    def find_nth(self, goal: Goal, index: int) -> Outcome:
        return self._distinct.nth(goal, index)

    def _search(self, goal: Goal) -> Outcome:
        if any(-claim in goal for claim in goal):
            return None
        logic, doubt = self._expander.logic, None
        self.budget.spend(8 * len(goal))
        for json_type in _SIMPLEST_FIRST:
            parts = (
                (claim, self._expander.holds(self.claims.node(claim), json_type)) for claim in sorted(goal)
            )
            formula = logic.all(part if claim > 0 else logic.negate(part) for claim, part in parts)
            if formula is FALSE:
                continue
            if json_type in _ONLY_VALUE:
                assert formula is TRUE
                return Found(_ONLY_VALUE[json_type])
            if json_type in CONTAINERS:
                formula = with_lemmas(formula, logic, self)
            build = partial(self._build, json_type)
            outcome = Circuit(formula, build, self.validator.atom_holds, self.budget).solve()
            if isinstance(outcome, Found):
                if self.size(outcome.value) <= MAX_SIZE:
                    return outcome
                outcome = TOO_LARGE
            doubt = doubt or outcome
        return doubt

    def _build(self, json_type: JsonType, literals: list[Literal]) -> Found | Doubt | Conflict:
        if json_type is JsonType.OBJECT:
            return build_object(literals, self)
        if json_type is JsonType.ARRAY:
            return build_array(literals, self)
        if json_type is JsonType.STRING:
            return self._strings.build(literals) or conflict_of(literals)
        return build_number(literals, self._domain, self.budget) or conflict_of(literals)

    def size(self, value: Json) -> int:
        """Values share their parts, so one that took few steps to build can still be too large to print."""
        if not isinstance(value, (dict, list)):
            return 1 + (len(value) if isinstance(value, str) else 0)
        if id(value) not in self._sizes:
            parts = [*value, *value.values()] if isinstance(value, dict) else value
            self._sizes[id(value)] = 1 + sum(map(self.size, parts)), value
        return self._sizes[id(value)][0]
