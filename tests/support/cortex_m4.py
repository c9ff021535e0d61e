"""Builds bare-metal programs on the board and the schema of the Cortex-M4 example, and runs them in QEMU."""

import atexit
import functools
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from support.places import ROOT
from support.toolchain import STRICT, Toolchain, cached

EXAMPLE = ROOT / "examples" / "cortex-m4"
SCHEMA = EXAMPLE / "device_config.json"
MESSAGE = (EXAMPLE / "message.json").read_bytes().strip()
TARGET = ("-mcpu=cortex-m4", "-mthumb", "-Os")

GCC = Toolchain("arm-none-eabi-gcc", (*STRICT, *TARGET, "-ffunction-sections", "-fdata-sections"))
core = functools.cache(GCC.core)
_LINKER_SCRIPT = EXAMPLE / "mps2-an386.ld"


def build(sources: Sequence[Path], *link_flags: str) -> Path:
    """Links `sources` with the start-up code, the board and what `ferrule-gen --with-runtime` writes."""
    return link([*map(_object, sources), *_library()], *link_flags)


def build_with_records(sources: Sequence[Path], kind: str) -> Path:
    """The same with the records layer, and the committed code of one kind."""
    generated = ROOT / "generated"
    library = [*sorted(ROOT.glob("runtime/records/*.c")), generated / f"{kind}.c"]
    return link([*(GCC.object(source, generated) for source in [*sources, *library]), *GCC.core()])


def build_on_whole_board(sources: Sequence[Path]) -> Path:
    objects = [GCC.object(source, ROOT / "generated", EXAMPLE) for source in sources]
    return link([*objects, *core()], script=whole_board())


def whole_board() -> Path:
    """A linker script for all of the board's memory, with a stack of 512 KiB."""
    text = _LINKER_SCRIPT.read_text().replace("128K", "4M").replace("32K", "4M").replace("+= 4K", "+= 512K")
    return cached([text], lambda script: script.write_text(text))


def object_of(source: str) -> Path:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "main.c").write_text(source, encoding="utf-8")
        return GCC.object(Path(folder, "main.c"))


def link(program: Sequence[Path], *link_flags: str, script: Path = _LINKER_SCRIPT) -> Path:
    objects = [*program, *(GCC.object(EXAMPLE / name) for name in ("startup.c", "semihosting.c"))]
    flags = ("-nostartfiles", "-Wl,--gc-sections", *link_flags)
    return cached(
        [*objects, *flags, script],
        lambda image: GCC.run(*objects, *flags, "-T", script, "-o", image),
    )


def run(image: Path, received: bytes) -> bytes:
    """What the program sends. Each instruction takes one nanosecond of the board's time."""
    board = ("-M", "mps2-an386", "-display", "none", "-semihosting", "-icount", "shift=0")
    command = ("qemu-system-arm", *board, "-kernel", image)
    return subprocess.run(command, input=received, stdout=subprocess.PIPE, timeout=120, check=True).stdout


def binutil(name: str, *arguments: str | Path) -> str:
    return subprocess.check_output([f"arm-none-eabi-{name}", *arguments], text=True)


@functools.cache
def _generated() -> Path:
    folder = tempfile.TemporaryDirectory()
    subprocess.run([ROOT / "tools/ferrule-gen", SCHEMA, "--with-runtime", "-o", folder.name], check=True)
    atexit.register(folder.cleanup)
    return Path(folder.name)


@functools.cache
def _library() -> list[Path]:
    return [GCC.object(source) for source in sorted(_generated().glob("*.c"))]


def _object(source: Path) -> Path:
    return GCC.object(source, _generated(), EXAMPLE)
