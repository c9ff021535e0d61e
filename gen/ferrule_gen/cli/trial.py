"""--try: builds a validator in a temporary folder and runs it on the user's files."""

import argparse
import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ..errors import Refusal
from ..write_files import write_files
from . import bundle

NAME = "trial"
MAX_SIZE = 2**31 - 1  # FRL_MAX_SIZE
_MOST_JOBS = 16
_WORTH_OPTIMIZING = 64 << 20  # Bytes of input, from which the faster program makes up for its slower build.


def size_argument(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 1 <= int(text) <= MAX_SIZE):
        raise argparse.ArgumentTypeError(f"takes a whole number from 1 to {MAX_SIZE}")
    return int(text)


def try_files(generated: dict[str, str], documents: list[str], max_size: int) -> int:
    """Returns the exit status."""
    with tempfile.TemporaryDirectory(prefix="ferrule-") as temporary:
        folder = Path(temporary)
        write_files({folder / name: text.encode() for name, text in generated.items()})
        size = sum(map(os.path.getsize, filter(os.path.isfile, documents)))
        program = _build(folder, "-O2" if size >= _WORTH_OPTIMIZING else "-O0")
        command: list[str | Path] = [program, str(max_size), folder / "piped", *documents]
        try:
            status = subprocess.run(command, check=False).returncode
        except OSError as error:
            remedy = "CC must build for this machine, and TMPDIR must allow programs"
            raise Refusal("--try", f"cannot run the validator: {error.strerror}; {remedy}") from None
    if status < 0:
        raise Refusal("--try", f"the validator was ended by signal {-status}")
    return status


def _build(folder: Path, optimization: str) -> Path:
    # Only frl_json.c needs jsmn, and validating does not need it.
    core = [path for path in bundle.core_sources() if path.name != "frl_json.c"]
    sources = [folder / f"{NAME}.c", Path(__file__).with_name("trial_main.c"), *core]
    objects = [folder / f"{source.stem}.o" for source in sources]

    # The machine is what microcontrollers run, and compiles sooner than dedicated code.
    flags = ["-std=c11", optimization, "-DFRL_FOR_SPEED=0", f"-I{folder}", f"-I{bundle.INCLUDE}"]

    def compile_one(source: Path, product: Path) -> None:
        _run_compiler(*flags, "-c", source, "-o", product)

    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_JOBS)) as pool:
        list(pool.map(compile_one, sources, objects))
    _run_compiler(*objects, "-o", folder / NAME)
    return folder / NAME


def _run_compiler(*arguments: str | Path) -> None:
    compiler = bundle.c_compiler()
    try:
        done = subprocess.run(
            [*compiler, *arguments], capture_output=True, text=True, errors="replace", check=False
        )
    except OSError as error:
        raise Refusal(
            compiler[0], f"cannot run the C compiler: {error.strerror}; install one, or set CC"
        ) from None
    if done.returncode:
        raise Refusal(compiler[0], f"the C compiler failed: {done.stderr.strip()[:2000]}")
