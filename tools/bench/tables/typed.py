"""Structs in and out on the corpus."""

from pathlib import Path

from bench.comparison import compare, corpus_rows
from bench.contenders import Command, cjson, ferrule
from bench.options import Options


def run(options: Options) -> None:
    compare(
        "Parsing in MB/s of input, and encoding in MB/s of output. cJSON checks no schema.",
        corpus_rows(options.corpus(), _contenders),
        [("parse", "validate"), ("parse", "cJSON parse"), ("encode", "cJSON print")],
        options.rounds,
    )


def _contenders(schema: Path) -> dict[str, Command]:
    return {
        "validate": ferrule("validate", schema),
        "parse": ferrule("parse", schema),
        "cJSON parse": cjson("parse"),
        "encode": ferrule("encode", schema),
        "cJSON print": cjson("print"),
    }
