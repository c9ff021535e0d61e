"""Lists the schemas of an OpenAPI or Swagger description: the named ones, and the bodies in JSON."""

import re
from collections.abc import Iterator

from .dialects import SWAGGER
from .directions import Direction
from .outline import Listing, Outline, each_with, items, texts
from .resolve import Part

_METHODS = ("get", "put", "post", "delete", "options", "head", "patch", "trace", "query")
_JSON_MEDIA_TYPE = re.compile(r"[^/]+/([^;]*[+-])?json|(\*|application)/\*")


class OpenApi(Outline):
    @property
    def _is_swagger(self) -> bool:
        return self._root.dialect is SWAGGER

    def _component(self, section: str) -> Part:
        if self._is_swagger:
            return self._root.get(
                {"schemas": "definitions", "requestBodies": "parameters"}.get(section, section)
            )
        return super()._component(section)

    def _fields(self, part: Part) -> Iterator[tuple[str, Part]]:
        """The members of an object that may have extensions."""
        return ((key, member) for key, member in self._members(part) if not key.startswith("x-"))

    def entries(self) -> Iterator[Listing]:
        yield from (Listing((key,), schema) for key, schema in self.named_schemas())
        for key, body in self._members(self._component("requestBodies")):
            yield from self._bodies((key, f"{key}_request"), body, Direction.REQUEST)
        for key, body in self._members(self._component("responses")):
            yield from self._bodies((key, f"{key}_response"), body, Direction.RESPONSE)
        for section in (self._root.get("paths"), self._root.get("webhooks"), self._component("pathItems")):
            for path, item in self._fields(section):
                yield from self._path_item(path, item)
        yield from self._callbacks("", self._component("callbacks"))

    def _callbacks(self, operation: str, callbacks: Part) -> Iterator[Listing]:
        for key, callback in self._members(callbacks):
            for _, item in self._fields(callback):
                yield from self._path_item(f"{operation} {key}".strip(), item)

    def _path_item(self, path: str, written: Part) -> Iterator[Listing]:
        for item in self._once(written):
            operations = [(method, item.get(method)) for method in _METHODS]
            for method, each in [*operations, *self._members(item.get("additionalOperations"))]:
                for operation in self._once(each):
                    names = (*texts(operation, "operationId"), f"{method} {path}")
                    yield from self._operation(names, operation)
                    yield from self._callbacks(names[0], operation.get("callbacks"))

    def _operation(self, names: tuple[str, ...], operation: Part) -> Iterator[Listing]:
        requests = items(operation.get("parameters")) if self._is_swagger else [operation.get("requestBody")]
        for request in requests:
            yield from self._bodies(each_with(names, "request", "request_body"), request, Direction.REQUEST)
        responses = dict(self._fields(operation.get("responses")))
        usual = min((status for status in responses if status.startswith("2")), default=None)
        for status, response in responses.items():
            endings = ["response"] * (status == usual or len(responses) == 1) + [f"response_{status}"]
            yield from self._bodies(each_with(names, *endings), response, Direction.RESPONSE)

    def _bodies(self, keys: tuple[str, ...], written: Part, direction: Direction) -> Iterator[Listing]:
        for holder in self._once(written):
            media = dict(self._members(holder.get("content"))) or {"application/json": holder}
            schemas: list[object] = [None]
            for media_type in sorted(media, key=lambda each: each != "application/json"):
                essence = media_type.partition(";")[0].strip().lower()
                schema = self._resolver.dereference(media[media_type]).get("schema")
                if _JSON_MEDIA_TYPE.fullmatch(essence) and schema.written not in schemas:
                    subtype = media_type.partition("/")[2]
                    yield Listing(each_with(keys, subtype) if schemas[1:] else keys, schema, direction)
                    schemas.append(schema.written)
