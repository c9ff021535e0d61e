"""Decides whether parsing and encoding gave an instance back."""

import json
import math
import re
from dataclasses import dataclass
from decimal import Decimal

_NUMBER = re.compile(rb"-?[0-9][0-9.eE+-]*")


@dataclass(frozen=True)
class _Number:
    text: str


def comes_back(instance: bytes, encoded: str) -> bool:
    """`encoded` is the driver's message for a valid instance. What parses must encode, and a parse may be
    refused only for a number that has the very fault that the error names."""
    if failure := re.fullmatch(r"parse: NO_SPACE at (\d+), (\w+)", encoded):
        number = _NUMBER.match(instance, int(failure[1]))
        return number is not None and failure[2] in _faults(number[0].decode())
    return not encoded.startswith(("parse:", "encode:")) and _same(_load(instance), _load(encoded.encode()))


def _faults(number: str) -> set[str]:
    real, (_, digits, exponent) = float(number), _exact(number)
    is_inexact = math.isfinite(real) and _exact(repr(real)) != _exact(number)
    found = {
        "INTEGER_RANGE": bool(digits)
        and exponent >= 0
        and (math.isinf(real) or not -(2**63) <= Decimal(number) < 2**63),
        "OVERFLOW": math.isinf(real),
        "UNDERFLOW": real == 0 and bool(digits),
        "PRECISION": is_inexact and number.lstrip("-").isdigit(),
        "ROUNDING": is_inexact,
    }
    return {cause for cause, applies in found.items() if applies}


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
