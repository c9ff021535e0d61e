"""Canonical JSON on the corpus. The scaling table has its deep and its wide inputs."""

from dataclasses import replace

from bench.comparison import Row, compare
from bench.contenders import canonical_forms, ferrule_core, npm_canonicalize
from bench.options import Options


def run(options: Options) -> None:
    commands = {
        "frl_canon": ferrule_core("canon"),
        "canonicalize": npm_canonicalize(),
        "frl_json_validate": ferrule_core("json_validate"),
    }
    original = [Row(corpus_set.name, commands, corpus_set.documents) for corpus_set in options.corpus()]
    canonical = [replace(row, documents=canonical_forms(row.documents)) for row in original]
    for state, rows in (("as they are", original), ("already canonical", canonical)):
        compare(
            f"RFC 8785 in MB/s of input, on the documents {state}.",
            rows,
            [("frl_canon", "canonicalize"), ("frl_canon", "frl_json_validate")],
            options.rounds,
        )
