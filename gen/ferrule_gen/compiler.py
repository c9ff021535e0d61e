"""The stages in order. Nothing here writes a file."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from . import dump, patterns
from .deep_stack import on_deep_stack
from .emit.header.header import emit_headers
from .emit.source import emit_source
from .errors import Location, Refusal, Remark
from .front.constraints import Graph, Node, Test
from .front.lower import Lowering
from .front.outline import name_of
from .front.resolve import Resolver
from .front.roots import Root, find_roots
from .job import Job, file_of
from .logic import lint
from .logic.demands import Gatherer
from .logic.expand import Expander
from .logic.merging import merge
from .outputs import Output
from .plan.planner import Planner
from .plan.states import Plan
from .profiles import PROFILES
from .tables.library import Tables, build_tables
from .types.assuming import assume_objects
from .types.layout import Layout, Unit
from .types.options import Options
from .types.oversize import size_remarks
from .types.shaping import Shaper
from .writing.plan import WritingPlan

__all__ = ["Job", "Lowered", "Result", "compile_job", "compile_roots", "lower_job"]


@dataclass(frozen=True)
class Lowered:
    """All that the front end finds. Drafts and dialects end here."""

    graph: Graph
    roots: Mapping[Root, Node]
    remarks: tuple[Remark, ...] = ()


@dataclass(frozen=True)
class Result:
    files: dict[str, str]
    warnings: tuple[str, ...]
    inputs: tuple[Path, ...]  # Every file that was read.
    dump: str
    moved: Mapping[Location, Location]  # Each definition that was merged away, and its stand-in.


def compile_job(job: Job) -> Result:
    def stages() -> Result:
        # Resolve: the files are read, and the schemas that get entry points are picked and named.
        resolver = _resolver(job)
        return compile_roots(job, resolver, *find_roots(job, resolver))

    return on_deep_stack(stages, file_of(job.schemas[0]))


def lower_job(job: Job) -> Lowered:
    """The front end alone. Call it, and walk its graph, inside `on_deep_stack`."""
    resolver = _resolver(job)
    return _lower(job, resolver, find_roots(job, resolver)[0])


def compile_roots(
    job: Job, resolver: Resolver, roots: Sequence[Root], earlier: Sequence[Remark] = ()
) -> Result:
    """With --dump it ends after the stage that is asked for, so a later stage's fault does not matter."""
    profile = PROFILES[job.profile] if job.profile else None
    remarks = list(earlier)
    moved: dict[Location, Location] = {}

    def result(files: dict[str, str] | None = None, dumped: str = "") -> Result:
        inputs = (*resolver.files, *filter(None, [job.options]))
        return Result(files or {}, tuple(map(str, remarks)), inputs, dumped, moved)

    if job.dump == "resolve":
        return result(dumped=dump.of_resolve(resolver, [root.subschema for root in roots]))

    # Lower: subschemas become a graph of constraints. The files that they refer to are read on the way.
    lowered = _lower(job, resolver, roots)
    written = lowered.graph.nodes
    remarks += lowered.remarks
    if job.dump == "lower":
        return result(dumped=dump.of_lower(written))

    # Lint: what is legal, but probably not meant, gets a warning.
    expander, gatherer = _logic(lowered)
    remarks += lint.keyword_remarks(
        resolver.checked, assert_formats=job.assert_formats, skipped_formats=job.skipped_formats
    )
    remarks += lint.meaning_remarks(written, expander, gatherer)

    # Merge: the definitions that a library's files repeat become one, and so do the roots among them.
    is_library = all(root.library and root.library == roots[0].library for root in roots)
    if (is_library or job.merges_definitions) and len({node.location.shown for node in written}) > 1:
        lowered, moved = _merge(lowered, is_library=is_library)
        expander, gatherer = _logic(lowered)

    # Read the options. One of them adds constraints.
    options = Options(job.options, moved)
    if options.mentions("assume_object"):
        graph, nodes = assume_objects(list(lowered.roots.values()), options)
        lowered = Lowered(graph, dict(zip(lowered.roots, nodes, strict=True)))
        expander, gatherer = _logic(lowered)

    # Plan the validators. This comes before shaping, so that a schema with too many states is refused soon.
    groups = _by_source_file(lowered.roots)
    planners = {name: Planner(expander, gatherer, lowered.roots[group[0]]) for name, group in groups.items()}
    validators = {
        root.name: planners[name].plan(lowered.roots[root], None)
        for name, group in groups.items()
        for root in group
    }

    # Shape: each value gets a C type.
    shaper = Shaper(
        expander,
        gatherer,
        options,
        only_integers=bool(profile and profile.only_integers),
        is_library=is_library,
    )
    units = {
        root: Unit(root.name, node, shaper.shape(node), root.key, root.library)
        for root, node in lowered.roots.items()
    }
    outputs = [
        Output(name, group[0].library is not None, {root.key: units[root] for root in group})
        for name, group in groups.items()
    ]

    # Plan the parsers, which store into those types.
    plans = {
        unit: Plan(validators[unit.name], parse=planners[output.name].plan(unit.root, unit.shape))
        for output in outputs
        for unit in output.units.values()
    }
    if job.dump == "plan":
        return result(dumped=dump.of_plan(plans.values()))

    # Lay out: the types get their names, sizes and headers.
    layout = Layout(list(units.values()), shaper.name_parts, options, shaper.fallbacks)
    if job.dump == "layout":
        return result(dumped=dump.of_layout(layout))
    options.refuse_unused()
    remarks += size_remarks(layout, options)

    # Tabulate: the plans and the types become constant tables, which also tell how much memory they need.
    tables = {
        output.name: build_tables(
            layout,
            {unit: plans[unit] for unit in output.units.values()},
            WritingPlan(expander, gatherer, planners[output.name], layout, list(output.units.values())),
            profile,
        )
        for output in outputs
    }
    remarks += (_too_large_for_speed(own) for own in tables.values() if not own.has_dedicated_code)

    # Emit.
    try:
        files = {f"{name}.c": emit_source(own) for name, own in tables.items()}
    except patterns.Re2cError as error:
        raise Refusal(_first_pattern(written), str(error)) from None
    sizes = {unit: root.sizes for own in tables.values() for unit, root in own.roots.items()}
    return result(files | emit_headers(layout, sizes))


def _resolver(job: Job) -> Resolver:
    return Resolver(file_of(job.schemas[0]).parent, job.refs, job.draft)


def _lower(job: Job, resolver: Resolver, roots: Sequence[Root]) -> Lowered:
    lowering = Lowering(resolver, assert_formats=job.assert_formats, skipped_formats=job.skipped_formats)
    nodes = lowering.lower([root.subschema for root in roots], [root.body_of for root in roots])
    remarks = tuple(dict.fromkeys(lowering.remarks))
    return Lowered(lowering.graph, dict(zip(roots, nodes, strict=True)), remarks)


def _merge(lowered: Lowered, *, is_library: bool) -> tuple[Lowered, dict[Location, Location]]:
    roots = list(lowered.roots.values())
    if not is_library:
        # Every root stays. The earliest root's file keeps a definition, so that headers include no later one.
        turns = {root.location.shown: turn for turn, root in reversed(list(enumerate(roots)))}
        nodes = sorted(lowered.graph.nodes, key=lambda node: turns.get(node.location.shown, len(roots)))
        merged = merge(Graph(nodes), roots)
        return Lowered(merged.graph, dict(zip(lowered.roots, merged.roots, strict=True))), merged.moved
    merged = merge(lowered.graph, roots)
    first: dict[tuple[Node, str], Root] = {}
    for root, node in zip(lowered.roots, merged.roots, strict=True):
        first.setdefault((node, name_of(root.subschema)), root)
    return Lowered(merged.graph, {root: node for (node, _), root in first.items()}), merged.moved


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
    return Remark(file, f"{cause}; for full speed, pick the {way}")


def _first_pattern(nodes: list[Node]) -> Location:
    return next(
        constraint.origin.location
        for node in nodes
        for constraint in node.constraints
        if isinstance(constraint, Test)
        and constraint.origin.keyword in ("pattern", "patternProperties", "format")
    )
