"""Decides which unions and conditionals become variants of a C union, and what they are called."""

from collections import Counter
from dataclasses import dataclass
from pathlib import PurePosixPath

from ..errors import Location
from ..front.load import spell
from ..front.rules import BOOLEAN, CONTAINERS, AnyOf, Conditional, Has, Kind, Named, Names, Node
from ..identifiers import word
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
    """One variant-to-be of a union."""

    nodes: tuple[Node, ...]  # The subschemas that a value of this variant satisfies.
    conditions: tuple[Node, ...] = ()  # Those among them that tell it from the later variants.
    word: str = ""
    branch: Location | None = None
    excluded: frozenset[Node] = frozenset()  # The branches of all variants. Only those among `nodes` apply.


class Splitter:
    def __init__(self, expander: Expander, gatherer: Gatherer) -> None:
        self._expander = expander
        self._gather = gatherer.gather

    def split(
        self, nodes: tuple[Node, ...], kind: Kind, settled: frozenset[object] = frozenset(), depth: int = 0
    ) -> list[Alternative]:
        """The variants for one JSON type. If two unions apply side by side, only the first gives variants,
        or there would be one for each pair of branches."""
        base = self._gather(nodes, kind)
        choices = [rule for rule in base.choices if rule not in settled and depth < MAX_NESTING]
        unions = (self._of_union(rule, base, kind) for rule in choices if isinstance(rule, AnyOf))
        branches = (
            next(filter(None, unions), None)
            or self._of_chain(choices, base, kind)
            or self._of_fork(choices, base, kind)
        )
        found: list[Alternative] = []
        taken = frozenset(node for branch in branches for node in branch.nodes)
        for branch in branches:
            merged = (*nodes, *branch.nodes)
            if self._expander.all_hold(merged, kind) is FALSE:
                continue
            inner = self.split(merged, kind, settled | set(base.choices), depth + 1)
            if len(inner) == 1 or len(found) + len(inner) > MAX_NESTED_VARIANTS:
                inner = [Alternative(merged)]
            found += [
                Alternative(
                    each.nodes,
                    branch.conditions + each.conditions,
                    each.word or branch.word,
                    each.branch or branch.branch,
                    each.excluded | taken if each.excluded else taken,
                )
                for each in inner
            ]
        return found or [Alternative(nodes)]

    def _of_union(self, rule: AnyOf, base: Demands, kind: Kind) -> list[Alternative]:
        live = [node for node in rule.nodes if self._expander.holds(node, kind) is not FALSE]
        if not any(self._adds_structure(node, base, kind) for node in live):
            return []
        tags = [facts.tags(self._expander, node, kind) for node in live]
        tag = facts.find_tag(tags) if kind is Kind.OBJECT else None
        spellings = Counter(pair for own in tags for pair in own.items())
        uses = Counter(name for node in live for name in set(self._names(node, kind)))
        words = (
            _tag_word(own, tag)
            or self._word(node, uses, kind)
            or self._contrast(node, live, kind)
            or _position_word(own, spellings)
            for node, own in zip(live, tags, strict=True)
        )
        alternatives, taken = [], set()
        for node, text in zip(live, words, strict=True):
            plain = word(text or kind.value)
            longer = (
                f"{plain} {self._detail(node, uses, kind) or rule.nodes.index(node) + 1}"
                if plain in taken
                else text
            )
            alternatives.append(Alternative((node,), (node,), longer, node.location))
            taken.add(plain)
        return alternatives

    def _detail(self, node: Node, uses: Counter[str], kind: Kind) -> str:
        """Tells a branch from an earlier one of the same name: by a member of its own, or by its items."""
        if kind is Kind.OBJECT:
            return next((name for name in self._names(node, kind) if uses[name] == 1), "")
        items = [child.each.node for child in self._gather((node,), kind).applying(0)]
        if items and is_definition(unalias(items[0]).location):
            return f"of {unalias(items[0]).location.tokens[-1]}"
        kinds = {"boolean" if each in BOOLEAN else each.value for each in self._expander.kinds(*items)} - {
            "null"
        }
        if kinds == {"number"} and facts.only_integers(self._expander.all_hold(tuple(items), Kind.NUMBER)):
            return "of integer"
        return f"of {kinds.pop()}" if len(kinds) == 1 else ""

    def _of_fork(self, choices: list[AnyOf | Conditional], base: Demands, kind: Kind) -> list[Alternative]:
        """Two variants for an if/then/else without a tag, if only its branches declare contents."""
        rule = choices[0] if len(choices) == 1 and not base.children else None
        if not (isinstance(rule, Conditional) and rule.then and rule.otherwise):
            return []
        if not any(self._adds_structure(node, base, kind) for node in (rule.then, rule.otherwise)):
            return []
        then, otherwise = (self._word(node, Counter(), kind) for node in (rule.then, rule.otherwise))
        return [
            Alternative((rule.condition, rule.then), (rule.condition,), then or "then", rule.then.location),
            Alternative((rule.otherwise,), (), otherwise or "other", rule.otherwise.location),
        ]

    def _of_chain(self, choices: list[AnyOf | Conditional], base: Demands, kind: Kind) -> list[Alternative]:
        """A variant for each `if` that tests one tag, side by side or in a chain of `else`."""
        chain = [rule for rule in choices if isinstance(rule, Conditional) and kind is Kind.OBJECT]
        rest = chain[0].otherwise if len(chain) == 1 else None
        while (
            rest
            and len(inner := self._gather((rest,), kind).choices) == 1
            and isinstance(inner[0], Conditional)
        ):
            chain.append(inner[0])
            rest = inner[0].otherwise
        tags = {rule: facts.tags(self._expander, rule.condition) for rule in chain}
        tag = facts.find_tag(list(tags.values())) or (next(iter(tags[chain[0]]), None) if rest else None)
        if not isinstance(tag, str):
            return []

        found = []
        passed: tuple[Node, ...] = ()  # The `else` branches that lead to a nested conditional.
        is_nested = len(chain) > 1 and chain[1] not in choices
        for rule in chain:
            if is_nested or tag in tags[rule]:
                nodes = (*passed, rule.condition, *filter(None, [rule.then]))
                text = _tag_word(tags[rule], tag) or "then"
                found.append(
                    Alternative(nodes, (rule.condition,), text, rule.then.location if rule.then else None)
                )
            if (is_nested or len(chain) == 1) and rule.otherwise:
                passed = (*passed, rule.otherwise)
        if not self._is_exhaustive(base, tag, [(rule.condition, tags[rule]) for rule in chain]):
            found.append(Alternative(passed, (), "other", rest.location if rest else None))
        adds = (
            self._adds_structure(node, base, kind)
            for each in found
            for node in each.nodes
            if node not in each.conditions
        )
        return found if any(adds) else []

    def _is_exhaustive(self, base: Demands, tag: str, conditions: list[tuple[Node, facts.Tags]]) -> bool:
        """Whether some condition always holds: the tag is required, and each value is tested for."""
        tested = set()
        for condition, tags in conditions:
            test = self._gather((condition,), Kind.OBJECT)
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

    def _adds_structure(self, branch: Node, base: Demands, kind: Kind, depth: int = 0) -> bool:
        """Whether the branch declares a member, or contents of one, that nothing outside it does."""
        own = self._gather((branch,), kind)
        for each in (child.each for child in own.children if not admits_none(child.each.node)):
            known = tuple(child.each.node for child in base.children if child.each.selector == each.selector)
            is_new = isinstance(each.selector, Named) and not known
            if is_new or (each.selector != Names() and not admits_all(each.node) and self._is_loose(known)):
                return True
        nested = (
            node
            for rule in own.choices
            if isinstance(rule, AnyOf) and depth < MAX_NESTING
            for node in rule.nodes
        )
        return any(self._adds_structure(node, base, kind, depth + 1) for node in nested)

    def _is_loose(self, nodes: tuple[Node, ...]) -> bool:
        """Whether the subschemas allow an object or an array, and say nothing of its contents."""
        contents = (self._gather(nodes, kind) for kind in self._expander.kinds(*nodes) if kind in CONTAINERS)
        return any(not demands.children and not demands.choices for demands in contents)

    def _word(self, node: Node, uses: Counter[str], kind: Kind) -> str:
        """Names a branch by its definition, its file, its title, or a member that no other branch has."""
        tokens = unalias(node).location.tokens
        if is_definition(unalias(node).location):
            return tokens[-1]
        if not tokens:
            return PurePosixPath(unalias(node).location.label).name.partition(".")[0]
        if isinstance(node.annotations.get("title"), str):
            return str(node.annotations["title"])
        return next((name for name in self._names(node, kind) if uses[name] == 1), "")

    def _contrast(self, node: Node, branches: list[Node], kind: Kind) -> str:
        """Names a branch with no member of its own: by what only it requires, or by a member's type."""
        if kind is not Kind.OBJECT or len(branches) == 1:
            return ""
        required = {each: facts.required(self._expander.holds(each, kind)) for each in branches}
        if own := [name for name in required[node] if any(name not in other for other in required.values())]:
            return " and ".join(sorted(own))
        for name in self._names(node, kind):
            kinds = {each: self._kinds_of_member(each, name) for each in branches}
            if len(kinds[node]) == 1 and list(kinds.values()).count(kinds[node]) == 1:
                return f"{name} {kinds[node][0].value}"
        return ""

    def _kinds_of_member(self, node: Node, name: str) -> list[Kind]:
        children = self._gather((node,), Kind.OBJECT).applying(name)
        return list(self._expander.kinds(*(child.each.node for child in children)))

    def _names(self, node: Node, kind: Kind) -> list[str]:
        selectors = (child.each.selector for child in self._gather((node,), kind).children)
        declared = [selector.name for selector in selectors if isinstance(selector, Named)]
        return [*facts.required(self._expander.holds(node, kind)), *declared]


def _tag_word(tags: facts.Tags, tag: facts.Tag | None) -> str:
    if tag is None or len(tags.get(tag, ())) not in (1, 2):
        return ""
    words = [value if kind is Kind.STRING else f"{tag} {spell(value)}" for kind, value in tags[tag]]
    return " or ".join(words)


def _position_word(tags: facts.Tags, spellings: Counter[tuple[facts.Tag, tuple[facts.Scalar, ...]]]) -> str:
    """Names a tuple by its leftmost constant that no other branch has in that position."""
    for tag in sorted(tag for tag in tags if isinstance(tag, int)):
        if len(tags[tag]) == 1 and spellings[tag, tags[tag]] == 1:
            ((kind, value),) = tags[tag]
            return str(value) if kind is Kind.STRING else f"tag {spell(value)}"
    return ""
