"""Spends a budget of build time on the parts of a schema that documents are likeliest to reach.

Note [budget]. Dedicated code is several times as fast as the machine, and takes a C compiler far longer than
tables do. So a large schema gets it only near its roots. First, parts get compact functions, which call the
scanner. What is then left of the budget pays for inlining the scanner, the hottest first. A part without a
function is cold: its caller hands it to the machine, or to the encoder's tables.
"""

import heapq
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from itertools import count

from ..front.constraints import Node
from ..logic.expand import Expander
from ..plan.states import State
from ..tables.constants import Table
from ..tables.library import Tables
from ..types.shapes import Bytes, Shape, is_streamed, reachable, without_null
from ..writing.values import is_container
from . import costs
from .costs import Cost
from .heat import callee_shares, part_shares, tokens_per_visit

Part = State | Shape  # A state to read by, or a container to encode.

# The file's size is bounded too, since a small schema whose states multiply is quick to fill it.
_BYTES_PER_SECOND = 265_000
_USUAL_SUBSCHEMAS = 1000  # Of the run. A larger schema may take more, in proportion.
# Shares of what the tables leave.
_FOR_COPIES = 0.1
_FOR_INLINING = 0.2
# What a function is worth beside a parser's. The tables are slowest at encoding. Validators come first, since
# they share the most code, and an encoder with cold parts has its text validated.
_ENCODER_WEIGHT = 4
_VALIDATOR_WEIGHT = 1000
_HOTTEST = 4.0  # Or each level of a deep schema would seem hotter than the one above.


@dataclass(frozen=True)
class Allotment:
    stand_ins: Mapping[State, State]  # States that do the same share the function of one of them.
    inlined: frozenset[State]
    cold: Mapping[Part, Table]
    has_copies: bool  # Whether the roots are copied and compared by dedicated code.


def allot(tables: Tables, expander: Expander, subschemas: int, seconds: float) -> Allotment | None:
    """Gives None if the tables alone use the budget up."""
    most_bytes = seconds * _BYTES_PER_SECOND * max(1, subschemas / _USUAL_SUBSCHEMAS)
    budget = Cost(1000 * seconds, most_bytes).less(costs.of_tables(tables))
    budget = budget.less(costs.of_entry_points(len(tables.roots)))
    return _Allotter(tables, expander.representative, budget).allot() if min(budget) > 0 else None


def _only_checks(state: State) -> bool:
    return not (state.task.store or state.task.probe)


class _Allotter:
    def __init__(self, tables: Tables, representative: Callable[[Node], Node], budget: Cost) -> None:
        self._left = budget
        self._tables = tables
        self._representative = representative
        self._cost = cache(costs.of_function)
        self._stand_ins: dict[State, State] = {}
        self._first_checking: dict[Hashable, State] = {}
        # The machine validates by the parser's tables, so any table serves that checks the same.
        self._checking_tables = {
            self._checks_of(state): table
            for state, table in tables.of_states.items()
            if not (state.task.memoized or state.task.is_refused)
        }

    def _checks_of(self, state: State) -> Hashable:
        """Subschemas that mean the same differ only in their errors, and dedicated code gives none."""
        must = frozenset(map(self._representative, state.task.must))
        return must, replace(state.task, must=(), store=None, probe=())

    def _stand_in(self, state: State) -> State:
        if state not in self._stand_ins:
            self._stand_ins[state] = (
                self._first_checking.setdefault(self._checks_of(state), state)
                if _only_checks(state)
                else state
            )
        return self._stand_ins[state]

    def _table(self, part: Part) -> Table | None:
        if isinstance(part, Shape):
            return self._tables.nested.get(part)
        if not _only_checks(part):
            return self._tables.of_states.get(part)
        return self._checking_tables.get(self._checks_of(part))

    def _shares(self, part: Part) -> Iterator[tuple[Part, float]]:
        if isinstance(part, State):
            return ((self._stand_in(callee), share) for callee, share in callee_shares(part))
        return ((inner, share) for inner, share in part_shares(part) if is_container(inner))

    def _roots(self) -> Iterator[Part]:
        for unit, root in self._tables.roots.items():
            yield self._stand_in(root.plan.validate)
            if not root.encoding.is_streamed:
                yield self._stand_in(root.plan.parse)
                yield from filter(is_container, [without_null(unit.shape)])

    def _worth(self, part: Part) -> float:
        """What a function saves on each visit, for each millisecond that it costs."""
        if isinstance(part, Shape):
            saving = _ENCODER_WEIGHT * sum((share for _, share in part_shares(part)), 1.0)
        else:
            saving = (_VALIDATOR_WEIGHT if _only_checks(part) else 1) * (
                tokens_per_visit(part) + costs.formula_count(part) / 10
            )
        return saving / (1 + self._cost(part).milliseconds)

    def _cover(self) -> tuple[dict[Part, float], dict[Part, Table]]:
        """Walks out from the roots, the most rewarding part first. Gives the heat of each part that gets a
        function, and the table of each cold one."""
        heat: dict[Part, float] = defaultdict(float)
        covered: dict[Part, None] = {}
        cold: dict[Part, Table] = {}
        queue: list[tuple[float, int, Part]] = []
        turns, worth = count(), cache(self._worth)
        kept = Cost(*(_FOR_INLINING * each for each in self._left))

        def warm(part: Part, visits: float) -> None:
            heat[part] = min(heat[part] + visits, _HOTTEST)
            if part not in covered and part not in cold:
                heapq.heappush(queue, (-heat[part] * worth(part), next(turns), part))

        for root in self._roots():
            warm(root, _HOTTEST)
        while queue:
            part = heapq.heappop(queue)[-1]
            if part in covered or part in cold:
                continue
            cost = self._cost(part)
            if cost.size and not cost.fits(self._left.less(kept)) and (table := self._table(part)):
                cold[part] = table
                continue
            self._left = self._left.less(cost)
            covered[part] = None
            for inner, share in self._shares(part):
                warm(inner, heat[part] * share)
        return {part: heat[part] for part in covered}, cold

    def _buy(self, cost: Cost, share: float = 1) -> bool:
        """Spends the cost, if it is within that share of what is left."""
        if fits := cost.fits(self._left, share):
            self._left = self._left.less(cost)
        return fits

    def allot(self) -> Allotment:
        shapes = reachable(*(unit.shape for unit in self._tables.roots))
        are_plain = not any(isinstance(shape, Bytes) or is_streamed(shape) for shape in shapes)
        has_copies = are_plain and self._buy(costs.of_copies(shapes), _FOR_COPIES)
        heat, cold = self._cover()
        extra = {part: costs.of_inlining(part) for part in heat if isinstance(part, State)}
        by_worth = sorted(
            extra, key=lambda state: -heat[state] * tokens_per_visit(state) / extra[state].milliseconds
        )
        inlined = frozenset([state for state in by_worth if self._buy(extra[state])])
        return Allotment(self._stand_ins, inlined, cold, has_copies)
