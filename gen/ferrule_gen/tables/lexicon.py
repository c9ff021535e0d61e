"""The names and enum values of the tables, and the hash tables over long lists of them."""

import json
from collections.abc import Sequence
from functools import cache

from ..ctext import LONGEST_LITERAL, string_literal
from .constants import Constant, Macro, Members

STREAM_TEXT = 256  # FRL_LONG_TEXT: a stream keeps this much of any string, with no memory from the context.
_PADDING = 7  # FRL_PAD
_FEWEST_INDEXED = 6
_ODD = 0x9E3779B97F4A7C15
_WORD = 2**64


def spelling(text: str) -> str:
    """As in canonical JSON, without the quotes."""
    return json.dumps(text, ensure_ascii=False)[1:-1]


def name_constant(text: str) -> Constant:
    data = spelling(text).encode()
    if len(data) + _PADDING <= LONGEST_LITERAL:
        return Constant("char", f"text {text}", f"{string_literal(data)} FRL_PAD")
    return Constant("char", f"text {text}", [*(f"'\\{byte:o}'" for byte in data), *[0] * (1 + _PADDING)])


def longest_beyond_buffer(texts: Sequence[str]) -> int:
    """The length in bytes of the longest text, if a stream's own buffer does not hold it; else 0."""
    longest = max((len(text.encode()) for text in texts), default=0)
    return longest if longest > STREAM_TEXT else 0


@cache
def _hash(data: bytes) -> int:
    """As hash_of in frl_look_up.c."""

    def load(at: int, size: int) -> int:
        return int.from_bytes(data[at : at + size], "little")

    size = len(data)
    if size >= 8:
        sample = load(0, 8) + 3 * load(size // 2 - 4, 8) + 5 * load(size - 8, 8)
    else:
        sample = load(0, 4) | load(size - 4, 4) << 32 if size >= 4 else load(0, size)
    for at in range(8, size - 8, 8) if size > 24 else ():
        sample = (7 * sample + load(at, 8)) % _WORD
    sample = (sample + size) * _ODD % _WORD
    return (sample ^ sample >> 32) * _ODD % _WORD >> 32


def index_of(texts: Sequence[str]) -> Members:
    """The `index` member of a table that lists these texts."""
    if len(texts) < _FEWEST_INDEXED:
        return {}
    buckets = [0] * (1 << (2 * len(texts)).bit_length())
    for number, text in enumerate(texts, 1):
        bucket = _hash(text.encode())
        while buckets[bucket % len(buckets)]:
            bucket += 1
        buckets[bucket % len(buckets)] = number
    return {"": Macro("FRL_INDEX", (len(buckets) - 1, *buckets))}
