"""Direct-coded DFAs from re2c: which patterns suit it, its input, and its output in our layout."""

import re
import subprocess
import textwrap
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from ..ctext import INDENT, WIDTH
from .charset import FIRST_NON_ASCII
from .dfa import ACCEPT, REJECT, Dfa
from .errors import Re2cError
from .seal import sealed
from .tree import ANYTHING, Anchor, Chars, Choice, Look, Repeat, Sequence, Tree, branches_of, items_of, walk

# Beyond this many comparisons a table is smaller, compiles sooner and mispredicts less.
MAX_COMPARISONS = 200
_UTF8_DECODER_COMPARISONS = 40
_NON_ASCII_RANGE_COMPARISONS = 3
# re2c unrolls every count before it builds its DFA, even in a branch that can never match.
_MAX_UNROLLED = 1000

_SEPARATOR = "/* next matcher */"
# 0xFF stands for the end of the text: UTF-8 never holds it, so every rule stops there.
_SETTINGS = """/*!re2c
re2c:api = custom;
re2c:api:style = free-form;
re2c:yyfill:enable = 0;
re2c:indent:string = "    ";
re2c:define:YYCTYPE = "unsigned char";
re2c:define:YYPEEK = "FRL_PATTERN_PEEK(text, len, at)";
re2c:define:YYSKIP = "at++;";
re2c:define:YYBACKUP = "matched = at;";
re2c:define:YYRESTORE = "at = matched;";
*/
"""


class _Rule(NamedTuple):
    items: tuple[Tree, ...]
    to_end: bool


def suits(tree: Tree, dfa: Dfa) -> bool:
    """re2c knows no assertions, and it seeks the longest match, so it would read on past the verdict."""
    nodes = [node for rule in _rules(tree) for item in rule.items for node in walk(item)]
    return (
        not dfa.cuts_matches_short
        and not any(isinstance(node, Anchor | Look) for node in nodes)
        and Chars(()) not in nodes  # An empty class can crash re2c 3.0.
        and _unrolled_size(tree) <= _MAX_UNROLLED
        and _comparisons(dfa) <= MAX_COMPARISONS
    )


def _unrolled_size(node: Tree) -> int:
    match node:
        case Sequence(children) | Choice(children):
            return sum(map(_unrolled_size, children))
        case Repeat(body, least, most):
            return (most or least or 1) * _unrolled_size(body)
    return 1


def _comparisons(dfa: Dfa) -> int:
    total = 0
    ascii_runs = dfa.alphabet.starts.index(FIRST_NON_ASCII)
    for row in dfa.rows[ACCEPT + 1 :]:
        targets = [row[symbol] for symbol in dfa.alphabet.symbols]
        narrow, wide = targets[:ascii_runs], targets[ascii_runs:]
        total += 1 + sum(a != b for a, b in pairwise(narrow))
        if set(wide) != {REJECT}:
            total += _UTF8_DECODER_COMPARISONS
            total += _NON_ASCII_RANGE_COMPARISONS * sum(a != b for a, b in pairwise(wide))
    return total


def _rules(tree: Tree) -> list[_Rule]:
    rules = []
    for branch in branches_of(tree):
        items = items_of(branch)
        items = items[1:] if items[:1] == (Anchor.START,) else (ANYTHING, *items)
        to_end = items[-1:] == (Anchor.END,)
        rules.append(_Rule(items[:-1] if to_end else items, to_end))
    # Of two matches of one length re2c takes the earlier rule, so those that need no `$` come first.
    return sorted(rules, key=lambda rule: rule.to_end)


def _expression(node: Tree) -> str:
    """Every character goes in as a number, so no text of a schema reaches re2c."""
    match node:
        case Chars(members):
            return "[" + "".join(f"\\U{first:08X}-\\U{last:08X}" for first, last in members) + "]"
        case Sequence(items):
            return "(" + (" ".join(map(_expression, items)) or '""') + ")"
        case Choice(branches):
            return "(" + " | ".join(map(_expression, branches)) + ")"
        case Repeat(body, least, most):
            return f"({_expression(body)}{{{least},{'' if most is None else most}}})"
    raise AssertionError(f"re2c cannot express {node}")


def _loops_over_several_ranges(tree: Tree) -> bool:
    """Only then does a 256-byte table, one load per byte of text, earn its flash."""
    loops = (node for node in walk(tree) if isinstance(node, Repeat) and node.most is None)
    return any(isinstance(node, Chars) and len(node.members) > 1 for loop in loops for node in walk(loop))


def _block(tree: Tree, verdict: str) -> str:
    lines = [_SEPARATOR, "/*!local:re2c", f"re2c:bit-vectors = {int(_loops_over_several_ranges(tree))};"]
    for items, to_end in _rules(tree):
        lines.append(f"{_expression(Sequence(items))} {{ return {verdict if to_end else 'true'}; }}")
    return "\n".join([*lines, '"" { return false; }', "*/", ""])


def function_bodies(matchers: list[tuple[Tree, str]]) -> list[list[str]]:
    """For each tree, the statements that search `text` and `len`; the string is the verdict at a `$`."""
    if not matchers:
        return []
    blocks = [_block(tree, verdict) for tree, verdict in matchers]
    options = ["--utf8", "--no-debug-info", "--no-generation-date"]
    outputs = _run([*options, "-"], _SETTINGS + "".join(blocks)).split(_SEPARATOR)[1:]
    return [
        sealed(_lay_out(output), _SETTINGS + block, re2c_version())
        for block, output in zip(blocks, outputs, strict=True)
    ]


def _lay_out(block: str) -> list[str]:
    """Indents the block as a function's body, compactly, with its labels numbered from 1."""
    body = block.strip().removeprefix("{").removesuffix("}").strip("\n")
    labels = {label: f"yy{number}" for number, label in enumerate(re.findall(r"(?m)^(yy\d+):", body), 1)}
    body = re.sub(r"\byy\d+\b", lambda label: labels[label[0]], body)
    body = re.sub(r"(?m)^ +(?=case |default:)", lambda indent: indent[0].removesuffix(INDENT), body)
    body = re.sub(r"\{ (return .*;) \}", r"\1", body)
    if "FRL_PATTERN_PEEK" not in body:
        body = body.replace("unsigned char yych;", "(void)text;")
    declarations = ["size_t at = 0;", *(["size_t matched = 0;"] if "matched = at;" in body else [])]
    lines = [INDENT + declaration for declaration in declarations]
    for line in body.expandtabs(len(INDENT)).splitlines():
        if joined := _joined(lines[-1], line.rstrip()):
            lines[-1] = joined
        elif line.strip():
            lines.append(line.rstrip())
    return lines


def _joined(line: str, following: str) -> str | None:
    """One line in place of two that list case labels or table entries, if it fits."""
    if re.fullmatch(" *case .*:", line) and following.lstrip().startswith("case "):
        joined = f"{line} {following.lstrip()}"
    elif line.endswith(",") and following.endswith(","):
        joined = f"{line} {following.removeprefix(2 * INDENT)}"
    else:
        return None
    return joined if len(joined) <= WIDTH else None


@cache
def re2c_version() -> str:
    """Such as "3.0"."""
    return _run(["--version"], "").removeprefix("re2c").strip()


def _run(arguments: list[str], source: str) -> str:
    try:
        done = subprocess.run(["re2c", *arguments], input=source, capture_output=True, text=True, check=False)
    except OSError as error:
        raise Re2cError(
            f"patterns and formats need re2c, which cannot be run ({error.strerror}); "
            "install it with: sudo apt-get install re2c"
        ) from None
    if done.returncode != 0:
        reason = textwrap.shorten(done.stderr, 300) or f"exit status {done.returncode}"
        raise Re2cError(f"re2c failed ({reason}); version 3.0 or later is needed")
    return done.stdout
