"""Measures the memory that the machine takes for texts, beside what the macros promise."""

import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ferrule_gen.compiler import Job, compile_job
from support.harness import GCC
from support.places import SUPPORT
from support.subjects import framed, subject_table


class Use(NamedTuple):
    macro: int
    whole: int
    streamed: int


class Peaks(NamedTuple):
    validate: Use
    parse: Use


def measure(texts: Mapping[Path, Sequence[bytes]]) -> dict[Path, list[Peaks]]:
    """The texts are listed by their schema. Raises if a macro does not suffice."""
    names = [f"case{number:03}" for number in range(len(texts))]
    frames = (
        frame for index, own in enumerate(texts.values()) for text in own for frame in (bytes([index]), text)
    )
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for name, schema in zip(names, texts, strict=True):
            for file_name, text in compile_job(Job((schema,), name=name)).files.items():
                (folder / file_name).write_text(text, encoding="utf-8")
        unit, program = folder / "batch.c", folder / "batch"
        unit.write_text("".join(f'#include "{name}.c"\n' for name in names) + subject_table(names))
        GCC.run("-DFRL_FOR_SPEED=0", unit, GCC.object(SUPPORT / "peak_probe.c"), *GCC.core(), "-o", program)
        done = subprocess.run([program], input=framed(frames), capture_output=True, check=False)
    if done.returncode:
        raise AssertionError(done.stderr.decode(errors="backslashreplace"))
    rows = ([int(word) for word in line.split()] for line in done.stdout.splitlines())
    found = (Peaks(Use(*row[:3]), Use(*row[3:])) for row in rows)
    return {schema: [next(found) for _ in own] for schema, own in texts.items()}
