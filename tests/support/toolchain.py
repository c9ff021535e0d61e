"""Compiles C and C++, keeping each product under a digest of all that went into it."""

import functools
import hashlib
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from support.places import BUILD, ROOT, SUPPORT

STRICT = ("-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror")
SANITIZE = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-g1")


class BuildError(Exception):
    """Holds the compiler's diagnostics."""


def cached(inputs: Iterable[str | Path], make: Callable[[Path], object]) -> Path:
    """The file or folder that `make` writes from these texts and files, made only if it is not there yet."""
    contents = [item.read_bytes() if isinstance(item, Path) else item.encode() for item in inputs]
    product = BUILD / "cache" / hashlib.sha256(repr(contents).encode()).hexdigest()[:32]
    if not product.exists():
        product.parent.mkdir(parents=True, exist_ok=True)
        # Tests run side by side, so a product appears whole or not at all.
        with tempfile.TemporaryDirectory(dir=product.parent) as folder:
            staged = Path(folder, "product")
            make(staged)
            staged.replace(product)
    return product


@functools.cache
def _version(compiler: str) -> str:
    return subprocess.check_output([compiler, "--version"], text=True)


@dataclass(frozen=True)
class Toolchain:
    compiler: str
    flags: tuple[str, ...]

    def run(self, *arguments: str | Path) -> None:
        command = [self.compiler, *self.flags, f"-I{ROOT}/runtime/include", f"-I{SUPPORT}", *arguments]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
        if done.returncode:
            raise BuildError(done.stderr)

    def object(self, source: Path) -> Path:
        """Compiles a source that includes only the runtime's headers, the tests' and those beside it."""
        headers = sorted({*ROOT.glob("runtime/*/*.h"), *SUPPORT.glob("*.h"), *source.parent.glob("*.h")})
        return self._cached([source, *headers], "-c", source)

    def core(self) -> list[Path]:
        return [self.object(source) for source in sorted(ROOT.glob("runtime/core/*.c"))]

    def program(self, objects: list[Path], *libraries: str) -> Path:
        return self._cached([*objects, *libraries], *objects, *libraries)

    def _cached(self, inputs: list[str | Path], *arguments: str | Path) -> Path:
        key = [_version(self.compiler), *self.flags, *inputs]
        return cached(key, lambda product: self.run(*arguments, "-o", product))
