"""A pattern as a deterministic automaton whose states are made only when a search gets to them."""

from typing import NamedTuple

from ..patterns import Pattern
from ..patterns.dfa import ACCEPT, MATCHED, REJECT, Subsets, Threads, starting_at
from ..patterns.nfa import Nfa, Op, build_nfa
from ..patterns.parser import parse_tree
from ..patterns.tree import EMPTY, Anchor, Chars, Choice, Look, Repeat, Sequence, Tree, sequence, walk
from .outcomes import Budget

START = 2
_NEVER = Chars(())

# Some formats have a check beyond their grammar. Only a string that starts like this can fail it.
_MAY_FAIL_THE_CHECK = {"date-time": ".{17}6", "time": ".{6}6", "hostname": r"([^.]*\.)*[^.]{64}"}
_LONGEST_HOSTNAME = 253


def is_word(character: str) -> bool:
    return character == "_" or (character.isascii() and character.isalnum())


def length_range(pattern: Pattern) -> tuple[int, int | None]:
    """The lengths that a matching string may have. The automaton does not check them."""
    if pattern.is_format and pattern.source == "hostname":
        return 0, _LONGEST_HOSTNAME
    return pattern.length or (0, None)


def approximation(pattern: Pattern, *, wider: bool) -> Tree:
    """A tree that matches at least the pattern's strings, or else at most those.

    The two differ only for what an Automaton cannot follow: a format's check, and a lookahead inside a
    lookbehind.
    """
    tree = _replace_mixed_looks(pattern.tree, EMPTY if wider else _NEVER)
    if wider or not pattern.check:
        return tree
    suspect = parse_tree(_MAY_FAIL_THE_CHECK.get(pattern.source, ""))
    return sequence([Anchor.START, Look(suspect, behind=False, negated=True), tree])


def _replace_mixed_looks(node: Tree, stand_in: Tree) -> Tree:
    match node:
        case Look() if any(_looks(each, behind=False) for each in _looks(node, behind=True)):
            return stand_in
        case Sequence(parts) | Choice(parts):
            return type(node)(tuple(_replace_mixed_looks(part, stand_in) for part in parts))
        case Repeat(body, least, most):
            return Repeat(_replace_mixed_looks(body, stand_in), least, most)
    return node


def _looks(node: Tree, *, behind: bool) -> list[Look]:
    return [part for part in walk(node) if isinstance(part, Look) and part.behind == behind]


class _DfaState(NamedTuple):
    threads: Threads
    behind: tuple[Threads, ...] = ()  # Each lookbehind is a search of its own, which reads along.
    after_word: bool = False


class Automaton(Subsets):
    """States are numbers. As in a Dfa, no character leads out of REJECT or ACCEPT."""

    def __init__(self, tree: Tree, budget: Budget) -> None:
        nfa = build_nfa(tree, inline_lookahead=True)
        super().__init__(nfa)
        self.alphabet = nfa.alphabet
        self.sees_words = any(step.op in (Op.BOUNDARY, Op.NOT_BOUNDARY) for step in nfa.steps)
        self._budget = budget
        self._step_distances = _distances_to_match(nfa)
        # For each lookbehind, inner ones first: MATCHED if it holds at the position that is being closed.
        self._lookbehinds = {at: Threads() for at, each in enumerate(nfa.passes) if each.is_lookbehind}
        entries = [starting_at(each.entry) for each in nfa.passes]
        start = _DfaState(entries[-1], tuple(entries[at] for at in self._lookbehinds))
        self._states = [_DfaState(Threads()), _DfaState(Threads({MATCHED})), start]
        self._numbers: dict[_DfaState, int] = {}  # START is never looked up, because `^` holds there alone.
        self.distances = [0, 0, self._distance(start.threads)]  # A guess of the characters still to come.
        self._closures: dict[tuple[int, bool, bool], _DfaState] = {}
        self._moves: dict[tuple[int, str], int] = {}

    def accepts(self, state: int) -> bool:
        if state < START:
            return state == ACCEPT
        return MATCHED in self._closure(state, before_word=False, at_end=True).threads

    def move(self, state: int, character: str) -> int:
        if state < START:
            return state
        if (state, character) not in self._moves:
            self._moves[state, character] = self._target(state, character)
        return self._moves[state, character]

    def _target(self, state: int, character: str) -> int:
        word, symbol = self.sees_words and is_word(character), self.alphabet.symbol_of(ord(character))
        waiting = self._closure(state, before_word=word, at_end=False)
        if MATCHED in waiting.threads:
            return ACCEPT
        if not (threads := self._advance(waiting.threads, symbol)):
            return REJECT
        target = _DfaState(threads, tuple(self._advance(each, symbol) for each in waiting.behind), word)
        if target not in self._numbers:
            self._numbers[target] = len(self._states)
            self._states.append(target)
            self.distances.append(self._distance(threads))
        return self._numbers[target]

    def _closure(self, number: int, *, before_word: bool, at_end: bool) -> _DfaState:
        key = number, before_word, at_end
        if key not in self._closures:
            state, behind = self._states[number], []
            anchors = {Op.BOUNDARY if state.after_word != before_word else Op.NOT_BOUNDARY}
            anchors |= {op for op, holds in ((Op.START, number == START), (Op.END, at_end)) if holds}
            for index, threads in zip(self._lookbehinds, state.behind, strict=True):
                closed = self._close(threads, anchors)
                self._lookbehinds[index] = closed & {MATCHED}
                behind.append(closed - {MATCHED})
            self._closures[key] = _DfaState(self._close(state.threads, anchors), tuple(behind))
        return self._closures[key]

    def _threads_of_look(self, index: int) -> Threads:
        return self._lookbehinds[index] if index in self._lookbehinds else super()._threads_of_look(index)

    def _distance(self, threads: Threads) -> int:
        return min(
            max(self._step_distances[step] - counted, 0)
            + sum(self._distance(look.threads) for look in provided if not look.negated and look.threads)
            for step, counted, provided in threads
        )

    def _spend(self, visits: int) -> None:
        self._budget.spend(visits)


def _distances_to_match(nfa: Nfa) -> list[int]:
    """Each step comes after those that it leads to, but for the way back into a loop."""
    distances = [0]
    for op, operand, following in nfa.steps[1:]:
        distance = distances[following]
        if op is Op.FORK and operand < len(distances):
            distance = min(distance, distances[operand])
        distances.append(distance + (nfa.counters[operand].least if op is Op.COUNT else op is Op.CHAR))
    return distances
