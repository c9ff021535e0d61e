"""Copying, comparing and writing structs on the corpus."""

from pathlib import Path

from bench.comparison import compare, corpus_rows
from bench.contenders import Command, ferrule
from bench.options import Options


def run(options: Options) -> None:
    compare(
        'In MB/s of the documents as they are spelt, or for write of its output. "by text" encodes a struct '
        "and parses it again.",
        corpus_rows(options.corpus(), _contenders),
        [("copy", "by text"), ("equal", "by text")],
        options.rounds,
    )


def _contenders(schema: Path) -> dict[str, Command]:
    return {
        "by text": ferrule("copy_by_text", schema),
        "copy": ferrule("copy", schema),
        "equal": ferrule("equal", schema),
        "write": ferrule("write", schema),
    }
