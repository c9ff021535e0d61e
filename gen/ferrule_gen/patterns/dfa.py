"""The minimal DFA of a search, if it is small. It stops as soon as the verdict is known."""

from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from .alphabet import Alphabet
from .nfa import Nfa, Op, build_nfa
from .simulate import consume
from .tree import Anchor, Look, Tree, walk

# The two states that are verdicts; frl_dfa_matches knows them by these numbers.
REJECT, ACCEPT = 0, 1

MAX_CELLS = 4096  # 8 KB of table
_MAX_UNMERGED_STATES = 600
_MAX_THREAD_VISITS = 100_000
_MAX_PAIR_VISITS = 20_000


@dataclass(frozen=True)
class Dfa:
    alphabet: Alphabet
    start: int
    rows: tuple[tuple[int, ...], ...]  # The next state, by state and symbol.
    accepts_at_end: tuple[bool, ...]
    cuts_matches_short: bool  # Whether it ever accepts where a longer match could follow.


def build_dfa(tree: Tree) -> Dfa | None:
    """None if the pattern looks behind or the automaton is over budget."""
    for node in walk(tree):
        if node in (Anchor.BOUNDARY, Anchor.NOT_BOUNDARY) or (isinstance(node, Look) and node.behind):
            return None
    try:
        dfa = _minimize(Subsets(build_nfa(tree, inline_lookahead=True)).explore())
    except _OverBudgetError:
        return None
    return dfa if len(dfa.rows) * len(dfa.alphabet) <= MAX_CELLS else None


def may_both_accept(a: Dfa, b: Dfa) -> bool:
    """Searches the product automaton, and says True if that takes long."""
    starts = {*a.alphabet.starts, *b.alphabet.starts}
    symbols = {(a.alphabet.symbol_of(start), b.alphabet.symbol_of(start)) for start in starts}
    pairs = [(a.start, b.start)]
    seen = set(pairs)
    for left, right in pairs:
        if (a.accepts_at_end[left] and b.accepts_at_end[right]) or len(pairs) * len(
            symbols
        ) > _MAX_PAIR_VISITS:
            return True
        following = {(a.rows[left][x], b.rows[right][y]) for x, y in symbols} - seen
        seen |= following
        pairs += [pair for pair in following if REJECT not in pair]
    return False


def longest_match(dfa: Dfa) -> int | None:
    """The most code points that a matching string has, if there is a most."""
    following = {dfa.start: set(dfa.rows[dfa.start]) - {REJECT}} | {
        state: set(row) - {REJECT} for state, row in enumerate(dfa.rows) if state > ACCEPT
    }
    if any(ACCEPT in targets for targets in following.values()):
        return None
    lengths: dict[int, int] = {}
    try:
        for state in TopologicalSorter(following).static_order():
            lengths[state] = max((lengths[target] + 1 for target in following[state]), default=0)
    except CycleError:
        return None
    return lengths[dfa.start]


class _OverBudgetError(Exception):
    pass


class _Lookahead(NamedTuple):
    """An assertion still undecided. Its own threads read on beside the thread that depends on it."""

    negated: bool
    threads: "Threads"


class _Thread(NamedTuple):
    step: int
    counted: int
    provided: frozenset[_Lookahead]


Threads = frozenset[_Thread]
MATCHED = _Thread(0, 0, frozenset())


def starting_at(step: int) -> Threads:
    return frozenset({_Thread(step, 0, frozenset())})


class Subsets:
    def __init__(self, nfa: Nfa) -> None:
        self._nfa = nfa
        self._visits = 0

    def explore(self) -> Dfa:
        symbols = range(len(self._nfa.alphabet))
        # The start is never looked up, because `^` holds there alone.
        states = [frozenset(), frozenset({MATCHED}), starting_at(self._nfa.passes[-1].entry)]
        start = len(states) - 1
        numbers = {states[REJECT]: REJECT, states[ACCEPT]: ACCEPT}
        rows, accepts_at_end, cuts_short = [], [], False
        for number, threads in enumerate(states):
            if number > _MAX_UNMERGED_STATES:
                raise _OverBudgetError
            anchors = {Op.START} if number == start else set()
            waiting = self._close(threads, anchors)
            accepts_at_end.append(MATCHED in self._close(threads, anchors | {Op.END}))
            cuts_short |= MATCHED in waiting and len(waiting) > 1
            row = []
            for symbol in symbols:
                target = states[ACCEPT] if MATCHED in waiting else self._advance(waiting, symbol)
                if target not in numbers:
                    numbers[target] = len(states)
                    states.append(target)
                row.append(numbers[target])
            rows.append(tuple(row))
        return Dfa(self._nfa.alphabet, start, tuple(rows), tuple(accepts_at_end), cuts_short)

    def _spend(self, visits: int) -> None:
        self._visits += visits
        if self._visits > _MAX_THREAD_VISITS:
            raise _OverBudgetError

    def _advance(self, waiting: Threads, symbol: int) -> Threads:
        self._spend(len(waiting) + 1)
        moved = []
        for step, counted, provided in waiting:
            places = [(step, 0)] if step == MATCHED.step else list(consume(self._nfa, step, counted, symbol))
            if places:
                advanced = frozenset(
                    _Lookahead(negated, self._advance(threads, symbol)) for negated, threads in provided
                )
                moved += [_Thread(*place, advanced) for place in places]
        return frozenset(moved)

    def _close(self, threads: Threads, anchors: set[Op]) -> Threads:
        """The threads that have matched or wait for a character, where just these anchors hold."""
        pending = [
            _Thread(step, counted, undecided)
            for step, counted, provided in threads
            if (undecided := self._decide(provided, anchors)) is not None
        ]
        reached, waiting = set(), []
        while pending:
            thread = pending.pop()
            if thread in reached:
                continue
            reached.add(thread)
            self._spend(1)
            op, operand, following = self._nfa.steps[thread.step]
            if op is Op.MATCH or (op in (Op.CHAR, Op.COUNT) and Op.END not in anchors):
                waiting.append(thread)
            elif op is Op.FORK:
                pending += [_Thread(operand, 0, thread.provided), _Thread(following, 0, thread.provided)]
            elif op in anchors:
                pending.append(_Thread(following, 0, thread.provided))
            elif op in (Op.LOOK, Op.NOT_LOOK):
                asked = _Lookahead(op is Op.NOT_LOOK, self._threads_of_look(operand))
                if (undecided := self._decide(frozenset({asked}), anchors)) is not None:
                    pending.append(_Thread(following, 0, thread.provided | undecided))
        return frozenset(waiting)

    def _threads_of_look(self, index: int) -> Threads:
        return starting_at(self._nfa.passes[index].entry)

    def _decide(self, lookaheads: frozenset[_Lookahead], anchors: set[Op]) -> frozenset[_Lookahead] | None:
        """Drops the lookaheads that hold; None if one fails. All are visited, so that the cost is the same
        in any order of the set."""
        undecided, failed = [], False
        for negated, threads in lookaheads:
            waiting = self._close(threads, anchors)
            if waiting and MATCHED not in waiting:
                undecided.append(_Lookahead(negated, waiting))
            elif bool(waiting) == negated:
                failed = True
        return None if failed else frozenset(undecided)


def _minimize(dfa: Dfa) -> Dfa:
    """Moore's refinement. Blocks are numbered as met, so REJECT and ACCEPT keep their numbers."""
    blocks = [int(accepts) for accepts in dfa.accepts_at_end]
    while True:
        numbers: dict[tuple[int, ...], int] = {}
        refined = [
            numbers.setdefault((block, *map(blocks.__getitem__, row)), len(numbers))
            for block, row in zip(blocks, dfa.rows, strict=True)
        ]
        if refined == blocks:
            break
        blocks = refined
    accepts_at_end = dict(zip(blocks, dfa.accepts_at_end, strict=True))
    rows = tuple(signature[1:] for signature in numbers)
    cuts_short = dfa.cuts_matches_short or blocks.count(ACCEPT) > 1
    return Dfa(dfa.alphabet, blocks[dfa.start], rows, tuple(accepts_at_end.values()), cuts_short)
