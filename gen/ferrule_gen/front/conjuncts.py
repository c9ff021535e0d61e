"""What a subschema says together with those that it pulls in through $ref and allOf: its conjuncts."""

from .load import Json
from .resolve import Resolver, Subschema


def conjuncts(resolver: Resolver, whole: Subschema) -> list[Subschema]:
    """The subschemas that `whole` applies directly through $ref and allOf."""
    parts = [resolver.child(whole, "allOf", index) for index in range(len(whole.keywords.get("allOf", ())))]
    return [resolver.follow(whole, "$ref"), *parts] if "$ref" in whole.keywords else parts


def all_conjuncts(resolver: Resolver, whole: Subschema) -> list[Subschema]:
    """`whole`, its conjuncts, theirs, and so on."""
    found, seen = [whole], {whole}
    for each in found:
        found += (fresh := [part for part in conjuncts(resolver, each) if part not in seen])
        seen.update(fresh)
    return found


def declarations(resolver: Resolver, whole: Subschema, member: str) -> list[Subschema]:
    """All that "properties" applies to a member, in `whole` and its conjuncts."""
    holders = (
        each for each in all_conjuncts(resolver, whole) if member in each.keywords.get("properties", ())
    )
    return [
        part
        for each in holders
        for part in all_conjuncts(resolver, resolver.child(each, "properties", member))
    ]


def listed_values(resolver: Resolver, whole: Subschema, member: str) -> list[Json] | None:
    """What enum and const leave for a member; None if it has neither."""
    lists = [
        [each.keywords["const"]] if "const" in each.keywords else each.keywords["enum"]
        for each in declarations(resolver, whole, member)
        if "const" in each.keywords or "enum" in each.keywords
    ]
    return [value for value in lists[0] if all(value in other for other in lists)] if lists else None
