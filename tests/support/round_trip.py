"""Decides whether parsing and encoding gave an instance back."""

import json
import math
import re
from dataclasses import dataclass

_NUMBER = re.compile(rb"-?[0-9][0-9.eE+-]*")
_EXACT_DIGITS = 15


@dataclass(frozen=True)
class _Number:
    text: str


def comes_back(instance: bytes, encoded: str) -> bool:
    """`encoded` is the driver's message for a valid instance."""
    if failure := re.fullmatch(r"parse: NO_SPACE at (\d+)", encoded):
        number = _NUMBER.match(instance, int(failure[1]))
        return number is not None and _may_outgrow_a_field(number[0].decode())
    if encoded == "encode: SCHEMA_VALIDATION":
        # Rounding can turn a fraction into an integer, or two items into equal ones.
        numbers = (number.decode() for number in _NUMBER.findall(re.sub(rb'"(\\.|[^"\\])*"', b"", instance)))
        return any(
            _exact(number) != _exact(repr(float(number))) and not number.lstrip("-").isdigit()
            for number in numbers
        )
    return not encoded.startswith(("parse:", "encode:")) and _same(_load(instance), _load(encoded.encode()))


def _may_outgrow_a_field(number: str) -> bool:
    digits = re.sub(r"\D", "", re.split("[eE]", number)[0]).strip("0")
    return len(digits) > _EXACT_DIGITS or not 1e-307 < abs(float(number)) < 2**63


def _exact(number: str) -> tuple[bool, str, int]:
    """Sign, significant digits and exponent, which may be more than a Decimal holds."""
    mantissa, _, exponent = number.lower().partition("e")
    whole, _, fraction = mantissa.lstrip("-").partition(".")
    digits = (whole + fraction).rstrip("0")
    if not digits:
        return False, "", 0
    return number.startswith("-"), digits.lstrip("0"), int(exponent or 0) + len(whole) - len(digits)


def _load(text: bytes) -> object:
    return json.loads(text, parse_int=_Number, parse_float=_Number)


def _same(given: object, written: object) -> bool:
    match given, written:
        case dict(), dict():
            return given.keys() == written.keys() and all(_same(given[name], written[name]) for name in given)
        case list(), list():
            return len(given) == len(written) and all(map(_same, given, written))
        case _Number(before), _Number(after):
            may_round = not before.lstrip("-").isdigit() and 0 < abs(float(before)) < math.inf
            return _exact(before) == _exact(after) or (may_round and float(before) == float(after))
    return type(given) is type(written) and given == written
