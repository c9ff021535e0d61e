"""Respells as ECMA-262 what a description's patterns took over from Java, Go, Python or Ruby."""

import re

_TOKEN = re.compile(r"\\[pPxu]\{[^}]*\}|\\[pPc].|\\x..|\\u....|\\.|\(\?P?<\w+>|.", re.DOTALL)
_LITERAL = re.compile(r"/(\^.*|.*(?<!\\)\$)/([gisu]*)", re.DOTALL)  # As a pattern, it could match nothing.
_FLAGS = re.compile(r"(\^?)\(\?([is]+)\)")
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
    flags = ""
    if literal := _LITERAL.fullmatch(pattern):
        pattern, flags = literal.groups()
    if leading := _FLAGS.match(pattern):
        pattern, flags = leading[1] + pattern[leading.end() :], flags + leading[2]
    spelt: list[str] = []
    members: list[str] | None = None  # Of the class that is open.
    for token in map(_escape, _TOKEN.findall(pattern)):
        if members is None:
            members = [] if token == "[" else None
            spelt.append(_outside_a_class(token, flags))
        elif token == "]":
            negation, members = (members[:1], members[1:]) if members[:1] == ["^"] else ([], members)
            spelt += [*negation, *(_in_both_cases(members) if "i" in flags else members), token]
            members = None
        else:
            members.append(_POSIX.get(token, token))
    return "".join(spelt + (members or []))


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
