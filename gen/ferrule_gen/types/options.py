"""The options file: names, capacities and representations by JSON Pointer, so that a schema stays as is."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from urllib.parse import unquote

from ..errors import Location, Refusal
from ..front.load import Json, read_json
from ..front.wording import either, quote

MAX_CAPACITY = 1 << 24
DEFAULTS = "defaults"

_APPLIES_TO = {
    "name": "a member, a variant or a type",
    "capacity": "a string or an array",
    "float": "a number that need not be an integer",
    "raw": "a value that is stored",
    "string_capacity": "a string without a small bound",
    "array_capacity": "an array without a bound",
}
_AT_A_POINTER = ("name", "capacity", "float", "raw")
_AS_A_DEFAULT = ("string_capacity", "array_capacity", "float")


def _check_value(where: Location, option: str, value: Json) -> None:
    if option == "name":
        if not (isinstance(value, str) and re.fullmatch(r"[a-z][a-z0-9]*(_[a-z0-9]+)*", value)):
            raise Refusal(where, "a name must be a C identifier in snake case")
    elif option.endswith("capacity"):
        if type(value) is not int or not 0 < value <= MAX_CAPACITY:
            raise Refusal(where, f"a capacity must be an integer from 1 to {MAX_CAPACITY}")
    elif not isinstance(value, bool):
        raise Refusal(where, "must be true or false")


class Options:
    def __init__(self, path: Path | None, documents: Sequence[str]) -> None:
        """`documents` are the labels of the run's schemas. A key without a file means the only one."""
        self._values: dict[tuple[str, str], dict[str, Json]] = {}
        self._places: dict[tuple[str, str, str], Location] = {}  # In the options file.
        self._used: set[tuple[str, str, str]] = set()
        entries = read_json(path) if path else {}
        root = Location(str(path), str(path))
        if not isinstance(entries, dict):
            raise Refusal(root, "the options must be an object whose names are JSON Pointers")
        for key, entry in entries.items():
            self._add(self._target(key, root.child(key), documents), entry, root.child(key))

    @staticmethod
    def _target(key: str, where: Location, documents: Sequence[str]) -> tuple[str, str]:
        if key == DEFAULTS:
            return "", ""
        document, pointer = ("", key) if key[:1] in ("", "/") else map(unquote, key.partition("#")[::2])
        if not document and len(documents) > 1:
            raise Refusal(where, f'with several schemas, say which: "{documents[0]}#{pointer}"')
        return document or documents[0], pointer

    def _add(self, target: tuple[str, str], entry: Json, where: Location) -> None:
        known = _AT_A_POINTER if target[0] else _AS_A_DEFAULT
        if not isinstance(entry, dict) or not entry:
            raise Refusal(where, f"must be an object with {either([quote(option) for option in known])}")
        if target in self._values:
            raise Refusal(where, "an earlier entry names the same subschema")
        for option, value in entry.items():
            if option not in known:
                raise Refusal(
                    where, f"unknown option {quote(option)}; use {either([quote(name) for name in known])}"
                )
            _check_value(where.child(option), option, value)
            self._places[(*target, option)] = where.child(option)
        self._values[target] = entry

    def get(self, option: str, locations: Iterable[Location]) -> Json:
        """The value at the first location that has one, or None."""
        for location in locations if self._values else ():
            if (value := self._take((location.label, location.pointer), option)) is not None:
                return value
        return None

    def default(self, option: str) -> Json:
        return self._take(("", ""), option)

    def _take(self, target: tuple[str, str], option: str) -> Json:
        self._used.add((*target, option))
        return self._values.get(target, {}).get(option)

    def refuse_if_set(self, option: str, location: Location, reason: str) -> None:
        if where := self._places.get((location.label, location.pointer, option)):
            raise Refusal(where, reason)

    def refuse_unused(self) -> None:
        for (document, pointer, option), where in self._places.items():
            if (document, pointer, option) in self._used:
                continue
            remedy = "the pointer must lead, without passing a $ref, to" if document else "no schema holds"
            raise Refusal(where, f"this option matches nothing: {remedy} {_APPLIES_TO[option]}")
