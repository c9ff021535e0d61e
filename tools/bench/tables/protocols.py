"""Flash and stack of whole protocols on a Cortex-M4."""

from bench.options import Options
from bench.report import Table
from support.cortex_m4 import TARGET
from support.protocol_footprint import ERROR_TEXTS, PARSE_AND_ENCODE, PROTOCOLS, STREAM_RUNTIME, protocol


def run(_: Options) -> None:
    table = Table(
        f"All messages of a protocol at {' '.join(TARGET)}, with the runtime, libc and libgcc, in bytes.\n"
        "`errors, formats` is parse and encode with frl_error_format and --assert-formats.\n"
        "The stack is the worst case of parse or encode, by the call graph.",
        ["protocol", "messages", "parse", "parse, encode", "errors, formats", "streams add", "stack"],
        list(PROTOCOLS),
    )
    for name in PROTOCOLS:
        library, parse = protocol(name), protocol(name).flash("_parse")
        figures = (
            len(library.messages),
            parse,
            library.flash(*PARSE_AND_ENCODE),
            protocol(name, assert_formats=True).flash(*PARSE_AND_ENCODE, *ERROR_TEXTS),
            library.flash("_parse", *STREAM_RUNTIME) - parse,
            max(library.stack(each).size for each in PARSE_AND_ENCODE),
        )
        table.row(name, *(f"{figure:,}" for figure in figures))
