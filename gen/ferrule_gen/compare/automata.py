"""A pattern as a deterministic automaton whose states are made only when a search gets to them."""

from ..patterns import Pattern
from ..patterns.dfa import ACCEPT, MATCHED, REJECT, Subsets, Threads, starting_at
from ..patterns.nfa import Nfa, Op, build_nfa
from ..patterns.parser import parse_tree
from ..patterns.tree import EMPTY, Anchor, Chars, Choice, Look, Node, Repeat, Sequence, sequence, walk
from .outcomes import Budget

START = 2
_NEVER = Chars(())

# Some formats have a check beyond their grammar. Only a string that starts like this can fail it.
_MAY_FAIL_THE_CHECK = {"date-time": ".{17}6", "time": ".{6}6", "hostname": r"([^.]*\.)*[^.]{64}"}
_LONGEST_HOSTNAME = 253


def is_word(character: str) -> bool:
    return character == "_" or (character.isascii() and character.isalnum())


def length_range(pattern: Pattern) -> tuple[int, int | None]:
    """A match needs such a length, as well as the automaton's consent."""
    if pattern.is_format and pattern.source == "hostname":
        return 0, _LONGEST_HOSTNAME
    return pattern.length or (0, None)


def approximation(pattern: Pattern, *, wider: bool) -> Node:
    """A tree that matches at least the pattern's strings, or else at most those.

    The two differ only for a lookbehind and for a format's check, which the automata cannot follow.
    """
    tree = _replace_lookbehind(pattern.tree, EMPTY if wider else _NEVER)
    if wider or not pattern.check:
        return tree
    suspect = parse_tree(_MAY_FAIL_THE_CHECK.get(pattern.source, ""))
    return sequence([Anchor.START, Look(suspect, behind=False, negated=True), tree])


def _replace_lookbehind(node: Node, stand_in: Node) -> Node:
    match node:
        case Look() if any(isinstance(part, Look) and part.behind for part in walk(node)):
            return stand_in
        case Sequence(parts) | Choice(parts):
            return type(node)(tuple(_replace_lookbehind(part, stand_in) for part in parts))
        case Repeat(body, least, most):
            return Repeat(_replace_lookbehind(body, stand_in), least, most)
    return node


class Automaton(Subsets):
    """States are numbers. As in a Dfa, no character leads out of REJECT or ACCEPT."""

    def __init__(self, tree: Node, budget: Budget) -> None:
        nfa = build_nfa(tree, inline_lookahead=True)
        super().__init__(nfa)
        self.alphabet = nfa.alphabet
        self.sees_words = any(step.op in (Op.BOUNDARY, Op.NOT_BOUNDARY) for step in nfa.steps)
        self._budget = budget
        self._step_distances = _distances_to_match(nfa)
        # A state is its threads, and whether a word character came last. `^` holds at START alone.
        self._states: list[tuple[Threads, bool]] = [(frozenset(), False), (frozenset({MATCHED}), False)]
        self._numbers = {state: number for number, state in enumerate(self._states)}
        self._states.append((starting_at(nfa.passes[-1].entry), False))
        self.distances = [0, 0, self._distance(self._states[START][0])]  # A guess of the characters to go.
        self._closures: dict[tuple[int, bool, bool], Threads] = {}
        self._moves: dict[tuple[int, str], int] = {}

    def accepts(self, state: int) -> bool:
        return MATCHED in self._closure(state, before_word=False, at_end=True)

    def move(self, state: int, character: str) -> int:
        if state < START:
            return state
        if (state, character) not in self._moves:
            word = self.sees_words and is_word(character)
            waiting = self._closure(state, before_word=word, at_end=False)
            if MATCHED in waiting:
                target = ACCEPT
            elif threads := self._advance(waiting, self.alphabet.symbol_of(ord(character))):
                target = self._numbers.setdefault((threads, word), len(self._states))
                if target == len(self._states):
                    self._states.append((threads, word))
                    self.distances.append(self._distance(threads))
            else:
                target = REJECT
            self._moves[state, character] = target
        return self._moves[state, character]

    def _closure(self, state: int, *, before_word: bool, at_end: bool) -> Threads:
        key = state, before_word, at_end
        if key not in self._closures:
            threads, after_word = self._states[state]
            anchors = {Op.BOUNDARY if after_word != before_word else Op.NOT_BOUNDARY}
            anchors |= {op for op, holds in ((Op.START, state == START), (Op.END, at_end)) if holds}
            self._closures[key] = self._close(threads, anchors)
        return self._closures[key]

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
