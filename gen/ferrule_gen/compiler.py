"""The stages in order. Nothing here writes a file."""

import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from . import dump, patterns
from .emit.header.header import emit_headers
from .emit.source import Plan, SourceWriter
from .errors import Location, Refusal
from .front.lower import Lowering
from .front.resolve import Place, Resolver
from .front.roots import Root, find_roots, is_usable_name
from .front.rules import Graph, Node, Test
from .job import Job, file_of
from .logic import lint
from .logic.demands import Gatherer
from .logic.expand import Expander
from .logic.merging import merge
from .outputs import Output
from .plan.planner import Planner
from .profiles import PROFILES
from .types.layout import Layout, Unit
from .types.options import Options
from .types.shaping import Shaper

__all__ = [
    "Job",
    "Lowered",
    "Result",
    "compile_job",
    "compile_places",
    "is_usable_name",
    "lower_job",
    "on_deep_stack",
]

T = TypeVar("T")

_STACK_BYTES = 512 << 20
_STACK_FRAMES = 100_000


@dataclass(frozen=True)
class Lowered:
    """All that the front end finds. Drafts and dialects end here."""

    graph: Graph
    roots: Mapping[Root, Node]


@dataclass(frozen=True)
class Result:
    files: dict[str, str]
    warnings: tuple[str, ...]
    inputs: tuple[Path, ...]  # Every file that was read.
    dump: str


def compile_job(job: Job) -> Result:
    def stages() -> Result:
        resolver = _resolver(job)
        return compile_roots(job, resolver, find_roots(job, resolver))

    return on_deep_stack(stages, file_of(job.schemas[0]))


def lower_job(job: Job) -> Lowered:
    """The front end alone. Call it, and walk its graph, inside `on_deep_stack`."""
    resolver = _resolver(job)
    return _lower(job, resolver, find_roots(job, resolver))


def compile_places(job: Job, resolver: Resolver, named: Mapping[str, Place]) -> Result:
    """Gives each place a header of its own. `compile_roots` can also make libraries."""
    return compile_roots(job, resolver, [Root(name, name, place) for name, place in named.items()])


def compile_roots(job: Job, resolver: Resolver, roots: Sequence[Root]) -> Result:
    profile = PROFILES[job.profile] if job.profile else None

    # Lower: subschemas become a graph of rules.
    lowered = _lower(job, resolver, roots)
    written = list(lowered.graph.nodes)

    # Lint.
    expander = Expander(lowered.graph)
    gatherer = Gatherer(expander)
    remarks = lint.keyword_remarks(resolver.checked, assert_formats=job.assert_formats)
    remarks += lint.meaning_remarks(written, expander, gatherer)

    # Merge: the definitions that a library's files repeat become one.
    is_library = all(root.library and root.library == roots[0].library for root in roots)
    moved = {}
    if is_library and len({node.location.shown for node in written}) > 1:
        merged = merge(lowered.graph, list(lowered.roots.values()))
        lowered, moved = Lowered(merged.graph, dict(zip(roots, merged.roots, strict=True))), merged.moved
        expander = Expander(lowered.graph)
        gatherer = Gatherer(expander)

    # Plan the validators. This comes before shaping, so that a schema with too many states is refused soon.
    groups = _by_source_file(roots)
    planners = {name: Planner(expander, gatherer, lowered.roots[group[0]]) for name, group in groups.items()}
    validators = {
        root.name: planners[name].plan(lowered.roots[root], None)
        for name, group in groups.items()
        for root in group
    }

    # Shape: each value gets a C type.
    options = Options(job.options, moved)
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

    # Lay out: the types get their names, sizes and headers.
    layout = Layout(list(units.values()), shaper.words, options)
    options.refuse_unused()

    # Emit.
    files = {}
    for output in outputs:
        together = {unit: plans[unit] for unit in output.units.values()}
        try:
            files[f"{output.name}.c"], sizes = SourceWriter(layout, together, profile).emit()
        except patterns.Re2cError as error:
            raise Refusal(_first_pattern(written), str(error)) from None
        files |= emit_headers(layout, sizes)
    shown = dump.show(job.dump, resolver.checked, written, plans.values(), layout) if job.dump else ""
    return Result(files, tuple(map(str, remarks)), (*resolver.files, *filter(None, [job.options])), shown)


def on_deep_stack(stages: Callable[[], T], source: Path) -> T:
    """Schemas may nest deeply, so the stages run on a stack that holds all that the stated limits allow."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _STACK_FRAMES))
    threading.stack_size(_STACK_BYTES)
    with ThreadPoolExecutor(1) as pool:
        try:
            return pool.submit(stages).result()
        except RecursionError:
            raise Refusal(source, "the subschemas lead through each other too deeply") from None


def _resolver(job: Job) -> Resolver:
    return Resolver(file_of(job.schemas[0]).parent, job.refs, job.draft)


def _lower(job: Job, resolver: Resolver, roots: Sequence[Root]) -> Lowered:
    lowering = Lowering(resolver, assert_formats=job.assert_formats)
    nodes = lowering.lower([root.place for root in roots])
    return Lowered(lowering.graph, dict(zip(roots, nodes, strict=True)))


def _by_source_file(roots: Sequence[Root]) -> dict[str, list[Root]]:
    """The roots of one library, or else of one schema file, share their states, and so their C file."""
    groups: dict[str, list[Root]] = {}
    first_in_file: dict[str, str] = {}
    for root in roots:
        name = root.library or first_in_file.setdefault(root.place.location.shown, root.name)
        groups.setdefault(name, []).append(root)
    return groups


def _first_pattern(nodes: list[Node]) -> Location:
    return next(
        rule.origin.location
        for node in nodes
        for rule in node.rules
        if isinstance(rule, Test) and rule.origin.keyword in ("pattern", "patternProperties", "format")
    )
