"""Marks re2c's output, so that generated files can be compared although another version of re2c wrote them.

A function's body starts with a comment that holds a digest of what re2c was given, and one of what it gave.
"""

import hashlib
import re

from ..ctext import INDENT

# A body ends at the first line that starts with a brace.
_SEALED = re.compile(
    rf"^{INDENT}/\* By re2c \S+: input (\w+), output (\w+)\. \*/\n(.*?)\n(?=\}})", re.MULTILINE | re.DOTALL
)


def sealed(body: list[str], rules: str, version: str) -> list[str]:
    output = _digest("\n".join(body))
    return [f"{INDENT}/* By re2c {version}: input {_digest(rules)}, output {output}. */", *body]


def without_re2c_output(text: str) -> str:
    """Puts the digest of its input in the place of each body, unless that body has been edited."""
    return _SEALED.sub(lambda body: body[1] if _digest(body[3]) == body[2] else body[0], text)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]
