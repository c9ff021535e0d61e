"""Reads YAML 1.2 as the JSON value that it stands for.

PyYAML only parses the text. Its own values follow YAML 1.1, where NO is false and 1e3 a string.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import InvalidOperation
from typing import Any

import yaml

from ..errors import Refusal
from .load import MAX_DEPTH, Json, exact_number, spell

MAX_REPEATED = 1_000_000  # Values that aliases may add to a file. A string counts once for each 64 bytes.

_TAG = "tag:yaml.org,2002:"
_LITERALS = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_DECIMAL = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")
_OTHER_BASE = re.compile(r"0o[0-7]{1,999}|0x[0-9a-fA-F]{1,999}")
_NOT_FINITE = re.compile(r"[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)")
_TYPES = {"null": "NoneType", "bool": "bool", "int": "int", "float": "int Decimal"}
_HINTS = {  # For faults that are hard to see in the line.
    r"^ *\t": "indent with spaces, not tabs",
    "(^ *|[:-])\xa0": "replace the no-break space with a plain one",
    "^```": "remove the Markdown fence",
}
_TABBED_FILLER = re.compile(r" *\t\s*(#.*)?")  # A blank line or a comment, with a tab in front.
_MOST_RETRIES = 100
_MERGE = "<<"
# Its messages for a pair of surrogate escapes, and for a block of text that starts with a tab.
_LIBYAML_GAPS = ("invalid Unicode character escape", "tab character where an indentation space")


@dataclass
class _Value:
    json: Json
    text: str | None = None  # A scalar as it is written, which is its meaning as a key.
    size: int = 1  # With all aliases written out.
    depth: int = 0


@dataclass
class _Open:
    """A sequence or mapping whose end is still to come."""

    value: _Value
    anchor: str | None
    key: str | None = None  # The key whose value comes next.
    is_merge: bool = False  # That key is a plain <<.
    merged: set[str] = field(default_factory=set)  # Keys that came from <<, and so may be given again.


def parse_yaml(text: str, shown: str) -> Json:
    try:
        return _read(text, shown)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        where = f"{shown}:{mark.line + 1}:{mark.column + 1}" if mark else shown
        near = "\n".join(text.split("\n")[max(mark.line - 1, 0) : mark.line + 1]) if mark else ""
        hint = next(
            (f"; {hint}" for pattern, hint in _HINTS.items() if re.search(pattern, near, re.MULTILINE)), ""
        )
        raise Refusal(
            where, f"not YAML: {' '.join(filter(None, [error.problem, error.context]))}{hint}"
        ) from None
    except yaml.reader.ReaderError as error:
        line = text.encode().count(b"\n", 0, error.position) + 1
        raise Refusal(f"{shown}:{line}", f"not YAML: {error.reason}") from None


def _read(text: str, shown: str) -> Json:
    """libyaml is ten times as fast as PyYAML's own parser, but refuses a little more that YAML allows."""
    loader: type[yaml.CBaseLoader | yaml.BaseLoader] = yaml.CBaseLoader
    for _ in range(_MOST_RETRIES):
        try:
            return _TreeBuilder(shown).build(yaml.parse(text, loader))
        except yaml.scanner.ScannerError as error:
            lines = text.split("\n")
            line = lines[min(error.problem_mark.line if error.problem_mark else 0, len(lines) - 1)]
            if _TABBED_FILLER.fullmatch(line):  # Neither parser takes these.
                text = "\n".join("" if each == line else each for each in lines)
            elif loader is yaml.CBaseLoader and any(gap in str(error.problem) for gap in _LIBYAML_GAPS):
                loader = yaml.BaseLoader
            else:
                raise
        except (ValueError, OverflowError):
            raise Refusal(shown, "an escape names no Unicode character", "INVALID_UNICODE") from None
    raise Refusal(shown, "too many comments are indented with tabs; use spaces")


class _TreeBuilder:
    def __init__(self, shown: str) -> None:
        self._shown = shown
        self._line = 1
        self._open: list[_Open] = []
        self._anchors: dict[str, _Value | None] = {}  # None until the anchored value ends.
        self._repeated = 0
        self._documents: list[Json] = []

    def build(self, events: Iterable[Any]) -> Json:
        for event in events:
            self._line = event.start_mark.line + 1
            # A final "---" starts a document too, but an empty one.
            if self._documents and isinstance(event, yaml.NodeEvent) and getattr(event, "value", None) != "":
                raise self._refusal("the file holds a second document; give each a file of its own")
            if isinstance(event, yaml.ScalarEvent):
                self._scalar(event)
            elif isinstance(event, yaml.CollectionStartEvent):
                self._begin(event)
            elif isinstance(event, yaml.CollectionEndEvent):
                ended = self._open.pop()
                self._add(ended.value, ended.anchor)
            elif isinstance(event, yaml.AliasEvent):
                self._alias(str(event.anchor))
        if not self._documents:
            raise self._refusal("the file is empty")
        return self._documents[0]

    def _refusal(self, message: str, code: str | None = None) -> Refusal:
        return Refusal(f"{self._shown}:{self._line}", message, code)

    def _foreign_tag(self, tag: str) -> Refusal:
        return self._refusal(f"JSON has nothing like the tag {tag.replace(_TAG, '!!')}; remove it")

    def _scalar(self, event: yaml.ScalarEvent) -> None:
        text, tag = event.value, event.tag
        if event.style == '"' and not text.isascii():
            text = self._with_pairs_joined(text)
        is_plain = tag is None and not event.style
        if self._expects_key():
            self._open[-1].is_merge = (is_plain and text == _MERGE) or tag == f"{_TAG}merge"
            tag = None if self._open[-1].is_merge else tag
            is_plain = is_plain and event.anchor is not None  # Only an alias can use a key as a value.
        value = self._typed(text) if is_plain else text
        if tag not in (None, "!", f"{_TAG}str"):
            if (name := str(tag).removeprefix(_TAG)) not in _TYPES:
                raise self._foreign_tag(str(tag))
            if type(value := self._typed(text)).__name__ not in _TYPES[name].split():
                raise self._refusal(f"{spell(text)} is no !!{name}")
        self._add(_Value(value, text, 1 + len(text) // 64), event.anchor)

    def _with_pairs_joined(self, text: str) -> str:
        """As in JSON, two escapes may spell one character."""
        try:
            return text.encode("utf-16", "surrogatepass").decode("utf-16")
        except UnicodeDecodeError:
            raise self._refusal("a surrogate escape is unpaired", "INVALID_UNICODE") from None

    def _typed(self, text: str) -> Json:
        """By the core schema: YAML 1.2.2, section 10.3.2."""
        if text in _LITERALS:
            return _LITERALS[text]
        if text[0] not in "+-.0123456789":
            return text
        if _NOT_FINITE.fullmatch(text):
            raise self._refusal("JSON has no NaN or Infinity; quote it if it is text", "UNSAFE_NUMBER")
        try:
            return exact_number(text) if _DECIMAL.fullmatch(text) else _in_other_base(text)
        except InvalidOperation:
            raise self._refusal("a number's exponent has more than 18 digits") from None

    def _begin(self, event: yaml.CollectionStartEvent) -> None:
        is_mapping = isinstance(event, yaml.MappingStartEvent)
        if event.tag not in (None, "!", _TAG + ("map" if is_mapping else "seq")):
            raise self._foreign_tag(str(event.tag))
        self._check_depth(1)
        if event.anchor:
            self._anchors[event.anchor] = None
        self._open.append(_Open(_Value({} if is_mapping else [], depth=1), event.anchor))

    def _alias(self, anchor: str) -> None:
        if anchor not in self._anchors:
            raise self._refusal(f"no anchor &{anchor} comes before *{anchor}; quote it if it is text")
        if (value := self._anchors[anchor]) is None:
            raise self._refusal(f'*{anchor} lies inside its own anchor; write "$ref" for recursion')
        self._repeated += value.size
        if self._repeated > MAX_REPEATED:
            raise self._refusal(f'aliases repeat more than {MAX_REPEATED} values; write "$ref" instead')
        self._check_depth(value.depth)
        self._add(value, None)

    def _check_depth(self, more: int) -> None:
        if len(self._open) + more > MAX_DEPTH:
            raise self._refusal(f"nested more than {MAX_DEPTH} levels deep")

    def _expects_key(self) -> bool:
        return bool(self._open) and self._open[-1].key is None and isinstance(self._open[-1].value.json, dict)

    def _add(self, value: _Value, anchor: str | None) -> None:
        if anchor:
            self._anchors[anchor] = value
        if not self._open:
            self._documents.append(value.json)
            return
        holder = self._open[-1]
        holder.value.size += value.size
        holder.value.depth = max(holder.value.depth, value.depth + 1)
        if isinstance(holder.value.json, list):
            holder.value.json.append(value.json)
        elif holder.key is None:
            self._set_key(holder, value.text)
        else:
            if holder.is_merge:
                self._merge(holder, value.json)
            else:
                holder.value.json[holder.key] = value.json
            holder.key, holder.is_merge = None, False

    def _set_key(self, holder: _Open, key: str | None) -> None:
        if key is None:
            raise self._refusal("a key must be text; quote it")
        if key in holder.value.json and key not in holder.merged:
            raise self._refusal(f"the key {spell(key)} appears twice", "DUPLICATE_KEY")
        holder.merged.discard(key)
        holder.key = key

    def _merge(self, holder: _Open, sources: Json) -> None:
        """YAML 1.1's merge key, which is still in use. A mapping's own keys win, then earlier sources."""
        for source in sources if isinstance(sources, list) else [sources]:
            if not isinstance(source, dict):
                raise self._refusal('"<<" merges only mappings; quote it if it is a name')
            added = {key: value for key, value in source.items() if key not in holder.value.json}
            holder.value.json.update(added)
            holder.merged.update(added)


def _in_other_base(text: str) -> int | str:
    return int(text, 0) if _OTHER_BASE.fullmatch(text) else text
