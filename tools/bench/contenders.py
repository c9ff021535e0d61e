"""Builds the programs that race.py times."""

import functools
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from ferrule_gen.compiler import Job, compile_job
from support.exact_json import dumps
from support.places import GENERATED, ROOT
from support.policy_driver import policy_objects
from support.subjects import subject_table
from support.toolchain import LAYER_LIBRARIES, STRICT, Toolchain, cached

Command = tuple[str | Path, ...]

NATIVE = Toolchain("cc", (*STRICT, "-O2", "-march=native"))
PLAIN = Toolchain("cc", (*STRICT, "-O2"))
_TABLES = Toolchain("cc", (*STRICT, "-O2", "-march=native", "-DFRL_FOR_SPEED=0"))
_CXX = Toolchain("c++", ("-std=c++17", "-O2", "-march=native"))
_PROGRAMS = Path(__file__).parent / "programs"


def ferrule(
    work: Literal[
        "validate",
        "parse",
        "stream_validate",
        "stream_parse",
        "encode",
        "write",
        "copy",
        "equal",
        "copy_by_text",
    ],
    schema: Path,
    toolchain: Toolchain = NATIVE,
    options: Path | None = None,
) -> Command:
    generated = map(toolchain.object, sorted(_generated(schema, options).glob("*.c")))
    return _timed(toolchain, f"{work}.c", [*generated, *_core(toolchain)])


def ferrule_machine(schema: Path) -> Command:
    """Validates by the tables, as a library that is too large for dedicated code does."""
    generated = map(_TABLES.object, sorted(_generated(schema, None).glob("*.c")))
    return _timed(NATIVE, "validate.c", [*generated, *_core(NATIVE)])


def ferrule_core(work: Literal["json_validate", "canon"]) -> Command:
    return _timed(NATIVE, f"{work}.c", _core(NATIVE))


def ferrule_policy(work: Literal["read", "evaluate"]) -> Command:
    return _timed(NATIVE, f"policy_{work}.c", [*policy_objects(NATIVE), *_core(NATIVE)])


def ferrule_records(
    work: Literal["record_validate", "record_check", "blob_digest", "id_new", "dry_run"],
) -> Command:
    return _timed(NATIVE, f"{work}.c", _runtime(), *LAYER_LIBRARIES)


def ferrule_store() -> Command:
    return (NATIVE.program([NATIVE.object(_PROGRAMS / "store.c", GENERATED), *_runtime()], *LAYER_LIBRARIES),)


def libb2_hash() -> Command:
    return _timed(NATIVE, "libb2_hash.c", [], "-lb2")


def python_checker() -> Command:
    return (sys.executable, _PROGRAMS / "record_check.py")


def cjson(work: Literal["parse", "print"]) -> Command:
    return _timed(NATIVE, f"cjson_{work}.c", [], "-lcjson")


def cjson_device_config() -> Command:
    return _timed(NATIVE, "cjson_device_config.c", [], "-lcjson")


def jsmn_tokenize() -> Command:
    return _timed(NATIVE, "jsmn_tokenize.c", [])


def simdjson_parse() -> Command:
    return _timed(_CXX, "simdjson_parse.cpp", [], "-lsimdjson")


def simdjson_convert() -> Command:
    return _timed(_CXX, "simdjson_convert.cpp", [], "-lsimdjson", "-lcrypto")


def ajv_validate(schema: Path) -> Command:
    return ("node", _PROGRAMS / "ajv_validate.js", schema)


def npm_canonicalize() -> Command:
    return ("node", _PROGRAMS / "canonicalize.js")


def canonical_forms(documents: Sequence[bytes]) -> list[bytes]:
    """Of one-line documents, as npm's canonicalize writes them."""
    command = ("node", _PROGRAMS / "canonical_lines.js")
    return subprocess.check_output(command, input=b"\n".join(documents)).splitlines()


def schema_file(schema: object) -> Path:
    text = dumps(schema)
    return cached([text.decode()], lambda path: path.write_bytes(text))


def _timed(toolchain: Toolchain, contender: str, objects: list[Path], *libraries: str) -> Command:
    own = [toolchain.object(_PROGRAMS / contender, GENERATED), NATIVE.object(_PROGRAMS / "timer.c")]
    return (toolchain.program([*own, *objects], *libraries),)


@functools.cache
def _core(toolchain: Toolchain) -> list[Path]:
    return toolchain.core()


@functools.cache
def _runtime() -> list[Path]:
    return [*NATIVE.layers(), *_core(NATIVE)]


@functools.cache
def _generated(schema: Path, options: Path | None = None) -> Path:
    def generate(folder: Path) -> None:
        files = compile_job(Job(schemas=(schema,), name="timed", options=options)).files
        folder.mkdir()
        for name, text in {**files, "subjects.c": table}.items():
            (folder / name).write_text(text, encoding="utf-8")

    table = '#include "timed.h"\n' + subject_table(["timed"])
    re2c = subprocess.check_output(["re2c", "--version"], text=True)
    generator = sorted(path for path in ROOT.glob("gen/**/*.*") if path.is_file() and path.suffix != ".pyc")
    return cached([schema, options or "", table, re2c, *generator], generate)
