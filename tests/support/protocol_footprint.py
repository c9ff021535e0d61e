"""What a whole library of messages costs on a Cortex-M4. Every figure is the same on each run."""

import functools
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ferrule_gen.compiler import Job, compile_job
from support import cortex_m4
from support.call_graph import Chain, deepest_chain
from support.footprint import flash_of, symbols_of
from support.places import outside_data
from support.typed import write_files

PROTOCOLS = {
    "OCPP 2.0.1": "ocpp/v201/*.json",
    "OCPP 1.6": "ocpp/v16/*.json",
    "OpenADR 3": "openadr/*.yaml",
    "S2 FRBC": "s2/*.yaml",
}
# A name that starts with an underscore is one of each message. Any other is the runtime's.
PARSE_AND_ENCODE = ("_parse", "_encode")
ERROR_TEXTS = ("lib__schema", "frl_error_format")
STREAM_RUNTIME = ("frl_begin_parsing", "frl_stream_feed", "frl_stream_end")


@dataclass(frozen=True)
class Library:
    code: Path
    messages: tuple[str, ...]

    def image(self, used: Sequence[str]) -> Path:
        """A program that keeps these symbols, and has no code of its own to call them."""
        names = [name for each in used for name in self._expand(each)]
        main = cortex_m4.object_of("int main(void) { return 0; }")
        kept = [f"-Wl,--require-defined={name}" for name in names]
        return cortex_m4.link([main, self.code, *cortex_m4.core()], *kept, script=cortex_m4.whole_board())

    def _expand(self, name: str) -> list[str]:
        return [f"{message}{name}" for message in self.messages] if name.startswith("_") else [name]

    def flash(self, *used: str) -> int:
        return flash_of(self.image(("frl_context_init", *used))) - flash_of(self.image(()))

    def stack(self, suffix: str) -> Chain:
        """The worst case of one kind of entry point. All messages share the code below theirs."""
        outside = dict(symbols_of(self.image(())))
        return deepest_chain(self.image([suffix]), f"{self.messages[0]}{suffix}", outside)


def library_of(schemas: Sequence[Path], **job) -> Library:
    files = compile_job(Job(tuple(schemas), name="lib", **job)).files
    with tempfile.TemporaryDirectory() as folder:
        write_files(Path(folder), files)
        code = cortex_m4.GCC.object(Path(folder, "lib.c"))
    names = [line.split()[-1] for line in cortex_m4.binutil("nm", "-g", "--defined-only", code).splitlines()]
    messages = [name.removesuffix("_validate_begin") for name in names if name.endswith("_validate_begin")]
    return Library(code, tuple(name for name in messages if name != "lib_any"))


@functools.cache
def protocol(name: str, *, assert_formats: bool = False) -> Library:
    return library_of(sorted(outside_data("protocols").glob(PROTOCOLS[name])), assert_formats=assert_formats)
