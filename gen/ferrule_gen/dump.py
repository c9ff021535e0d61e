"""Prints what a stage found, for --dump."""

from collections.abc import Iterable, Iterator

from .emit.source import Plan
from .formula import FALSE, TRUE, Formula
from .layout import Layout
from .resolve import Place
from .rules import Node
from .states import Case, State, reach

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
    yield from (f"check {_formula(check.formula)}" for check in case.checks)
    yield from (f"answer {_formula(answer)}" for answer in case.answers)
    yield from (f"{key!r} -> {child.state or 'refused'}" for key, child in case.children.items())
    yield from (f"variant {variant.word} -> {callee}" for variant, callee in case.variants.items())


def _formula(formula: Formula) -> str:
    if formula in (TRUE, FALSE):
        return str(formula is TRUE).lower()
    return (
        str(formula.atom)
        if formula.atom
        else f"{formula.operator}({', '.join(map(_formula, formula.operands))})"
    )
