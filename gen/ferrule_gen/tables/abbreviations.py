"""Compresses a library's sites, with a byte for each common phrase. See note [sites] in frl_sites.h."""

import re
from collections import Counter
from collections.abc import Sequence

# The control characters that a page does not use otherwise.
_CODES = bytes(code for code in range(1, 32) if code not in b"\t\n")
_PHRASE = re.compile(rb"[A-Z]+[a-z]*|[#/ ]*[a-z$]+/?")
_LONGEST_RUN = 3
_SAMPLE = 1000  # More texts would cost time, and show no other phrases.


def _runs(text: bytes) -> list[bytes]:
    phrases = list(_PHRASE.finditer(text))
    runs = (
        text[first.start() : last.end()]
        for at, first in enumerate(phrases)
        for last in phrases[at : at + _LONGEST_RUN]
    )
    return [run for run in runs if min(run) >= ord(" ")]


def abbreviate(texts: Sequence[bytes]) -> tuple[list[bytes], list[bytes]]:
    """The texts with a code in place of each phrase, and those phrases in the order of their codes."""
    shortened, phrases = list(texts), list[bytes]()
    for code in _CODES:
        counts = Counter(run for text in shortened[:: len(texts) // _SAMPLE + 1] for run in _runs(text))
        saved = {run: (len(run) - 1) * count - len(run) - 1 for run, count in counts.items()}
        best = max(saved, key=saved.__getitem__, default=None)
        if best is None or saved[best] <= 0:
            break
        phrases += [b""] * (code - 1 - len(phrases)) + [best]
        shortened = [text.replace(best, bytes([code])) for text in shortened]
    return shortened, phrases
