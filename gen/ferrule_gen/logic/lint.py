"""Warnings: places where a schema is legal, but probably does not say what its author meant."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from .. import patterns
from ..errors import Remark
from ..front import dialects
from ..front.constraints import JSON_TYPES, AllOf, Has, JsonType, Node, in_place
from ..front.keywords import API_FORMATS, MEANINGS
from ..front.lower import ANNOTATIONS
from ..front.nullable import admits_null
from ..front.resolve import Subschema
from ..front.wording import quote, suggestion
from . import facts
from .demands import Gatherer
from .equivalence import admits_none
from .expand import Expander
from .formula import FALSE, Formula
from .selection import selects

_NEEDS = {
    "then": "if",
    "else": "if",
    "minContains": "contains",
    "maxContains": "contains",
    "additionalItems": "items",
}
_CLOSING = ("additionalProperties", "unevaluatedProperties")


def keyword_remarks(
    subschemas: list[Subschema], *, assert_formats: bool, skipped_formats: Sequence[str] = ()
) -> list[Remark]:
    remarks: list[Remark] = []
    for subschema in subschemas:
        if isinstance(subschema.schema, dict) and subschema.resource.path:
            about = _about_keywords(
                subschema, is_asserted=lambda name: assert_formats and name not in skipped_formats
            )
            remarks += (Remark(subschema.location.child(*steps), message) for *steps, message in about)
    return _counted(remarks)


def _counted(remarks: list[Remark]) -> list[Remark]:
    """A vendor's own keyword may stand in hundreds of places, so each remark is made once, with a count."""
    counts = Counter(remark.message for remark in remarks)
    return [
        Remark(remark.location, remark.message + (f" (in {count} places)" if count > 1 else ""))
        for remark in remarks
        if (count := counts.pop(remark.message, 0))
    ]


def _about_keywords(subschema: Subschema, *, is_asserted: Callable[[str], bool]) -> Iterator[tuple[str, ...]]:
    """Yields, for each fault, the steps from the subschema to it and then the message."""
    dialect, active = subschema.dialect, subschema.keywords
    yield from ((repair.keyword, repair.warning) for repair in subschema.repairs if repair.warning)
    for keyword, value in subschema.schema.items():
        if keyword not in dialect.keywords:
            if not (
                keyword in (*dialects.DEFINITIONS, *ANNOTATIONS)
                or (dialect.is_api and keyword.startswith("x-"))
            ):
                yield keyword, _about_unknown(keyword, dialect)
        elif keyword in MEANINGS and keyword not in active:
            yield keyword, f'{quote(keyword)} has no effect beside "$ref" in {dialect.name}; use "allOf"'
        elif keyword in _NEEDS and _NEEDS[keyword] not in subschema.schema:
            yield keyword, f"{quote(keyword)} has no effect without {quote(_NEEDS[keyword])}"
        elif keyword == "nullable" and value and not admits_null(subschema):
            yield keyword, '"nullable" has no effect, since "enum" does not list null'
        elif keyword == "format" and is_asserted(value):
            known = patterns.FORMATS.union(API_FORMATS if dialect.is_api else ())
            if value not in known:
                yield keyword, f"unknown format {quote(value)} is not checked{suggestion(value, known)}"
    for keyword in _CLOSING:
        if active.get("properties", {}).get(keyword) is False:
            remedy = 'to close the object, move it beside "properties"'
            yield "properties", keyword, f"this forbids a member named {quote(keyword)}; {remedy}"


@cache
def _about_unknown(keyword: str, dialect: dialects.Dialect) -> str:
    if any(keyword in dialects.standard(draft).keywords for draft in dialects.META_SCHEMA_URIS):
        holder = dialect.name if dialect.is_api else f"this schema's dialect of {dialect.name}"
        return f"{quote(keyword)} has no effect in {holder}"
    if keyword == "nullable":
        return 'unknown keyword "nullable" has no effect; add "null" to "type"'
    return f"unknown keyword {quote(keyword)}{suggestion(keyword, dialect.keywords)}"


def meaning_remarks(nodes: list[Node], expander: Expander, gatherer: Gatherer) -> list[Remark]:
    # If a part of an allOf is unsatisfiable, so is the whole. Parts are examined only then, which saves time.
    parts = {part for node in nodes for part in _parts(node)}
    wholes = [node for node in nodes if node not in parts]
    empty: set[Node] = set()
    suspects = wholes.copy()
    for node in suspects:
        if node not in empty and all(
            _is_empty(expander.holds(node, json_type), json_type) for json_type in JSON_TYPES
        ):
            empty.add(node)
            suspects += _parts(node)
    remarks = [
        Remark(node.location, "no value can satisfy this schema")
        for node in nodes
        if node in empty
        and not _forbids_on_purpose(node)
        and not any(part in empty for part in in_place(node))
    ]
    for node in wholes:
        if len(node.constraints) > 1 or any(in_place(node)):
            remarks += _impossible_members(node, gatherer)
    return list(dict.fromkeys(remarks))


def _parts(node: Node) -> list[Node]:
    return [
        part for constraint in node.constraints if isinstance(constraint, AllOf) for part in constraint.nodes
    ]


def _forbids_on_purpose(node: Node) -> bool:
    """`false`, and its older spellings {"not": {}} and {"enum": []}."""
    return admits_none(node) or (len(node.constraints) == 1 and not isinstance(node.constraints[0], AllOf))


def _is_empty(formula: Formula, json_type: JsonType) -> bool:
    if not formula.operands:
        return formula is FALSE
    if json_type is JsonType.NUMBER:
        low, high = facts.lower_bound(formula), facts.upper_bound(formula)
        if not (low and high):
            return False
        return low.value > high.value or (low.value == high.value and (low.exclusive or high.exclusive))
    most = facts.most(formula)
    return most is not None and most < max(facts.least(formula), len(facts.required(formula)))


def _impossible_members(node: Node, gatherer: Gatherer) -> Iterator[Remark]:
    demands = gatherer.gather((node,), JsonType.OBJECT)
    closing = [child for child in demands.children if admits_none(child.each.node)]
    for check in demands.checks if closing else ():
        if isinstance(atom := check.formula.atom, Has):
            for child in closing:
                if selects(child.each.selector, atom.name):
                    forbidder = f"#{child.origin.location.pointer}"
                    yield Remark(
                        check.origin.location, f"{quote(atom.name)} is required, but {forbidder} forbids it"
                    )
