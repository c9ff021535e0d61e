"""The corpus: real schemas, most of them with real documents."""

from dataclasses import dataclass
from pathlib import Path

from support.places import outside_data


@dataclass(frozen=True)
class CorpusSet:
    name: str
    schema: Path
    documents: list[bytes]


def corpus_sets() -> list[CorpusSet]:
    return [
        CorpusSet(
            schema.parent.name,
            schema,
            [line for path in schema.parent.glob("*.jsonl") for line in path.read_bytes().splitlines()],
        )
        for schema in sorted(outside_data("corpus").glob("*/schema.json"))
    ]
