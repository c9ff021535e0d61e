"""Builds the programs that race.py times."""

import subprocess
from pathlib import Path

from ferrule_gen.compiler import Job, compile_job
from support.places import ROOT
from support.subjects import subject_table
from support.toolchain import STRICT, Toolchain, cached

Command = tuple[str | Path, ...]

NATIVE = Toolchain("cc", (*STRICT, "-O2", "-march=native"))
PLAIN = Toolchain("cc", (*STRICT, "-O2"))
_CXX = Toolchain("c++", ("-std=c++17", "-O2", "-march=native"))
_PROGRAMS = Path(__file__).parent / "programs"


def ferrule_validate(schema: Path, toolchain: Toolchain) -> Command:
    sources = [*sorted(_generated(schema).glob("*.c")), _PROGRAMS / "validate.c", _PROGRAMS / "timer.c"]
    return (toolchain.program([*map(toolchain.object, sources), *toolchain.core()]),)


def simdjson_parse() -> Command:
    objects = [_CXX.object(_PROGRAMS / "simdjson_parse.cpp"), NATIVE.object(_PROGRAMS / "timer.c")]
    return (_CXX.program(objects, "-lsimdjson"),)


def ajv_validate(schema: Path) -> Command:
    return ("node", _PROGRAMS / "ajv_validate.js", schema)


def _generated(schema: Path) -> Path:
    def generate(folder: Path) -> None:
        files = compile_job(Job(schemas=(schema,), name="timed")).files
        folder.mkdir()
        for name, text in {**files, "subjects.c": table}.items():
            (folder / name).write_text(text, encoding="utf-8")

    table = '#include "timed.h"\n' + subject_table(["timed"])
    re2c = subprocess.check_output(["re2c", "--version"], text=True)
    generator = sorted(path for path in ROOT.glob("gen/**/*.*") if path.is_file() and path.suffix != ".pyc")
    return cached([schema, table, re2c, *generator], generate)
