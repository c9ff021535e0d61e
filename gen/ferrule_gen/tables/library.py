"""All the tables of one source file, with everything that printing them needs already worked out."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..plan.states import Plan, State, reach
from ..profiles import Profile
from ..types.layout import Layout, Unit
from ..types.shapes import Array, Enumeration, Shape, Union, Variant
from ..writing.plan import WritingPlan
from .atoms import enum_members
from .builder import TableBuilder
from .constants import Constant, MergedConstants, Table, leaves, merge_equal
from .context import Context
from .encodings import Encoding, confirm_memory, confirmed, encode_memory, encodings_of
from .functions import SharedFunctions
from .memory import Sizes, parse_memory, total_needs_of, validate_memory
from .sites import Site, SiteBlock, Sites, number_sites
from .value_sizes import arena_needs, encoded_max
from .wrappers import with_profile


@dataclass(frozen=True)
class RootTables:
    plan: Plan
    table: Table  # For walking the C type.
    checked: Table  # For the machine: the same, under the profile if there is one.
    decoders: tuple[str, ...]
    sizes: Sizes
    encoding: Encoding


@dataclass(frozen=True)
class Tables:
    context: Context
    profile: Profile | None
    roots: Mapping[Unit, RootTables]
    of_states: Mapping[State, Table]  # Of the parsers' states.
    enum_values: Mapping[Enumeration, Constant]  # Of the enums whose functions this file defines.
    nested: Mapping[Shape, Table]  # Of the containers whose copy and comparison it defines.
    variant_checks: Mapping[tuple[Union, Variant], Table]
    getters: Mapping[Array, str]
    constants: MergedConstants
    site_numbers: Mapping[SiteBlock, int]
    sites: list[Site]


def build_tables(
    layout: Layout, plans: Mapping[Unit, Plan], writing: WritingPlan, profile: Profile | None
) -> Tables:
    context = Context(
        layout, writing, _sites(plans), SharedFunctions(next(iter(plans)).header), bool(profile)
    )
    builder = TableBuilder(context)
    tables = {unit: builder.root(plan.parse, unit.shape) for unit, plan in plans.items()}
    checks = builder.layouts.variant_checks
    checks |= {variant: builder.of_state(state) for variant, (_, state) in writing.checks.items()}
    builder.finish()
    nested = {
        shape: builder.layouts.table(shape) for shape in layout.nested_calls if layout.headers[shape] in plans
    }
    builder.layouts.finish()
    shapes = [unit.shape for unit in plans]
    by_shape = encodings_of(context, shapes, profile)
    encodings = {unit: by_shape[unit.shape] for unit in plans}
    arenas, longest = arena_needs(plans, layout.storage), encoded_max(shapes, layout.storage)
    guarded = {unit: confirmed(table, encodings[unit]) for unit, table in tables.items()}
    totals = total_needs_of([*guarded.values(), *checks.values()])

    roots = {}
    for unit, table in tables.items():
        total, plan, encoding, macro = (
            totals[guarded[unit]],
            plans[unit],
            encodings[unit],
            unit.name.upper(),
        )
        parse = parse_memory(total, arenas[unit])
        sizes = Sizes(
            validate_memory(total),
            confirm_memory(encoding, parse, macro),
            encode_memory(encoding, macro, [totals[checks[variant]] for variant in encoding.checks]),
            longest.get(unit.shape),
        )
        checked = with_profile(guarded[unit], profile) if profile else guarded[unit]
        roots[unit] = RootTables(plan, table, checked, tuple(sorted(total.decoders)), sizes, encoding)

    enum_values = {
        shape: values
        for shape, unit in layout.headers.items()
        if isinstance(shape, Enumeration) and unit in plans
        if isinstance(values := enum_members(shape.values, layout.type_of(shape))["values"], Constant)
    }
    constants = merge_equal(
        [
            *(root.checked for root in roots.values()),
            *(each.constant for each in encodings.values()),
            *nested.values(),
            *enum_values.values(),
        ]
    )
    blocks = (leaf for each in constants.order for leaf in leaves(each.value) if isinstance(leaf, SiteBlock))
    return Tables(
        context,
        profile,
        roots,
        {state: table for state, table in builder.of_states() if table in constants.same},
        enum_values,
        nested,
        checks,
        builder.layouts.getters,
        constants,
        *number_sites(blocks),
    )


def _sites(plans: Mapping[Unit, Plan]) -> Sites:
    states = reach(*(plan.parse for plan in plans.values()))
    callees = {
        callee for state in states for case in state.cases.values() for callee in case.callees(reruns=False)
    }
    referenced = {
        node.location.shown for state in callees for node in state.task.must if not node.location.pointer
    }
    return Sites({unit.root.location.shown for unit in plans}, referenced)
