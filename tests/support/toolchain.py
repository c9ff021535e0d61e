"""Compiles C and C++, keeping each product under a digest of all that went into it."""

import contextlib
import functools
import hashlib
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from ferrule_gen.cli.bundle import jsmn_header
from ferrule_gen.runtime_files import core_sources
from support.places import BUILD, GENERATED, ROOT, SUPPORT

STRICT = ("-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror")
SANITIZE = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-g1")
LAYER_LIBRARIES = ("-lb2", "-lmd", "-lutf8proc", "-pthread")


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


@functools.cache
def _jsmn_folder() -> Path:
    """Holds jsmn.h alone, so that a cross compiler sees none of this machine's other headers."""
    header = jsmn_header()
    copy = cached([header.decode()], lambda product: product.write_bytes(header))
    folder = copy.with_suffix(".include")
    folder.mkdir(exist_ok=True)
    with contextlib.suppress(FileExistsError):
        (folder / "jsmn.h").symlink_to(copy)
    return folder


def _shared_header_folders(source: Path) -> list[Path]:
    """The core sees no other layer, so an edit to one of those does not rebuild it."""
    runtime = ROOT / "runtime"
    private = "core/*/" if source.is_relative_to(runtime / "core") else "*/**/"
    return sorted({*runtime.glob("include/**/"), *runtime.glob(private)})


@dataclass(frozen=True)
class Toolchain:
    compiler: str
    flags: tuple[str, ...]

    def with_flags(self, *flags: str) -> "Toolchain":
        return Toolchain(self.compiler, (*self.flags, *flags))

    def run(self, *arguments: str | Path) -> None:
        includes = [f"-I{folder}" for folder in (ROOT / "runtime" / "include", SUPPORT, _jsmn_folder())]
        command = [self.compiler, *self.flags, *includes, *arguments]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
        if done.returncode:
            raise BuildError(done.stderr)

    def object(self, source: Path, *includes: Path) -> Path:
        """Compiles a source whose headers are the runtime's, the tests', beside it or in `includes`."""
        folders = [*_shared_header_folders(source), SUPPORT, source.parent, *includes]
        headers = [header for folder in folders for header in sorted(folder.glob("*.h"))]
        return self._cached([source, *headers], *(f"-I{folder}" for folder in includes), "-c", source)

    def core(self) -> list[Path]:
        return [self.object(source) for source in core_sources()]

    def layers(self) -> list[Path]:
        """Every layer above the core, but for the optional S3 port. They link with LAYER_LIBRARIES."""
        sources = [
            path for path in sorted(ROOT.glob("runtime/*/*.c")) if path.parent.name not in ("core", "s3")
        ]
        return [self.object(source, GENERATED) for source in (*sources, *sorted(GENERATED.glob("*.c")))]

    def program(self, objects: list[Path], *libraries: str) -> Path:
        return self._cached([*objects, *libraries], *objects, *libraries)

    def _cached(self, inputs: list[str | Path], *arguments: str | Path) -> Path:
        key = [_version(self.compiler), *self.flags, *inputs]
        return cached(key, lambda product: self.run(*arguments, "-o", product))
