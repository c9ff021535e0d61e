"""The stages in order. Each returns what it found, and leaves earlier results alone. None writes a file."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from . import dump, patterns
from .budget.allotment import Allotment, allot
from .deep_stack import on_deep_stack
from .emit.header.header import emit_header
from .emit.source import emit_source
from .errors import Location, Refusal, Remark
from .front.constraints import Graph, Node, Test
from .front.lower import Lowering
from .front.outline import name_of
from .front.resolve import Resolver, Subschema
from .front.roots import Root, find_roots
from .job import Job, file_of
from .logic import lint
from .logic.demands import Gatherer
from .logic.expand import Expander
from .logic.merging import merge
from .plan.planner import Planner
from .plan.states import Plan
from .profiles import PROFILES
from .tables.library import Tables, build_tables
from .types.assuming import assume_objects
from .types.interface import Interface
from .types.layout import Layout, Unit
from .types.options import Options
from .types.oversize import size_remarks
from .types.shaping import Shaper
from .writing.plan import WritingPlan

__all__ = [
    "Job",
    "LaidOut",
    "Lowered",
    "Result",
    "compile_job",
    "emit",
    "lay_out",
    "lower",
    "lower_job",
    "plan",
    "tabulate",
]


@dataclass(frozen=True)
class Lowered:
    """All that the front end finds. Drafts, dialects and references end here."""

    graph: Graph
    roots: Mapping[Root, Node]
    subschemas: list[Subschema]  # As they are written, for the lint.
    inputs: tuple[Path, ...]
    remarks: tuple[Remark, ...]


@dataclass(frozen=True)
class Planned:
    lowered: Lowered
    moved: Mapping[Location, Location]  # Each definition that was merged away, and its stand-in.
    units: list[Unit]
    plans: Mapping[str, Mapping[Unit, Plan]]  # By the N of their N.c.
    remarks: tuple[Remark, ...]
    # These work out their answers on demand, so later stages ask them too.
    options: Options
    expander: Expander
    gatherer: Gatherer
    shaper: Shaper
    planners: Mapping[str, Planner]


@dataclass(frozen=True)
class LaidOut:
    planned: Planned
    layout: Layout
    interface: Interface


@dataclass(frozen=True)
class Tabulated:
    laid_out: LaidOut
    # Both by the N of their N.c. A file without an allotment has no dedicated code.
    tables: Mapping[str, Tables]
    allotments: Mapping[str, Allotment | None]
    remarks: tuple[Remark, ...]


@dataclass(frozen=True)
class Result:
    files: dict[str, str]
    warnings: tuple[str, ...]
    inputs: tuple[Path, ...] = ()  # Every file that was read.
    dump: str = ""


def compile_job(job: Job) -> Result:
    return on_deep_stack(lambda: _run_stages(job), file_of(job.schemas[0]))


def _run_stages(job: Job) -> Result:
    """With --dump it ends after the stage that is asked for, so a later stage's fault does not matter."""
    resolver = _resolver(job)
    roots, remarks = find_roots(job, resolver)
    if job.dump == "resolve":
        return _dumped(dump.of_resolve(resolver, [root.subschema for root in roots]), remarks)

    lowered = lower(job, resolver, roots, remarks)
    if job.dump == "lower":
        return _dumped(dump.of_lower(lowered.graph.nodes), lowered.remarks)

    planned = plan(job, lowered)
    if job.dump == "plan":
        plans = (each for own in planned.plans.values() for each in own.values())
        return _dumped(dump.of_plan(plans), planned.remarks)

    laid_out = lay_out(planned)
    if job.dump == "layout":
        return _dumped(dump.of_layout(laid_out.layout), planned.remarks)

    return emit(tabulate(job, laid_out))


def lower_job(job: Job) -> Lowered:
    """The front end alone. Call it, and walk its graph, inside `on_deep_stack`."""
    resolver = _resolver(job)
    return lower(job, resolver, find_roots(job, resolver)[0])


def lower(job: Job, resolver: Resolver, roots: Sequence[Root], remarks: Sequence[Remark] = ()) -> Lowered:
    """Turns subschemas into a graph of constraints.

    Only lowering can tell which references count, so the resolver reads their files on the way. It is the
    front end's cache, and no later stage sees it.
    """
    lowering = Lowering(resolver, assert_formats=job.assert_formats, skipped_formats=job.skipped_formats)
    nodes = lowering.lower([root.subschema for root in roots], [root.body_of for root in roots])
    return Lowered(
        lowering.graph,
        dict(zip(roots, nodes, strict=True)),
        resolver.checked,
        (*resolver.files, *filter(None, [job.options])),
        (*remarks, *dict.fromkeys(lowering.remarks)),
    )


def plan(job: Job, written: Lowered, *, merges_definitions: bool = False) -> Planned:
    """Gives each value a shape, and each root the states that validate and parse it.

    With `merges_definitions`, roots that keep their own headers share equal definitions as a library's do.
    """
    # Lint: what is legal, but probably not meant, gets a warning.
    lowered = written
    expander, gatherer = _logic(lowered)
    remarks = (
        *written.remarks,
        *lint.keyword_remarks(
            written.subschemas, assert_formats=job.assert_formats, skipped_formats=job.skipped_formats
        ),
        *lint.meaning_remarks(written.graph.nodes, expander, gatherer),
    )

    # Merge: the definitions that a library's files repeat become one, and so do the roots among them.
    libraries = {root.library for root in written.roots}
    is_library = len(libraries) == 1 and None not in libraries
    moved: dict[Location, Location] = {}
    if (is_library or merges_definitions) and len({node.location.shown for node in written.graph.nodes}) > 1:
        lowered, moved = _merge(lowered, is_library=is_library)
        expander, gatherer = _logic(lowered)

    # Read the options. One of them adds constraints.
    options = Options(job.options, moved)
    if options.mentions("assume_object"):
        lowered = _with_graph(lowered, *assume_objects(list(lowered.roots.values()), options))
        expander, gatherer = _logic(lowered)

    # Plan the validators. This comes before shaping, so that a schema with too many states is refused soon.
    groups = _by_source_file(lowered.roots)
    planners = {name: Planner(expander, gatherer, lowered.roots[group[0]]) for name, group in groups.items()}
    validators = {
        root: planners[name].plan(lowered.roots[root], None)
        for name, group in groups.items()
        for root in group
    }

    # Shape: each value gets a C type.
    only_integers = bool(job.profile and PROFILES[job.profile].only_integers)
    shaper = Shaper(expander, gatherer, options, only_integers=only_integers, is_library=is_library)
    units = {
        root: Unit(root.name, node, shaper.shape(node), root.key, root.library, bool(root.source))
        for root, node in lowered.roots.items()
    }

    # Plan the parsers, which store into those types.
    plans = {
        name: {
            units[root]: Plan(validators[root], planners[name].plan(units[root].root, units[root].shape))
            for root in group
        }
        for name, group in groups.items()
    }
    return Planned(
        written, moved, list(units.values()), plans, remarks, options, expander, gatherer, shaper, planners
    )


def lay_out(planned: Planned) -> LaidOut:
    """Gives the types their sizes and headers, and names all that the headers declare."""
    layout = Layout(planned.units, planned.shaper.name_parts, planned.options, planned.shaper.fallbacks)
    return LaidOut(planned, layout, Interface(layout))


def tabulate(job: Job, laid_out: LaidOut) -> Tabulated:
    """Turns the plans and the types into constant tables, which also tell how much memory they need. What
    they leave of the budget goes to dedicated code."""
    planned, layout = laid_out.planned, laid_out.layout
    planned.options.refuse_unused()
    remarks = [*planned.remarks, *size_remarks(layout, planned.options)]
    tables = {}
    for name, plans in planned.plans.items():
        writing = WritingPlan(planned.expander, planned.gatherer, planned.planners[name], layout, list(plans))
        tables[name] = build_tables(layout, plans, writing, PROFILES[job.profile] if job.profile else None)
    subschemas = len(planned.lowered.graph.nodes)
    allotments = {
        name: allot(own, planned.expander, subschemas, job.build_seconds) for name, own in tables.items()
    }
    if job.build_seconds:
        remarks += (_too_large_for_speed(tables[name]) for name, own in allotments.items() if not own)
    return Tabulated(laid_out, tables, allotments, tuple(remarks))


def emit(tabulated: Tabulated, aliases: Mapping[str, Mapping[str, str]] | None = None) -> Result:
    """Prints the files. `aliases` has, for any header, further names for what other headers declare."""
    interface, lowered = tabulated.laid_out.interface, tabulated.laid_out.planned.lowered
    try:
        files = {
            f"{name}.c": emit_source(own, tabulated.allotments[name])
            for name, own in tabulated.tables.items()
        }
    except patterns.Re2cError as error:
        raise Refusal(_first_pattern(lowered.graph.nodes), str(error)) from None
    sizes = {unit: root.sizes for own in tabulated.tables.values() for unit, root in own.roots.items()}
    for name in dict.fromkeys(unit.header for unit in sizes):
        files[f"{name}.h"] = emit_header(interface, name, sizes, (aliases or {}).get(name, {}))
    return Result(files, tuple(map(str, tabulated.remarks)), lowered.inputs)


def _dumped(text: str, remarks: Iterable[Remark]) -> Result:
    return Result({}, tuple(map(str, remarks)), dump=text)


def _resolver(job: Job) -> Resolver:
    return Resolver(file_of(job.schemas[0]).parent, job.refs, job.draft)


def _merge(lowered: Lowered, *, is_library: bool) -> tuple[Lowered, dict[Location, Location]]:
    roots = list(lowered.roots.values())
    if not is_library:
        # Every root stays. The earliest root's file keeps a definition, so that headers include no later one.
        turns = {root.location.shown: turn for turn, root in reversed(list(enumerate(roots)))}
        nodes = sorted(lowered.graph.nodes, key=lambda node: turns.get(node.location.shown, len(roots)))
        merged = merge(Graph(nodes), roots)
        return _with_graph(lowered, merged.graph, merged.roots), merged.moved
    merged = merge(lowered.graph, roots)
    first: dict[tuple[Node, str], Root] = {}
    for root, node in zip(lowered.roots, merged.roots, strict=True):
        first.setdefault((node, name_of(root.subschema)), root)
    return replace(
        lowered, graph=merged.graph, roots={root: node for (node, _), root in first.items()}
    ), merged.moved


def _with_graph(lowered: Lowered, graph: Graph, roots: Sequence[Node]) -> Lowered:
    return replace(lowered, graph=graph, roots=dict(zip(lowered.roots, roots, strict=True)))


def _logic(lowered: Lowered) -> tuple[Expander, Gatherer]:
    """Both add nodes as they work, so they get a copy of the graph and the lowered one stays as it is."""
    expander = Expander(Graph(lowered.graph.nodes))
    return expander, Gatherer(expander)


def _by_source_file(roots: Iterable[Root]) -> dict[str, list[Root]]:
    """The roots of one library, or else of one schema file, share their states, and so their C file."""
    groups: dict[str, list[Root]] = {}
    first_in_file: dict[str, str] = {}
    for root in roots:
        name = (
            root.library or root.source or first_in_file.setdefault(root.subschema.location.shown, root.name)
        )
        groups.setdefault(name, []).append(root)
    return groups


def _too_large_for_speed(tables: Tables) -> Remark:
    first = next(iter(tables.roots))
    file = Location(first.root.location.shown, first.root.location.label)
    cause = f'"{first.header}" is too large for dedicated code, so it runs on tables even on a hosted system'
    way = (
        "schemas that you need with --only"
        if len(tables.roots) > 1
        else "part that you need as FILE#/pointer"
    )
    return Remark(file, f"{cause}; for full speed, raise --build-seconds, or pick the {way}")


def _first_pattern(nodes: list[Node]) -> Location:
    return next(
        constraint.origin.location
        for node in nodes
        for constraint in node.constraints
        if isinstance(constraint, Test)
        and constraint.origin.keyword in ("pattern", "patternProperties", "format")
    )
