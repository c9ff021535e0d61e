"""The stack that each entry point needs, on a flat document and at the depth limit."""

import json
import platform
import struct
import subprocess
from collections.abc import Callable
from pathlib import Path

from bench.options import Options
from bench.report import Table
from support import cortex_m4
from support.places import GENERATED, ROOT
from support.toolchain import STRICT, Toolchain

_PROBE = Path(__file__).parents[1] / "programs" / "stack_probe.c"
_DEPTH = 128
_ENTRY_POINTS = """
    frl_json_validate frl_json_open frl_canon N_validate frl_error_format N_parse N_encode
    frl_record_validate frl_policy_read frl_policy_admit frl_policy_write frl_expression_holds
""".split()  # noqa: SIM905
_WITHOUT_SCHEMA = 3  # So many of the first rows accept any JSON.
_LEAF = {"op": "claim", "layer": "evidence", "predicate": {"namespace": "a", "name": "b"}}
_VALUE = {"type": "unsigned", "value": 1}
_LEAF_DEPTH = 2


def run(_: Options) -> None:
    layers = [path for layer in ("records", "policy") for path in sorted(ROOT.glob(f"runtime/{layer}/*.c"))]
    sources = [_PROBE, *layers, *sorted(GENERATED.glob("*.c"))]
    gcc = Toolchain("gcc", (*STRICT, "-O2"))
    objects = [gcc.object(source, GENERATED, cortex_m4.EXAMPLE) for source in sources]
    # Bound at the start, or the dynamic linker's own stack would count.
    program = gcc.program([*objects, *gcc.core()], "-Wl,-z,now")
    image = cortex_m4.build_on_whole_board(sources)
    machines: dict[str, Callable[[bytes], bytes]] = {
        f"{platform.machine()} -O2": lambda text: subprocess.check_output([program], input=text),
        "Cortex-M4 -Os": lambda text: cortex_m4.run(image, text + b"\n"),
    }
    columns = {
        f"{name}, depth {depth}": _most(machine, depth)
        for name, machine in machines.items()
        for depth in (_LEAF_DEPTH, _DEPTH)
    }
    table = Table("Bytes of stack for a policy Expression.", ["entry point", *columns], _ENTRY_POINTS)
    for row, name in enumerate(_ENTRY_POINTS):
        table.row(name, *(f"{column[row]:,}" for column in columns.values()))


def _most(machine: Callable[[bytes], bytes], depth: int) -> list[int]:
    """For each entry point, over both ways to nest, both places of the tag, and a sound and a faulty leaf."""
    most = [0] * len(_ENTRY_POINTS)
    for is_valid in (True, False):
        negated: object = _LEAF | {"value" if is_valid else "valeu": _VALUE}
        listed = negated
        for _ in range(depth - _LEAF_DEPTH):
            negated = {"op": "not", "expression": negated}
        for _ in range((depth - _LEAF_DEPTH) // 2):
            listed = {"op": "all", "expressions": [listed]}
        for text in {
            json.dumps(tree, sort_keys=sort) for tree in (negated, listed) for sort in (True, False)
        }:
            for row, (status, size) in enumerate(struct.iter_unpack("<II", machine(text.encode()))):
                if (status == 0) != (is_valid or row < _WITHOUT_SCHEMA):
                    raise RuntimeError(f"{_ENTRY_POINTS[row]} gave status {status} at depth {depth}")
                most[row] = max(most[row], size)
    return most
