"""The stages in order. Nothing here writes a file."""

import re
import sys
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from . import dump, patterns
from .emit.header.header import emit_header
from .emit.source import Plan, SourceWriter
from .errors import Location, Refusal
from .front.lower import Lowering
from .front.resolve import Place, Resolver
from .front.rules import Node, Test
from .logic import lint
from .logic.demands import Gatherer
from .logic.expand import Expander
from .plan.planner import Planner
from .profiles import PROFILES
from .types.identifiers import RESERVED, snake
from .types.layout import Layout, Unit
from .types.options import Options
from .types.shaping import Shaper

T = TypeVar("T")

_STACK_BYTES = 512 << 20
_STACK_FRAMES = 100_000

# A header of one of these names would hide the standard one, or its type would clash with a declaration.
_STANDARD = """
    assert ctype features fenv inttypes limits locale math setjmp signal stdalign stdarg stdbool stddef stdint
    stdio stdlib string strings time wchar index main cx memcmp memcpy memmove memset strlen
"""


@dataclass(frozen=True)
class Job:
    schemas: tuple[Path, ...]
    name: str | None = None
    refs: tuple[tuple[str, Path], ...] = ()
    draft: str = "2020-12"
    assert_formats: bool = False
    profile: str | None = None
    options: Path | None = None
    dump: str | None = None


@dataclass(frozen=True)
class Result:
    files: dict[str, str]
    warnings: tuple[str, ...]
    inputs: tuple[Path, ...]  # Every file that was read.
    dump: str


def compile_job(job: Job) -> Result:
    return on_deep_stack(lambda: _compile(job), job.schemas[0])


def on_deep_stack(stages: Callable[[], T], source: Path) -> T:
    """Schemas may nest deeply, so the stages run on a stack that holds all that the stated limits allow."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _STACK_FRAMES))
    threading.stack_size(_STACK_BYTES)
    with ThreadPoolExecutor(1) as pool:
        try:
            return pool.submit(stages).result()
        except RecursionError:
            raise Refusal(source, "the subschemas lead through each other too deeply") from None


def _compile(job: Job) -> Result:
    names = unit_names(job)
    resolver = Resolver(job.schemas[0].parent, job.refs, job.draft)
    return compile_places(job, resolver, dict(zip(names, map(resolver.open, job.schemas), strict=True)))


def compile_places(job: Job, resolver: Resolver, named: Mapping[str, Place]) -> Result:
    names, places = list(named), list(named.values())
    profile = PROFILES[job.profile] if job.profile else None
    lowering = Lowering(resolver, assert_formats=job.assert_formats)
    roots = lowering.lower(places)
    written = list(lowering.graph.nodes)

    expander = Expander(lowering.graph)
    gatherer = Gatherer(expander)
    remarks = lint.keyword_remarks(resolver.checked, assert_formats=job.assert_formats)
    remarks += lint.meaning_remarks(written, expander, gatherer)

    # Before shaping, so that a schema with too many states is refused soon.
    planners: dict[str, Planner] = {}  # The roots of one file share their states, and so their code.
    for root in roots:
        planners.setdefault(root.location.shown, Planner(expander, gatherer, root))
    validators = [planners[root.location.shown].plan(root, None) for root in roots]

    options = Options(job.options, [place.location.label for place in places])
    shaper = Shaper(expander, gatherer, options, only_integers=bool(profile and profile.only_integers))
    units = [Unit(name, root, shaper.shape(root)) for name, root in zip(names, roots, strict=True)]
    plans = {}
    for unit, validator in zip(units, validators, strict=True):
        plans[unit] = Plan(validator, parse=planners[unit.root.location.shown].plan(unit.root, unit.shape))

    layout = Layout(units, shaper.words, options)
    options.refuse_unused()

    files = {}
    for file in planners:
        together = {unit: plan for unit, plan in plans.items() if unit.root.location.shown == file}
        try:
            files[f"{next(iter(together)).name}.c"], sizes = SourceWriter(layout, together, profile).emit()
        except patterns.Re2cError as error:
            raise Refusal(_first_pattern(written), str(error)) from None
        files |= {f"{unit.name}.h": emit_header(layout, unit, sizes[unit]) for unit in together}
    shown = dump.show(job.dump, resolver.checked, written, plans.values(), layout) if job.dump else ""
    return Result(files, tuple(map(str, remarks)), (*resolver.files, *filter(None, [job.options])), shown)


def _first_pattern(nodes: list[Node]) -> Location:
    return next(
        rule.origin.location
        for node in nodes
        for rule in node.rules
        if isinstance(rule, Test) and rule.origin.keyword in ("pattern", "patternProperties", "format")
    )


def is_usable_name(name: str) -> bool:
    is_identifier = re.fullmatch(r"[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+)*", name) is not None
    return (
        is_identifier and name not in RESERVED and name not in _STANDARD.split() and not name.endswith("_t")
    )


def unit_names(job: Job) -> list[str]:
    names: dict[str, Path] = {}
    for path in job.schemas:
        name = job.name if job.name is not None else snake(path.stem)
        if not is_usable_name(name):
            raise Refusal(
                path, f'"{name}" cannot name a C type and its header; pass --name, or rename the file'
            )
        if name.lower() in names:
            raise Refusal(
                path,
                f'{names[name.lower()]} also gives the name "{name}"; use separate runs, with --name',
            )
        names[name.lower()] = path
    return [job.name] if job.name else list(names)
