"""Sets of code points, as sorted inclusive ranges that neither overlap nor touch."""

from collections.abc import Iterable

CharSet = tuple[tuple[int, int], ...]

LAST_CODE_POINT = 0x10FFFF
FIRST_NON_ASCII = 0x80
HIGH_SURROGATES = range(0xD800, 0xDC00)
LOW_SURROGATES = range(0xDC00, 0xE000)


def from_ranges(ranges: Iterable[tuple[int, int]]) -> CharSet:
    merged: list[tuple[int, int]] = []
    for first, last in sorted(ranges):
        if merged and first <= merged[-1][1] + 1:
            merged[-1] = (merged[-1][0], max(last, merged[-1][1]))
        else:
            merged.append((first, last))
    return tuple(merged)


def single(code_point: int) -> CharSet:
    return ((code_point, code_point),)


def complement(chars: CharSet) -> CharSet:
    firsts = [0, *(last + 1 for _, last in chars)]
    lasts = [*(first - 1 for first, _ in chars), LAST_CODE_POINT]
    return tuple((first, last) for first, last in zip(firsts, lasts, strict=True) if first <= last)


def ignoring_surrogates(chars: CharSet) -> CharSet:
    """UTF-8 holds no surrogates. Letting them follow U+D7FF keeps them from forming a class of their own."""

    def past_surrogates(edge: int) -> int:
        return LOW_SURROGATES.stop if HIGH_SURROGATES.start <= edge < LOW_SURROGATES.stop else edge

    moved = ((past_surrogates(first), past_surrogates(last + 1) - 1) for first, last in chars)
    return from_ranges((first, last) for first, last in moved if first <= last)


def _listed(characters: str) -> CharSet:
    return from_ranges((ord(c), ord(c)) for c in characters)


_LINE_TERMINATORS = _listed("\n\r\u2028\u2029")
_SPACE_SEPARATORS = (*_listed(" \xa0\u1680\u202f\u205f\u3000"), (0x2000, 0x200A))

ANY: CharSet = ((0, LAST_CODE_POINT),)
ASCII: CharSet = ((0, FIRST_NON_ASCII - 1),)
DOT = complement(_LINE_TERMINATORS)
DIGIT: CharSet = ((ord("0"), ord("9")),)
WORD = from_ranges((*DIGIT, (ord("A"), ord("Z")), (ord("a"), ord("z")), *_listed("_")))
SPACE = from_ranges((*_listed("\t\v\f\ufeff"), *_SPACE_SEPARATORS, *_LINE_TERMINATORS))
