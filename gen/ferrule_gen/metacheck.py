"""Holds a schema against its draft's meta-schema.

Each subschema is checked by itself, since one document may mix drafts and a reference may point anywhere.
"""

from functools import cache

from jsonschema.exceptions import best_match
from jsonschema.protocols import Validator
from jsonschema.validators import validator_for
from jsonschema_specifications import REGISTRY as META_SCHEMAS

from .dialects import META_SCHEMA_URIS, Dialect
from .errors import Location, Refusal
from .load import Json, spell

_LONGEST_MESSAGE = 200
_PROSE = ("title", "description", "$comment", "$ref")

# Most subschemas are alike once their prose and their children are left out.
_accepted: set[tuple[str, str]] = set()


@cache
def _validator(draft: str) -> Validator:
    meta_schema = META_SCHEMAS.contents(META_SCHEMA_URIS[draft])
    return validator_for(meta_schema)(meta_schema)


def _own_part(schema: dict[str, Json], dialect: Dialect) -> dict[str, Json]:
    own = {
        keyword: value.copy() if isinstance(value, (dict, list)) else value
        for keyword, value in schema.items()
        if keyword in dialect.keywords and not (keyword in _PROSE and isinstance(value, str))
    }
    for (keyword, *rest), subschema in dialect.subschemas(schema):
        if keyword in own and isinstance(subschema, dict):
            holder: Json = own[keyword] if rest else own
            holder[rest[0] if rest else keyword] = {} if dialect.draft == "4" else True
    return own


def check_schema(schema: Json, dialect: Dialect, where: Location) -> None:
    if isinstance(schema, bool):
        return
    if not isinstance(schema, dict):
        raise Refusal(where, "a schema must be an object, true or false")
    own = _own_part(schema, dialect)
    key = (dialect.draft, spell(own))
    if key in _accepted:
        return
    error = best_match(_validator(dialect.draft).iter_errors(own))
    if error is None:
        _accepted.add(key)
        return
    path = list(error.absolute_path)
    message = error.message.replace(repr(error.instance), "this", 1)[:_LONGEST_MESSAGE]
    raise Refusal(where.child(*path), f"not valid in draft {dialect.draft}: {message}{_remedy(path, own)}")


def _remedy(path: list[str | int], own: dict[str, Json]) -> str:
    keyword = str(path[0]) if len(path) == 1 else ""
    value = own.get(keyword)
    if keyword == "items" and isinstance(value, list) and value:
        return '; write "prefixItems", or pass --draft 7 if the schema names no draft'
    if keyword.startswith("exclusiveM") and isinstance(value, bool):
        return "; give the bound itself, or pass --draft 4 if the schema names no draft"
    if keyword == "required" and isinstance(value, bool):
        return '; list the name in "required" of the enclosing object'
    return ""
