"""Sets of bits of any width, as both tiers hold them: in 32-bit words."""

from collections.abc import Iterable

WORD = 32


def word_count(width: int) -> int:
    return -(-width // WORD)


def masks(bits: Iterable[int]) -> dict[int, str]:
    """A constant for each word that has one of the bits."""
    words: dict[int, int] = {}
    for bit in sorted(bits):
        words[bit // WORD] = words.get(bit // WORD, 0) | 1 << bit % WORD
    return {index: f"0x{mask:x}U" for index, mask in words.items()}
