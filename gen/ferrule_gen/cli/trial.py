"""--try: builds a validator in a temporary folder and runs it on the user's files."""

import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ..errors import Refusal
from . import bundle
from .output import write_files

NAME = "trial"
_MOST_JOBS = 16


def try_files(generated: dict[str, str], documents: list[str]) -> int:
    """Returns the exit status."""
    with tempfile.TemporaryDirectory(prefix="ferrule-") as temporary:
        folder = Path(temporary)
        write_files({folder / name: text.encode() for name, text in generated.items()})
        program = _build(folder)
        try:
            status = subprocess.run([program, *documents], check=False).returncode
        except OSError as error:
            remedy = "CC must build for this machine, and TMPDIR must allow programs"
            raise Refusal("--try", f"cannot run the validator: {error.strerror}; {remedy}") from None
    if status < 0:
        raise Refusal("--try", f"the validator was ended by signal {-status}")
    return status


def _build(folder: Path) -> Path:
    # Only frl_json.c needs jsmn, and validating does not need it.
    core = [path for path in bundle.core_sources() if path.name != "frl_json.c"]
    sources = [folder / f"{NAME}.c", Path(__file__).with_name("trial_main.c"), *core]
    objects = [folder / f"{source.stem}.o" for source in sources]

    def compile_one(source: Path, product: Path) -> None:
        _run_compiler("-std=c11", f"-I{folder}", f"-I{bundle.INCLUDE}", "-c", source, "-o", product)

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
