"""Finds the variants that a `discriminator` chooses between, and the values of the tag that name each.

Note [base of a variant]
A schema with a discriminator plays two parts. Used as a value, it means "one of my variants". Reached
through the allOf of one of those variants, it is a *base*, and gives only its own members. That is what
ends the cycle between a parent that lists its children and children that allOf their parent.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..errors import Refusal, Remark
from .conjuncts import all_conjuncts, conjuncts, declarations, listed_values
from .descriptions import outline_of
from .keywords import MEANINGS
from .load import Json, exact_number, spell
from .outline import name_of
from .resolve import Resolver, Subschema

_UNIONS = ("oneOf", "anyOf")


@dataclass(frozen=True)
class TaggedBranch:
    subschema: Subschema
    tags: Sequence[Json] = ()  # The tag values that pick it. Empty if it needs no added check of the tag.
    is_base: bool = False  # Its own variants are listed beside it.


@dataclass(frozen=True)
class Discriminator:
    tag: str  # The member's name.
    keyword: str | None  # oneOf or anyOf; None if the variants are the schemas that inherit.
    variants: Sequence[TaggedBranch]


class Discriminators:
    def __init__(self, resolver: Resolver, warn: Callable[[Remark], None]) -> None:
        self._warn = warn
        self._resolver = resolver
        self._parents: dict[Subschema, frozenset[Subschema]] = {}
        self._listed: dict[Subschema, set[Subschema]] = {}

    def parents(self, subschema: Subschema) -> frozenset[Subschema]:
        """The schemas with a discriminator among `subschema` and all its conjuncts."""
        if subschema not in self._parents:
            own = frozenset([subschema] if "discriminator" in subschema.keywords else [])
            self._parents[subschema] = own  # Ends a cycle, which lowering then refuses.
            self._parents[subschema] = own.union(*map(self.parents, conjuncts(self._resolver, subschema)))
        return self._parents[subschema]

    def bases(self, subschema: Subschema) -> frozenset[Subschema]:
        """The parents that `subschema` is a variant of. See Note [base of a variant]."""
        return frozenset(
            parent
            for parent in self.parents(subschema) - {subschema}
            if (subschema in self._listed_by(parent) if union_keyword(parent) else self._extends(subschema))
        )

    def choice(self, parent: Subschema) -> Discriminator | None:
        """None if nothing is listed, and nothing inherits."""
        tag, keyword, mapping = _tag(parent), union_keyword(parent), self._mapping(parent)
        variants = list(
            (self._listed_variants if keyword else self._inheriting_variants)(parent, tag, mapping)
        )
        return Discriminator(tag, keyword, variants) if variants else None

    def _listed_variants(
        self, parent: Subschema, tag: str, mapping: dict[str, Subschema]
    ) -> Iterator[TaggedBranch]:
        targets = {branch: self._unalias(branch) for branch in self._branches(parent)}
        # A value may also name a schema that extends a branch, or that a branch lists in turn.
        unlisted = set(mapping.values()) - set(targets.values())
        for branch, target in targets.items():
            mapped = [
                value
                for value, named in mapping.items()
                if named is target or (named in unlisted and self._is_within(named, target))
            ]
            name = name_of(self._resolver.follow(branch, "$ref")) if "$ref" in branch.keywords else None
            yield self._variant(
                branch, tag, self._tags(branch, tag, mapped, None if name in mapping else name)
            )

    def _inheriting_variants(
        self, parent: Subschema, tag: str, mapping: dict[str, Subschema]
    ) -> Iterator[TaggedBranch]:
        heirs, declared = (
            self._heirs(parent, tag, mapping.values()),
            listed_values(self._resolver, parent, tag),
        )
        taken: list[Json] = []
        for heir, name in heirs.items() if len(heirs) > 1 else ():
            mapped = [value for value, named in mapping.items() if named is heir]
            tags = self._tags(heir, tag, mapped, None if name in mapping else name)
            if heir is parent and declared is not None:  # It stands for each value that names no heir.
                tags = [value for value in declared if value not in taken] if taken else ()
            elif not tags and (own := listed_values(self._resolver, heir, tag)) != declared:
                tags = own or ()
            if tags:
                taken += tags
                yield self._variant(heir, tag, tags, is_base=_has_tag(heir, tag) and not union_keyword(heir))

    def _variant(
        self, subschema: Subschema, tag: str, tags: Sequence[Json], *, is_base: bool = False
    ) -> TaggedBranch:
        """A schema that demands just these values itself is used as it is, and so keeps its C type."""
        is_required = any(
            tag in each.keywords.get("required", ()) for each in all_conjuncts(self._resolver, subschema)
        )
        is_settled = is_required and tags == listed_values(self._resolver, subschema, tag)
        return TaggedBranch(subschema, () if is_settled else tags, is_base)

    def _branches(self, union: Subschema) -> list[Subschema]:
        keyword = union_keyword(union)
        count = len(union.keywords[keyword]) if keyword else 0
        return [self._resolver.child(union, str(keyword), index) for index in range(count)]

    def _unalias(self, subschema: Subschema) -> Subschema:
        chain = [subschema]
        while MEANINGS.keys() & chain[-1].keywords == {"$ref"} and chain[-1] not in chain[:-1]:
            chain.append(self._resolver.follow(chain[-1], "$ref"))
        return chain[-1]

    def _listed_by(self, union: Subschema) -> set[Subschema]:
        """Its branches, what they refer to, and the branches of those."""
        if union not in self._listed:
            found = self._listed[union] = set()
            pending = self._branches(union)
            while pending:
                if (each := pending.pop()) not in found:
                    found.add(each)
                    pending += [self._unalias(each), *self._branches(each)]
        return self._listed[union]

    def _is_within(self, subschema: Subschema, branch: Subschema) -> bool:
        return subschema in self._listed_by(branch) or branch in all_conjuncts(self._resolver, subschema)

    def _extends(self, subschema: Subschema) -> bool:
        """An unnamed allOf around one reference is no subtype: it only adds a description, or null."""
        parts = conjuncts(self._resolver, subschema)
        adds_members = (
            "properties" in subschema.keywords
            or sum(bool(MEANINGS.keys() & each.keywords) for each in parts) > 1
        )
        return adds_members or ("allOf" in subschema.keywords and subschema in self._named)

    @cached_property
    def _named(self) -> dict[Subschema, str]:
        """The named schemas of each description, which is where the heirs of a parent are looked for."""
        named: dict[Subschema, str] = {}
        for root in list(self._resolver.descriptions):
            for name, part in outline_of(root, self._resolver).named_schemas():
                try:
                    subschema = self._unalias(self._resolver.as_schema(part))
                    self.parents(subschema)
                except Refusal:
                    continue  # Lowering refuses it, if it is wanted at all.
                if subschema not in named or subschema.location == part.location:
                    named[subschema] = name
        return named

    def _heirs(self, parent: Subschema, tag: str, mapped: Iterable[Subschema]) -> dict[Subschema, str]:
        """With their names, and the parent last. An heir with another tag chooses among its own heirs."""
        heirs = [each for each in self._named if parent in self.parents(each)] + list(mapped)
        choosers = {each for each in heirs if "discriminator" in each.keywords and _tag(each) != tag}
        direct = [
            each for each in heirs if each is not parent and not choosers & (self.parents(each) - {each})
        ]
        return {each: self._named.get(each) or name_of(each) for each in [*direct, parent]}

    def _mapping(self, parent: Subschema) -> dict[str, Subschema]:
        written = parent.keywords["discriminator"]
        mapping = written.get("mapping") if isinstance(written, dict) else None
        targets = {}
        for value, text in mapping.items() if isinstance(mapping, dict) else ():
            steps = ("discriminator", "mapping", value)
            is_name = not any(mark in str(text) for mark in ("/", "#", ".json", ".yaml", ".yml"))
            reference = f"#/components/schemas/{text}" if is_name else str(text)
            try:
                target = self._resolver.look_up(parent, reference, *steps)
            except Refusal:
                message = f"{spell(text)} leads to no schema, so a tag of {spell(value)} chooses none"
                self._warn(Remark(parent.location.child(*steps), message))
            else:
                targets[value] = self._unalias(self._resolver.as_schema(target))
        return targets

    def _tags(self, variant: Subschema, tag: str, mapped: list[str], name: str | None) -> Sequence[Json]:
        """The mapped values, or else the schema's name; but never what the variant itself rules out."""
        allowed = listed_values(self._resolver, variant, tag)
        declared = declarations(self._resolver, variant, tag)
        parts = all_conjuncts(self._resolver, variant)
        if not declared and any(each.keywords.get("additionalProperties") is False for each in parts):
            return ()
        if not mapped and (name is None or _chooses_again(self._unalias(variant), tag)):
            return ()
        wanted = mapped or [str(name)]
        if allowed is None:
            types = [each.keywords["type"] for each in declared if "type" in each.keywords]
            is_text = all("string" in each for each in types)
            return wanted if is_text else [value for value in map(_scalar, wanted) if value is not None]
        exact = [value for value in allowed if (value if isinstance(value, str) else spell(value)) in wanted]
        # A shared enum often spells the names in another case: PROGRAM for the schema "program".
        return exact or [
            value for value in allowed if not mapped and _folded(str(value)) == _folded(wanted[0])
        ]


def union_keyword(subschema: Subschema) -> str | None:
    return next((keyword for keyword in _UNIONS if keyword in subschema.keywords), None)


def _tag(parent: Subschema) -> str:
    written = parent.keywords["discriminator"]
    name = (
        written.get("propertyName") if isinstance(written, dict) else written
    )  # AsyncAPI has just the name.
    if not isinstance(name, str):
        raise Refusal(parent.location.child("discriminator"), 'must name a member, with "propertyName"')
    return name


def _has_tag(subschema: Subschema, tag: str) -> bool:
    return "discriminator" in subschema.keywords and _tag(subschema) == tag


def _chooses_again(variant: Subschema, tag: str) -> bool:
    """Whether the variant is a union that picks by the same tag, or by none, and so gets no tag value
    itself."""
    return bool(union_keyword(variant)) and (
        "discriminator" not in variant.keywords or _has_tag(variant, tag)
    )


def _scalar(text: str) -> Json:
    """The keys of a mapping are strings even if the tag is an integer or a boolean."""
    is_integer = text.isascii() and text.removeprefix("-").isdigit()
    return exact_number(text) if is_integer else {"true": True, "false": False}.get(text)


def _folded(name: str) -> str:
    return "".join(filter(str.isalnum, name)).casefold()
