"""Orders a DFA's states so that its matcher can pass several characters at once. See note [runs]."""

from collections import Counter
from itertools import pairwise

from .charset import FIRST_NON_ASCII
from .dfa import ACCEPT, Dfa

LOOP = 0xFFFF  # FRL_DFA_LOOP
_SHORTEST_RUN = 3


def lay_out_runs(dfa: Dfa) -> dict[int, int]:
    """The run of each state that is no verdict, in the order in which their rows are to lie."""
    weights = Counter(dfa.alphabet.symbol_of(code_point) for code_point in range(FIRST_NON_ASCII))
    states = range(ACCEPT + 1, len(dfa.rows))
    usual = {state: _usual_target(dfa, state, weights) for state in states}

    placed: dict[int, None] = {}
    for first in states:
        state = first
        while state > ACCEPT and state not in placed:
            placed[state] = None
            state = usual[state]
    order = list(placed)

    runs = {}
    for position, state in enumerate(order):
        symbols = [symbol for symbol in weights if dfa.rows[state][symbol] == usual[state]]
        if usual[state] <= ACCEPT or sum(weights[symbol] for symbol in symbols) == 1:
            runs[state] = 0
        else:
            runs[state] = LOOP if usual[state] == state else _run_length(dfa, order[position:], symbols)
    return runs


def _run_length(dfa: Dfa, chain: list[int], symbols: list[int]) -> int:
    length = 0
    for state, following in pairwise(chain):
        if any(dfa.rows[state][symbol] != following for symbol in symbols):
            break
        length += 1
    return length if length >= _SHORTEST_RUN else 0


def _usual_target(dfa: Dfa, state: int, weights: Counter[int]) -> int:
    """Where the most ASCII characters lead, verdicts aside."""
    targets: Counter[int] = Counter()
    for symbol, weight in weights.items():
        if (target := dfa.rows[state][symbol]) > ACCEPT:
            targets[target] += weight
    return max(targets, key=targets.__getitem__, default=ACCEPT)
