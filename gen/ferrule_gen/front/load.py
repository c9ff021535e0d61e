"""Reads JSON and YAML files as strictly as the runtime reads JSON, with exact numbers."""

import codecs
import json
import re
import sys
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import Any

from ..errors import Location, Refusal

Json = Any
Number = int | Decimal

MAX_DEPTH = 512
YAML_SUFFIXES = (".yaml", ".yml")
_SURROGATE = re.compile("[\ud800-\udfff]")
_LONGEST_INT = 1000  # Digits. Longer integers stay decimals, which never expand their exponent.


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise Refusal(path, f"cannot be read: {error.strerror}") from None


def read_json(path: Path) -> Json:
    return parse_json(read_bytes(path), str(path))


def read_document(path: Path) -> Json:
    return parse_document(read_bytes(path), path)


def parse_document(data: bytes, path: Path) -> Json:
    """JSON, or YAML if the file's name says so."""
    if path.suffix.lower() not in YAML_SUFFIXES:
        return parse_json(data, str(path))
    try:
        from .yaml_reader import parse_yaml  # noqa: PLC0415 - only YAML needs PyYAML
    except ModuleNotFoundError:
        raise Refusal(path, f"YAML needs PyYAML; run: {sys.executable} -m pip install PyYAML") from None
    return parse_yaml(_decode(data, str(path)), str(path))


def parse_json(data: bytes, shown: str) -> Json:
    try:
        parsed = json.loads(
            _decode(data, shown),
            parse_int=exact_number,
            parse_float=exact_number,
            parse_constant=float,
            object_pairs_hook=tuple,
        )
    except json.JSONDecodeError as error:
        raise Refusal(f"{shown}:{error.lineno}:{error.colno}", f"not JSON: {_cause(error)}") from None
    except InvalidOperation:
        raise Refusal(shown, "a number's exponent has more than 18 digits") from None
    except RecursionError:
        raise Refusal(shown, f"nested more than {MAX_DEPTH} levels deep") from None
    return _checked(parsed, Location(shown, shown), ())


def _decode(data: bytes, shown: str) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in data[:2]:
        raise Refusal(shown, "the text looks like UTF-16 or UTF-32; save it as UTF-8")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(f"{shown}:{line}", "ill-formed UTF-8; save the file as UTF-8") from None


def exact_number(text: str) -> Number:
    value = Decimal(text)
    if not value:
        return 0
    return int(value) if value.adjusted() < _LONGEST_INT and is_integer(value) else value


def is_integer(value: Number) -> bool:
    return isinstance(value, int) or value == value.to_integral_value()


def _cause(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if not error.doc.strip():
        return "the file is empty"
    if rest.startswith(("//", "/*", "#")):
        return "JSON has no comments"
    if not before and re.match(r"---|%YAML|[\w$]+:\s", rest):
        return "it looks like YAML, which needs the suffix .yaml"
    if (before.endswith(",") and rest.startswith(("}", "]"))) or "trailing comma" in error.msg:
        return "JSON allows no trailing comma"
    return error.msg[0].lower() + error.msg[1:].removesuffix(" at").removesuffix(" starting")


def _checked(value: Json, document: Location, steps: tuple[str | int, ...]) -> Json:
    """Turns each tuple of members into a dict, refusing what Python's reader lets through."""
    if isinstance(value, str):
        if not value.isascii() and _SURROGATE.search(value):
            raise Refusal(document.child(*steps), "a surrogate escape is unpaired", "INVALID_UNICODE")
    elif isinstance(value, float):
        raise Refusal(document.child(*steps), "JSON has no NaN or Infinity", "UNSAFE_NUMBER")
    elif isinstance(value, (list, tuple)) and len(steps) == MAX_DEPTH:
        raise Refusal(document.shown, f"nested more than {MAX_DEPTH} levels deep")
    elif isinstance(value, list):
        return [_checked(item, document, (*steps, index)) for index, item in enumerate(value)]
    elif isinstance(value, tuple):
        members = {}
        for name, member in value:
            if _checked(name, document, steps) in members:
                message = f"the member {spell(name)} appears twice"
                raise Refusal(document.child(*steps), message, "DUPLICATE_KEY")
            members[name] = _checked(member, document, (*steps, name))
        return members
    return value


def spell(value: Json) -> str:
    """The JSON text of a loaded value."""
    if isinstance(value, Decimal):
        return str(value).lower().replace("+", "")
    if isinstance(value, list):
        return "[" + ",".join(map(spell, value)) + "]"
    if isinstance(value, dict):
        return "{" + ",".join(f"{spell(name)}:{spell(member)}" for name, member in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False)


def decompose(value: Number) -> tuple[str, int]:
    """The significant digits and the power of ten that scales them. The sign is left out."""
    _, digits, exponent = Decimal(value).as_tuple()
    text = "".join(map(str, digits))
    significant = text.rstrip("0")
    return (significant, int(exponent) + len(text) - len(significant)) if significant else ("0", 0)
