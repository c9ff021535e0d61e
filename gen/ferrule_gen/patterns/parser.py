"""ECMA-262 pattern syntax in Unicode mode, and those leniencies of its Annex B that have one meaning."""

import re
from typing import NoReturn

from . import charset
from .charset import CharSet
from .errors import PatternError
from .properties import property_set
from .tree import Anchor, Chars, Look, Tree, choice, repeat, sequence

MAX_NESTING = 64
MAX_COUNT = 2**31 - 1

_BRACES = r"\{([0-9]+)(,([0-9]*))?\}"
_GROUP_OPENING = r"\((?:\?:|\?<(?![0-9])(?:[\w$]|\\u\{?\w+\}?|[^\0-\x7f])+>|(?!\?))"
_QUANTIFIERS = {"*": (0, None), "+": (1, None), "?": (0, 1)}
_CONTROL_ESCAPES = {"t": 0x09, "n": 0x0A, "v": 0x0B, "f": 0x0C, "r": 0x0D}
_CLASS_ESCAPES = {"d": charset.DIGIT, "s": charset.SPACE, "w": charset.WORD}
_BACKSPACE = 0x08
_ESCAPE_REMEDIES = {
    "0": "write \\xNN in place of an octal code",
    "A": "write ^",
    "Z": "write $",
    "z": "write $",
    "c": "follow it with a letter",
    "x": "follow it with two hex digits",
}


def parse_tree(source: str) -> Tree:
    return _Parser(source).pattern()


def _as_set(member: int | CharSet) -> CharSet:
    return charset.single(member) if isinstance(member, int) else member


class _Parser:
    def __init__(self, source: str) -> None:
        self._source = source
        self._at = 0
        self._depth = 0

    def pattern(self) -> Tree:
        tree = self._disjunction()
        if self._peek():
            self._refuse(self._at, "this ) closes no group", "write \\) for the character")
        return tree

    def _refuse(self, at: int, cause: str, remedy: str) -> NoReturn:
        raise PatternError(f"at character {at + 1} of the pattern, {cause}; {remedy}")

    def _peek(self) -> str:
        return self._source[self._at : self._at + 1]

    def _next(self) -> str:
        character = self._peek()
        self._at += 1
        return character

    def _take(self, text: str) -> bool:
        found = self._source.startswith(text, self._at)
        if found:
            self._at += len(text)
        return found

    def _take_match(self, expression: str) -> re.Match[str] | None:
        found = re.compile(expression).match(self._source, self._at)
        if found:
            self._at = found.end()
        return found

    def _disjunction(self) -> Tree:
        branches = [self._alternative()]
        while self._take("|"):
            branches.append(self._alternative())
        return choice(branches)

    def _alternative(self) -> Tree:
        terms = []
        while self._peek() not in ("", "|", ")"):
            terms.append(self._term())
        return sequence(terms)

    def _term(self) -> Tree:
        if anchor := self._take_match(r"[$^]|\\[bB]"):
            return Anchor(anchor[0])
        start = self._at
        if self._quantifier():
            self._refuse(start, "a quantifier has nothing to repeat", "remove it, or escape it with \\")
        atom = self._atom()
        if counts := self._quantifier():
            self._take("?")
            return repeat(atom, *counts)
        return atom

    def _quantifier(self) -> tuple[int, int | None] | None:
        start = self._at
        if self._peek() in _QUANTIFIERS:
            return _QUANTIFIERS[self._next()]
        if self._take_match(r"\{,[0-9]+\}"):
            self._refuse(start, "{,n} is a count in some dialects and text in others", "write {0,n} or \\{")
        braces = self._take_match(_BRACES)
        if not braces:
            return None
        least = self._count(start, braces[1])
        if not braces[2]:
            return least, least
        most = self._count(start, braces[3]) if braces[3] else None
        if most is not None and most < least:
            self._refuse(start, "the counts are out of order", "put the smaller one first")
        return least, most

    def _count(self, start: int, digits: str) -> int:
        digits = digits.lstrip("0") or "0"
        if len(digits) > len(str(MAX_COUNT)) or int(digits) > MAX_COUNT:
            self._refuse(start, f"a count is above {MAX_COUNT}", "lower it, or leave the upper bound out")
        return int(digits)

    def _atom(self) -> Tree:
        if self._peek() == "(":
            return self._group()
        if self._peek() == "[":
            members = self._class()
        elif self._take("."):
            members = charset.DOT
        elif backreference := self._take_match(r"\\[1-9]|\\k<"):
            self._refuse(
                backreference.start(),
                "a backreference cannot be matched in linear time",
                "spell out the alternatives, or make this check in your own code",
            )
        else:
            members = _as_set(self._character())
        return Chars(charset.ignoring_surrogates(members))

    def _group(self) -> Tree:
        start = self._at
        look = self._take_match(r"\(\?(<?)([=!])")
        if not look and not self._take_match(_GROUP_OPENING):
            self._refuse(
                start,
                "this kind of group is unknown",
                "use (?:, (?<name>, (?=, (?!, (?<= or (?<!, and classes such as [Aa] in place of flags",
            )
        self._depth += 1
        if self._depth > MAX_NESTING:
            self._refuse(start, f"groups nest more than {MAX_NESTING} deep", "remove needless parentheses")
        body = self._disjunction()
        self._depth -= 1
        if not self._take(")"):
            self._refuse(start, "this ( is never closed", "add ), or write \\( for the character")
        return Look(body, behind=bool(look[1]), negated=look[2] == "!") if look else body

    def _class(self) -> CharSet:
        start = self._at
        self._take("[")
        negated = self._take("^")
        ranges: list[tuple[int, int]] = []
        while not self._take("]"):
            if not self._peek():
                self._refuse(start, "this [ is never closed", "add ], or write \\[ for the character")
            ranges += self._class_range()
        members = charset.from_ranges(ranges)
        return charset.complement(members) if negated else members

    def _class_range(self) -> CharSet:
        start = self._at
        first = self._class_member()
        if not self._take_match(r"-(?=[^\]])"):
            return _as_set(first)
        last = self._class_member()
        if not isinstance(first, int) or not isinstance(last, int):
            return charset.from_ranges(_as_set(first) + _as_set(ord("-")) + _as_set(last))
        if last < first:
            self._refuse(start, "a range is out of order", "swap its ends, or write \\- for a hyphen")
        return ((first, last),)

    def _class_member(self) -> int | CharSet:
        return _BACKSPACE if self._take("\\b") else self._character()

    def _character(self) -> int | CharSet:
        start = self._at
        if not self._take("\\"):
            return ord(self._next())
        if control := self._take_match("c([A-Za-z])"):
            return ord(control[1]) % 32
        if byte := self._take_match("x([0-9A-Fa-f]{2})"):
            return int(byte[1], 16)
        if self._take_match("0(?![0-9])"):
            return 0
        letter = self._next()
        if not letter:
            self._refuse(start, "a \\ escapes nothing", "write \\\\ for the character")
        if not (letter.isascii() and letter.isalnum()):
            return ord(letter)
        if letter in _CONTROL_ESCAPES:
            return _CONTROL_ESCAPES[letter]
        if letter == "u":
            return self._unicode_escape(start)
        if letter not in "dDsSwWpP":
            remedy = _ESCAPE_REMEDIES.get(letter, "drop the backslash, or give the character as \\u{...}")
            self._refuse(start, f"this \\{letter} is no escape of ECMA-262 in Unicode mode", remedy)
        members = self._property(start) if letter in "pP" else _CLASS_ESCAPES[letter.lower()]
        return charset.complement(members) if letter.isupper() else members

    def _unicode_escape(self, start: int) -> int:
        if pair := self._take_match(r"(?ai:(d[89ab][0-9a-f]{2}))\\u(?ai:(d[c-f][0-9a-f]{2}))"):
            return ord(bytes.fromhex(pair[1] + pair[2]).decode("utf-16-be"))
        digits = self._take_match(r"([0-9A-Fa-f]{4})|\{([0-9A-Fa-f]+)\}")
        if not digits or (code_point := int(digits[1] or digits[2], 16)) > charset.LAST_CODE_POINT:
            self._refuse(start, "this \\u names no code point", "write \\uXXXX, or \\u{...} up to 10FFFF")
        return code_point

    def _property(self, start: int) -> CharSet:
        name = self._take_match(r"\{([^}]*)\}")
        members = property_set(name[1]) if name else None
        if members is None:
            self._refuse(
                start,
                "this Unicode property is unknown",
                "name a category as in \\p{Lu}, a script as in \\p{Script=Greek}, or a binary property",
            )
        return members
