"""Respells as ECMA-262 what a description's patterns took over from Java, Go, Python or Ruby."""

import re
from collections.abc import Iterator

_TOKEN = re.compile(r"\\[pPxu]\{[^}]*\}|\\[pPc].|\\x..|\\u....|\\.|\(\?P?<\w+>|\(\?[is]+[:)]|.", re.DOTALL)
# /regex/flags, which as a pattern never matches.
_LITERAL = re.compile(r"/(\^.*|.*(?<!\\)\$)/([gisu]*)", re.DOTALL)
_FLAGS = re.compile(r"\(\?([is]+)([:)])")
_ANCHORS = {r"\A": "^", r"\z": "$", r"\Z": "$"}
# Java's POSIX classes, which hold only ASCII. ECMA-262 has its own Alpha, Lower and Upper.
_POSIX = {
    r"\p{Alnum}": "0-9A-Za-z",
    r"\p{Blank}": r" \t",
    r"\p{Cntrl}": r"\x00-\x1f\x7f",
    r"\p{Digit}": "0-9",
    r"\p{Graph}": "!-~",
    r"\p{Print}": " -~",
    r"\p{Punct}": r"!-/:-@\[-`{-~",
    r"\p{Space}": r" \t-\r",
    r"\p{XDigit}": "0-9A-Fa-f",
}


def as_ecma(pattern: str) -> str:
    """A pattern that is ECMA-262 already, and can match, stays as it is."""
    literal = _LITERAL.fullmatch(pattern)
    flags = [literal[2] if literal else ""]  # For each group that is open.
    spelt: list[str] = []
    tokens = map(_escape, _TOKEN.findall(literal[1] if literal else pattern))
    for token in tokens:
        if token == "[":
            spelt += _class(tokens, ignores_case="i" in flags[-1])
        elif setting := _FLAGS.fullmatch(token):
            is_group = setting[2] == ":"
            flags.append((flags[-1] if is_group else flags.pop()) + setting[1])
            spelt.append("(?:" * is_group)
        else:
            if token.startswith("("):
                flags.append(flags[-1])
            elif token == ")" and len(flags) > 1:
                flags.pop()
            spelt.append(_outside_a_class(token, flags[-1]))
    return "".join(spelt)


def _class(tokens: Iterator[str], *, ignores_case: bool) -> list[str]:
    """Takes the tokens from after the "[" up to the "]"."""
    members: list[str] = []
    for token in tokens:
        if token == "]":
            start = members[:1] == ["^"]
            listed = _in_both_cases(members[start:]) if ignores_case else members[start:]
            return ["[", *members[:start], *listed, "]"]
        members.append(_POSIX.get(token, token))
    return ["[", *members]


def _escape(token: str) -> str:
    if token.startswith(r"\x{"):
        return r"\u" + token[2:]
    if re.fullmatch(r"\\[pP][A-Z]", token):
        return f"{token[:2]}{{{token[2]}}}"
    return re.sub(r"^(\\[pP]\{)Is(?=[A-Z])", r"\1", token)


def _outside_a_class(token: str, flags: str) -> str:
    if token in _POSIX:
        return f"[{_POSIX[token]}]"
    if token == "." and "s" in flags:
        return "[^]"
    if "i" in flags and _is_letter(token):
        return f"[{token}{token.swapcase()}]"
    return _ANCHORS.get(token, token.replace("(?P<", "(?<"))


def _in_both_cases(members: list[str]) -> list[str]:
    """Each letter, and each range of letters, gets its twin beside it."""
    doubled, at = [], 0
    while at < len(members):
        item = members[at : at + (3 if members[at + 1 : at + 2] == ["-"] and at + 2 < len(members) else 1)]
        has_twin = all(map(_is_letter, item[::2])) and item[0].islower() == item[-1].islower()
        doubled += item + [each.swapcase() for each in item] * has_twin
        at += len(item)
    return doubled


def _is_letter(token: str) -> bool:
    return len(token) == 1 and token.isascii() and token.isalpha()
