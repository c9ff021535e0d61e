"""ECMA-262 patterns and the formats of Draft 2020-12, compiled to C that never backtracks.

parser -> rewrite -> nfa -> dfa; `pattern` picks the engine and `emit` writes it. See docs/patterns.md.
"""

from .emit import emit_matchers, includes
from .errors import PatternError, Re2cError
from .formats import FORMATS, format_pattern
from .pattern import Pattern, may_overlap, parse
from .re2c import re2c_version

__all__ = [
    "FORMATS",
    "Pattern",
    "PatternError",
    "Re2cError",
    "emit_matchers",
    "format_pattern",
    "includes",
    "may_overlap",
    "parse",
    "re2c_version",
]
