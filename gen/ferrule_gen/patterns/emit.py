"""Writes one C function for each pattern."""

from collections.abc import Iterable, Mapping

from ..ctext import CWriter
from . import re2c
from .dfa import ACCEPT
from .edges import compact_states, write_edges
from .pattern import Engine, Pattern
from .tables import write_dfa, write_nfa
from .tree import is_ascii


def includes(patterns: Iterable[Pattern]) -> list[str]:
    """The names of the runtime headers that the matchers of these patterns need."""
    needed = set()
    for pattern in patterns:
        needed.add("internal/frl_pattern.h")
        if pattern.check:
            needed.add("internal/frl_format.h")
    return sorted(needed)


def emit_matchers(named: Mapping[str, Pattern]) -> str:
    """Defines `static bool NAME(const char *text, size_t len)`, plus `void *work` where it is needed."""
    direct = [pattern for pattern in dict.fromkeys(named.values()) if pattern.engine is Engine.RE2C]
    bodies = re2c.function_bodies([(pattern.tree, _verdict_at_end(pattern)) for pattern in direct])
    body_of = dict(zip(direct, bodies, strict=True))
    return "\n".join(_function(name, pattern, body_of.get(pattern, [])) for name, pattern in named.items())


def _verdict_at_end(pattern: Pattern) -> str:
    return f"at == len && {pattern.check.function}(text, len)" if pattern.check else "at == len"


def _function(name: str, pattern: Pattern, re2c_body: list[str]) -> str:
    c = CWriter()
    c.comment(f'{"format" if pattern.is_format else "pattern"} "{pattern.source}"')
    if compact_states(pattern):
        c.line("#if FRL_FOR_SPEED")
        _write_fast(c, name, pattern, re2c_body)
        c.line("#else")
        _write_compact(c, name, pattern)
        c.line("#endif")
    else:
        _write_fast(c, name, pattern, re2c_body)
    return c.text()


def _write_compact(c: CWriter, name: str, pattern: Pattern) -> None:
    with c.block(f"static bool {name}(const char *text, size_t len)"):
        if wrong_length := _wrong_length(pattern):
            c.line(f"if ({wrong_length}) return false;")
        call = write_edges(c, compact_states(pattern))
        c.line(
            f"return {call} && {pattern.check.function}(text, len);" if pattern.check else f"return {call};"
        )


def _write_fast(c: CWriter, name: str, pattern: Pattern, re2c_body: list[str]) -> None:
    work = ", void *work" if pattern.engine is Engine.NFA else ""
    c.line(f"static bool {name}(const char *text, size_t len{work}) {{")
    with c.indented():
        if wrong_length := _wrong_length(pattern):
            c.line(f"if ({wrong_length}) return false;")
        if pattern.engine is Engine.NFA:
            write_nfa(c, pattern.nfa)
        elif pattern.check and pattern.engine is Engine.RUNTIME:
            c.line(f"return {pattern.check.function}(text, len);")
        elif pattern.dfa and pattern.engine is Engine.DFA:
            write_dfa(c, pattern.dfa)
        elif pattern.dfa and pattern.engine is Engine.CONSTANT:
            c.lines(["(void)text;", "(void)len;", f"return {str(pattern.dfa.start == ACCEPT).lower()};"])
    c.lines([*re2c_body, "}"])


def _wrong_length(pattern: Pattern) -> str:
    if pattern.length is None:
        return ""
    least, most = pattern.length
    if not is_ascii(pattern.tree):
        return f"!frl_pattern_length_within(text, len, {least}, {'SIZE_MAX' if most is None else most})"
    if least == most:
        return f"len != {least}"
    return " || ".join([*([f"len < {least}"] if least else []), *([f"len > {most}"] if most else [])])
