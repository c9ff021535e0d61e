"""Seeded single edits to the corpus, firmware and protocol schemas, each compared in both directions."""

import shutil
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from ferrule_gen.compare.comparison import Comparison, Proved, Refuted, Undecided, Verdict
from ferrule_gen.compiler import lower_job
from ferrule_gen.deep_stack import on_deep_stack
from ferrule_gen.errors import Refusal
from ferrule_gen.front.load import read_document
from ferrule_gen.job import Job
from support.exact_json import dumps
from support.places import outside_data
from support.schema_edits import edited, root_of

# Each family's folder of the outside data, and its schemas there.
FAMILIES = {
    "corpus": ("corpus", ["*/schema.json"]),
    "firmware": (
        "firmware",
        ["vda5050/*.json", "wot-td/*.json", "udmi/schema/*.json", "nrf-cloud/**/*.json", "*/*schema.json"],
    ),
    "OCPP": ("protocols/ocpp", ["*/*.json"]),
    "OpenADR": ("protocols/openadr", ["*.yaml"]),
    "S2": ("protocols/s2", ["*.yaml"]),
}


@dataclass(frozen=True)
class Trial:
    pointer: str  # Of the subschema that was edited.
    old: Any
    new: Any
    verdict: Verdict
    seconds: float  # Of processor time, once both are loaded.


def copy_of_family(name: str, folder: Path) -> list[Path]:
    """An edited schema must lie beside the files that it refers to."""
    source, patterns = FAMILIES[name]
    for path in outside_data(source).rglob("*.*"):
        copy = folder / name / path.relative_to(outside_data(source))
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    found = {path for pattern in patterns for path in (folder / name).glob(pattern)}
    return sorted(path for path in found if "example" not in path.name)


def edited_path(path: Path) -> Path:
    return path.with_name(f"edited-{path.stem}.json")


def messages_of(path: Path, **options):
    """By key, for OpenAPI and AsyncAPI. Any other schema is one message."""
    if "components" not in read_document(path):
        return {"": root_of(path, **options)}
    lowered = on_deep_stack(lambda: lower_job(Job((path,), name="compared", **options)), path)
    return {root.key: node for root, node in lowered.roots.items()}


def compare_messages(old, new) -> Verdict:
    """The least satisfactory of the verdicts."""

    def verdicts():
        comparison = Comparison([*old.values(), *new.values()], None)
        return [comparison.verdict(old[key], new[key]) for key in old]

    ranks = [Undecided, Refuted, Proved]
    return min(on_deep_stack(verdicts, Path()), key=lambda verdict: ranks.index(type(verdict)))


def trials(path: Path, edits: int, **options) -> Iterator[Trial]:
    rng, schema = Random(f"{path.parent.name}/{path.name}"), read_document(path)
    messages = messages_of(path, **options)
    while edits:
        other, pointer = edited(rng, schema)
        edited_path(path).write_bytes(dumps(other))
        try:
            others = messages_of(edited_path(path), **options)
        except Refusal:  # The edit took away the target of a reference.
            continue
        edits -= 1
        for old, new, sides in [(schema, other, (messages, others)), (other, schema, (others, messages))]:
            start = time.process_time()
            verdict = compare_messages(*sides)
            yield Trial(pointer, old, new, verdict, time.process_time() - start)
