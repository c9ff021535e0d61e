"""Code on the unescaped text of a string or of a member's name, which patterns need."""

from ...patterns import Pattern
from .reader import Writing

MAX_BUFFER = 256  # Bytes of an entry point's stack. Longer text is unescaped in scratch.
_LONGEST_RESERVED = 16384  # Bytes of text. Past this, memory by the byte is the better bound.


class PlainText:
    """Declares `plain` at its first use, and sees to it that there is memory for as much of it as is read."""

    def __init__(self, writing: Writing, text: str) -> None:
        self._writing = writing
        self._text = text
        self._is_declared = False
        self._is_whole = False

    def _reserve(self, fixed: int, per_byte: int, longest: int | None) -> None:
        if longest is not None and longest <= _LONGEST_RESERVED:
            fixed, per_byte = fixed + per_byte * longest, 0
        needs = self._writing.needs
        needs.fixed, needs.per_byte = max(needs.fixed, fixed), max(needs.per_byte, per_byte)

    def _prepare(self, longest: int | None) -> None:
        c, needs = self._writing.c, self._writing.needs
        if not self._is_declared:
            self._is_declared = True
            c.line(f"const frl_str plain = frl_plain(s, {self._text});")
        if longest is not None and longest <= MAX_BUFFER:
            needs.buffer = max(needs.buffer, longest, 1)
        elif not self._is_whole:
            self._is_whole = True
            self._reserve(0, 1, longest)
            c.line(f"if (!plain.text) return frl_fail(s, {self._text}.at - 1, FRL_NO_SPACE);")

    def matches(self, pattern: Pattern, longest: int | None = None) -> str:
        """`longest` is what earlier checks have bounded the text to, in bytes."""
        fixed, per_byte = pattern.work
        matcher = self._writing.source.helpers.matcher(pattern)
        if not (fixed or per_byte) and pattern.longest is not None and pattern.longest <= MAX_BUFFER:
            self._prepare(pattern.longest)
            return f"(plain.len <= {pattern.longest} && {matcher}(plain.text, plain.len))"
        self._prepare(longest)
        if not (fixed or per_byte):
            return f"{matcher}(plain.text, plain.len)"
        self._reserve(fixed, per_byte + 1, longest)
        self._writing.c.line(
            f"FRL_TRY(frl_can_work(s, {self._text}.at - 1, plain.len, {fixed}, {per_byte}));"
        )
        return f"{matcher}(plain.text, plain.len, s->top)"
