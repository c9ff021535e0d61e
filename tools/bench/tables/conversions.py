"""Parsing into fixed point, milliseconds and bytes, beside a parser and a library call for each value."""

import base64
from collections.abc import Callable
from datetime import datetime, timedelta
from random import Random
from uuid import UUID

from bench.comparison import Row, compare
from bench.contenders import ferrule, schema_file, simdjson_convert
from bench.options import Options
from support.exact_json import dumps

_VALUES = 200
_EPOCH = datetime.fromisoformat("2025-01-01T00:00:00")


def _time(rng: Random) -> str:
    return (_EPOCH + timedelta(milliseconds=rng.randrange(10**11))).isoformat(timespec="milliseconds") + "Z"


_INPUTS: dict[str, tuple[str, Callable[[Random], object]]] = {
    "tenths": ("fixed", lambda rng: rng.randrange(-400, 4000) / 10),
    "date-time": ("date-time", _time),
    "uuid": ("uuid", lambda rng: str(UUID(bytes=rng.randbytes(16)))),
    "hex, 32 bytes": ("hex", lambda rng: rng.randbytes(32).hex()),
    "base64, 32 bytes": ("base64", lambda rng: base64.b64encode(rng.randbytes(32)).decode()),
    "base64, 4 KiB": ("base64", lambda rng: base64.b64encode(rng.randbytes(4096)).decode()),
}


def run(options: Options) -> None:
    compare(
        f"Arrays of {_VALUES} values, from text to converted values, in MB/s.\n"
        "The peer is simdjson, and then llround, strptime and timegm, or OpenSSL.",
        [_row(label, conversion, make) for label, (conversion, make) in _INPUTS.items()],
        [("ferrule", "peer"), ("ferrule", "unconverted")],
        options.rounds,
    )


def _row(label: str, conversion: str, make: Callable[[Random], object]) -> Row:
    rng, is_number = Random(label), conversion == "fixed"
    values = {"type": "array", "items": {"type": "number" if is_number else "string"}}
    schema = schema_file({"type": "object", "properties": {conversion: values}})
    option = {f"/properties/{conversion}/items": {"fixed": 1} if is_number else {"convert": conversion}}
    commands = {
        "ferrule": ferrule("parse", schema, options=schema_file(option)),
        "peer": simdjson_convert(),
        "unconverted": ferrule("parse", schema),
    }
    return Row(label, commands, [dumps({conversion: [make(rng) for _ in range(_VALUES)]}) for _ in range(10)])
