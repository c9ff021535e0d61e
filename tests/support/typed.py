"""Builds and runs the C that a user would write against generated headers, under ASan and UBSan."""

import functools
import os
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ferrule_gen.compiler import Job, compile_job
from ferrule_gen.job import BUILD_SECONDS
from support import exact_json
from support.harness import SANITIZED

INTEGER, NUMBER, STRING, BOOLEAN = ({"type": name} for name in ("integer", "number", "string", "boolean"))
BYTE = {"type": "integer", "minimum": 0, "maximum": 255}

sanitized_core = functools.cache(SANITIZED.core)


def closed(required: Mapping[str, Any] | None = None, /, **optional: Any) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": {**(required or {}), **optional},
        "required": list(required or {}),
        "additionalProperties": False,
    }


def array(items: Any, **keywords: Any) -> dict[str, Any]:
    return {"type": "array", "items": items, **keywords}


def ref(name: str) -> dict[str, str]:
    return {"$ref": f"#/$defs/{name}"}


def generate(
    schema: Any, *, others: Mapping[str, Any] | None = None, options: Any = None, **job: Any
) -> dict[str, str]:
    """The files for doc.json, and for the other schemas of its run."""
    job.setdefault("build_seconds", float(os.environ.get("FERRULE_BUILD_SECONDS", BUILD_SECONDS)))
    schemas = {f"{name}.json": each for name, each in {"doc": schema, **(others or {})}.items()}
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for name, value in {**schemas, "options.json": {} if options is None else options}.items():
            (folder / name).write_bytes(exact_json.dumps(value))
        return compile_job(
            Job(tuple(folder / name for name in schemas), options=folder / "options.json", **job)
        ).files


def write_files(folder: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")


def run_files(files: Mapping[str, str], stdin: bytes = b"", flags: tuple[str, ...] = ()) -> str:
    """Links every source among the files, and gives what the program prints. It must succeed."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        write_files(folder, files)
        SANITIZED.run(*folder.glob("*.c"), *sanitized_core(), *flags, "-o", folder / "program")
        done = subprocess.run([folder / "program"], input=stdin, capture_output=True, timeout=60, check=False)
    if done.returncode:
        raise AssertionError(done.stderr.decode(errors="backslashreplace"))
    return done.stdout.decode()


def run(
    schema: Any,
    statements: str,
    *,
    stdin: bytes = b"",
    prelude: str = "typed.h",
    flags: tuple[str, ...] = (),
    **settings: Any,
) -> str:
    """The statements see typed.h, a context that is ready, and a zeroed `doc v`."""
    files = generate(schema, **settings)
    includes = "".join(f'#include "{name}"\n' for name in [*files, prelude] if name.endswith(".h"))
    main = f"""{includes}
int main(void) {{
    static doc v;
    frl_context_init(&cx, memory, sizeof memory);
    (void)v, (void)output, (void)output_len;
#line 1
{statements}
}}
"""
    return run_files({**files, "main.c": main}, stdin, flags)


def run_both_tiers(schema: Any, statements: str, **settings: Any) -> str:
    """The same with both_tiers.h, under which each parse is done by the machine too."""
    return run(schema, statements, prelude="both_tiers.h", **settings)
