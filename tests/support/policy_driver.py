"""The Python half of policy_driver.c."""

import functools
import json
import subprocess
from collections.abc import Iterable
from pathlib import Path

from support.places import GENERATED, ROOT, SUPPORT
from support.subjects import framed
from support.toolchain import SANITIZE, STRICT, Toolchain


def policy_objects(toolchain: Toolchain) -> list[Path]:
    sources = [*sorted(ROOT.glob("runtime/policy/*.c")), ROOT / "generated/frl_policy_defs.c"]
    return [toolchain.object(source, GENERATED) for source in sources]


@functools.cache
def _program() -> Path:
    toolchain = Toolchain("gcc", (*SANITIZE, *STRICT))
    driver = toolchain.object(SUPPORT / "policy_driver.c", GENERATED)
    return toolchain.program([driver, *policy_objects(toolchain), *toolchain.core()])


def _frame(part: object) -> bytes:
    return (part if isinstance(part, str) else json.dumps(part)).encode(errors="surrogatepass")


def ask(requests: Iterable[Iterable[object]]) -> list[str]:
    """The answer to each request, which is a list of frames: texts, or values to write as JSON."""
    frames = framed(_frame(part) for request in requests for part in request)
    return subprocess.check_output([_program()], input=frames).decode().split("\n")[:-1]


def rewrite(objects: Iterable[tuple[str, object]]) -> list[str]:
    """For each kind and object, its written form or the refusal."""
    return ask(["write", kind, each] for kind, each in objects)


def is_refusal(answer: str) -> bool:
    return not answer.startswith("{")
