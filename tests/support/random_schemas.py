"""Seeded Draft 2020-12 schemas, and instances on both sides of their boundaries.

Names, values and bounds come from small sets, so that keywords meet each other often.
"""

from collections.abc import Callable
from decimal import Decimal
from random import Random
from typing import Any

from support.exact_json import dumps
from support.mutation import mutated

_NAMES = ["a", "b", "c", "ab", "ba", "é", "", "a_name_longer_than_two_words"]
_NUMBERS = [-1, 0, 1, 2, 3, 6, Decimal("0.5"), Decimal("1.0"), Decimal("0.07"), 2**53, 2**53 + 1, 2**64]
_STEPS = [1, 2, 3, Decimal("0.5"), Decimal("0.01")]
_PATTERNS = ["^a", "b$", "a", "^.$", "^[a-c]{2}$", "^(?!a)", r"\W", "^$"]
_TYPES = ["null", "boolean", "integer", "number", "string", "array", "object"]
_CONTAINERS = [[], [1], [1, "a"], [True], {}, {"a": 1}, {"a": 1, "b": [1]}]
_VALUES = [None, True, False, "abc", "😀", *_NAMES, *_NUMBERS, *_CONTAINERS]
_DEFINITIONS = 2

_OBJECT_KEYWORDS = [
    *["properties"] * 4, "required", "required", "patternProperties", "additionalProperties",
    "unevaluatedProperties", "unevaluatedProperties", "propertyNames", "dependentRequired",
    "dependentSchemas", "minProperties", "maxProperties",
]  # fmt: skip
_ARRAY_KEYWORDS = [
    "prefixItems", "prefixItems", "items", "contains", "contains", "unevaluatedItems", "unevaluatedItems",
    "minContains", "maxContains", "minItems", "maxItems", "uniqueItems",
]  # fmt: skip
_SCALAR_KEYWORDS = [
    "type", "type", "type", "const", "enum", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum",
    "multipleOf", "minLength", "maxLength", "pattern",
]  # fmt: skip
_APPLICATORS = ["allOf", "anyOf", "oneOf", "not", "if", "$ref"]


def random_schema(rng: Random) -> dict[str, Any]:
    theme = rng.choice([_OBJECT_KEYWORDS, _OBJECT_KEYWORDS, _ARRAY_KEYWORDS])
    definitions = {f"d{n}": _subschema(rng, theme, 1, n + 1) for n in range(_DEFINITIONS)}
    return {**_keywords(rng, theme, rng.randint(1, 3), 0), "$defs": definitions}


def _subschema(rng: Random, theme: list[str], depth: int, first_target: int) -> Any:
    return rng.choice([True, False]) if rng.randrange(8) == 0 else _keywords(rng, theme, depth, first_target)


def _keywords(rng: Random, theme: list[str], depth: int, first_target: int) -> dict[str, Any]:
    """References go to definitions from `first_target` on (-1 is the root), so every cycle consumes input."""
    choices = [*theme, *_APPLICATORS * 2, "type", "enum"] if depth > 0 else [*theme, "$ref"]
    keywords = rng.choices(choices, k=rng.randint(1, 2 + (depth > 0) + (depth > 1)))
    if "if" in keywords:
        keywords += rng.choice([["then"], ["else"], ["then", "else"], []])
    if first_target == _DEFINITIONS:
        keywords = [keyword for keyword in keywords if keyword != "$ref"]
    return {keyword: _argument(rng, keyword, theme, depth - 1, first_target) for keyword in keywords}


def _argument(rng: Random, keyword: str, theme: list[str], depth: int, first_target: int) -> Any:
    def some(choices: list[Any]) -> list[Any]:
        return rng.sample(choices, rng.randint(1, 3))

    def in_place() -> Any:
        return _subschema(rng, theme, depth, first_target)

    def child() -> Any:
        containers = [_OBJECT_KEYWORDS, _ARRAY_KEYWORDS] if depth >= 0 else []
        return _subschema(rng, rng.choice([_SCALAR_KEYWORDS, _SCALAR_KEYWORDS, *containers]), depth, -1)

    def reference() -> str:
        target = rng.randrange(first_target, _DEFINITIONS)
        return "#" if target < 0 else f"#/$defs/d{target}"

    makers: dict[str, Callable[[], Any]] = {
        "$ref": reference,
        "allOf anyOf oneOf": lambda: [in_place() for _ in range(rng.randint(1, 3))],
        "not if then else": in_place,
        "dependentSchemas": lambda: {rng.choice(_NAMES): in_place()},
        "dependentRequired": lambda: {rng.choice(_NAMES): some(_NAMES)},
        "properties": lambda: {name: child() for name in some(_NAMES)},
        "patternProperties": lambda: {pattern: child() for pattern in some(_PATTERNS)},
        "propertyNames": lambda: _subschema(rng, _SCALAR_KEYWORDS, depth, -1),
        "additionalProperties unevaluatedProperties unevaluatedItems": lambda: rng.choice([False, child()]),
        "items contains": child,
        "prefixItems": lambda: [child() for _ in range(rng.randint(1, 3))],
        "required": lambda: some(_NAMES)[:2],
        "uniqueItems": lambda: True,
        "type": lambda: rng.choice([rng.choice(_TYPES), some(_TYPES)]),
        "const": lambda: rng.choice(_VALUES),
        "enum": lambda: some(_VALUES),
        "minimum maximum exclusiveMinimum exclusiveMaximum": lambda: rng.choice(_NUMBERS),
        "multipleOf": lambda: rng.choice(_STEPS),
        "pattern": lambda: rng.choice(_PATTERNS),
        "minLength minItems minProperties minContains": lambda: rng.randint(0, 2),
        "maxLength maxItems maxProperties maxContains": lambda: rng.randint(0, 3),
    }
    return next(make for keywords, make in makers.items() if keyword in keywords.split())()


def boundary_instances(
    rng: Random, schema: dict[str, Any], is_valid: Callable[[Any], bool], count: int
) -> list[tuple[Any, bool]]:
    """Values with their verdicts: first some shaped by the schema, then mutations of the rarer kind."""
    found: dict[bool, dict[bytes, Any]] = {True: {}, False: {}}
    for number in range(count):
        if number < count // 2:
            value = _shaped(rng, schema, schema, 3)
        else:
            rarer = min((kind for kind in found.values() if kind), key=len)
            value = mutated(rng, rng.choice(list(rarer.values())), _NAMES, _VALUES)
        found[is_valid(value)][dumps(value)] = value
    return [(value, valid) for valid, kind in found.items() for value in kind.values()]


def _some_branches(rng: Random, root: dict[str, Any], schema: Any) -> list[dict[str, Any]]:
    """`schema` and a random part of those that apply to the same value."""
    if isinstance(schema, bool):
        return []
    branches = [schema[keyword] for keyword in ("not", "if", "then", "else") if keyword in schema]
    branches += [branch for keyword in ("allOf", "anyOf", "oneOf") for branch in schema.get(keyword, [])]
    branches += schema.get("dependentSchemas", {}).values()
    if "$ref" in schema:
        branches.append(root["$defs"].get(schema["$ref"].rpartition("/")[2], root))
    return [
        schema,
        *(s for branch in branches if rng.randrange(3) for s in _some_branches(rng, root, branch)),
    ]


def _shaped(rng: Random, root: dict[str, Any], schema: Any, depth: int) -> Any:
    branches = _some_branches(rng, root, schema)

    def arguments(*keywords: str) -> list[Any]:
        return [branch[keyword] for branch in branches for keyword in keywords if keyword in branch]

    def child(schemas: list[Any]) -> Any:
        return _shaped(rng, root, rng.choice(schemas or [True]), depth - 1)

    keyword = rng.choice(
        [keyword for branch in branches for keyword in branch if keyword not in _APPLICATORS] or [""]
    )
    if depth and keyword in _OBJECT_KEYWORDS:
        declared = arguments("properties")
        rest = arguments("additionalProperties", "unevaluatedProperties")
        rest += [member for members in arguments("patternProperties") for member in members.values()]
        names = [name for names in declared + arguments("required") for name in names if rng.randrange(4)]
        names += rng.sample(_NAMES, rng.choice([0, 0, 1, 2]))
        rng.shuffle(names)
        return {
            name: child([members[name] for members in declared if name in members] or rest) for name in names
        }
    if depth and keyword in _ARRAY_KEYWORDS:
        prefixes, rest = arguments("prefixItems"), arguments("items", "contains", "unevaluatedItems")
        return [child([p[at] for p in prefixes if at < len(p)] or rest) for at in range(rng.randint(0, 4))]
    named = arguments("const", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf")
    named += [value for values in arguments("enum") for value in values]
    return rng.choice(named if named and rng.randrange(4) else _VALUES)
