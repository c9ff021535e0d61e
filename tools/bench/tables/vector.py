"""What each vector path of x86-64 gives a build that is otherwise for any such processor."""

import platform
import unittest
from pathlib import Path

from bench.comparison import compare, corpus_rows
from bench.contenders import PLAIN, Command, ferrule
from bench.options import Options
from support.toolchain import Toolchain

# Each as both the compiler and Linux spell it.
_PATHS = {"SSE2": "sse2", "AVX2": "avx2", "AVX-512": "avx512bw"}


class _WithVectorPath(Toolchain):
    """Compiles only frl_stops.c with the last flag, as a packaged build does."""

    def object(self, source: Path, *includes: Path) -> Path:
        return (Toolchain(self.compiler, self.flags) if source.name == "frl_stops.c" else PLAIN).object(
            source, *includes
        )


def run(options: Options) -> None:
    if platform.machine() != "x86_64":
        raise unittest.SkipTest("it needs an x86-64 processor")
    compare(
        "Bytes to verdict in MB/s at plain -O2, by the vector path that the core picks.",
        corpus_rows(options.corpus(), _contenders),
        [("AVX2", "SSE2"), ("AVX-512", "AVX2")],
        options.rounds,
    )


def _contenders(schema: Path) -> dict[str, Command]:
    present = Path("/proc/cpuinfo").read_text().split()
    return {
        column: ferrule("validate", schema, _WithVectorPath(PLAIN.compiler, (*PLAIN.flags, f"-m{flag}")))
        for column, flag in _PATHS.items()
        if flag in present
    }
