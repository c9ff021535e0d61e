"""Runs instances through generated validators, many schemas to a translation unit.

FERRULE_TEST_CFLAGS adds compiler flags, such as "-O2 -march=native" or "-Os -DFRL_PORTABLE".
"""

import functools
import os
import shlex
import subprocess
import tempfile
import traceback
from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ferrule_gen.compiler import Job, compile_job
from ferrule_gen.errors import Refusal
from ferrule_gen.job import Excerpt
from support.places import SUPPORT
from support.subjects import framed, subject_table
from support.toolchain import SANITIZE, STRICT, BuildError, Toolchain

_FLAGS = (*STRICT, *shlex.split(os.environ.get("FERRULE_TEST_CFLAGS", "")))
GCC = Toolchain("gcc", _FLAGS)
CLANG = Toolchain("clang", _FLAGS)
SANITIZED = Toolchain("gcc", (*SANITIZE, *_FLAGS))

VALID = ("OK",)
INVALID = ("SCHEMA_VALIDATION",)
MALFORMED = ("INVALID_JSON", "DUPLICATE_KEY", "INVALID_UNICODE", "LIMIT_EXCEEDED")

# The driver reads a schema's index from one byte.
_LARGEST_BATCH = 100
_DRIVER_SECONDS = 60


@dataclass(frozen=True)
class Instance:
    text: bytes
    expected: tuple[str, ...] = VALID  # any of these statuses is right
    label: str = ""


@dataclass(frozen=True)
class Group:
    label: str
    schema: Path | bytes
    instances: Sequence[Instance]
    options: Mapping[str, Any] = field(default_factory=dict)  # fields of Job


@dataclass(frozen=True)
class Result:
    status: str  # CRASH if the driver died or hung, with its last words as the message
    keyword: str
    offset: int
    message: str


@dataclass
class Outcome:
    results: list[Result] = field(default_factory=list)  # one per instance, unless there is a fault
    fault: str = ""  # why there is no validator: a refusal, a traceback or the compiler's diagnostics


def verdict(valid: bool) -> tuple[str, ...]:
    return VALID if valid else INVALID


def run(groups: Sequence[Group], *toolchains: Toolchain) -> list[Outcome]:
    """An outcome per group. The first toolchain builds what runs; the others need only accept the C."""
    runtime = [toolchains[0].object(SUPPORT / "driver.c"), *toolchains[0].core()]
    count = min(len(groups), max(os.cpu_count() or 1, -(-len(groups) // _LARGEST_BATCH)))
    outcomes = [Outcome()] * len(groups)
    with ProcessPoolExecutor() as pool:
        run_batch = functools.partial(_run_batch, toolchains, runtime)
        for start, batch in enumerate(pool.map(run_batch, (groups[start::count] for start in range(count)))):
            outcomes[start::count] = batch
    return outcomes


def _run_batch(
    toolchains: Sequence[Toolchain], runtime: list[Path], groups: Sequence[Group]
) -> list[Outcome]:
    named = {f"case{number:03}": group for number, group in enumerate(groups)}
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        outcomes = {name: Outcome(fault=_generate(folder, name, group)) for name, group in named.items()}
        while names := [name for name in named if not outcomes[name].fault]:
            try:
                program = _build(folder, names, toolchains, runtime)
            except BuildError as error:
                # Set aside the schemas that the compiler names, so that the rest are still judged.
                lines = str(error).splitlines()
                blamed = {name: [line for line in lines if f"/{name}." in line] for name in names}
                if not any(blamed.values()):
                    raise
                for name in names:
                    outcomes[name].fault = "\n".join(blamed[name])
                continue
            requests = [(index, i.text) for index, name in enumerate(names) for i in named[name].instances]
            for (index, _), result in zip(requests, _judge(program, requests), strict=True):
                outcomes[names[index]].results.append(result)
            break
    return list(outcomes.values())


def _generate(folder: Path, name: str, group: Group) -> str:
    """Writes the group's C into `folder`, or says why not."""
    schema = group.schema
    if isinstance(schema, bytes):
        (folder / f"{name}.json").write_bytes(schema)
        schema = folder / f"{name}.json"
    try:
        files = compile_job(Job(schemas=(Excerpt(schema, ""),), name=name, **group.options)).files
    except Refusal as refusal:
        return f"refused: {refusal}"
    except Exception:  # noqa: BLE001 (reported with the schema that caused it)
        return traceback.format_exc(limit=-6)
    for file_name, text in files.items():
        (folder / file_name).write_text(text, encoding="utf-8")
    return ""


def _build(folder: Path, names: list[str], toolchains: Sequence[Toolchain], runtime: list[Path]) -> Path:
    unit, program = folder / "batch.c", folder / "batch"
    unit.write_text("".join(f'#include "{name}.c"\n' for name in names) + subject_table(names))
    toolchains[0].run(unit, *runtime, "-o", program)
    for toolchain in toolchains[1:]:
        # One by one, since clang is more lenient with an included file than with the one it is given.
        toolchain.run("-fsyntax-only", *(folder / f"{name}.c" for name in names))
    return program


def _judge(program: Path, requests: list[tuple[int, bytes]]) -> list[Result]:
    """Restarts the driver after each crash, so that every request gets a result."""
    results: list[Result] = []
    while pending := requests[len(results) :]:
        frames = framed(frame for index, text in pending for frame in (bytes([index]), text))
        command = ["timeout", "--verbose", str(_DRIVER_SECONDS), str(program)]
        done = subprocess.run(command, input=frames, capture_output=True, check=False)
        lines = done.stdout.split(b"\n")[:-1]
        if done.returncode:
            del lines[len(pending) - 1 :]  # a failure at exit counts against the last request
        for line in lines:
            status, keyword, offset, message = line.decode(errors="backslashreplace").split("\t", 3)
            results.append(Result(status, keyword, int(offset), message))
        if done.returncode:
            last_words = done.stderr.decode(errors="backslashreplace")
            results.append(Result("CRASH", "", 0, f"exit status {done.returncode}\n{last_words}"))
    return results
