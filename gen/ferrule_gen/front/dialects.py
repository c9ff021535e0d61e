"""What each draft's keywords are, and where they hold subschemas."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from jsonschema_specifications import REGISTRY as META_SCHEMAS
from referencing import Specification
from referencing.jsonschema import specification_with

from .load import Json

META_SCHEMA_URIS = {
    "2020-12": "https://json-schema.org/draft/2020-12/schema",
    "2019-09": "https://json-schema.org/draft/2019-09/schema",
    "7": "http://json-schema.org/draft-07/schema",
    "6": "http://json-schema.org/draft-06/schema",
    "4": "http://json-schema.org/draft-04/schema",
}

DEFINITIONS = ("$defs", "definitions")
_HOLD_A_MAP = {*DEFINITIONS, "properties", "patternProperties", "dependentSchemas", "dependencies"}
_HOLD_A_LIST = {"allOf", "anyOf", "oneOf", "prefixItems", "items"}
_HOLD_ONE = {
    *("not", "if", "then", "else", "items", "additionalItems", "unevaluatedItems", "contains"),
    *("additionalProperties", "unevaluatedProperties", "propertyNames", "contentSchema"),
}

Steps = tuple[str] | tuple[str, str | int]


@dataclass(frozen=True)
class Dialect:
    draft: str
    keywords: frozenset[str]
    asserts_formats: bool = False

    @property
    def has_vocabularies(self) -> bool:
        return self.draft in ("2019-09", "2020-12")

    @property
    def specification(self) -> Specification[Json]:
        return specification_with(META_SCHEMA_URIS[self.draft])

    def subschemas(self, schema: dict[str, Json]) -> Iterator[tuple[Steps, Json]]:
        """Each subschema, with the steps to it. What is no object or boolean is left to the meta-schema."""
        for keyword, value in schema.items():
            found: list[tuple[Steps, Json]] = []
            if keyword not in self.keywords and keyword not in DEFINITIONS:
                continue
            if keyword in _HOLD_A_MAP and isinstance(value, dict):
                found = [((keyword, name), member) for name, member in value.items()]
            elif keyword in _HOLD_A_LIST and isinstance(value, list):
                found = [((keyword, index), item) for index, item in enumerate(value)]
            elif keyword in _HOLD_ONE:
                found = [((keyword,), value)]
            yield from ((steps, sub) for steps, sub in found if isinstance(sub, (dict, bool)))


def _keywords_of(meta_schema_uri: str) -> frozenset[str]:
    return frozenset(META_SCHEMAS.contents(meta_schema_uri).get("properties", ()))


def _vocabulary_keywords(vocabulary: str) -> frozenset[str] | None:
    meta_schema_uri = vocabulary.replace("/vocab/", "/meta/")
    return _keywords_of(meta_schema_uri) if meta_schema_uri in META_SCHEMAS else None


@cache
def standard(draft: str) -> Dialect:
    uri = META_SCHEMA_URIS[draft]
    keywords = _keywords_of(uri) | {"$ref"}
    for vocabulary in META_SCHEMAS.contents(uri).get("$vocabulary", ()):
        keywords |= _vocabulary_keywords(vocabulary) or frozenset()
    if draft == "2020-12":
        keywords -= {"$recursiveRef", "$recursiveAnchor"}  # Its meta-schema only reserves them.
    return Dialect(draft, keywords)


def draft_named(uri: str) -> str | None:
    """People write either scheme, with or without the final '#'."""
    bare = uri.partition("://")[2].removesuffix("#")
    return next(
        (draft for draft, known in META_SCHEMA_URIS.items() if known.partition("://")[2] == bare), None
    )


def with_vocabularies(base: Dialect, vocabularies: dict[str, bool]) -> Dialect:
    """Raises KeyError for a required vocabulary that is not a standard one."""
    keywords = _keywords_of(META_SCHEMA_URIS[base.draft].removesuffix("schema") + "meta/core")
    for vocabulary, required in vocabularies.items():
        known = _vocabulary_keywords(vocabulary)
        if known is None and required:
            raise KeyError(vocabulary)
        keywords |= known or frozenset()
    asserts = any(
        uri.endswith("/vocab/format-assertion") or (uri.endswith("2019-09/vocab/format") and required)
        for uri, required in vocabularies.items()
    )
    return replace(base, keywords=keywords, asserts_formats=asserts)
