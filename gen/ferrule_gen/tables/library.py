"""All the tables of one source file, with everything that printing them needs already worked out."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..plan.states import Plan, reach
from ..profiles import Profile
from ..types.layout import Layout, Unit
from ..types.shapes import RAW, Entry, Enumeration, Struct, reachable
from .atoms import enum_members
from .builder import TableBuilder
from .constants import Constant, Merged, Table, leaves, merge_equal
from .context import Context
from .functions import SharedFunctions
from .memory import Sizes, demands_of, parse_memory, validate_memory
from .sites import Site, SiteBlock, Sites, number_sites
from .value_sizes import arena_needs, encoded_max


@dataclass(frozen=True)
class Root:
    plan: Plan
    table: Table  # For walking the C type.
    checked: Table  # For the machine: the same, under the profile if there is one.
    decoders: tuple[str, ...]
    sizes: Sizes
    needs_canon: bool  # Whether the encoder must sort members that the schema leaves open.


@dataclass(frozen=True)
class Tables:
    context: Context
    profile: Profile | None
    roots: Mapping[Unit, Root]
    enum_values: Mapping[Enumeration, Constant]  # Of the enums whose functions this file defines.
    constants: Merged
    site_numbers: Mapping[SiteBlock, int]
    sites: list[Site]


def build_tables(layout: Layout, plans: Mapping[Unit, Plan], profile: Profile | None) -> Tables:
    context = Context(layout, _sites(plans), SharedFunctions(next(iter(plans)).header), bool(profile))
    builder = TableBuilder(context)
    tables = {unit: builder.root(plan.parse, unit.shape) for unit, plan in plans.items()}
    builder.finish()
    demands = demands_of(tables.values())

    roots = {}
    for unit, table in tables.items():
        demand, plan = demands[table], plans[unit]
        needs_canon = bool(profile) and _has_open_parts(unit)
        encode = f"{unit.name.upper()}_VALIDATE_MEMORY(len)"
        sizes = Sizes(
            validate_memory(demand),
            parse_memory(demand, arena_needs(unit.shape, layout.storage, reach(plan.parse))),
            f"FRL_MEMORY_SUM({encode}, FRL_CANON_MEMORY(len) + FRL_LENGTH(len))" if needs_canon else encode,
            encoded_max(unit.shape, layout.storage),
        )
        checked = builder.with_profile(table, profile) if profile else table
        roots[unit] = Root(plan, table, checked, tuple(sorted(demand.decoders)), sizes, needs_canon)

    enum_values = {
        shape: values
        for shape, unit in layout.headers.items()
        if isinstance(shape, Enumeration) and unit in plans
        if isinstance(values := enum_members(shape.values, layout.type_of(shape))["values"], Constant)
    }
    constants = merge_equal([*(root.checked for root in roots.values()), *enum_values.values()])
    blocks = (leaf for each in constants.order for leaf in leaves(each.value) if isinstance(leaf, SiteBlock))
    return Tables(context, profile, roots, enum_values, constants, *number_sites(blocks))


def _sites(plans: Mapping[Unit, Plan]) -> Sites:
    states = reach(*(plan.parse for plan in plans.values()))
    callees = {
        callee for state in states for case in state.cases.values() for callee in case.callees(reruns=False)
    }
    referenced = {
        node.location.shown for state in callees for node in state.task.must if not node.location.pointer
    }
    return Sites({unit.root.location.shown for unit in plans}, referenced)


def _has_open_parts(unit: Unit) -> bool:
    return any(
        shape is RAW or isinstance(shape, Entry) or (isinstance(shape, Struct) and shape.untyped)
        for shape in reachable(unit.shape)
    )
