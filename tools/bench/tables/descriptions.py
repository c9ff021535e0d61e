"""How long the generator takes for an OpenAPI description in YAML, as it grows."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from typing import Any

import yaml

from bench.options import Options
from bench.report import Table
from support.places import ROOT

_COUNTS = (10, 100, 1000, 3000)
_MEMBERS = 8


def _reference(number: int) -> dict[str, Any]:
    return {"$ref": f"#/components/schemas/Thing{number}"}


def _member(rng: Random, number: int) -> dict[str, Any]:
    other = _reference(rng.randrange(number + 1))
    choices: list[dict[str, Any]] = [
        {"type": "string", "maxLength": rng.randint(1, 200), "example": "text"},
        {"type": "string", "format": "date-time", "readOnly": True},
        {"type": "string", "enum": [f"STATE_{rng.randrange(1000)}_{each}" for each in range(4)]},
        {"type": "integer", "format": "int32", "minimum": 0, "maximum": rng.randrange(10_000)},
        {"type": "number", "nullable": True},
        {"type": "boolean"},
        {"type": "array", "items": other},
        {"allOf": [other], "nullable": True},
    ]
    return rng.choice(choices) | {"description": f"What thing {number} says about itself."}


def description(count: int) -> dict[str, Any]:
    """Objects that refer to each other at random. Every tenth is a tagged union, with an operation."""
    rng = Random(1)
    schemas, paths = {}, {}
    for number in range(count):
        members = {f"member{rng.randrange(500)}": _member(rng, number) for _ in range(_MEMBERS)}
        schema: dict[str, Any] = {"type": "object", "required": list(members)[:2], "properties": members}
        if number % 10 == 9:
            branches = [_reference(number - back) for back in (1, 2, 3)]
            schema = {"oneOf": branches, "discriminator": {"propertyName": "kind"}}
            body = {
                "content": {"application/json": {"schema": {"type": "array", "items": _reference(number)}}}
            }
            paths[f"/things{number}"] = {"get": {"responses": {"200": body}}}
        schemas[f"Thing{number}"] = schema
    return {"openapi": "3.0.3", "paths": paths, "components": {"schemas": schemas}}


def run(_: Options) -> None:
    table = Table(
        "Seconds from an OpenAPI description in YAML to C, in one run.",
        ["schemas", "YAML KB", "C KB", "generate"],
        [f"{count:,}" for count in _COUNTS],
    )
    for count in _COUNTS:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "api.yaml")
            path.write_text(yaml.dump(description(count), Dumper=yaml.CSafeDumper, sort_keys=False))
            environment = {**os.environ, "FERRULE_PYTHON": sys.executable}
            start = time.perf_counter()
            command = (ROOT / "tools/ferrule-gen", path, "-o", folder)
            subprocess.run(command, env=environment, capture_output=True, check=True)
            seconds = time.perf_counter() - start
            sizes = [f"{each.stat().st_size / 1000:,.0f}" for each in (path, path.with_suffix(".c"))]
            table.row(f"{count:,}", *sizes, f"{seconds:.2f}")
