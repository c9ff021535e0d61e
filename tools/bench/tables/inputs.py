"""One schema on documents of many sizes and styles, to show what tuning on the corpus would miss."""

from bench.comparison import Row, compare
from bench.contenders import ferrule, schema_file, simdjson_parse
from bench.options import Options
from bench.telemetry import SCHEMA, Style, documents

_KIB = 1 << 10
_MIB = 1 << 20
_UNPREDICTABLE_SIZE = 2 * _MIB  # More branches than a predictor can learn.

_STYLES = {
    "100 B": Style(size=100, note_characters=0, samples=0, counters=0),
    "1 KiB": Style(),
    "64 KiB": Style(size=64 * _KIB),
    "1 MiB": Style(size=_MIB),
    "16 MiB": Style(size=16 * _MIB),
    "indented": Style(indent=2),
    "indented, 1 MiB": Style(size=_MIB, indent=4),
    "members shuffled": Style(shuffled=True),
    "numbers": Style(samples=60),
    "escapes": Style(note_characters=200, alphabet='abcdefgh"\\\n\té😀', ascii_only=True),
    "non-ASCII text": Style(note_characters=200, alphabet="ab éüжишλ温度測定😀"),
    "wide maps, 64 KiB": Style(size=64 * _KIB, counters=4000),
}


def run(options: Options) -> None:
    schema = schema_file(SCHEMA)
    commands = {
        "validate": ferrule("validate", schema),
        "parse": ferrule("parse", schema),
        "simdjson": simdjson_parse(),
    }

    def row(label: str, style: Style, *refusing: str, total_size: int = _UNPREDICTABLE_SIZE) -> Row:
        return Row(label, commands, documents(style, total_size), refusing)

    rows = [
        *(row(label, style) for label, style in _STYLES.items()),
        row("a few, repeated", Style(), total_size=4 * _KIB),
        row("wrong type at the end", Style(ending="null"), "validate", "parse"),
        row("bad JSON at the end", Style(ending="tru"), *commands),
    ]
    compare(
        "Seeded documents in MB/s: minified, of 1 KiB and 2 MiB in all, unless the row says otherwise.\n"
        "simdjson only parses.",
        rows,
        [("validate", "simdjson"), ("parse", "validate")],
        options.rounds,
    )
