"""Lists the schemas of an OpenAPI or AsyncAPI description: named schemas, bodies and payloads."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from ..errors import Remark
from . import dialects
from .directions import Direction
from .resolve import Part, Resolver

_METHODS = ("get", "put", "post", "delete", "options", "head", "patch", "trace", "query")
_JSON_MEDIA_TYPE = re.compile(r"[^/]+/([^;]*[+-])?json|(\*|application)/\*")


@dataclass(frozen=True)
class Entry:
    """A schema of a collection."""

    keys: tuple[str, ...]  # What to call it: the first of these that is free.
    part: Part
    body_of: Direction | None = None  # If it is the body of an HTTP request or response.


def name_of(part: Part) -> str:
    """The key that a part stands under, or the stem of its file."""
    location = part.location
    return (
        location.tokens[-1]
        if location.pointer
        else PurePosixPath(location.label).stem.removesuffix(".schema")
    )


def is_in_schema(part: Part) -> bool:
    """Whether a part of a description is a schema, or lies in one."""
    pattern = r"/(definitions|components/schemas)/.|/.*/(schema|payload)(/|$)"
    return re.match(pattern, part.location.pointer) is not None


class Description:
    def __init__(self, root: Part, resolver: Resolver) -> None:
        self.remarks: list[Remark] = []
        self._root = root
        self._resolver = resolver
        self._seen: set[object] = set()

    def named_schemas(self) -> Iterator[tuple[str, Part]]:
        return self._members(self._component("definitions" if self._is_swagger else "schemas"))

    def entries(self) -> Iterator[Entry]:
        """Named schemas come first, and so have the first choice of names."""
        for key, schema in self.named_schemas():
            yield from self._in_json_schema((key,), schema)
        yield from self._asyncapi() if self._root.dialect is dialects.ASYNCAPI else self._openapi()

    @property
    def _is_swagger(self) -> bool:
        return self._root.dialect is dialects.SWAGGER

    def _component(self, section: str) -> Part:
        holder = self._root if self._is_swagger else self._resolver.dereference(self._root.get("components"))
        return holder.get(section)

    def _members(self, part: Part) -> Iterator[tuple[str, Part]]:
        holder = self._resolver.dereference(part)
        return ((key, holder.get(key)) for key in holder.keys)

    def _fields(self, part: Part) -> Iterator[tuple[str, Part]]:
        """The members of an object that may have extensions."""
        return ((key, member) for key, member in self._members(part) if not key.startswith("x-"))

    def _once(self, part: Part) -> Iterator[Part]:
        """What the part refers to, unless that has been listed already."""
        target = self._resolver.dereference(part)
        if isinstance(target.written, dict) and target.location not in self._seen:
            self._seen.add(target.location)
            yield target

    # OpenAPI and Swagger.

    def _openapi(self) -> Iterator[Entry]:
        for key, body in self._members(
            self._component("parameters" if self._is_swagger else "requestBodies")
        ):
            yield from self._bodies((key, f"{key}_request"), body, Direction.REQUEST)
        for key, body in self._members(self._component("responses")):
            yield from self._bodies((key, f"{key}_response"), body, Direction.RESPONSE)
        for section in (self._root.get("paths"), self._root.get("webhooks"), self._component("pathItems")):
            for path, item in self._fields(section):
                yield from self._path_item(path, item)
        yield from self._callbacks("", self._component("callbacks"))

    def _callbacks(self, operation: str, callbacks: Part) -> Iterator[Entry]:
        for key, callback in self._members(callbacks):
            for _, item in self._fields(callback):
                yield from self._path_item(f"{operation} {key}".strip(), item)

    def _path_item(self, path: str, written: Part) -> Iterator[Entry]:
        for item in self._once(written):
            operations = [(method, item.get(method)) for method in _METHODS]
            for method, each in [*operations, *self._members(item.get("additionalOperations"))]:
                for operation in self._once(each):
                    names = (*_texts(operation, "operationId"), f"{method} {path}")
                    yield from self._operation(names, operation)
                    yield from self._callbacks(names[0], operation.get("callbacks"))

    def _operation(self, names: tuple[str, ...], operation: Part) -> Iterator[Entry]:
        requests = _items(operation.get("parameters")) if self._is_swagger else [operation.get("requestBody")]
        for request in requests:
            yield from self._bodies(_each_with(names, "request", "request_body"), request, Direction.REQUEST)
        responses = dict(self._fields(operation.get("responses")))
        usual = min((status for status in responses if status.startswith("2")), default=None)
        for status, response in responses.items():
            endings = ["response"] * (status == usual or len(responses) == 1) + [f"response_{status}"]
            yield from self._bodies(_each_with(names, *endings), response, Direction.RESPONSE)

    def _bodies(self, keys: tuple[str, ...], written: Part, direction: Direction) -> Iterator[Entry]:
        for holder in self._once(written):
            media = dict(self._members(holder.get("content"))) or {"application/json": holder}
            schemas: list[object] = [None]
            for media_type in sorted(media, key=lambda each: each != "application/json"):
                essence = media_type.partition(";")[0].strip().lower()
                schema = self._resolver.dereference(media[media_type]).get("schema")
                if _JSON_MEDIA_TYPE.fullmatch(essence) and schema.written not in schemas:
                    subtype = media_type.partition("/")[2]
                    yield Entry(_each_with(keys, subtype) if schemas[1:] else keys, schema, direction)
                    schemas.append(schema.written)

    # AsyncAPI.

    def _asyncapi(self) -> Iterator[Entry]:
        for key, message in self._members(self._component("messages")):
            yield from self._message((key,), message)
        for section in (self._root.get("channels"), self._component("channels")):
            for key, written in self._members(section):
                for channel in self._once(written):
                    yield from self._channel(key, channel)

    def _channel(self, name: str, channel: Part) -> Iterator[Entry]:
        for key, message in self._members(channel.get("messages")):  # Version 3.
            yield from self._message((key, f"{name} {key}"), message)
        for action in ("publish", "subscribe"):  # Version 2.
            operation = self._resolver.dereference(channel.get(action))
            names = (*_texts(operation, "operationId"), f"{name} {action}")
            written = operation.get("message")
            choices = _items(self._resolver.dereference(written).get("oneOf"))
            for number, message in enumerate(choices or [written], 1):
                target = self._resolver.dereference(message)
                own = (
                    *_texts(target, "messageId", "name"),
                    *([name_of(target)] if message.reference else []),
                )
                yield from self._message(
                    own + (_each_with(names, str(number)) if choices else names), message
                )

    def _message(self, keys: tuple[str, ...], written: Part) -> Iterator[Entry]:
        for message in self._once(written):
            if (payload := message.get("payload")).written is not None:
                traits = map(self._resolver.dereference, _items(message.get("traits")))
                formats = [text for each in (message, *traits) for text in _texts(each, "schemaFormat")]
                yield from self._in_json_schema((*keys, f"{keys[0]}_message"), payload, *formats[:1])

    def _in_json_schema(self, keys: tuple[str, ...], schema: Part, language: str = "") -> Iterator[Entry]:
        """AsyncAPI also admits other schema languages, such as Avro."""
        if schema.dialect is dialects.ASYNCAPI:
            language = next(iter(_texts(self._resolver.dereference(schema), "schemaFormat")), language)
        if not language:
            yield Entry(keys, schema)
        elif dialect := dialects.of_schema_format(language):
            yield Entry(keys, replace(schema, dialect=dialect))
        else:
            self.remarks.append(Remark(schema.location, f'left out, since "{language}" is not JSON Schema'))


def _texts(part: Part, *keys: str) -> tuple[str, ...]:
    return tuple(text for key in keys if isinstance(text := part.get(key).written, str) and text)


def _items(part: Part) -> list[Part]:
    return [part.get(index) for index in range(len(part.written))] if isinstance(part.written, list) else []


def _each_with(names: tuple[str, ...], *endings: str) -> tuple[str, ...]:
    return tuple(f"{name}_{ending}" for name in names for ending in endings)
