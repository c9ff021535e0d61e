"""Holds a schema against its draft's meta-schema.

Each subschema is checked by itself, since one document may mix drafts and a reference may point anywhere.
"""

from decimal import Decimal
from functools import cache

from jsonschema.exceptions import ValidationError
from jsonschema.protocols import Validator
from jsonschema.validators import validator_for
from jsonschema_specifications import REGISTRY as META_SCHEMAS

from ..errors import Location, Refusal
from .dialects import META_SCHEMA_URIS, Dialect, standard
from .load import Json, is_integer, spell
from .wording import must_be_one_of, must_have_type, shorten, suggestion

_ANY_STRING = ("title", "description", "$comment", "$ref", "pattern", "format")
_ANY_VALUE = ("const", "default")

# The (draft, keyword, stand-in) triples that have passed. A meta-schema judges each keyword by itself.
_accepted: set[tuple[str, str, str]] = set()


@cache
def _validator(draft: str) -> Validator:
    meta_schema = META_SCHEMAS.contents(META_SCHEMA_URIS[draft])
    return validator_for(meta_schema)(meta_schema)


def _stand_in(keyword: str, value: Json) -> Json:
    """The plainest value that the meta-schema would judge in the same way."""
    if keyword in _ANY_VALUE or (keyword in _ANY_STRING and isinstance(value, str)):
        return ""
    if keyword == "examples" and isinstance(value, list):
        return []
    if isinstance(value, (int, Decimal)) and not isinstance(value, bool):
        return ((value > 0) - (value < 0)) * (1 if is_integer(value) else 0.5)
    if keyword in ("enum", "required") and isinstance(value, list):
        is_typed = keyword == "enum" or all(isinstance(name, str) for name in value)
        if value and is_typed and len(set(map(spell, value))) == len(value):
            return [""]
    return value.copy() if isinstance(value, (dict, list)) else value


def _own_part(schema: dict[str, Json], dialect: Dialect) -> dict[str, Json]:
    judged = dialect.keywords & standard(dialect.draft).keywords if dialect.is_api else dialect.keywords
    own = {keyword: _stand_in(keyword, value) for keyword, value in schema.items() if keyword in judged}
    for (keyword, *rest), subschema in dialect.subschemas(schema):
        if keyword not in own or not isinstance(subschema, dict):
            continue
        if rest and isinstance(rest[0], str):
            del own[keyword][rest[0]]
        else:
            holder: Json = own[keyword] if rest else own
            holder[rest[0] if rest else keyword] = {} if dialect.draft == "4" else True
    return own


def check_schema(schema: Json, dialect: Dialect, where: Location) -> None:
    if isinstance(schema, bool):
        return
    if not isinstance(schema, dict):
        raise Refusal(where, "a schema must be an object, true or false")
    if not isinstance(schema.get("$ref", ""), str):  # Draft 4's meta-schema does not say.
        remedy = '; in YAML, a "#" needs quotes' if schema["$ref"] is None else ""
        raise Refusal(where.child("$ref"), f"not valid in {dialect.name}: must be a string{remedy}")
    own = _own_part(schema, dialect)
    keys = {(dialect.draft, keyword, repr(value)) for keyword, value in own.items()}
    if keys <= _accepted:
        return
    error = next(_validator(dialect.draft).iter_errors(own), None)
    if error is None:
        _accepted.update(keys)
        return
    error = _innermost(error)
    path = list(error.absolute_path)
    remedy = "" if dialect.is_api else _remedy(path, own)
    raise Refusal(where.child(*path), f"not valid in {dialect.name}: {_cause(error)}{remedy}")


def _innermost(error: ValidationError) -> ValidationError:
    """Among alternatives, the error from the one that the value is most like."""
    while error.context:
        error = max(error.context, key=lambda each: (len(each.absolute_path), _is_alike(each)))
    return error


def _is_alike(error: ValidationError) -> bool:
    return bool(error.validator != "type" and (error.validator != "enum" or isinstance(error.instance, str)))


def _cause(error: ValidationError) -> str:
    constraint = error.validator_value
    match error.validator:
        case "type":
            return must_have_type([constraint] if isinstance(constraint, str) else constraint)
        case "enum":
            return must_be_one_of(constraint) + (
                suggestion(error.instance, constraint) if isinstance(error.instance, str) else ""
            )
        case "minimum" | "exclusiveMinimum":
            is_exclusive = "exclusiveMinimum" in error.schema
            return f"must be {'greater than' if is_exclusive else 'at least'} {constraint}"
        case "minItems":
            return "must not be empty"
        case "uniqueItems":
            return "must not have two equal items"
        case "pattern":
            return f"must match the pattern {constraint}"
    return shorten(error.message, 200)


def _remedy(path: list[str | int], own: dict[str, Json]) -> str:
    keyword = str(path[0]) if len(path) == 1 else ""
    value = own.get(keyword)
    if keyword == "items" and isinstance(value, list) and value:
        return '; write "prefixItems", or pass --draft 7 if the schema names no draft'
    if keyword.startswith("exclusiveM") and isinstance(value, bool):
        return "; give the bound itself, or pass --draft 4 if the schema names no draft"
    if keyword == "required" and isinstance(value, bool):
        return '; list the name in "required" of the enclosing object'
    if keyword == "$id" and isinstance(value, str):
        return '; write "$anchor", or pass --draft 7 if the schema names no draft'
    if path == ["properties", "required"] and isinstance(own["properties"]["required"], list):
        return '; move the list beside "properties"'
    return ""
