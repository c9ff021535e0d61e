"""The Cortex-M4 example's message on the host."""

from bench.comparison import Row, compare
from bench.contenders import cjson, cjson_device_config, ferrule
from bench.options import Options
from support.cortex_m4 import MESSAGE, SCHEMA


def run(options: Options) -> None:
    commands = {
        "validate": ferrule("validate", SCHEMA),
        "parse": ferrule("parse", SCHEMA),
        "cJSON + checks": cjson_device_config(),
        "encode": ferrule("encode", SCHEMA),
        "cJSON print": cjson("print"),
    }
    compare(
        "device_config in MB/s, beside cJSON with hand-written checks that fill a struct.",
        [Row(f"{len(MESSAGE)}-byte message", commands, [MESSAGE])],
        [("parse", "cJSON + checks"), ("encode", "cJSON print")],
        options.rounds,
    )
