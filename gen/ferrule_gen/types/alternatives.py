"""Decides which unions and conditionals become variants of a C union, and what they are called."""

from collections import Counter
from dataclasses import dataclass
from pathlib import PurePosixPath

from ..errors import Location
from ..front.constraints import BOOLEAN, CONTAINERS, AnyOf, Conditional, Has, JsonType, Named, Names, Node
from ..front.load import spell
from ..identifiers import name_part
from ..logic import facts
from ..logic.definitions import is_definition
from ..logic.demands import Demands, Gatherer
from ..logic.equivalence import admits_all, admits_none, unalias
from ..logic.expand import Expander
from ..logic.formula import FALSE

MAX_NESTING = 4
MAX_NESTED_VARIANTS = 256


@dataclass(frozen=True)
class Alternative:
    """What will become one variant of a union."""

    nodes: tuple[Node, ...]  # The subschemas that a value of this variant satisfies.
    conditions: tuple[Node, ...] = ()  # Those among them that tell it from the later variants.
    name_part: str = ""
    branch: Location | None = None
    excluded: frozenset[Node] = frozenset()  # The branches of all variants. Only those among `nodes` apply.


class Splitter:
    def __init__(self, expander: Expander, gatherer: Gatherer) -> None:
        self._expander = expander
        self._gather = gatherer.gather

    def split(
        self,
        nodes: tuple[Node, ...],
        json_type: JsonType,
        settled: frozenset[object] = frozenset(),
        depth: int = 0,
    ) -> list[Alternative]:
        """The variants for one JSON type. If two unions apply side by side, only the first gives variants,
        or there would be one for each pair of branches."""
        base = self._gather(nodes, json_type)
        choices = [
            constraint for constraint in base.choices if constraint not in settled and depth < MAX_NESTING
        ]
        unions = (
            self._of_union(constraint, base, json_type)
            for constraint in choices
            if isinstance(constraint, AnyOf)
        )
        branches = (
            next(filter(None, unions), None)
            or self._of_chain(choices, base, json_type)
            or self._of_fork(choices, base, json_type)
        )
        found: list[Alternative] = []
        taken = frozenset(node for branch in branches for node in branch.nodes)
        for branch in branches:
            merged = (*nodes, *branch.nodes)
            if self._expander.all_hold(merged, json_type) is FALSE:
                continue
            inner = self.split(merged, json_type, settled | set(base.choices), depth + 1)
            if len(inner) == 1 or len(found) + len(inner) > MAX_NESTED_VARIANTS:
                inner = [Alternative(merged)]
            found += [
                Alternative(
                    each.nodes,
                    branch.conditions + each.conditions,
                    each.name_part or branch.name_part,
                    each.branch or branch.branch,
                    each.excluded | taken if each.excluded else taken,
                )
                for each in inner
            ]
        return found or [Alternative(nodes)]

    def _of_union(self, constraint: AnyOf, base: Demands, json_type: JsonType) -> list[Alternative]:
        live = [node for node in constraint.nodes if self._expander.holds(node, json_type) is not FALSE]
        if not any(self._adds_structure(node, base, json_type) for node in live):
            return []
        tags = [facts.tags(self._expander, node, json_type) for node in live]
        tag = facts.find_tag(tags) if json_type is JsonType.OBJECT else None
        spellings = Counter(pair for own in tags for pair in own.items())
        uses = Counter(name for node in live for name in set(self._names(node, json_type)))
        name_parts = (
            _tag_name_part(own, tag)
            or self._name_part(node, uses, json_type)
            or self._contrast(node, live, json_type)
            or _position_name_part(own, spellings)
            for node, own in zip(live, tags, strict=True)
        )
        alternatives, taken = [], set()
        for node, text in zip(live, name_parts, strict=True):
            plain = name_part(text or json_type.value)
            longer = (
                f"{plain} {self._detail(node, uses, json_type) or constraint.nodes.index(node) + 1}"
                if plain in taken
                else text
            )
            alternatives.append(Alternative((node,), (node,), longer, node.location))
            taken.add(plain)
        return alternatives

    def _detail(self, node: Node, uses: Counter[str], json_type: JsonType) -> str:
        """Tells a branch from an earlier one of the same name: by a member of its own, or by its items."""
        if json_type is JsonType.OBJECT:
            return next((name for name in self._names(node, json_type) if uses[name] == 1), "")
        items = [child.each.node for child in self._gather((node,), json_type).applying(0)]
        if items and is_definition(unalias(items[0]).location):
            return f"of {unalias(items[0]).location.tokens[-1]}"
        json_types = {
            "boolean" if each in BOOLEAN else each.value for each in self._expander.json_types(*items)
        } - {"null"}
        if json_types == {"number"} and facts.only_integers(
            self._expander.all_hold(tuple(items), JsonType.NUMBER)
        ):
            return "of integer"
        return f"of {json_types.pop()}" if len(json_types) == 1 else ""

    def _of_fork(
        self, choices: list[AnyOf | Conditional], base: Demands, json_type: JsonType
    ) -> list[Alternative]:
        """Two variants for an if/then/else without a tag, if only its branches declare contents."""
        constraint = choices[0] if len(choices) == 1 and not base.children else None
        if not (isinstance(constraint, Conditional) and constraint.then and constraint.otherwise):
            return []
        if not any(
            self._adds_structure(node, base, json_type) for node in (constraint.then, constraint.otherwise)
        ):
            return []
        then, otherwise = (
            self._name_part(node, Counter(), json_type) for node in (constraint.then, constraint.otherwise)
        )
        return [
            Alternative(
                (constraint.condition, constraint.then),
                (constraint.condition,),
                then or "then",
                constraint.then.location,
            ),
            Alternative((constraint.otherwise,), (), otherwise or "other", constraint.otherwise.location),
        ]

    def _of_chain(
        self, choices: list[AnyOf | Conditional], base: Demands, json_type: JsonType
    ) -> list[Alternative]:
        """A variant for each `if` that tests one tag, side by side or in a chain of `else`."""
        chain = [
            constraint
            for constraint in choices
            if isinstance(constraint, Conditional) and json_type is JsonType.OBJECT
        ]
        rest = chain[0].otherwise if len(chain) == 1 else None
        while (
            rest
            and len(inner := self._gather((rest,), json_type).choices) == 1
            and isinstance(inner[0], Conditional)
        ):
            chain.append(inner[0])
            rest = inner[0].otherwise
        tags = {constraint: facts.tags(self._expander, constraint.condition) for constraint in chain}
        tag = facts.find_tag(list(tags.values())) or (next(iter(tags[chain[0]]), None) if rest else None)
        if not isinstance(tag, str):
            return []

        found = []
        passed: tuple[Node, ...] = ()  # The `else` branches that lead to a nested conditional.
        is_nested = len(chain) > 1 and chain[1] not in choices
        for constraint in chain:
            if is_nested or tag in tags[constraint]:
                nodes = (*passed, constraint.condition, *filter(None, [constraint.then]))
                text = _tag_name_part(tags[constraint], tag) or "then"
                found.append(
                    Alternative(
                        nodes,
                        (constraint.condition,),
                        text,
                        constraint.then.location if constraint.then else None,
                    )
                )
            if (is_nested or len(chain) == 1) and constraint.otherwise:
                passed = (*passed, constraint.otherwise)
        if not self._is_exhaustive(
            base, tag, [(constraint.condition, tags[constraint]) for constraint in chain]
        ):
            found.append(Alternative(passed, (), "other", rest.location if rest else None))
        adds = (
            self._adds_structure(node, base, json_type)
            for each in found
            for node in each.nodes
            if node not in each.conditions
        )
        return found if any(adds) else []

    def _is_exhaustive(self, base: Demands, tag: str, conditions: list[tuple[Node, facts.Tags]]) -> bool:
        """Whether some condition always holds: the tag is required, and each value is tested for."""
        tested = set()
        for condition, tags in conditions:
            test = self._gather((condition,), JsonType.OBJECT)
            asks_only_for_tag = len(test.children) == 1 and all(
                check.formula.atom == Has(tag) for check in test.checks
            )
            if asks_only_for_tag and facts.is_exact_list(self._expander, test.children[0].each.node):
                tested |= set(tags.get(tag, ()))
        allowed = (
            facts.scalars(self._expander, child.each.node)
            for child in base.children
            if child.each.selector == Named(tag)
        )
        is_required = any(check.formula.atom == Has(tag) for check in base.checks)
        return is_required and any(values is not None and tested >= set(values) for values in allowed)

    def _adds_structure(self, branch: Node, base: Demands, json_type: JsonType, depth: int = 0) -> bool:
        """Whether the branch declares a member, or contents of one, that nothing outside it does."""
        own = self._gather((branch,), json_type)
        for each in (child.each for child in own.children if not admits_none(child.each.node)):
            known = tuple(child.each.node for child in base.children if child.each.selector == each.selector)
            is_new = isinstance(each.selector, Named) and not known
            if is_new or (each.selector != Names() and not admits_all(each.node) and self._is_loose(known)):
                return True
        nested = (
            node
            for constraint in own.choices
            if isinstance(constraint, AnyOf) and depth < MAX_NESTING
            for node in constraint.nodes
        )
        return any(self._adds_structure(node, base, json_type, depth + 1) for node in nested)

    def _is_loose(self, nodes: tuple[Node, ...]) -> bool:
        """Whether the subschemas allow an object or an array, and say nothing of its contents."""
        contents = (
            self._gather(nodes, json_type)
            for json_type in self._expander.json_types(*nodes)
            if json_type in CONTAINERS
        )
        return any(not demands.children and not demands.choices for demands in contents)

    def _name_part(self, node: Node, uses: Counter[str], json_type: JsonType) -> str:
        """Names a branch by its definition, its file, its title, or a member that no other branch has."""
        tokens = unalias(node).location.tokens
        if is_definition(unalias(node).location):
            return tokens[-1]
        if not tokens:
            return PurePosixPath(unalias(node).location.label).name.partition(".")[0]
        if isinstance(node.annotations.get("title"), str):
            return str(node.annotations["title"])
        return next((name for name in self._names(node, json_type) if uses[name] == 1), "")

    def _contrast(self, node: Node, branches: list[Node], json_type: JsonType) -> str:
        """Names a branch with no member of its own: by what only it requires, or by a member's type."""
        if json_type is not JsonType.OBJECT or len(branches) == 1:
            return ""
        required = {each: facts.required(self._expander.holds(each, json_type)) for each in branches}
        if own := [name for name in required[node] if any(name not in other for other in required.values())]:
            return " and ".join(sorted(own))
        for name in self._names(node, json_type):
            json_types = {each: self._json_types_of_member(each, name) for each in branches}
            if len(json_types[node]) == 1 and list(json_types.values()).count(json_types[node]) == 1:
                return f"{name} {json_types[node][0].value}"
        return ""

    def _json_types_of_member(self, node: Node, name: str) -> list[JsonType]:
        children = self._gather((node,), JsonType.OBJECT).applying(name)
        return list(self._expander.json_types(*(child.each.node for child in children)))

    def _names(self, node: Node, json_type: JsonType) -> list[str]:
        selectors = (child.each.selector for child in self._gather((node,), json_type).children)
        declared = [selector.name for selector in selectors if isinstance(selector, Named)]
        return [*facts.required(self._expander.holds(node, json_type)), *declared]


def _tag_name_part(tags: facts.Tags, tag: facts.Tag | None) -> str:
    if tag is None or len(tags.get(tag, ())) not in (1, 2):
        return ""
    name_parts = [
        value if json_type is JsonType.STRING else f"{tag} {spell(value)}" for json_type, value in tags[tag]
    ]
    return " or ".join(name_parts)


def _position_name_part(
    tags: facts.Tags, spellings: Counter[tuple[facts.Tag, tuple[facts.Scalar, ...]]]
) -> str:
    """Names a tuple by its leftmost constant that no other branch has in that position."""
    for tag in sorted(tag for tag in tags if isinstance(tag, int)):
        if len(tags[tag]) == 1 and spellings[tag, tags[tag]] == 1:
            ((json_type, value),) = tags[tag]
            return str(value) if json_type is JsonType.STRING else f"tag {spell(value)}"
    return ""
