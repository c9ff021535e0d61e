"""The options file: names, capacities and representations by JSON Pointer, so that a schema stays as is."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from ..errors import Location, Refusal
from ..front.load import Json, read_document
from ..front.wording import either, quote

MAX_CAPACITY = 1 << 24
DEFAULTS = "defaults"
_MOST_DECIMALS = 17

_EVERY_FILE = ""
Target = tuple[str, str]  # A file's label, and a pointer into it.


@dataclass(frozen=True)
class _Values:
    admits: Callable[[Json], bool]
    demand: str


def _from_to(noun: str, least: int, most: int) -> _Values:
    return _Values(
        lambda value: type(value) is int and least <= value <= most,
        f"{noun} must be an integer from {least} to {most}",
    )


_FLAG = _Values(lambda value: isinstance(value, bool), "must be true or false")
_CAPACITY = _from_to("a capacity", 1, MAX_CAPACITY)
_NAME = _Values(
    lambda value: isinstance(value, str) and bool(re.fullmatch(r"[a-z][a-z0-9]*(_[a-z0-9]+)*", value)),
    "a name must be a C identifier in snake case",
)
INTEGER_TYPES = {
    f"{'' if signed else 'u'}int{bits}": (bits, signed)
    for signed in (True, False)
    for bits in (8, 16, 32, 64)
}
_INTEGER = _Values(
    lambda value: isinstance(value, str) and value in INTEGER_TYPES, 'must be one of "int8" to "uint64"'
)
_FIXED = _Values(
    lambda value: value is False or _from_to("", 0, _MOST_DECIMALS).admits(value),
    f"must be a number of decimals from 0 to {_MOST_DECIMALS}, or false",
)
_DECIMALS = _from_to("a number of decimals", 0, _MOST_DECIMALS)
_STRING_CONVERSIONS = ("date-time", "uuid", "base64", "base64url", "hex", "hex-upper")
_CONVERSION = _Values(
    lambda value: isinstance(value, bool) or value in _STRING_CONVERSIONS,
    f"must be true, false, {either([quote(each) for each in _STRING_CONVERSIONS])}",
)
_CONVERTED = ("date-time", "uuid", "base64", "hex", "numbers")
_CONVERSIONS = _Values(
    lambda value: isinstance(value, list) and all(each in _CONVERTED for each in value),
    f"must be a list of {either([quote(each) for each in _CONVERTED])}",
)

# Each option's values, and what it applies to.
_AT_A_POINTER = {
    "name": (_NAME, "a member, a variant or a type"),
    "capacity": (_CAPACITY, "a string or an array"),
    "float": (_FLAG, "a number that need not be an integer"),
    "raw": (_FLAG, "a value that is stored"),
    "integer": (_INTEGER, 'an integer, or a number that is "fixed"'),
    "fixed": (_FIXED, "a number that need not be an integer"),
    "decimals": (_DECIMALS, "a double or a float"),
    "round": (_FLAG, 'a number that is "fixed", or a converted "date-time"'),
    "convert": (_CONVERSION, "a string, or a number with a format"),
    "compact": (_FLAG, "a string, an array or an optional struct"),
    "stream": (_FLAG, "a string or an array"),
    "skip": (_FLAG, "a member, or a definition that is one"),
    "drop_unknown": (_FLAG, "an object with declared members"),
    "assume_object": (_FLAG, 'a subschema with "properties" and no "type"'),
}
_AS_A_DEFAULT = {
    "string_capacity": _CAPACITY,
    "array_capacity": _CAPACITY,
    "float": _FLAG,
    "integer": _INTEGER,
    "fixed": _FIXED,
    "decimals": _DECIMALS,
    "round": _FLAG,
    "convert": _CONVERSIONS,
    "compact": _FLAG,
    "drop_unknown": _FLAG,
    "assume_object": _FLAG,
    "max_size": _from_to("a size", 1, 2**31),
}


@dataclass(frozen=True)
class _Setting:
    option: str
    value: Json
    where: Location  # In the options file.


class Options:
    def __init__(self, path: Path | None, moved: Mapping[Location, Location] | None = None) -> None:
        """`moved` tells what became of merged definitions: an option on any copy applies to their type."""
        self._moved = moved or {}
        self._defaults: dict[str, Json] = {}
        self._settings: dict[Target, dict[str, _Setting]] = {}
        self._unused: dict[Location, str] = {}
        entries = read_document(path) if path else {}
        root = Location(str(path), str(path))
        if not isinstance(entries, dict):
            raise Refusal(root, "the options must be an object whose names are JSON Pointers")
        written: set[Target] = set()
        for key, entry in entries.items():
            where = root.child(key)
            if key == DEFAULTS:
                self._defaults = {each.option: each.value for each in _read(entry, where, _AS_A_DEFAULT)}
                continue
            label, pointer = ("", key) if key[:1] in ("", "/") else map(unquote, key.partition("#")[::2])
            if (label, pointer) in written:
                raise Refusal(where, "an earlier entry names the same subschema")
            written.add((label, pointer))
            for setting in _read(entry, where, {name: values for name, (values, _) in _AT_A_POINTER.items()}):
                self._add((label, pointer), setting)

    def _add(self, written: Target, setting: _Setting) -> None:
        self._unused[setting.where] = setting.option
        for target in self._targets(*written):
            earlier = self._settings.setdefault(target, {}).setdefault(setting.option, setting)
            if earlier.value != setting.value:
                cause = f"#{earlier.where.pointer} says otherwise, and the two definitions are one type"
                raise Refusal(setting.where, cause)
            if earlier is not setting:
                self._unused.pop(setting.where, None)

    def _targets(self, label: str, pointer: str) -> Iterator[Target]:
        yield label, pointer
        for dropped, kept in self._moved.items():
            is_inside = f"{pointer}/".startswith(f"{dropped.pointer}/")
            is_news = label == dropped.label or (label == _EVERY_FILE and kept.pointer != dropped.pointer)
            if is_inside and is_news:
                yield kept.label, kept.pointer + pointer[len(dropped.pointer) :]

    def _at(self, option: str, location: Location) -> list[_Setting]:
        """One that names the file comes before one for every file."""
        found = (self._settings.get((label, location.pointer), {}) for label in (location.label, _EVERY_FILE))
        return [settings[option] for settings in found if option in settings]

    def get(self, option: str, locations: Iterable[Location]) -> Json:
        """The value at the first location that has one, or None."""
        for location in locations if self._settings else ():
            if settings := self._at(option, location):
                for setting in settings:
                    self._unused.pop(setting.where, None)
                return settings[0].value
        return None

    def mentions(self, option: str) -> bool:
        return option in self._defaults or any(option in settings for settings in self._settings.values())

    def default(self, option: str) -> Json:
        return self._defaults.get(option)

    def get_or_default(self, option: str, locations: Iterable[Location]) -> Json:
        value = self.get(option, locations)
        return self.default(option) if value is None else value

    def refuse_if_set(self, option: str, location: Location, reason: str) -> None:
        if settings := self._at(option, location):
            raise Refusal(settings[0].where, reason)

    def refuse_unused(self) -> None:
        """Defaults may find nothing to act on, so that one file can serve a whole project."""
        for where, option in self._unused.items():
            remedy = f"the pointer must lead, without passing a $ref, to {_AT_A_POINTER[option][1]}"
            raise Refusal(where, f"this option matches nothing: {remedy}")


def _read(entry: Json, where: Location, known: Mapping[str, _Values]) -> Iterator[_Setting]:
    choices = either([quote(option) for option in known])
    if not isinstance(entry, dict) or not entry:
        raise Refusal(where, f"must be an object with {choices}")
    for option, value in entry.items():
        if option not in known:
            raise Refusal(where, f"unknown option {quote(option)}; use {choices}")
        if not known[option].admits(value):
            raise Refusal(where.child(option), known[option].demand)
        yield _Setting(option, value, where.child(option))
