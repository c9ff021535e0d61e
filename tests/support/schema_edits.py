"""Seeded single edits to a schema, of the sorts that people make, and the comparison of two files."""

from contextlib import suppress
from decimal import Decimal
from urllib.parse import unquote

from ferrule_gen.compare.comparison import Comparison
from ferrule_gen.compiler import lower_job
from ferrule_gen.deep_stack import on_deep_stack
from ferrule_gen.errors import split_pointer
from ferrule_gen.job import Excerpt, Job

_ONE = """additionalProperties unevaluatedProperties propertyNames items additionalItems unevaluatedItems
    contains not if then else"""
_LISTED = "allOf anyOf oneOf prefixItems items"
_NAMED = "properties patternProperties dependentSchemas dependencies"
_BOUNDS = "minimum maximum exclusiveMinimum exclusiveMaximum"
_COUNTS = "minLength maxLength minItems maxItems minProperties maxProperties minContains maxContains"
_REMOVABLE = f"""type const enum multipleOf pattern format required dependentRequired uniqueItems $ref
    additionalProperties unevaluatedProperties unevaluatedItems propertyNames contains then else {_COUNTS}"""
_TYPES = ["null", "boolean", "integer", "number", "string", "array", "object"]
_ADDITIONS = {
    "string": {"maxLength": [2, 40], "minLength": [1, 3], "pattern": ["^[a-z]*$", "^.{0,64}$", r"\S"]},
    "number": {"minimum": [0, 1], "maximum": [2, 1000], "multipleOf": [2, Decimal("0.5")]},
    "array": {"minItems": [1, 2], "maxItems": [2, 8], "uniqueItems": [True]},
    "object": {"additionalProperties": [False], "minProperties": [1], "maxProperties": [2, 30]},
}
_ADDITIONS["integer"] = _ADDITIONS["number"]


def root_of(path, **options):
    job = Job((Excerpt(path, ""),), name="compared", **options)
    [root] = on_deep_stack(lambda: lower_job(job), path).roots.values()
    return root


def compare_files(old, new, **options):
    roots = root_of(old, **options), root_of(new, **options)
    return on_deep_stack(lambda: Comparison(roots, options.get("profile")).verdict(*roots), old)


def edited(rng, schema):
    """A copy with one change that the meta-schema allows, and the JSON Pointer of the subschema changed."""
    paths = _reachable(schema)
    while True:
        path = rng.choice(paths)
        before = _at(schema, path)
        after = rng.choice(list(_edits(rng, before)) or [before])
        if after != before:
            return _replaced(schema, path, after), "".join(f"/{step}" for step in path)


def _reachable(root):
    """An edit to a definition that nothing refers to would be too easy to decide."""
    components = [("components", "schemas", key) for key in root.get("components", {}).get("schemas", ())]
    paths = [path for start in components or [()] for path in _subschemas(_at(root, start), start)]
    known = set(paths)
    for path in paths:
        reference = _at(root, path).get("$ref", "")
        if reference.startswith("#/"):
            with suppress(KeyError, TypeError):
                target = tuple(split_pointer(unquote(reference[1:])))
                paths += (
                    found := [each for each in _subschemas(_at(root, target), target) if each not in known]
                )
                known.update(found)
    return paths


def _subschemas(schema, path):
    if not isinstance(schema, dict):
        return
    yield path
    for keyword, value in schema.items():
        if keyword in _LISTED.split() and isinstance(value, list):
            steps = [(keyword, index) for index in range(len(value))]
        elif keyword in _NAMED.split():
            steps = [(keyword, name) for name in value]
        else:
            steps = [(keyword,)] if keyword in _ONE.split() else []
        for step in steps:
            yield from _subschemas(_at(schema, step), path + step)


def _at(value, path):
    return _at(value[path[0]], path[1:]) if path else value


def _replaced(value, path, part):
    if not path:
        return part
    copy = value.copy()
    copy[path[0]] = _replaced(value[path[0]], path[1:], part)
    return copy


def _edits(rng, schema):
    for keyword, value in schema.items():
        if keyword in _REMOVABLE.split() or (keyword in _BOUNDS.split() and len(schema) == 1):
            yield {key: each for key, each in schema.items() if key != keyword}
        yield from (schema | {keyword: other} for other in _other_values(rng, keyword, value))
    for one, other in [("anyOf", "oneOf"), ("oneOf", "anyOf"), ("then", "else")]:
        if one in schema and other not in schema:
            yield {other if key == one else key: value for key, value in schema.items()}
    if names := list(schema.get("properties", ())):
        yield schema | {"required": list(dict.fromkeys([*schema.get("required", ()), rng.choice(names)]))}
    types = schema.get("type", _TYPES)
    if additions := _ADDITIONS.get(types if isinstance(types, str) else rng.choice(types)):
        keyword = rng.choice(list(additions))
        yield schema | {keyword: rng.choice(additions[keyword])}


def _other_values(rng, keyword, value):
    if keyword in f"{_BOUNDS} {_COUNTS}".split() and not isinstance(value, bool):
        yield value + 1
        if keyword in _BOUNDS.split() or value > 0:
            yield value - 1
    elif keyword == "multipleOf":
        yield from (value * 2, Decimal(value) / 2)
    elif keyword == "type":
        yield rng.choice(_TYPES)
        yield sorted({*([value] if isinstance(value, str) else value), rng.choice(_TYPES)})
    elif keyword == "pattern":
        yield from (
            value.removeprefix("^"),
            f"^(?:{value})",
            f"(?:{value})|^x$",
            value.replace("]+", "]*", 1),
        )
    elif keyword == "const":
        yield "another"
    elif keyword in ("enum", "required", "allOf", "anyOf", "oneOf", "prefixItems") and value:
        if len(value) > 1:
            gone = rng.randrange(len(value))
            yield from (value[:gone] + value[gone + 1 :], value[::-1])
        if keyword in ("enum", "required") and "another" not in value:
            yield [*value, "another"]
    elif keyword in ("properties", "patternProperties") and value:
        gone = rng.choice(list(value))
        yield {name: each for name, each in value.items() if name != gone}
        yield {name + "2" * (name == gone): each for name, each in value.items()}
        yield value | {"another": {"type": "string"}}
