"""Runs the generator's stages on a stack that is deep enough for any schema within the stated limits."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from .errors import Refusal

T = TypeVar("T")

_MOST_STACK_BYTES = 250 << 20  # Windows allows no more.
# C stack for one Python frame. A generator that a built-in function drives takes the most, about 1 KB.
_FRAME_BYTES = 2560


def on_deep_stack(stages: Callable[[], T], source: Path) -> T:
    """`source` is the file to blame if the stack or the memory runs out."""
    stack_bytes = _stack_bytes()
    sys.setrecursionlimit(stack_bytes // _FRAME_BYTES)
    threading.stack_size(stack_bytes)
    with ThreadPoolExecutor(1) as pool:
        try:
            running = pool.submit(stages)
        except RuntimeError:
            raise Refusal(source, "cannot start a thread; raise `ulimit -v` or `ulimit -u`") from None
        finally:
            threading.stack_size(0)  # Later threads need no deep stack.
        try:
            return running.result()
        except RecursionError:
            raise Refusal(source, "the subschemas lead through each other too deeply") from None


def _stack_bytes() -> int:
    """Unused stack costs no memory, but counts against `ulimit -v` and `-d`. It gets an eighth of those."""
    size = _MOST_STACK_BYTES
    if sys.platform != "win32":
        import resource  # noqa: PLC0415 - Windows has none

        for which in (resource.RLIMIT_AS, resource.RLIMIT_DATA):
            if (limit := resource.getrlimit(which)[0]) != resource.RLIM_INFINITY:
                size = min(size, max(limit >> 23, 1) << 20)
    return size
