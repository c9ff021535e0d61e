"""Thompson's construction, with a counter in place of the copies of a repeated character set."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from .alphabet import Alphabet, partition
from .charset import CharSet
from .errors import PatternError
from .tree import ANYTHING, Anchor, Chars, Choice, Look, Repeat, Sequence, Tree, is_anchored

MAX_STEPS = 30_000
# A counter keeps a bit of work memory for each character up to its lower bound.
MAX_COUNTER_BITS = 1 << 24
_SHORTEST_COUNTED = 5
_COUNTER_BYTES = 12  # sizeof(tally) in frl_pattern.c
_STEP_BYTES = 5  # An item of each of the matcher's `reached`, `waiting` and `is_reached`.
_ALIGNMENT_SLACK = 3


class Op(Enum):
    """frl_op, which says what each does."""

    CHAR = auto()
    COUNT = auto()
    FORK = auto()
    START = auto()
    END = auto()
    BOUNDARY = auto()
    NOT_BOUNDARY = auto()
    LOOK = auto()
    NOT_LOOK = auto()
    MATCH = auto()


class Step(NamedTuple):
    op: Op
    operand: int
    next: int


class Counter(NamedTuple):
    set_index: int
    least: int
    most: int

    @property
    def ring_bytes(self) -> int:
        """A power of two that holds more than `least` bits."""
        return 1 << (self.least // 8).bit_length()


class Pass(NamedTuple):
    entry: int
    backward: bool
    is_lookbehind: bool = False


@dataclass(frozen=True)
class Nfa:
    steps: tuple[Step, ...]
    counters: tuple[Counter, ...]
    passes: tuple[Pass, ...]  # One per lookaround, inner ones first; then the pattern itself.
    set_count: int
    alphabet: Alphabet

    @property
    def work(self) -> tuple[int, int]:
        """The bytes that frl_nfa_matches lays out: a fixed part, and a part per byte of text."""
        per_position = (len(self.passes) - 1 + 7) // 8
        counters = sum(_COUNTER_BYTES + counter.ring_bytes for counter in self.counters)
        return _ALIGNMENT_SLACK + counters + _STEP_BYTES * len(self.steps) + per_position, per_position


def build_nfa(tree: Tree, *, inline_lookahead: bool = False) -> Nfa:
    """A lookaround is a search of its own, which marks where it holds; for a lookahead it runs backward.

    With `inline_lookahead`, a lookahead's pass runs forward from where it is asked, as the DFA needs.
    """
    builder = _NfaBuilder(inline_lookahead=inline_lookahead)
    passes = builder.passes
    passes.append(builder.search(tree, backward=False))
    if sum(counter.least for counter in builder.counters) > MAX_COUNTER_BITS:
        raise PatternError(
            f'the lower bounds of the repeats add up to more than {MAX_COUNTER_BITS}; use "minLength" instead'
        )
    sets = list(builder.sets)
    return Nfa(tuple(builder.steps), tuple(builder.counters), tuple(passes), len(sets), partition(sets))


class _NfaBuilder:
    """Each method takes the step that follows its piece, and returns the piece's first step."""

    def __init__(self, *, inline_lookahead: bool) -> None:
        self.steps = [Step(Op.MATCH, 0, 0)]
        self.counters: list[Counter] = []
        self.passes: list[Pass] = []
        self.sets: dict[CharSet, int] = {}
        self._inline_lookahead = inline_lookahead
        self._pass_of: dict[tuple[Tree, bool], int] = {}

    def search(self, tree: Tree, *, backward: bool) -> Pass:
        entry = self._node(tree, 0, backward=backward)
        if not is_anchored(tree, Anchor.END if backward else Anchor.START):
            entry = self._node(ANYTHING, entry, backward=backward)
        return Pass(entry, backward=backward)

    def _add(self, op: Op, operand: int, then: int) -> int:
        if len(self.steps) == MAX_STEPS:
            raise PatternError(
                f"the pattern unrolls to more than {MAX_STEPS} steps; "
                'lower the counts on its groups, or use * and bound the string with "maxLength"'
            )
        self.steps.append(Step(op, operand, then))
        return len(self.steps) - 1

    def _set_index(self, chars: Chars) -> int:
        return self.sets.setdefault(chars.members, len(self.sets))

    def _node(self, node: Tree, then: int, *, backward: bool) -> int:
        match node:
            case Chars():
                return self._add(Op.CHAR, self._set_index(node), then)
            case Anchor():
                return self._add(Op[node.name], 0, then)
            case Look():
                return self._add(Op.NOT_LOOK if node.negated else Op.LOOK, self._look(node), then)
            case Sequence(items):
                for item in items if backward else reversed(items):
                    then = self._node(item, then, backward=backward)
                return then
            case Choice(branches):
                entry = self._node(branches[0], then, backward=backward)
                for branch in branches[1:]:
                    entry = self._add(Op.FORK, self._node(branch, then, backward=backward), entry)
                return entry
            case Repeat(body, least, most):
                if most is None:
                    then = self._loop(node, then, backward=backward)
                    least = most = max(least - 1, 0)
                return self._bounded(body, least, most, then, backward=backward)

    def _look(self, look: Look) -> int:
        key = (look.body, look.behind)
        if key not in self._pass_of:
            if self._inline_lookahead and not look.behind:
                self.passes.append(Pass(self._node(look.body, 0, backward=False), backward=False))
            else:
                search = self.search(look.body, backward=not look.behind)
                self.passes.append(search._replace(is_lookbehind=look.behind))
            self._pass_of[key] = len(self.passes) - 1
        return self._pass_of[key]

    def _loop(self, node: Repeat, then: int, *, backward: bool) -> int:
        """`body*`, or `body+` if the repeat is not optional."""
        fork = self._add(Op.FORK, then, then)
        body = self._node(node.body, fork, backward=backward)
        self.steps[fork] = Step(Op.FORK, body, then)
        return body if node.least else fork

    def _bounded(self, body: Tree, least: int, most: int, then: int, *, backward: bool) -> int:
        if isinstance(body, Chars) and most >= _SHORTEST_COUNTED:
            self.counters.append(Counter(self._set_index(body), max(least, 1), most))
            entry = self._add(Op.COUNT, len(self.counters) - 1, then)
            return entry if least else self._add(Op.FORK, entry, then)
        entry = then
        for _ in range(most - least):
            entry = self._add(Op.FORK, self._node(body, entry, backward=backward), then)
        for _ in range(least):
            entry = self._node(body, entry, backward=backward)
        return entry
