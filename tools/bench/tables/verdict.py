"""Bytes to verdict on the corpus."""

from functools import partial
from pathlib import Path

from bench.comparison import compare, corpus_rows
from bench.contenders import PLAIN, Command, ajv_validate, ferrule, simdjson_parse
from bench.options import Options


def run(options: Options) -> None:
    compare(
        "Bytes to verdict in MB/s. ferrule is built with -O2 -march=native; simdjson only parses.",
        corpus_rows(options.corpus(), partial(_contenders, options)),
        [("ferrule", "simdjson"), ("ferrule", "Ajv")],
        options.rounds,
    )


def _contenders(options: Options, schema: Path) -> dict[str, Command]:
    commands = {"ferrule": ferrule("validate", schema)}
    if "plain" not in options.skip:
        commands["ferrule -O2"] = ferrule("validate", schema, PLAIN)
    commands["simdjson"] = simdjson_parse()
    if "ajv" not in options.skip:
        commands["Ajv"] = ajv_validate(schema)
    return commands
