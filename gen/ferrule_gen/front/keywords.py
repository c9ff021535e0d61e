"""The meaning of each keyword, as constraints. Differences between the drafts end here."""

from collections.abc import Callable, Iterator
from typing import Protocol

from .. import patterns
from ..errors import Location, Refusal, printable
from .constraints import (
    BOOLEAN,
    CONTAINERS,
    MAX_COUNT,
    AllOf,
    AnyOf,
    At,
    AtLeast,
    Compare,
    Conditional,
    Constraint,
    Contains,
    Dependent,
    Each,
    Equals,
    Evaluates,
    From,
    Graph,
    Has,
    IsInteger,
    JsonType,
    Matches,
    Matching,
    MultipleOf,
    Named,
    Names,
    Node,
    Not,
    OfType,
    Origin,
    Other,
    Selector,
    Test,
    Unevaluated,
    Unique,
    json_type_of,
)
from .dialects import Dialect
from .load import Json, Number, decompose
from .wording import must_be_one_of, must_have_type, plural, quote, shorten

MAX_DIVISOR_DIGITS = 400  # FRL_MAX_DIVISOR_DIGITS

# The formats that OpenAPI and AsyncAPI add. The last four admit any value of their type.
API_FORMATS = ("int32", "int64", "byte", "float", "double", "binary", "password")
_INTEGER_BITS = {"int32": 32, "int64": 64}
_BASE64 = "^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$"


class KeywordContext(Protocol):
    """What a keyword can see of the subschema that holds it."""

    @property
    def keywords(self) -> dict[str, Json]: ...
    @property
    def location(self) -> Location: ...
    @property
    def dialect(self) -> Dialect: ...
    @property
    def graph(self) -> Graph: ...
    def asserts_format(self, name: str) -> bool: ...
    def child(self, *steps: str | int) -> Node: ...
    def target(self, keyword: str) -> Node: ...


Meaning = Callable[[KeywordContext, str, Json], Iterator[Constraint]]

# In the order of checking: a type before its details, and a length before the pattern that it bounds.
MEANINGS: dict[str, Meaning] = {}


def _keyword(*names: str) -> Callable[[Meaning], Meaning]:
    def register(meaning: Meaning) -> Meaning:
        MEANINGS.update(dict.fromkeys(names, meaning))
        return meaning

    return register


def _origin(schema: KeywordContext, keyword: str, cause: str) -> Origin:
    return Origin(keyword, schema.location.child(keyword), cause)


def _json_types_named(name: str) -> tuple[JsonType, ...]:
    return BOOLEAN if name == "boolean" else (JsonType.NUMBER if name == "integer" else JsonType(name),)


@_keyword("type")
def _type(schema: KeywordContext, keyword: str, value: Json) -> Iterator[Constraint]:
    names = [value] if isinstance(value, str) else value
    origin = _origin(schema, keyword, must_have_type(names))
    yield OfType(origin, frozenset(json_type for name in names for json_type in _json_types_named(name)))
    if "integer" in names and "number" not in names:
        yield Test(origin, JsonType.NUMBER, IsInteger())


@_keyword("const", "enum")
def _equals(schema: KeywordContext, keyword: str, value: Json) -> Iterator[Constraint]:
    values = [value] if keyword == "const" else value
    yield equals(schema.graph, _origin(schema, keyword, must_be_one_of(values)), values)


def equals(graph: Graph, origin: Origin, values: list[Json]) -> Equals:
    scalars = dict.fromkeys(
        (json_type_of(value), value) for value in values if json_type_of(value) not in CONTAINERS
    )
    containers = [_only(graph, origin, value) for value in values if json_type_of(value) in CONTAINERS]
    return Equals(origin, tuple(scalars), tuple(containers))


def _only(graph: Graph, origin: Origin, value: Json) -> Node:
    json_type = json_type_of(value)
    if json_type not in CONTAINERS:
        return graph.add(origin.location, equals(graph, origin, [value]))
    parts: list[tuple[Selector, Json]]
    constraints: list[Constraint] = [OfType(origin, frozenset([json_type]))]
    if json_type is JsonType.OBJECT:
        parts = [(Named(name), member) for name, member in value.items()]
        constraints += [Test(origin, json_type, Has(name)) for name in value]
    else:
        parts = [(At(index), item) for index, item in enumerate(value)]
        constraints.append(Test(origin, json_type, AtLeast(len(value))))
    constraints.append(Test(origin, json_type, AtLeast(len(value) + 1), expected=False))
    constraints += [
        Test(origin, json_type, Each(selector, _only(graph, origin, part))) for selector, part in parts
    ]
    return graph.add(origin.location, *constraints)


@_keyword("minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum")
def _bound(schema: KeywordContext, keyword: str, value: Json) -> Iterator[Constraint]:
    if isinstance(value, bool):
        return  # Draft 4's flag, which the bound beside it reads.
    exclusive = keyword.startswith("exclusive") or schema.keywords.get(f"exclusive{keyword.title()}") is True
    lower = keyword.lower().endswith("minimum")
    phrase = (
        ("greater than" if exclusive else "at least") if lower else ("less than" if exclusive else "at most")
    )
    origin = _origin(schema, keyword, f"must be {phrase} {quote(value)}")
    yield Test(origin, JsonType.NUMBER, Compare(">" if exclusive == lower else ">=", value), expected=lower)


@_keyword("multipleOf")
def _multiple_of(schema: KeywordContext, keyword: str, value: Json) -> Iterator[Constraint]:
    origin = _origin(schema, keyword, f"must be a multiple of {quote(value)}")
    if len(decompose(value)[0]) > MAX_DIVISOR_DIGITS:
        raise Refusal(origin.location, f"a step may have at most {MAX_DIVISOR_DIGITS} significant digits")
    yield Test(origin, JsonType.NUMBER, IsInteger() if value == 1 else MultipleOf(value))


def _capped(count: Number) -> int:
    return int(min(count, MAX_COUNT))


_COUNTED = {
    "Length": (JsonType.STRING, "character"),
    "Items": (JsonType.ARRAY, "item"),
    "Properties": (JsonType.OBJECT, "member"),
}


@_keyword("minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties")
def _count(schema: KeywordContext, keyword: str, value: Json) -> Iterator[Constraint]:
    json_type, noun = _COUNTED[keyword[3:]]
    lower = keyword.startswith("min")
    origin = _origin(schema, keyword, f"must have at {'least' if lower else 'most'} {plural(value, noun)}")
    yield Test(origin, json_type, AtLeast(_capped(value) + (not lower)), expected=lower)


def _pattern(source: str, where: Location) -> patterns.Pattern:
    try:
        return patterns.parse(source)
    except patterns.PatternError as error:
        raise Refusal(where, str(error)) from None


@_keyword("pattern")
def _matches(schema: KeywordContext, keyword: str, value: Json) -> Iterator[Constraint]:
    origin = _origin(schema, keyword, f"must match the pattern {shorten(value, 200)}")
    pattern = _pattern(value, origin.location)
    if not pattern.always:
        yield Test(origin, JsonType.STRING, Matches(pattern))


@_keyword("format")
def _format(schema: KeywordContext, keyword: str, value: Json) -> Iterator[Constraint]:
    origin = _origin(schema, keyword, f"must have the format {quote(value)}")
    if not schema.asserts_format(value):
        return
    if schema.dialect.is_api and value in _INTEGER_BITS:
        limit = 2 ** (_INTEGER_BITS[value] - 1)
        yield Test(origin, JsonType.NUMBER, Compare(">=", -limit))
        yield Test(origin, JsonType.NUMBER, Compare(">", limit - 1), expected=False)
        return
    try:
        is_base64 = schema.dialect.is_api and value == "byte"
        pattern = patterns.parse(_BASE64) if is_base64 else patterns.format_pattern(value)
    except patterns.PatternError as error:
        raise Refusal(origin.location, f"{error}; --skip-format {value} leaves out only this one") from None
    if pattern:
        yield Test(origin, JsonType.STRING, Matches(pattern))


def _each(schema: KeywordContext, selector: Selector, keyword: str, *steps: str | int) -> Test:
    """Applies a subschema to the selected members or items. The origin is blamed only if that subschema is
    `false`, and so has no keyword of its own."""
    is_item = isinstance(selector, (At, From))
    cause = (
        "unknown member"
        if isinstance(selector, Other)
        else f"this {'item' if is_item else 'member'} is not allowed"
    )
    origin = Origin(keyword, schema.location.child(keyword, *steps), cause)
    return Test(
        origin, JsonType.ARRAY if is_item else JsonType.OBJECT, Each(selector, schema.child(keyword, *steps))
    )


@_keyword("prefixItems", "items")
def _items(schema: KeywordContext, keyword: str, value: Json) -> Iterator[Constraint]:
    if not isinstance(value, list):
        yield _each(schema, From(len(schema.keywords.get("prefixItems", ()))), keyword)
        return
    yield from (_each(schema, At(index), keyword, index) for index in range(len(value)))
    if "additionalItems" in schema.keywords:
        yield _each(schema, From(len(value)), "additionalItems")


@_keyword("contains")
def _contains(schema: KeywordContext, keyword: str, _: Json) -> Iterator[Constraint]:
    node = schema.child(keyword)
    least, most = schema.keywords.get("minContains", 1), schema.keywords.get("maxContains")
    blamed = "minContains" if "minContains" in schema.keywords else keyword
    cause = 'must have at {} {} of the sort that "contains" describes'
    yield Test(
        _origin(schema, blamed, cause.format("least", plural(least, "item"))),
        JsonType.ARRAY,
        Contains(node, _capped(least)),
    )
    if most is not None:
        origin = _origin(schema, "maxContains", cause.format("most", plural(most, "item")))
        yield Test(origin, JsonType.ARRAY, Contains(node, _capped(most) + 1), expected=False)
    if schema.dialect.draft == "2020-12":
        yield Evaluates(node)


@_keyword("uniqueItems")
def _unique(schema: KeywordContext, keyword: str, value: Json) -> Iterator[Constraint]:
    if value:
        yield Test(_origin(schema, keyword, "must not have two equal items"), JsonType.ARRAY, Unique())


@_keyword("properties")
def _properties(schema: KeywordContext, keyword: str, value: Json) -> Iterator[Constraint]:
    yield from (_each(schema, Named(name), keyword, name) for name in value)


def _name_patterns(schema: KeywordContext) -> dict[str, patterns.Pattern]:
    sources = schema.keywords.get("patternProperties", ())
    return {
        source: _pattern(source, schema.location.child("patternProperties", source)) for source in sources
    }


@_keyword("patternProperties")
def _pattern_properties(schema: KeywordContext, keyword: str, _: Json) -> Iterator[Constraint]:
    for source, pattern in _name_patterns(schema).items():
        yield _each(schema, Other() if pattern.always else Matching(pattern), keyword, source)


@_keyword("additionalProperties")
def _additional_properties(schema: KeywordContext, keyword: str, _: Json) -> Iterator[Constraint]:
    name_patterns = tuple(_name_patterns(schema).values())
    if not any(pattern.always for pattern in name_patterns):
        yield _each(schema, Other(frozenset(schema.keywords.get("properties", ())), name_patterns), keyword)


@_keyword("propertyNames")
def _property_names(schema: KeywordContext, keyword: str, _: Json) -> Iterator[Constraint]:
    yield _each(schema, Names(), keyword)


@_keyword("required")
def _required(schema: KeywordContext, keyword: str, value: Json) -> Iterator[Constraint]:
    for name in value:
        yield Test(
            _origin(schema, keyword, f"the member {quote(name)} is missing"), JsonType.OBJECT, Has(name)
        )


@_keyword("dependentRequired", "dependentSchemas", "dependencies")
def _dependent(schema: KeywordContext, keyword: str, value: Json) -> Iterator[Constraint]:
    for name, needs in value.items():
        if not isinstance(needs, list):
            yield Dependent(name, schema.child(keyword, name))
            continue
        where = schema.location.child(keyword, name)
        for other in needs:
            origin = Origin(
                keyword, where, f"the member {quote(other)} is missing, which {quote(name)} needs"
            )
            yield Dependent(name, schema.graph.add(where, Test(origin, JsonType.OBJECT, Has(other))))


@_keyword("$ref", "$dynamicRef", "$recursiveRef")
def _reference(schema: KeywordContext, keyword: str, _: Json) -> Iterator[Constraint]:
    yield AllOf((schema.target(keyword),))


@_keyword("allOf", "anyOf", "oneOf")
def _combine(schema: KeywordContext, keyword: str, value: Json) -> Iterator[Constraint]:
    nodes = tuple(schema.child(keyword, index) for index in range(len(value)))
    origin = _origin(schema, keyword, f"matches none of the {len(nodes)} alternatives")
    yield AllOf(nodes) if keyword == "allOf" else AnyOf(origin, nodes, exclusive=keyword == "oneOf")


@_keyword("not")
def _not(schema: KeywordContext, keyword: str, value: Json) -> Iterator[Constraint]:
    """The subschema's description, if it has one, becomes the error's message."""
    reason = value.get("description") if isinstance(value, dict) else None
    cause = printable(reason) if isinstance(reason, str) and reason else 'matches what "not" forbids'
    yield Not(_origin(schema, keyword, cause), schema.child(keyword))


@_keyword("if")
def _if(schema: KeywordContext, keyword: str, _: Json) -> Iterator[Constraint]:
    then, otherwise = (
        schema.child(branch) if branch in schema.keywords else None for branch in ("then", "else")
    )
    yield Conditional(schema.child(keyword), then, otherwise)


@_keyword("unevaluatedProperties", "unevaluatedItems")
def _unevaluated(schema: KeywordContext, keyword: str, _: Json) -> Iterator[Constraint]:
    json_type, cause = (
        (JsonType.ARRAY, "this item is not allowed")
        if keyword.endswith("Items")
        else (JsonType.OBJECT, "unknown member")
    )
    yield Unevaluated(_origin(schema, keyword, cause), json_type, schema.child(keyword))
