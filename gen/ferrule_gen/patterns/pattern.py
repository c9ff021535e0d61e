"""A compiled pattern, and the choice of its engine."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache, cached_property
from typing import NamedTuple

from . import re2c
from .dfa import ACCEPT, REJECT, Dfa, build_dfa, longest_match, may_both_accept
from .nfa import Nfa, build_nfa
from .parser import parse_tree
from .rewrite import split_length, trim
from .simulate import nfa_matches
from .tree import Tree, Width, is_ascii


class Engine(Enum):
    CONSTANT = auto()
    RE2C = auto()
    DFA = auto()
    NFA = auto()
    RUNTIME = auto()  # The function of its `check` judges the syntax too.


class FormatCheck(NamedTuple):
    """A format's constraint beyond its syntax: a function of frl_format.h, and the same test in Python."""

    function: str
    holds: Callable[[str], bool]


@dataclass(frozen=True)
class Pattern:
    """A string matches if it has the `length`, holds a match of `tree` and passes the `check`."""

    source: str
    engine: Engine = field(compare=False)
    tree: Tree = field(compare=False, repr=False)
    nfa: Nfa = field(compare=False, repr=False)
    dfa: Dfa | None = field(compare=False, repr=False)
    length: Width | None = field(compare=False)
    check: FormatCheck | None = field(default=None, compare=False)
    is_format: bool = False

    @property
    def always(self) -> bool:
        """Whether every string is known to match."""
        return self.dfa is not None and self.dfa.start == ACCEPT and self.length is None

    @property
    def work(self) -> tuple[int, int]:
        """The matcher needs `fixed + per_byte * len` bytes of scratch, at any alignment."""
        return self.nfa.work if self.engine is Engine.NFA else (0, 0)

    @cached_property
    def longest(self) -> int | None:
        """The most bytes that a matching string has, if there is a most."""
        most = self.length.most if self.length else None
        if most is None and self.dfa:
            most = longest_match(self.dfa)
        return None if most is None else most * (1 if is_ascii(self.tree) else 4)

    def matches(self, text: str) -> bool:
        return _matches(self, text)


@cache
def _matches(pattern: Pattern, text: str) -> bool:
    return (
        _lengths_meet(pattern.length, Width(len(text), len(text)))
        and nfa_matches(pattern.nfa, text)
        and (pattern.check is None or pattern.check.holds(text))
    )


@cache
def parse(source: str) -> Pattern:
    """Compiles an ECMA-262 pattern, or raises PatternError."""
    tree, length = split_length(trim(parse_tree(source)))
    nfa = build_nfa(tree)
    dfa = build_dfa(tree)
    if dfa is None:
        engine = Engine.NFA
    elif dfa.start in (REJECT, ACCEPT):
        engine = Engine.CONSTANT
    else:
        engine = Engine.RE2C if re2c.suits(tree, dfa) else Engine.DFA
    return Pattern(source, engine, tree, nfa, dfa, length)


@cache
def may_overlap(a: Pattern, b: Pattern) -> bool:
    """False only if no string matches both."""
    if not _lengths_meet(a.length, b.length):
        return False
    return a.dfa is None or b.dfa is None or may_both_accept(a.dfa, b.dfa)


def _lengths_meet(a: Width | None, b: Width | None) -> bool:
    if a is None or b is None:
        return True
    return all(most is None or most >= max(a.least, b.least) for most in (a.most, b.most))
