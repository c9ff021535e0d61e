"""Compiles emitted matchers into a program, and asks it about strings."""

import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from ferrule_gen.patterns import Pattern, emit_matchers
from ferrule_gen.patterns.edges import compact_states
from support.places import ROOT, SUPPORT
from support.subjects import framed
from support.toolchain import SANITIZE, STRICT, Toolchain

SANITIZED = Toolchain("gcc", (*STRICT, *SANITIZE))
OPTIMIZED = Toolchain("clang", (*STRICT, "-O1"))
ENGINES = [*sorted(ROOT.glob("runtime/core/pattern/*.c")), ROOT / "runtime/core/convert/frl_time.c"]


def matchers_source(patterns: Sequence[Pattern]) -> str:
    rows = (
        f"{{.{'plain' if pattern.work == (0, 0) else 'with_work'} = m{index}, "
        f".fixed = {pattern.work[0]}, .per_byte = {pattern.work[1]}}},\n"
        for index, pattern in enumerate(patterns)
    )
    return (
        '#include "internal/frl_format.h"\n#include "internal/frl_pattern.h"\n#include "matcher_driver.h"\n'
        + emit_matchers({f"m{index}": pattern for index, pattern in enumerate(patterns)})
        + f"const matcher matchers[] = {{\n{''.join(rows)}}};\n"
    )


def compiled_verdicts(cases: Iterable[tuple[Pattern, str]], toolchain: Toolchain = SANITIZED) -> list[bool]:
    """Where a pattern has a compact form for builds that favour size, that must give the same verdicts."""
    cases = list(cases)
    verdicts = _verdicts(cases, toolchain)
    compact = [
        (case, verdict) for case, verdict in zip(cases, verdicts, strict=True) if compact_states(case[0])
    ]
    if compact:
        small = Toolchain(toolchain.compiler, (*toolchain.flags, "-DFRL_FOR_SPEED=0"))
        for (case, verdict), again in zip(
            compact, _verdicts([case for case, _ in compact], small), strict=True
        ):
            assert verdict == again, f"the compact form differs on {case}"
    return verdicts


def _verdicts(cases: Iterable[tuple[Pattern, str]], toolchain: Toolchain) -> list[bool]:
    numbers: dict[Pattern, int] = {}
    requests = framed(
        frame
        for pattern, text in cases
        for frame in (b"%d\0" % numbers.setdefault(pattern, len(numbers)), text.encode())
    )
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "matchers.c")
        source.write_text(matchers_source(list(numbers)), encoding="utf-8")
        objects = [toolchain.object(path) for path in (source, SUPPORT / "matcher_driver.c", *ENGINES)]
    answers = subprocess.check_output([toolchain.program(objects)], input=requests, timeout=60)
    return [answer == ord("1") for answer in answers]
