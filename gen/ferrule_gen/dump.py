"""Prints what a stage found, for --dump."""

from collections.abc import Iterable, Iterator

from .emit.source import Plan
from .front.resolve import Place
from .front.rules import Node
from .logic.formula import FALSE, TRUE, walk
from .plan.states import Case, State, reach
from .types.layout import Layout

STAGES = ("resolve", "lower", "plan", "layout")


def show(stage: str, places: list[Place], nodes: list[Node], plans: Iterable[Plan], layout: Layout) -> str:
    lines: Iterable[str]
    if stage == "resolve":
        lines = (
            f"{place.location}  draft {place.dialect.draft}, base {place.resource.uri}" for place in places
        )
    elif stage == "lower":
        lines = (
            line
            for node in nodes
            for line in (f"{node} {node.location}", *(f"    {rule}" for rule in node.rules))
        )
    elif stage == "plan":
        states = dict.fromkeys(
            state for plan in plans for root in (plan.validate, plan.parse) for state in reach(root)
        )
        lines = (line for state in states for line in _state(state))
    else:
        lines = (
            f"{name}: {shape}, at most {layout.storage.extents[shape].size} bytes"
            for shape, name in layout.names.items()
        )
    return "".join(f"{line}\n" for line in lines)


def _state(state: State) -> Iterator[str]:
    yield f"{state}: {state.task}"
    for kind, case in state.cases.items():
        if not case.refusal:
            yield f"    {kind.value}"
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
    yield from (f"variant {variant.word} -> {callee}" for variant, callee in case.variants.items())
