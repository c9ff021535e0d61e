"""Runs an NFA at build time, pass by pass as frl_nfa_matches does."""

from collections.abc import Iterator

from .nfa import Nfa, Op, Pass

# A step, and how many characters it has counted.
_Thread = tuple[int, int]


def nfa_matches(nfa: Nfa, text: str) -> bool:
    marks: list[set[int]] = []
    for look in nfa.passes[:-1]:
        marks.append(set(_match_positions(nfa, look, text, marks)))
    return next(_match_positions(nfa, nfa.passes[-1], text, marks), None) is not None


def _match_positions(nfa: Nfa, search: Pass, text: str, marks: list[set[int]]) -> Iterator[int]:
    threads = {(search.entry, 0)}
    positions = range(len(text) + 1)
    for at in reversed(positions) if search.backward else positions:
        reached = _close(nfa, threads, text, at, marks)
        if any(nfa.steps[index].op is Op.MATCH for index, _ in reached):
            yield at
        if character := text[at - 1 : at] if search.backward else text[at : at + 1]:
            symbol = nfa.alphabet.symbol_of(ord(character))
            threads = {moved for thread in reached for moved in consume(nfa, *thread, symbol)}


def consume(nfa: Nfa, index: int, count: int, symbol: int) -> Iterator[_Thread]:
    """Where a thread stands after one more character."""
    op, operand, following = nfa.steps[index]
    if op is Op.CHAR and nfa.alphabet.holds(operand, symbol):
        yield following, 0
    elif op is Op.COUNT and nfa.alphabet.holds((counter := nfa.counters[operand]).set_index, symbol):
        if count + 1 < counter.most:
            yield index, count + 1
        if count + 1 >= counter.least:
            yield following, 0


def _close(nfa: Nfa, threads: set[_Thread], text: str, at: int, marks: list[set[int]]) -> set[_Thread]:
    reached: set[_Thread] = set()
    pending = list(threads)
    while pending:
        thread = pending.pop()
        if thread in reached:
            continue
        reached.add(thread)
        op, operand, following = nfa.steps[thread[0]]
        if op is Op.FORK:
            pending += [(operand, 0), (following, 0)]
        elif _assertion_holds(op, operand, text, at, marks):
            pending.append((following, 0))
    return reached


def _assertion_holds(op: Op, operand: int, text: str, at: int, marks: list[set[int]]) -> bool:
    match op:
        case Op.START:
            return at == 0
        case Op.END:
            return at == len(text)
        case Op.BOUNDARY | Op.NOT_BOUNDARY:
            return (_is_word(text[at - 1 : at]) != _is_word(text[at : at + 1])) == (op is Op.BOUNDARY)
        case Op.LOOK | Op.NOT_LOOK:
            return (at in marks[operand]) == (op is Op.LOOK)
    return False


def _is_word(character: str) -> bool:
    return character == "_" or (character.isascii() and character.isalnum())
