"""Builds a short string that satisfies some literals, by an A* search of its patterns' product automaton."""

import heapq
import string
from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from ..front.constraints import Among, AtLeast, Matches
from ..patterns import Pattern
from ..patterns.charset import HIGH_SURROGATES, LAST_CODE_POINT, LOW_SURROGATES
from ..patterns.dfa import ACCEPT, REJECT
from ..patterns.tree import Tree
from .automata import START, Automaton, approximation, is_word, length_range
from .outcomes import MAX_SIZE, TOO_LARGE, Budget, Doubt, Found, Literal, Outcome, count_range
from .validator import scalar_holds

# In the order of preference. With all of ASCII here, \b needs no further characters.
_READABLE = string.ascii_lowercase + string.digits + string.ascii_uppercase + "-_." + string.punctuation + " "
_SURROGATES = range(HIGH_SURROGATES.start, LOW_SURROGATES.stop)
_STEPS_FOR_ONE_SEARCH = 1_000_000


class StringBuilder:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._by_tree: dict[Tree, Automaton] = {}
        self._by_pattern: dict[tuple[Pattern, bool], Automaton] = {}

    def build(self, literals: Sequence[Literal]) -> Outcome:
        sets = [(atom.values, holds) for atom, holds, _ in literals if isinstance(atom, Among)]
        excluded = frozenset(value for values, holds in sets if not holds for value in values)
        patterns = [(atom.pattern, holds) for atom, holds, _ in literals if isinstance(atom, Matches)]
        tests = [literal for literal in literals if isinstance(literal.atom, (AtLeast, Matches))]
        self._budget.spend(sum(len(values) for values, _ in sets) // 8)

        def passes(text: str) -> bool:
            self._budget.spend(len(tests))
            return all(scalar_holds(atom, text) == holds for atom, holds, _ in tests)

        if listed := [values for values, holds in sets if holds]:
            allowed = frozenset(listed[0]).intersection(*listed[1:]) - excluded
            return next((Found(text) for text in listed[0] if text in allowed and passes(text)), None)

        doubt = None
        for least, most, relevant in _length_ranges(*count_range(literals), patterns):
            # The wider approximation can prove that there is no string, and the narrower one can find one.
            outcome = self._search(relevant, excluded, least, most, wider=True)
            if isinstance(outcome, Found) and not passes(outcome.value):
                outcome = self._search(relevant, excluded, least, most, wider=False) or Doubt(
                    "the answer depends on a leap second, or on a lookahead inside a lookbehind"
                )
            if isinstance(outcome, Found):
                return outcome
            doubt = doubt or outcome
        return doubt

    def _search(
        self,
        patterns: list[tuple[Pattern, bool]],
        excluded: frozenset[str],
        least: int,
        most: int,
        *,
        wider: bool,
    ) -> Outcome:
        automata = [(self._automaton(pattern, wider=wider == holds), holds) for pattern, holds in patterns]
        product = _Product(automata, excluded, self._budget)
        # Without a least length each state is visited once, which is the quicker way to find nothing.
        shortest = product.search(0, most)
        is_short = isinstance(shortest, Found) and len(shortest.value) < least
        return product.search(least, most) if is_short else shortest

    def _automaton(self, pattern: Pattern, *, wider: bool) -> Automaton:
        if (pattern, wider) not in self._by_pattern:
            tree = approximation(pattern, wider=wider)
            if tree not in self._by_tree:
                self._by_tree[tree] = Automaton(tree, self._budget)
            self._by_pattern[pattern, wider] = self._by_tree[tree]
        return self._by_pattern[pattern, wider]


def _length_ranges(
    least: int, most: int, patterns: list[tuple[Pattern, bool]]
) -> Iterator[tuple[int, int, list[tuple[Pattern, bool]]]]:
    """Cuts the lengths where a pattern's own range starts or ends. Outside it the pattern cannot match."""
    ranges = [length_range(pattern) for pattern, _ in patterns]
    spans = [range(low, (most if high is None else high) + 1) for low, high in ranges]
    edges = {least, most + 1, *(edge for span in spans for edge in (span.start, span.stop))}
    for low, stop in pairwise(sorted(edge for edge in edges if least <= edge <= most + 1)):
        if all(low in span for span, (_, holds) in zip(spans, patterns, strict=True) if holds):
            yield low, stop - 1, [each for span, each in zip(spans, patterns, strict=True) if low in span]


class _ProductState(NamedTuple):
    states: tuple[int, ...]  # One for each automaton.
    excluded_prefix: int  # A node of the trie of excluded strings, or _OFF_THE_TRIE.


class _Text(NamedTuple):
    """A linked list, so that a step of the search copies nothing."""

    before: "_Text | None"
    character: str
    repeats: int


_OFF_THE_TRIE = -1


class _Product:
    def __init__(
        self, automata: list[tuple[Automaton, bool]], excluded: frozenset[str], budget: Budget
    ) -> None:
        self._automata = automata
        self._budget = budget
        self._trie: dict[tuple[int, str], int] = {}
        self._excluded_nodes = set()
        for text in excluded:
            node = 0
            for character in text:
                node = self._trie.setdefault((node, character), len(self._trie) + 1)
            self._excluded_nodes.add(node)
        self._characters = self._distinct_characters({character for _, character in self._trie})
        budget.spend(len(self._trie) // 4 + len(_READABLE) * len(automata))
        self._moves: dict[_ProductState, dict[_ProductState, str]] = {}

    def _distinct_characters(self, singled_out: set[str]) -> list[str]:
        """One character from each class that the automata and the excluded strings tell apart."""
        edges = {
            0,
            _SURROGATES.stop,
            *(ord(character) + step for character in singled_out for step in (0, 1)),
        }
        edges.update(start for automaton, _ in self._automata for start in automaton.alphabet.starts)
        others = [chr(edge) for edge in sorted(edges) if edge <= LAST_CODE_POINT and edge not in _SURROGATES]
        sees_words = any(automaton.sees_words for automaton, _ in self._automata)
        classes: dict[object, str] = {}
        for character in [*_READABLE, *sorted(others, key=lambda each: not each.isprintable())]:
            symbols = [automaton.alphabet.symbol_of(ord(character)) for automaton, _ in self._automata]
            key = (character in singled_out and character, sees_words and is_word(character), *symbols)
            classes.setdefault(key, character)
        return list(classes.values())

    def search(self, least: int, most: int) -> Outcome:
        start = _ProductState((START,) * len(self._automata), 0)
        give_up_at = self._budget.left - _STEPS_FOR_ONE_SEARCH
        order = count()
        queue: list[tuple[int, int, int, _ProductState, _Text | None]] = [(0, 0, next(order), start, None)]
        shortest = {(start, 0): 0}  # Past `least`, only the shortest way to a state matters.
        while queue:
            _, negated_length, _, state, text = heapq.heappop(queue)
            length = -negated_length
            if length >= least and self._accepts(state):
                return TOO_LARGE if length > MAX_SIZE else Found(_spelled(text))
            if self._budget.left < give_up_at:
                return Doubt("the patterns have too many states")
            for target, character in self._moves_from(state).items() if length < most else ():
                self._budget.spend(2)
                distance = self._distance(target)
                # A loop can be taken many times in one step, which makes a long string quick to find.
                for repeats in {1, max(least - length - distance, 1)} if target == state else (1,):
                    reached = length + repeats
                    if reached < shortest.get((target, min(reached, least)), most + 1):
                        shortest[target, min(reached, least)] = reached
                        rank = max(reached + distance, least), -reached, next(order)
                        heapq.heappush(queue, (*rank, target, _Text(text, character, repeats)))
        return None

    def _accepts(self, state: _ProductState) -> bool:
        return state.excluded_prefix not in self._excluded_nodes and all(
            automaton.accepts(each) == holds
            for (automaton, holds), each in zip(self._automata, state.states, strict=True)
        )

    def _distance(self, state: _ProductState) -> int:
        pairs = zip(self._automata, state.states, strict=True)
        return max((automaton.distances[each] for (automaton, holds), each in pairs if holds), default=0)

    def _moves_from(self, state: _ProductState) -> dict[_ProductState, str]:
        if state not in self._moves:
            self._budget.spend(len(self._characters) * (1 + len(self._automata)) // 2)
            moves: dict[_ProductState, str] = {}
            for character in self._characters:
                targets = []
                for (automaton, holds), each in zip(self._automata, state.states, strict=True):
                    targets.append(automaton.move(each, character))
                    if targets[-1] == (REJECT if holds else ACCEPT):
                        break
                else:
                    node = self._trie.get((state.excluded_prefix, character), _OFF_THE_TRIE)
                    moves.setdefault(_ProductState(tuple(targets), node), character)
            self._moves[state] = moves
        return self._moves[state]


def _spelled(text: _Text | None) -> str:
    pieces = []
    while text:
        pieces.append(text.character * text.repeats)
        text = text.before
    return "".join(reversed(pieces))
