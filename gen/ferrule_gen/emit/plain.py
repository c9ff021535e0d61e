"""Code on the unescaped text of a string or of a member's name: look-ups and patterns."""

from ..patterns import Pattern
from .reader import Writing

MAX_BUFFER = 256  # Bytes of an entry point's stack. Longer text is unescaped in scratch.


class PlainText:
    """Declares `plain` at its first use, and sees to it that there is memory for as much of it as is read."""

    def __init__(self, writing: Writing, text: str) -> None:
        self._writing = writing
        self._text = text
        self._is_declared = False
        self._is_whole = False

    def _prepare(self, longest: int | None) -> None:
        c, needs = self._writing.c, self._writing.needs
        if not self._is_declared:
            self._is_declared = True
            c.line(f"const frl_str plain = frl_plain(s, {self._text});")
        if longest is not None and longest <= MAX_BUFFER:
            needs.buffer = max(needs.buffer, longest, 1)
        elif not self._is_whole:
            self._is_whole = True
            needs.per_byte = max(needs.per_byte, 1)
            c.line(f"if (!plain.text) return frl_fail(s, {self._text}.at - 1, FRL_NO_SPACE);")

    def index_among(self, strings: tuple[str, ...]) -> str:
        self._prepare(max(len(text.encode()) for text in strings))
        return f"{self._writing.source.helpers.index_of(strings)}(plain)"

    def matches(self, pattern: Pattern, longest: int | None = None) -> str:
        """`longest` is what earlier checks have bounded the text to, in bytes."""
        self._prepare(longest)
        fixed, per_byte = pattern.work
        if not (fixed or per_byte):
            return f"{self._writing.source.helpers.matcher(pattern)}(plain.text, plain.len)"
        needs = self._writing.needs
        needs.fixed, needs.per_byte = max(needs.fixed, fixed), max(needs.per_byte, per_byte + 1)
        self._writing.c.line(
            f"FRL_TRY(frl_can_work(s, {self._text}.at - 1, plain.len, {fixed}, {per_byte}));"
        )
        return f"{self._writing.source.helpers.matcher(pattern)}(plain.text, plain.len, s->top)"
