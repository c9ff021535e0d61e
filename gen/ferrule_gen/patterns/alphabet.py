"""Groups the code points that a pattern cannot tell apart into symbols, so that its tables stay narrow."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from .charset import FIRST_NON_ASCII, LAST_CODE_POINT, CharSet
from .errors import PatternError

SYMBOL_BITS = 11  # FRL_SYMBOL_BITS: what a 32-bit table entry has left beside a code point.


@dataclass(frozen=True)
class Alphabet:
    starts: tuple[int, ...]  # The first code point of each run. One run starts at FIRST_NON_ASCII.
    symbols: tuple[int, ...]  # Each run's symbol. They are numbered as met, so those of ASCII fit a byte.
    memberships: tuple[int, ...]  # For each symbol, a bit per set that holds it.

    def __len__(self) -> int:
        return len(self.memberships)

    def symbol_of(self, code_point: int) -> int:
        return self.symbols[bisect_right(self.starts, code_point) - 1]

    def holds(self, set_index: int, symbol: int) -> bool:
        return bool(self.memberships[symbol] >> set_index & 1)


def partition(sets: Sequence[CharSet]) -> Alphabet:
    toggles = defaultdict(int, {0: 0, FIRST_NON_ASCII: 0})
    for index, members in enumerate(sets):
        for first, last in members:
            toggles[first] ^= 1 << index
            toggles[last + 1] ^= 1 << index
    starts = sorted(start for start in toggles if start <= LAST_CODE_POINT)
    numbers: dict[int, int] = {}
    symbols = []
    membership = 0
    for start in starts:
        membership ^= toggles[start]
        symbols.append(numbers.setdefault(membership, len(numbers)))
    if len(numbers) > 1 << SYMBOL_BITS:
        raise PatternError(
            f"the pattern tells more than {1 << SYMBOL_BITS} kinds of character apart; "
            'split it with "anyOf", or list the strings in "enum"'
        )
    return Alphabet(tuple(starts), tuple(symbols), tuple(numbers))
