"""What frl_record_validate costs on a Cortex-M4, for a host's registry of two small kinds."""

import json
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from support import cortex_m4
from support.cortex_m4 import GCC
from support.footprint import flash_of
from support.places import GENERATED, ROOT, SUPPORT

NOTE = json.loads((ROOT / "examples/registry/goldens/note.json").read_bytes())
READING = {
    "schema_version": "1.0.0",
    "kind": "Reading",
    "sensor": "hall-2",
    "pascal": 101325,
    "tags": ["dry"],
}
_READING_SCHEMA = {
    "$id": "urn:logbook:reading:1.0.0",
    "type": "object",
    "properties": {
        "schema_version": {"const": "1.0.0"},
        "kind": {"const": "Reading"},
        "sensor": {"type": "string", "pattern": "^[a-z]+-[0-9]+$"},
        "pascal": {"type": "integer", "minimum": 0, "maximum": 150000},
        "tags": {"type": "array", "items": {"type": "string", "maxLength": 16}, "maxItems": 4},
    },
    "required": ["schema_version", "kind", "sensor", "pascal"],
    "additionalProperties": False,
}


@dataclass(frozen=True)
class Firmware:
    image: Path
    flash: int  # Beyond that of the same program without ferrule.


def build_firmware(*record_flags: str, table: str = "kinds") -> Firmware:
    """Links all of the records layer and all of generated/; the linker drops what is unused."""
    with tempfile.TemporaryDirectory() as folder:
        host = _generate(Path(folder))
        objects = [
            GCC.object(source, GENERATED)
            for source in (*sorted(host.glob("*.c")), *sorted(GENERATED.glob("*.c")))
        ]
        objects += [
            GCC.with_flags(*record_flags).object(source, GENERATED)
            for source in sorted(ROOT.glob("runtime/records/*.c"))
        ]
        probe = GCC.with_flags(f"-DPROBE_TABLE={table}").object(
            SUPPORT / "registry_probe.c", host, cortex_m4.EXAMPLE
        )
    image = cortex_m4.link([probe, *objects, *GCC.core()])
    empty = cortex_m4.link([GCC.object(SUPPORT / "registry_probe.c", cortex_m4.EXAMPLE)])
    return Firmware(image, flash_of(image) - flash_of(empty))


def _generate(project: Path) -> Path:
    for name in ("schemas", "goldens"):
        shutil.copytree(ROOT / "examples/registry" / name, project / name)
    (project / "schemas/reading.json").write_text(json.dumps(_READING_SCHEMA))
    (project / "goldens/reading.json").write_text(json.dumps(READING))
    adding = "--add-kind Reading schemas/reading.json --golden goldens/reading.json"
    arguments = f"--registry schemas/registry.json -o generated {adding}".split()
    subprocess.run(
        [ROOT / "tools/ferrule-gen", *arguments], cwd=project, check=True, stdout=subprocess.DEVNULL
    )
    return project / "generated"
