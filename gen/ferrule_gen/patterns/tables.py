"""The constant tables that frl_pattern.c runs, written inside the matcher's function."""

from collections.abc import Iterable
from itertools import accumulate

from ..ctext import CWriter
from .alphabet import SYMBOL_BITS, Alphabet
from .charset import FIRST_NON_ASCII
from .dfa import ACCEPT, REJECT, Dfa
from .nfa import Nfa
from .runs import lay_out_runs

_DFA_ROW_HEAD = 2


def _array(c: CWriter, element: str, name: str, items: Iterable[object]) -> None:
    with c.block(f"static const {element} {name}[] =", "};"):
        c.items(map(str, items))


def _struct(c: CWriter, type_name: str, name: str, fields: dict[str, object]) -> None:
    with c.block(f"static const {type_name} {name} =", "};"):
        c.items(f".{field} = {value}" for field, value in fields.items())


def _alphabet(c: CWriter, alphabet: Alphabet) -> str:
    """Writes the arrays of an frl_alphabet, and returns its initializer."""
    _array(c, "uint8_t", "ascii", map(alphabet.symbol_of, range(FIRST_NON_ASCII)))
    runs = [
        f"0x{start << SYMBOL_BITS | symbol:X}"
        for start, symbol in zip(alphabet.starts, alphabet.symbols, strict=True)
        if start >= FIRST_NON_ASCII
    ]
    _array(c, "uint32_t", "runs", runs)
    return f"{{ascii, runs, {len(runs)}}}"


def write_dfa(c: CWriter, dfa: Dfa) -> None:
    runs = lay_out_runs(dfa)
    width = _DFA_ROW_HEAD + len(dfa.alphabet)
    offsets = {REJECT: REJECT, ACCEPT: ACCEPT} | {
        state: ACCEPT + 1 + row * width for row, state in enumerate(runs)
    }
    alphabet = _alphabet(c, dfa.alphabet)
    with c.block("static const uint16_t cells[] =", "};"):
        c.items(map(str, (REJECT, ACCEPT)))
        for state, run in runs.items():
            c.items(
                map(str, (int(dfa.accepts_at_end[state]), run, *map(offsets.__getitem__, dfa.rows[state])))
            )
    _struct(
        c,
        "frl_dfa",
        "dfa",
        {"alphabet": alphabet, "cells": "cells", "width": width, "start": offsets[dfa.start]},
    )
    c.line("return frl_dfa_matches(&dfa, text, len);")


def write_nfa(c: CWriter, nfa: Nfa) -> None:
    alphabet = _alphabet(c, nfa.alphabet)
    set_bytes = nfa.set_count // 8 + 1
    rows = (membership.to_bytes(set_bytes, "little") for membership in nfa.alphabet.memberships)
    _array(c, "uint8_t", "sets", (f"0x{byte:02X}" for row in rows for byte in row))
    _array(c, "frl_step", "steps", (f"{{FRL_OP_{s.op.name}, {s.operand}, {s.next}}}" for s in nfa.steps))
    _array(c, "frl_pass", "passes", (f"{{{p.entry}, {str(p.backward).lower()}}}" for p in nfa.passes))
    fields: dict[str, object] = {
        "alphabet": alphabet,
        "sets": "sets",
        "set_bytes": set_bytes,
        "steps": "steps",
        "step_count": len(nfa.steps),
        "passes": "passes",
        "pass_count": len(nfa.passes),
    }
    if nfa.counters:
        *rings, ring_bytes = accumulate((counter.ring_bytes for counter in nfa.counters), initial=0)
        counters = (
            f"{{{counter.set_index}, {counter.least}, {counter.most}, {ring}, {counter.ring_bytes * 8 - 1}}}"
            for counter, ring in zip(nfa.counters, rings, strict=True)
        )
        _array(c, "frl_counter", "counters", counters)
        fields |= {"counters": "counters", "counter_count": len(nfa.counters), "ring_bytes": ring_bytes}
    _struct(c, "frl_nfa", "nfa", fields)
    c.line("return frl_nfa_matches(&nfa, text, len, work);")
