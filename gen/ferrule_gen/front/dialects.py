"""The keywords of each draft, OpenAPI and AsyncAPI, and where they hold subschemas."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache

from jsonschema_specifications import REGISTRY as META_SCHEMAS
from referencing import Specification
from referencing.jsonschema import specification_with

from ..errors import Location, Refusal
from .load import Json, spell

META_SCHEMA_URIS = {
    "2020-12": "https://json-schema.org/draft/2020-12/schema",
    "2019-09": "https://json-schema.org/draft/2019-09/schema",
    "7": "http://json-schema.org/draft-07/schema",
    "6": "http://json-schema.org/draft-06/schema",
    "4": "http://json-schema.org/draft-04/schema",
}

DEFINITIONS = ("$defs", "definitions")
HOLD_A_MAP = {*DEFINITIONS, "properties", "patternProperties", "dependentSchemas", "dependencies"}
_HOLD_A_LIST = {"allOf", "anyOf", "oneOf", "prefixItems", "items"}
_HOLD_ONE = {
    *("not", "if", "then", "else", "items", "additionalItems", "unevaluatedItems", "contains"),
    *("additionalProperties", "unevaluatedProperties", "propertyNames", "contentSchema"),
}

Steps = tuple[str] | tuple[str, str | int]


@dataclass(frozen=True)
class Dialect:
    name: str  # For messages.
    draft: str  # The draft of JSON Schema that it builds on.
    keywords: frozenset[str]
    asserts_formats: bool = False
    is_api: bool = False  # Of an API description: OpenAPI or AsyncAPI.
    has_exclusive_flags: bool = False  # exclusiveMinimum may be true or false.
    has_one_way_members: bool = False  # readOnly and writeOnly limit "required" to responses and to requests.

    @property
    def has_identifiers(self) -> bool:
        """Only OpenAPI 3.1 lets $id change what a description's references mean."""
        return self.has_vocabularies or not self.is_api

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
            if keyword in HOLD_A_MAP and isinstance(value, dict):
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
    return Dialect(f"draft {draft}", draft, keywords, has_exclusive_flags=draft == "4")


def _of_api(name: str, draft: str, *more: str) -> Dialect:
    common = {"discriminator", "example", "externalDocs", "deprecated", "readOnly", "writeOnly", "xml"}
    return Dialect(name, draft, standard(draft).keywords | common | set(more), is_api=True)


# OpenAPI 3.0 builds on draft 4, but its authors use "const" and the like all the same, and mean them.
OPENAPI_3_0 = replace(
    _of_api("OpenAPI 3.0", "7", "nullable"), has_exclusive_flags=True, has_one_way_members=True
)
SWAGGER = replace(OPENAPI_3_0, name="Swagger 2.0", keywords=OPENAPI_3_0.keywords | {"x-nullable"})
OPENAPI_3_1 = _of_api("OpenAPI 3.1", "2020-12")
ASYNCAPI = _of_api("AsyncAPI", "7")

# By the member that marks a description, and its major and minor version.
_APIS = {
    "swagger": {r"2(\.0)?": SWAGGER},
    "openapi": {r"3(\.0(\..*)?)?": OPENAPI_3_0, r"3\.[12](\..*)?": OPENAPI_3_1},
    "asyncapi": {r"[23](\..*)?": ASYNCAPI},
}


def of_description(document: Json, where: Location) -> Dialect | None:
    """The dialect of the schemas in an API description; None for any other document."""
    for marker, versions in _APIS.items():
        version = document.get(marker) if isinstance(document, dict) else None
        if isinstance(version, (str, int, Decimal)) and not isinstance(version, bool):
            for pattern, dialect in versions.items():
                if re.fullmatch(pattern, str(version)):
                    return dialect
            known = "OpenAPI 2.0 to 3.2, and AsyncAPI 2 and 3"
            raise Refusal(where.child(marker), f"unknown version {spell(version)}; ferrule reads {known}")
    return None


def draft_named(uri: str) -> str | None:
    """People write either scheme, with or without the final '#'."""
    bare = uri.partition("://")[2].removesuffix("#")
    return next(
        (draft for draft, known in META_SCHEMA_URIS.items() if known.partition("://")[2] == bare), None
    )


def of_schema_format(media_type: str) -> Dialect | None:
    """The dialect that AsyncAPI's schemaFormat names; None for another language, such as Avro."""
    if media_type.startswith("application/vnd.oai.openapi"):
        return OPENAPI_3_1 if "version=3.1" in media_type else OPENAPI_3_0
    return (
        ASYNCAPI if media_type.startswith(("application/vnd.aai.asyncapi", "application/schema+")) else None
    )


def named(uri: str) -> Dialect | None:
    """The dialect that a $schema names, if it is a well-known one."""
    if re.match(r"https://spec\.openapis\.org/oas/3\.[12]/dialect/", uri):
        return OPENAPI_3_1
    draft = draft_named(uri)
    return standard(draft) if draft else None


def of_meta_schema(meta_schema: Json, uri: str, where: Location) -> Dialect:
    """The dialect that a user's own meta-schema defines. `meta_schema` is None if `uri` led to none."""
    draft = draft_named(str(meta_schema.get("$schema"))) if isinstance(meta_schema, dict) else None
    if draft is None:
        drafts = ", ".join(META_SCHEMA_URIS)
        remedy = f"name one of the drafts {drafts}, or map a meta-schema built on one with --ref URI=DIR"
        raise Refusal(where, f'unknown meta-schema "{uri}"; {remedy}')
    base, vocabularies = standard(draft), meta_schema.get("$vocabulary")
    if not base.has_vocabularies or not isinstance(vocabularies, dict):
        return base
    keywords = _keywords_of(META_SCHEMA_URIS[draft].removesuffix("schema") + "meta/core")
    for vocabulary, required in vocabularies.items():
        known = _vocabulary_keywords(vocabulary)
        if known is None and required:
            raise Refusal(where, f"the meta-schema requires the unknown vocabulary {vocabulary!r}")
        keywords |= known or frozenset()
    asserts = any(
        name.endswith("/vocab/format-assertion") or (name.endswith("2019-09/vocab/format") and required)
        for name, required in vocabularies.items()
    )
    return replace(base, keywords=keywords, asserts_formats=asserts)
