"""A DFA as a short list of edges: a tenth of the flash of code or a table, at a few times their time."""

from collections import Counter
from functools import cache
from itertools import accumulate, groupby
from typing import NamedTuple

from ..ctext import CWriter
from .charset import FIRST_NON_ASCII
from .dfa import ACCEPT, REJECT, Dfa, build_dfa
from .pattern import Engine, Pattern

_MOST_EDGES = 255  # FRL_EDGE_ACCEPTS
_MOST_REPEATS = 63  # The most that frl_edge.repeats holds.
_LAST_BYTE = 0xFF
# With fewer states, re2c's code is hardly larger than the edges and their matcher.
_FEWEST_STATES = 20


class _Edge(NamedTuple):
    first: int
    last: int
    target: int


class CompactState(NamedTuple):
    number: int
    edges: tuple[_Edge, ...]
    repeats: int  # How many more characters its edges must take before one is followed.
    accepts: bool


@cache
def compact_states(pattern: Pattern) -> tuple[CompactState, ...]:
    """The start comes first. There are none if the pattern does not suit this form."""
    if pattern.engine not in (Engine.RE2C, Engine.DFA):
        return ()
    # A format comes without a DFA, and that of a long grammar would take time to build and then not fit.
    dfa = pattern.dfa or (build_dfa(pattern.tree) if len(pattern.nfa.steps) <= _MOST_EDGES else None)
    if dfa is None or (pattern.engine is Engine.RE2C and len(dfa.rows) < _FEWEST_STATES):
        return ()
    # The matcher judges a character beyond ASCII by its first byte.
    beyond_ascii = dfa.alphabet.symbols[dfa.alphabet.starts.index(FIRST_NON_ASCII) :]
    if any(len({row[symbol] for symbol in beyond_ascii}) > 1 for row in dfa.rows):
        return ()
    states = _fold_repeats(dfa)
    return states if sum(len(state.edges) or 1 for state in states) <= _MOST_EDGES else ()


def _edges_of(dfa: Dfa, state: int) -> tuple[_Edge, ...]:
    def target(byte: int) -> int:
        return dfa.rows[state][dfa.alphabet.symbol_of(min(byte, FIRST_NON_ASCII))]

    spans = ((key, list(span)) for key, span in groupby(range(_LAST_BYTE + 1), target))
    return tuple(_Edge(span[0], span[-1], key) for key, span in spans if key != REJECT)


def _fold_repeats(dfa: Dfa) -> tuple[CompactState, ...]:
    """Makes one state of each chain that takes the same characters again and again, as [0-9a-f]{64} does."""
    edges = {state: _edges_of(dfa, state) for state in range(ACCEPT + 1, len(dfa.rows))}
    targets = {state: {edge.target for edge in out} for state, out in edges.items()}
    entries = Counter([dfa.start, *(target for out in targets.values() for target in out)])

    def continues(state: int, following: int) -> bool:
        return (
            following > ACCEPT
            and entries[following] == len(targets[state]) == len(targets[following]) == 1
            and dfa.accepts_at_end[state] == dfa.accepts_at_end[following]
            and [edge[:2] for edge in edges[state]] == [edge[:2] for edge in edges[following]]
        )

    states, reached = [], [dfa.start]
    for first in reached:
        last, repeats = first, 0
        while repeats < _MOST_REPEATS and edges[last] and continues(last, edges[last][0].target):
            last, repeats = edges[last][0].target, repeats + 1
        states.append(CompactState(first, edges[last], repeats, dfa.accepts_at_end[first]))
        reached += sorted(targets[last] - {ACCEPT, *reached})
    return tuple(states)


def _byte(value: int) -> str:
    character = chr(value)
    return f"'{character}'" if character.isascii() and character.isalnum() else f"0x{value:02X}"


def write_edges(c: CWriter, states: tuple[CompactState, ...]) -> str:
    """Writes the table, and returns the call that runs it."""
    starts = accumulate((len(state.edges) or 1 for state in states), initial=0)
    index = {state.number: str(start) for state, start in zip(states, starts, strict=False)}
    index[ACCEPT] = "FRL_EDGE_ACCEPTS"
    with c.block("static const frl_edge edges[] =", "};"):
        c.items(
            f"{{{_byte(edge.first)}, {_byte(edge.last)}, {index[edge.target]}, {state.repeats}, "
            f"{int(position == len(edges))}, {int(state.accepts)}}}"
            for state in states
            for edges in [state.edges or (_Edge(1, 0, state.number),)]  # A range that holds no byte.
            for position, edge in enumerate(edges, 1)
        )
    return "frl_edges_match(edges, text, len)"
