"""Lists the schemas of an AsyncAPI description: the named ones, the payloads, and each channel's union."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from urllib.parse import quote

from ..errors import Refusal, Remark
from .conjuncts import all_conjuncts, listed_values
from .dialects import of_schema_format
from .load import spell
from .outline import Listing, Outline, each_with, items, name_of, texts
from .resolve import Part


class AsyncApi(Outline):
    def entries(self) -> Iterator[Listing]:
        for key, schema in self.named_schemas():
            yield from (Listing((key,), each) for each in self._in_json_schema(schema))
        for key, message in self._members(self._component("messages")):
            yield from self._message((key,), message)
        for section in (self._root.get("channels"), self._component("channels")):
            for key, written in self._members(section):
                for channel in self._once(written):
                    yield from self._channel(key, channel)

    def _channel(self, name: str, channel: Part) -> Iterator[Listing]:
        messages = dict(self._members(channel.get("messages")))  # Version 3.
        for key, message in messages.items():
            yield from self._message((key, f"{name} {key}"), message)
        yield from self._union((name, f"{name}_channel"), channel, list(messages.values()))
        for action in ("publish", "subscribe"):  # Version 2.
            operation = self._resolver.dereference(channel.get(action))
            names = (*texts(operation, "operationId"), f"{name} {action}")
            written = operation.get("message")
            choices = items(self._resolver.dereference(written).get("oneOf"))
            for number, message in enumerate(choices or [written], 1):
                target = self._resolver.dereference(message)
                own = (*texts(target, "messageId", "name"), *([name_of(target)] if message.reference else []))
                yield from self._message(own + (each_with(names, str(number)) if choices else names), message)
            yield from self._union(names, operation, choices)

    def _message(self, keys: tuple[str, ...], written: Part) -> Iterator[Listing]:
        for message in self._once(written):
            yield from (Listing((*keys, f"{keys[0]}_message"), payload) for payload in self._payload(message))

    def _payload(self, message: Part) -> Iterator[Part]:
        if (payload := message.get("payload")).written is not None:
            traits = map(self._resolver.dereference, items(message.get("traits")))
            languages = [text for each in (message, *traits) for text in texts(each, "schemaFormat")]
            yield from self._in_json_schema(payload, *languages[:1])

    def _in_json_schema(self, schema: Part, language: str = "") -> Iterator[Part]:
        """Nothing if it is in another schema language, such as Avro."""
        with suppress(Refusal):  # Lowering refuses a broken reference, if the schema is wanted at all.
            language = next(iter(texts(self._resolver.dereference(schema), "schemaFormat")), language)
        if dialect := of_schema_format(language) if language else schema.dialect:
            yield replace(schema, dialect=dialect)
        else:
            self.remarks.append(Remark(schema.location, f'left out, since "{language}" is not JSON Schema'))

    def _union(self, keys: tuple[str, ...], holder: Part, messages: list[Part]) -> Iterator[Listing]:
        """A schema for whichever of the messages arrives, if a tag in their payloads tells them apart."""
        with suppress(Refusal):
            payloads = [
                each for message in messages for each in self._payload(self._resolver.dereference(message))
            ]
            tags = [self._constants(payload) for payload in payloads]
            if len(payloads) == len(messages) > 1 and any(
                len({each[name] for each in tags if name in each}) == len(tags) for name in tags[0]
            ):
                branches = [
                    {"$ref": f"{each.resource.uri}#{quote(each.location.pointer)}"} for each in payloads
                ]
                yield Listing(keys, replace(holder.get("payload"), written={"oneOf": branches}))

    def _constants(self, payload: Part) -> dict[str, str]:
        """The required members that can have only one value, with its JSON text."""
        whole = self._resolver.as_schema(payload)
        names = (
            name
            for each in all_conjuncts(self._resolver, whole)
            for name in each.keywords.get("required", ())
        )
        values = {name: listed_values(self._resolver, whole, name) or [] for name in names}
        return {name: spell(listed[0]) for name, listed in values.items() if len(listed) == 1}
