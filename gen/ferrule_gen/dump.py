"""Prints what a stage found, for --dump."""

from collections.abc import Iterable, Iterator

from .errors import Refusal
from .front.constraints import Node
from .front.resolve import Resolver, Subschema
from .logic.formula import FALSE, TRUE, walk
from .plan.states import Case, Plan, State, reach
from .types.layout import Layout

STAGES = ("resolve", "lower", "plan", "layout")


def of_resolve(resolver: Resolver, roots: Iterable[Subschema]) -> str:
    """Each subschema inside the roots or referred to from there, and where its reference leads."""
    lines, found = [], list(roots)
    seen = set(found)
    for each in found:
        lines.append(f"{each.location}  {each.dialect.name}, base {each.resource.uri}")
        try:
            reached = [resolver.child(each, *steps) for steps, _ in each.dialect.subschemas(each.keywords)]
            if "$ref" in each.keywords:
                reached.append(resolver.follow(each, "$ref"))
                lines.append(f"    $ref -> {reached[-1].location}")
        except Refusal as refusal:
            lines.append(f"    {refusal}")
        else:
            found += (fresh := [other for other in reached if other not in seen])
            seen.update(fresh)
    return _text(lines)


def of_lower(nodes: Iterable[Node]) -> str:
    return _text(
        line
        for node in nodes
        for line in (f"{node} {node.location}", *(f"    {constraint}" for constraint in node.constraints))
    )


def of_plan(plans: Iterable[Plan]) -> str:
    roots = (root for plan in plans for root in (plan.validate, plan.parse))
    states = dict.fromkeys(state for root in roots for state in reach(root))
    return _text(line for state in states for line in _state(state))


def of_layout(layout: Layout) -> str:
    extents = layout.storage.extents
    return _text(
        f"{name}: {shape}, at most {extents[shape].size} bytes" for shape, name in layout.names.items()
    )


def _text(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def _state(state: State) -> Iterator[str]:
    yield f"{state}: {state.task}"
    for json_type, case in state.cases.items():
        if not case.refusal:
            yield f"    {json_type.value}"
            yield from (f"        {line}" for line in _case(case))


def _case(case: Case) -> Iterator[str]:
    # Parts are named, since a shared one written out at each use could double the text at every level.
    names = {TRUE: "true", FALSE: "false"}
    for formula in walk(case.formulas):
        if formula.atom:
            names[formula] = str(formula.atom)
        elif formula.operands:
            names[formula] = f"f{len(names)}"
            operands = ", ".join(names[part] for part in formula.operands)
            yield f"{names[formula]} = {formula.operator}({operands})"
    yield from (f"check {names[check.formula]}" for check in case.checks)
    yield from (f"answer {names[answer]}" for answer in case.answers)
    yield from (f"{key!r} -> {child.state or 'refused'}" for key, child in case.children.items())
    yield from (f"variant {variant.name_part} -> {callee}" for variant, callee in case.variants.items())
