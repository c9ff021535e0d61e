"""--try: builds a validator in a temporary folder and runs it on the user's files."""

import subprocess
import tempfile
from pathlib import Path

from . import bundle
from .errors import Refusal
from .output import write_files

NAME = "trial"


def try_files(generated: dict[str, str], documents: list[str]) -> int:
    """Returns the exit status."""
    core = bundle.core_files()
    core.pop("frl_json.c", None)  # Only this needs jsmn, and validating does not need it.
    files = core | {name: text.encode() for name, text in generated.items()}
    with tempfile.TemporaryDirectory(prefix="ferrule-") as temporary:
        folder = Path(temporary)
        write_files({folder / name: data for name, data in files.items()})
        sources = [
            str(Path(__file__).with_name("trial_main.c")),
            *(name for name in files if name.endswith(".c")),
        ]
        compiler = bundle.c_compiler()
        try:
            built = subprocess.run(
                [*compiler, "-std=c11", "-I.", *sources, "-o", NAME],
                cwd=folder,
                capture_output=True,
                text=True,
                errors="replace",
                check=False,
            )
        except OSError as error:
            raise Refusal(
                compiler[0], f"cannot run the C compiler: {error.strerror}; install one, or set CC"
            ) from None
        if built.returncode:
            raise Refusal(compiler[0], f"the C compiler failed: {built.stderr.strip()[:2000]}")
        return 1 if subprocess.run([folder / NAME, *documents], check=False).returncode else 0
