"""Streams, and the machine on whole texts, beside a tokenizer."""

from pathlib import Path

from bench.comparison import Row, compare
from bench.contenders import Command, ferrule, ferrule_machine, jsmn_tokenize, schema_file
from bench.options import Options
from bench.telemetry import SCHEMA, Style, documents
from support import cortex_m4

_KIB = 1 << 10
_MIB = 1 << 20

_STYLES = {
    "100 B": Style(size=100, note_characters=0, samples=0, counters=0),
    "1 KiB": Style(),
    "64 KiB": Style(size=64 * _KIB),
    "indented, 64 KiB": Style(size=64 * _KIB, indent=2),
    "members shuffled, 64 KiB": Style(size=64 * _KIB, shuffled=True),
    "wide maps, 64 KiB": Style(size=64 * _KIB, counters=4000),
}


def run(options: Options) -> None:
    seeded = _contenders(schema_file(SCHEMA))
    compare(
        "Streams in pieces of 1,460 bytes, in MB/s. The machine validates whole texts by the tables alone,\n"
        "and jsmn only tokenizes them.",
        [
            Row("device_config", _contenders(cortex_m4.SCHEMA), [cortex_m4.MESSAGE]),
            *(Row(label, seeded, documents(style, 2 * _MIB)) for label, style in _STYLES.items()),
        ],
        [("validate", "jsmn"), ("parse", "jsmn"), ("machine", "jsmn")],
        options.rounds,
    )


def _contenders(schema: Path) -> dict[str, Command]:
    return {
        "validate": ferrule("stream_validate", schema),
        "parse": ferrule("stream_parse", schema),
        "machine": ferrule_machine(schema),
        "jsmn": jsmn_tokenize(),
    }
