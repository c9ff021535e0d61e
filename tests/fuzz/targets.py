"""Builds each fuzz target."""

import subprocess
from collections.abc import Callable
from pathlib import Path

from ferrule_gen.compiler import Job, compile_job
from fuzz import engines
from support.places import GENERATED
from support.toolchain import LAYER_LIBRARIES, Toolchain, cached

HERE = Path(__file__).parent


def _folder_of(files: dict[str, str]) -> Path:
    def write(folder: Path) -> None:
        folder.mkdir()
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8")

    return cached([*files, *files.values()], write)


def shapes(name: str = "shapes") -> Path:
    """The folder with the C of shapes.json."""
    job = Job((HERE / "shapes.json",), name=name, assert_formats=True, options=HERE / "shapes.options.json")
    return _folder_of(dict(compile_job(job).files))


def _portable(toolchain: Toolchain) -> Toolchain:
    """Builds as for a microcontroller, with the core's symbols renamed so that both builds link."""
    symbols = subprocess.check_output(["nm", "-gj", "--defined-only", *toolchain.core()], text=True).split()
    text = "".join(f"#define {name} portable_{name}\n" for name in symbols if name.startswith("frl_"))
    renames = cached([text], lambda product: product.write_text(text))
    return Toolchain(
        toolchain.compiler, (*toolchain.flags, "-DFRL_PORTABLE", "-DFRL_FOR_SPEED=0", f"-include{renames}")
    )


def _json(toolchain: Toolchain) -> list[Path]:
    return [toolchain.object(HERE / "fuzz_json.c"), *_portable(toolchain).core()]


def _numbers(toolchain: Toolchain) -> list[Path]:
    return [toolchain.object(HERE / "fuzz_numbers.c")]


def _patterns(toolchain: Toolchain) -> list[Path]:
    return [toolchain.object(HERE / "fuzz_patterns.c", _folder_of({"engines.h": engines.header()}))]


def _generated(toolchain: Toolchain) -> list[Path]:
    folder, portable = shapes(), _portable(toolchain)
    return [
        toolchain.object(HERE / "fuzz_generated.c", folder),
        toolchain.object(folder / "shapes.c"),
        portable.object(shapes("portable_shapes") / "portable_shapes.c"),
        *portable.core(),
    ]


def _streams(toolchain: Toolchain) -> list[Path]:
    folders = {"shapes": shapes()}
    for name, options in (("stored", None), ("handed", HERE / "streams.options.json")):
        job = Job((HERE / "streams.json",), name=name, options=options)
        folders[name] = _folder_of(dict(compile_job(job).files))
    generated = [toolchain.object(folder / f"{name}.c") for name, folder in folders.items()]
    return [toolchain.object(HERE / "fuzz_streams.c", *folders.values()), *generated]


def _on_every_layer(source: str) -> Callable[[Toolchain], list[Path]]:
    return lambda toolchain: [toolchain.object(HERE / source, GENERATED), *toolchain.layers()]


TARGETS = {
    "json": _json,
    "numbers": _numbers,
    "patterns": _patterns,
    "generated": _generated,
    "streams": _streams,
    "records": _on_every_layer("fuzz_records.c"),
    "manifests": _on_every_layer("fuzz_manifests.c"),
    "stored": _on_every_layer("fuzz_stored.c"),
}


def build(target: str, toolchain: Toolchain, *flags: str, main: Path | None = None) -> Path:
    """The entry point comes from `main`, or from what the linker's `flags` bring."""
    objects = [*TARGETS[target](toolchain), *toolchain.core(), *([toolchain.object(main)] if main else [])]
    return toolchain.program(objects, *flags, *LAYER_LIBRARIES, "-lm")
