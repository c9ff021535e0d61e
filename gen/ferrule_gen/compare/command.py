"""ferrule-gen --compare: prints the verdict, for two schemas or for each message of two libraries."""

import sys
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from ..compiler import lower_job
from ..deep_stack import on_deep_stack
from ..errors import Refusal, printable
from ..front.constraints import Graph, Node, OfType, Origin
from ..front.dialects import DEFINITIONS
from ..front.load import YAML_SUFFIXES, spell
from ..front.wording import plural, shorten
from ..job import Excerpt, Job, file_of
from .comparison import Comparison, Proved, Refuted, Undecided, Verdict

YES, NO, UNREADABLE, CANNOT_TELL = 0, 1, 2, 3

_SUFFIXES = (".json", *YAML_SUFFIXES)
_LONGEST_SHOWN = 400


@dataclass(frozen=True)
class _Side:
    source: Path | Excerpt
    messages: dict[str, Node]  # By key. A single schema is one message.
    is_library: bool


def run(job: Job) -> int:
    """The job's two schemas are OLD and NEW. Returns the exit status."""
    try:
        return on_deep_stack(lambda: _compare(job), file_of(job.schemas[0]))
    except Refusal as refusal:
        _say(f"error: {refusal}")
        return UNREADABLE


def _compare(job: Job) -> int:
    old, new = (_read(job, source) for source in job.schemas)
    if old.is_library != new.is_library:
        old, new = _as_single(job, old), _as_single(job, new)
    comparison = Comparison([*old.messages.values(), *new.messages.values()], job.profile)
    if old.is_library:
        verdicts = _compare_libraries(comparison, old, new)
    else:
        verdicts = [comparison.verdict(*old.messages.values(), *new.messages.values())]
        _say(_describe(verdicts[0]))
    if refuted := next((verdict for verdict in verdicts if isinstance(verdict, Refuted)), None):
        sys.stdout.buffer.write(f"{spell(refuted.document)}\n".encode())
        return NO
    return YES if all(isinstance(verdict, Proved) for verdict in verdicts) else CANNOT_TELL


def _read(job: Job, source: Path | Excerpt) -> _Side:
    is_folder = isinstance(source, Path) and source.is_dir()
    schemas = _schemas_in(file_of(source)) if is_folder else (source,)
    roots = lower_job(replace(job, schemas=schemas, name="compared")).roots
    messages = {root.key: node for root, node in roots.items()}
    return _Side(source, messages, is_folder or any(root.library for root in roots))


def _schemas_in(folder: Path) -> tuple[Path, ...]:
    files = [path for path in sorted(folder.glob("[!.]*")) if path.suffix.lower() in _SUFFIXES]
    if schemas := tuple(path for path in files if not path.name.endswith(".options.json")):
        return schemas
    raise Refusal(folder, "the folder holds no .json or .yaml file")


def _as_single(job: Job, side: _Side) -> _Side:
    """Beside a single schema, a file of definitions means its root."""
    if not side.is_library:
        return side
    path = file_of(side.source)
    prefixes = tuple(f"/{keyword}/" for keyword in DEFINITIONS)
    are_definitions = all(node.location.pointer.startswith(prefixes) for node in side.messages.values())
    if isinstance(side.source, Excerpt) or path.is_dir() or not are_definitions:
        raise Refusal(
            path, "this is a library and the other is one schema; pick a message with FILE#/pointer"
        )
    return _read(job, Excerpt(path, ""))


def _compare_libraries(comparison: Comparison, old: _Side, new: _Side) -> list[Verdict]:
    verdicts = []
    for key, message in old.messages.items():
        gone = Origin("false", message.location, "the new library lacks this message")
        counterpart = new.messages.get(key) or Graph().add(message.location, OfType(gone, frozenset()))
        verdicts.append(verdict := comparison.verdict(message, counterpart))
        _say(f"{key}: {'yes' if isinstance(verdict, Proved) else _describe(verdict)}")
        if isinstance(verdict, Refuted):
            _say(f"    {shorten(spell(verdict.document), _LONGEST_SHOWN)}")
    for key in new.messages:
        if key not in old.messages:
            _say(f"{key}: added")
    counts = Counter(map(type, verdicts))
    _say(
        f"{plural(len(verdicts), 'message')}: "
        f"{counts[Proved]} yes, {counts[Refuted]} no, {counts[Undecided]} undecided"
    )
    return verdicts


def _describe(verdict: Verdict) -> str:
    if isinstance(verdict, Refuted):
        return f"no: {verdict.failure}"
    if isinstance(verdict, Undecided):
        return f"cannot tell: {verdict}"
    return "yes: the new schema accepts every document that the old one does"


def _say(line: str) -> None:
    sys.stderr.write(f"{printable(line)}\n")
