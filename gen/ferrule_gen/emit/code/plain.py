"""Code on the unescaped text of a string or of a member's name, which patterns need."""

from ...patterns import Pattern
from ...tables.lexicon import STREAM_TEXT
from .reader import Writing


class PlainText:
    """Declares `plain` at its first use."""

    def __init__(self, writing: Writing, text: str) -> None:
        self._writing = writing
        self._text = text
        self._is_declared = False
        self._is_whole = False

    def matches(self, pattern: Pattern) -> str:
        c, (fixed, per_byte) = self._writing.c, pattern.work
        matcher = self._writing.source.functions.matcher(pattern)
        if not self._is_declared:
            self._is_declared = True
            c.line(f"const frl_str plain = frl_plain(s, {self._text});")
        # The entry point's buffer holds all that is this short.
        if not (fixed or per_byte) and pattern.longest is not None and pattern.longest <= STREAM_TEXT:
            return f"(plain.len <= {pattern.longest} && {matcher}(plain.text, plain.len))"
        if not self._is_whole:
            self._is_whole = True
            c.line(f"if (!plain.text) return frl_fail(s, {self._text}.at - 1, FRL_NO_SPACE);")
        if not (fixed or per_byte):
            return f"{matcher}(plain.text, plain.len)"
        c.line(f"FRL_TRY(frl_can_work(s, {self._text}.at - 1, plain.len, {fixed}, {per_byte}));")
        return f"{matcher}(plain.text, plain.len, s->top)"
