"""Writes a state as a C function, or in line: a test of the first byte, then the reader for that type."""

import re

from ...bit_sets import word_count
from ...ctext import CWriter, comment, string_literal
from ...front.constraints import BOOLEAN, CONTAINERS, JsonType, Unique
from ...front.wording import quote
from ...logic.formula import atoms_of
from ...plan.groups import Group, groups_of, is_inline, is_plain
from ...plan.states import Case, Dispatch, State
from ...tables.tags import tag_constant
from ...types.shapes import RAW, Boolean, Union
from ..tables import emit_alone
from .arrays import ArrayReader
from .bounded import bounded
from .first_byte import is_one_of
from .numbers import NumberReader
from .objects import ObjectReader
from .places import Place, storing
from .reader import REFUSE, Writing, address, emit_constant_answers, member
from .source_file import SourceFile
from .strings import StringReader

_SPOTTABLE = re.compile(r"[A-Za-z_$@][\w.-]{0,127}")  # See frl_spot_tag.
_PASSERS = {
    (JsonType.STRING,): "frl_skip_string",
    (JsonType.NULL,): "frl_null",
    (JsonType.NUMBER,): "frl_skip_number",
    BOOLEAN: "frl_boolean",
}
_SCALAR_READERS: dict[JsonType, type[StringReader | NumberReader]] = {
    JsonType.STRING: StringReader,
    JsonType.NUMBER: NumberReader,
}


def signature(source: SourceFile, state: State) -> str:
    parameters = ["frl_scan *s", "const char *p"]
    if state.task.store:
        parameters.append(f"{source.layout.type_of(state.task.store)} *out")
    if state.task.ask:
        parameters.append("uint32_t *failed")
    return f"static const char *{source.function(state)}({', '.join(parameters)})"


def emit_function(c: CWriter, source: SourceFile, state: State, *, compact: bool) -> None:
    task, writing = state.task, Writing(c, source, compact)
    for dispatch in filter(None, (case.dispatch for case in state.cases.values())):
        emit_alone(c, tag_constant(dispatch), _tag_name(source, state, dispatch))
    for node in task.must:
        c.comment(source.context.sites.location(node.location))
    for bit, node in enumerate(task.ask):
        c.comment(f"Bit {bit} of `failed`: {source.context.sites.location(node.location)}")
    with c.block(signature(source, state)):
        _emit_locals(c, state)
        tested, last = groups_of(state)
        if len(tested) == 1 and last.case.refusal:
            _emit_guarded(writing, state, "*out")
            c.line("return p;")
        else:
            for group in tested:
                with c.block(f"if ({is_one_of(group.json_types)})"):
                    _emit_group(writing, state, group, is_last=False)
            _emit_group(writing, state, last, is_last=True)
    c.line()


def _emit_locals(c: CWriter, state: State) -> None:
    cases = [case for case in state.cases.values() if not case.refusal]
    unused = {
        "p": not cases,
        "out": state.task.store and not any(case.stores for case in cases),
        "failed": state.task.ask and not cases,
    }
    c.lines(f"(void){name};" for name, is_unused in unused.items() if is_unused)
    if any(case.shape is RAW or Unique() in atoms_of(case.verdict_formulas) for case in cases):
        c.line("const char *const start = p;")
    callees = (callee for case in cases for callee in case.callees(reruns=False) if callee is not case.probe)
    if widest := max((len(callee.task.ask) for callee in callees), default=0):
        c.line(f"uint32_t answer[{word_count(widest)}] = {{0}};")


def read_value(writing: Writing, state: State, place: Place | None) -> None:
    """Reads the value at `p` as `state` says."""
    with storing(writing.c, place) as target:
        if not is_inline(state):
            out = address(target) if state.task.store else None
            writing.c.line(f"FRL_TRY(p = {writing.source.call(state, 'p', out)});")
        elif groups_of(state)[0]:
            _emit_guarded(writing, state, target)
        else:
            _emit_case(writing, state, groups_of(state)[1], target, is_last=True)


def _emit_guarded(writing: Writing, state: State, target: str) -> None:
    (group,), _ = groups_of(state)
    case, json_type = group.case, group.json_types[0]
    if not case.variant and case.shape is not RAW and (bounds := bounded(case, json_type)):
        _SCALAR_READERS[json_type](writing, case, target).emit(bounds)
        return
    writing.c.guard(is_one_of(group.json_types, expected=False), REFUSE)
    _emit_case(writing, state, group, target, is_last=False)


def _emit_group(writing: Writing, state: State, group: Group, *, is_last: bool) -> None:
    if group.case.refusal:
        writing.c.line(REFUSE)
    else:
        _emit_case(writing, state, group, "*out", is_last=is_last)
        writing.c.line("return p;")


def _emit_case(writing: Writing, state: State, group: Group, target: str, *, is_last: bool) -> None:
    c, layout, case, json_type = writing.c, writing.source.layout, group.case, group.json_types[0]
    if case.dispatch:
        _emit_dispatch(writing, state, case.dispatch)
        return
    if case.variants:
        _emit_choice(writing, state, case)
        return
    if case.variant:
        assert state.task.store
        c.line(f"{member(target, 'variant')} = {layout.enumerators[state.task.store, case.variant]};")
        target = member(target, f"as.{layout.members[case.variant]}")
    elif case.shape is RAW:
        target = member(target, "other_type")

    if is_plain(case):
        emit_constant_answers(c, case.answers)
        if isinstance(case.shape, Boolean):
            c.line(f"{target} = *p == 't';")
        has_containers = any(each in CONTAINERS for each in group.json_types)
        general = "frl_skip" if has_containers else "frl_skip_scalar"
        passer = general if is_last or writing.compact else _PASSERS.get(group.json_types, general)
        c.line(f"FRL_TRY(p = {passer}(s, p));")
    elif json_type in CONTAINERS:
        (ObjectReader if json_type is JsonType.OBJECT else ArrayReader)(
            writing, case, target, read_value
        ).emit()
    else:
        _SCALAR_READERS[json_type](writing, case, target).emit(bounded(case, json_type))
    if case.shape is RAW:
        c.line(f"FRL_TRY(frl_store_json(s, start, p, {address(target)}));")


def _tag_name(source: SourceFile, state: State, dispatch: Dispatch) -> str:
    return f"{source.function(state)}__{'tag' if isinstance(dispatch.tag, str) else 'item_tag'}"


def _emit_spotted_tag(writing: Writing, name: str, strings: tuple[str, ...], search: str) -> str:
    """Returns the outcome, for which `search` serves only if the tag is not spotted, or not listed."""
    c, quoted = writing.c, f'"{name}"'.encode()
    c.line(f"const char *spotted = frl_spot_tag(s, p, {string_literal(quoted)}, {len(quoted)});")
    c.line(f"frl_listed tag = {{.index = {len(strings)}}};")
    read = writing.source.string_list(strings).read("tag", at="spotted", compact=False)
    c.guard("spotted", f"FRL_TRY({read});")
    c.declaration(
        f"const int32_t outcome = tag.index < {len(strings)} ? "
        f"FRL_TAG_LISTED + (int32_t)tag.index : {search};"
    )
    return "outcome"


def _emit_dispatch(writing: Writing, state: State, dispatch: Dispatch) -> None:
    """See note [tags]."""
    c = writing.c
    outcomes = ["FRL_TAG_ABSENT", "FRL_TAG_OTHER", "FRL_TAG_UNFOUND"]
    outcomes += [
        f"FRL_TAG_LISTED + {number}" for number in range(len(dispatch.strings) + len(dispatch.numbers))
    ]
    remarks = ["", "", "", *(f" {comment(quote(value))}" for value in (*dispatch.strings, *dispatch.numbers))]
    labels: dict[State, list[str]] = {}
    for callee, value, remark in zip(dispatch.states, outcomes, remarks, strict=True):
        if not callee.task.is_refused:
            labels.setdefault(callee, []).append(f"case {value}:{remark}")
    outcome = f"frl_find_tag(s, p, &{_tag_name(writing.source, state, dispatch)})"
    if (
        isinstance(dispatch.tag, str)
        and _SPOTTABLE.fullmatch(dispatch.tag)
        and dispatch.strings
        and not writing.compact
    ):
        outcome = _emit_spotted_tag(writing, dispatch.tag, tuple(dispatch.strings), outcome)
    with c.switch(outcome):
        for callee, own in labels.items():
            with c.cases(own):
                read_value(
                    writing, callee, Place.alone("*out", state.task.store) if state.task.store else None
                )
                c.line("break;")
        with c.case(None):
            c.line(REFUSE)


def _emit_choice(writing: Writing, state: State, case: Case) -> None:
    """See note [probing]."""
    c, source, union = writing.c, writing.source, state.task.store
    assert isinstance(union, Union)
    if case.probe:
        c.line("const frl_probe probe = frl_probe_begin(s);")
        c.line(f"FRL_TRY({source.call(case.probe, 'p', answer='failed')});")
        c.line("frl_probe_end(s, probe);")
    memoized = f"frl_memoized(s, p, {source.context.union_number(union)})"
    c.line(f"out->variant = ({source.layout.type_of(union)}_variant){memoized};")
    with c.switch("out->variant"):
        for number, (variant, callee) in enumerate(case.variants.items(), 1):
            with c.case(source.layout.enumerators[union, variant] if number < len(case.variants) else None):
                read_value(
                    writing, callee, Place.alone(f"out->as.{source.layout.members[variant]}", variant.shape)
                )
                c.line("break;")
    if case.probe:
        c.line("frl_release(s, probe.top);")
