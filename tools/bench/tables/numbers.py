"""Numbers in and out: arrays of each common sort, and typed messages that are full of them."""

from collections.abc import Callable
from pathlib import Path
from random import Random

from bench.comparison import Row, compare
from bench.contenders import Command, cjson, ferrule, schema_file, simdjson_parse
from bench.options import Options
from support.exact_json import dumps
from support.places import outside_data

_COUNT = 50_000  # Too many for a processor to learn their lengths by heart.
_SORTS: dict[str, tuple[str, Callable[[Random], float]]] = {
    "integers of 1 to 5 digits": ("integer", lambda rng: rng.randrange(10 ** rng.randint(1, 5))),
    "times in milliseconds": ("integer", lambda rng: rng.randrange(17 * 10**11, 18 * 10**11)),
    "coordinates, 6 decimals": ("number", lambda rng: round(rng.uniform(-180, 180), 6)),
    "doubles, 16 or 17 digits": ("number", lambda rng: rng.uniform(0, 1000)),
    "doubles with exponents": ("number", lambda rng: rng.random() * 10.0 ** rng.randint(-300, -8)),
}


def run(options: Options) -> None:
    rng, rows = Random(0), []
    for label, (json_type, draw) in _SORTS.items():
        schema = schema_file({"type": "array", "items": {"type": json_type}})
        rows.append(Row(label, _contenders(schema), [dumps([draw(rng) for _ in range(_COUNT)])]))
    for folder in sorted(outside_data("typed").glob("*/")):
        documents = (folder / "instances.jsonl").read_bytes().splitlines()
        rows.append(Row(folder.name, _contenders(folder / "schema.json"), documents))
    compare(
        "Validating and parsing in MB/s of input, and encoding in MB/s of output. The peers check no schema.",
        rows,
        [("parse", "simdjson"), ("encode", "cJSON print")],
        options.rounds,
    )


def _contenders(schema: Path) -> dict[str, Command]:
    return {
        "validate": ferrule("validate", schema),
        "parse": ferrule("parse", schema),
        "simdjson": simdjson_parse(),
        "encode": ferrule("encode", schema),
        "cJSON print": cjson("print"),
    }
