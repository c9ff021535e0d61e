"""Texts that take much memory for their length, made from a schema without the generator's help.

Each leads to one place in the schema, and then repeats the shortest thing that may stand there. It is cut at
the length that is asked for: the memory macros must serve bad text too.
"""

import itertools
import json
import string
from collections.abc import Iterable, Iterator
from typing import Any

_SHORTEST = {"string": '""', "integer": "0", "number": "0", "boolean": "true", "null": "null"}
_LETTERS = string.ascii_letters + string.digits + "!#$%&'()*+-./;<=>?@^_`|~"
_DEEPEST = 128


def _names() -> Iterator[str]:
    for count in itertools.count():
        yield from map("".join, itertools.product(_LETTERS, repeat=count))


def _minified(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


class DenseTexts:
    def __init__(self, root: Any) -> None:
        self._root = root

    def of_length(self, length: int) -> list[bytes]:
        texts = (self._cut(parts, length) for parts in self._endless(self._root, "", []))
        return list(dict.fromkeys(texts))

    @staticmethod
    def _cut(parts: Iterable[str], length: int) -> bytes:
        return "".join(itertools.islice(parts, length)).encode()[:length].ljust(length)

    def _branches(self, schema: Any) -> list[dict[str, Any]]:
        if not isinstance(schema, dict):
            return [{}] if schema else []
        if "$ref" in schema:
            target = self._root
            for step in schema["$ref"].split("/")[1:]:
                target = target[step]
            return self._branches(target)
        options = schema.get("oneOf") or schema.get("anyOf")
        return [each for option in options for each in self._branches(option)] if options else [schema]

    def _shortest(self, schema: dict[str, Any]) -> str:
        if listed := schema.get("enum") or ("const" in schema and [schema["const"]]):
            return min(map(_minified, listed), key=len)
        kind = schema.get("type", "integer")
        kind = kind[0] if isinstance(kind, list) else kind
        if kind == "object":
            return "{" + ",".join(self._required(schema)) + "}"
        if kind == "array":
            count = schema.get("minItems", 0)
            return "[" + ",".join(self._least(schema.get("items", True)) for _ in range(count)) + "]"
        if kind == "string":
            return _minified("a" * schema.get("minLength", 0))
        return str(schema["minimum"]) if schema.get("minimum", 0) > 0 else _SHORTEST[kind]

    def _least(self, schema: Any) -> str:
        return min(map(self._shortest, self._branches(schema)), key=len)

    def _required(self, schema: dict[str, Any]) -> list[str]:
        members = schema.get("properties", {})
        return [f'"{name}":{self._least(members.get(name, True))}' for name in schema.get("required", [])]

    def _fillings(self, schema: Any) -> Iterator[str]:
        """The shortest values, and those with one optional member more."""
        for branch in self._branches(schema):
            yield self._shortest(branch)
            for name, member in branch.get("properties", {}).items():
                if name not in branch.get("required", []):
                    yield "{" + ",".join([*self._required(branch), f'"{name}":{self._least(member)}']) + "}"

    def _endless(self, schema: Any, lead: str, above: list[tuple[int, str]]) -> Iterator[Iterable[str]]:
        """`lead` is the text before the value, and `above` has that of each schema on the way to it."""
        for branch in self._branches(schema):
            if earlier := [text for key, text in above if key == id(branch)]:
                level = lead[len(earlier[0]) :]
                yield itertools.chain([lead], itertools.repeat(level))
                yield from self._nested(branch, lead, level)
                continue
            kind, path = branch.get("type"), [*above, (id(branch), lead)]
            if kind in ("string", None) or not isinstance(kind, str):
                yield itertools.chain([lead, '"'], itertools.repeat("a"))
            if kind is None and "enum" not in branch and "const" not in branch:
                yield itertools.chain([lead, "{"], (f'"{name}":0,' for name in _names()))
                yield from (itertools.chain([lead], itertools.repeat(level)) for level in ("[", '{"":'))
            if kind == "array":
                yield from self._lists(branch, lead, path)
            if kind == "object":
                yield from self._objects(branch, lead, path)

    def _nested(self, branch: dict[str, Any], lead: str, level: str) -> Iterator[Iterable[str]]:
        """Goes nearly as deep as it may, and fills a list there."""
        if branch.get("type") == "array":
            levels = (_DEEPEST - 8) // (level.count("[") + level.count("{"))
            for item in (self._least(branch.get("items", True)), "{}"):
                yield itertools.chain([lead, level * levels, "["], itertools.repeat(item + ","))

    def _lists(self, branch: dict[str, Any], lead: str, path: list[Any]) -> Iterator[Iterable[str]]:
        items = branch.get("items", True)
        for item in [*self._fillings(items), "{}"]:
            yield itertools.chain([lead, "["], itertools.repeat(item + ","))
            if branch.get("uniqueItems"):  # It is sorted only at its end.
                for count in (2**power * step // 4 for power in range(4, 15) for step in range(4, 8)):
                    yield [lead, "[", (item + ",") * count, item, "]"]
        yield from self._endless(items, lead + "[", path)

    def _objects(self, branch: dict[str, Any], lead: str, path: list[Any]) -> Iterator[Iterable[str]]:
        others = branch.get("additionalProperties", True)
        for value in self._fillings(others):
            yield itertools.chain([lead, "{"], map(f'"%s":{value},'.__mod__, _names()))
        # Inside a union, even a closed object reads an undeclared member to its end.
        yield from self._endless(others or True, lead + '{"":', path)
        some = "".join(f'"{name}":0,' for name in itertools.islice(_names(), 1, 80))
        yield itertools.chain([lead, "{", some, '"":'], itertools.repeat('{"":'))
        members = branch.get("properties", {})
        tags = "".join(f'"{name}":{self._least(each)},' for name, each in members.items() if "const" in each)
        for name, member in members.items():
            for before in {"", tags}:
                yield from self._endless(member, f'{lead}{{{before}"{name}":', path)
