"""A registry's kinds share equal types and patterns, and each keeps its own header and names."""

import json
import subprocess

from support.places import BUILD
from support.toolchain import STRICT, Toolchain
from support.workspace import Workspace

ADDRESS = {
    "type": "object",
    "properties": {
        "zip": {"type": "string", "pattern": "^[0-9]{5}(-[0-9]{4})?$"},
        "use": {"enum": ["home", "work"]},
    },
    "required": ["zip", "use"],
    "additionalProperties": False,
}
PROGRAM = """
#include "parcel.h"
#include <assert.h>
#include "letter.h"

int main(void) {
    static char memory[4096];
    frl_context cx;
    frl_context_init(&cx, memory, sizeof memory);
    const char *text = "{\\"to\\":{\\"zip\\":\\"12345\\",\\"use\\":\\"work\\"}}";
    letter sent;
    assert(letter_parse(&cx, &sent, text, strlen(text)) == FRL_OK);
    parcel_address copy = sent.to;
    parcel box = {.to = copy};
    assert(box.to.use == PARCEL_ADDRESS_USE_WORK && sent.to.use == LETTER_ADDRESS_USE_WORK);
    assert(strcmp(parcel_address_use_name(box.to.use), "work") == 0);
    char out[64];
    size_t len;
    assert(parcel_encode(&cx, &box, out, sizeof out, &len) == FRL_OK);
    assert(memcmp(out, "{\\"to\\":{\\"use\\"", 12) == 0);
}
"""


class Library(Workspace):
    registry = ("--registry", "schemas/registry.json", "-o", "out")

    def add(self, kind, key="address"):
        name = kind.lower()
        schema = {"$id": f"urn:test:{name}", "type": "object", "additionalProperties": False}
        schema |= {
            "properties": {"to": {"$ref": f"#/$defs/{key}"}},
            "required": ["to"],
            "$defs": {key: ADDRESS},
        }
        self.write(f"schemas/{name}.json", schema)
        self.write(f"goldens/{name}.json", {"to": {"zip": "12345", "use": "home"}})
        self.generate(
            *self.registry, "--add-kind", kind, f"schemas/{name}.json", "--golden", f"goldens/{name}.json"
        )

    def sources(self):
        return sorted(path.name for path in self.folder.glob("out/*.c"))

    def test_two_kinds_share_a_type_and_a_source(self):
        self.add("Parcel")
        self.assertEqual(self.sources(), ["kinds.c", "parcel.c"])
        patterns = (self.folder / "out/parcel.c").read_text().count("{5}(-")
        self.add("Letter")
        self.assertEqual(self.sources(), ["kinds.c", "kinds_code.c"])
        self.assertEqual((self.folder / "out/kinds_code.c").read_text().count("{5}(-"), patterns)

        main = self.write("main.c", PROGRAM.encode())
        sources = (main, self.folder / "out/kinds_code.c", BUILD / "runtime/libferrule_core.a")
        Toolchain("gcc", STRICT).run(f"-I{self.folder / 'out'}", *sources, "-o", self.folder / "main")
        subprocess.run([self.folder / "main"], check=True)

        listed = json.loads((self.folder / "schemas/registry.json").read_bytes())
        self.write("schemas/registry.json", listed | {"entries": listed["entries"][1:]})
        (self.folder / "schemas/registry.lock").unlink(missing_ok=True)
        self.generate(*self.registry, "--repin")
        self.assertEqual(self.sources(), ["kinds.c", "parcel.c"])

    def test_a_name_that_no_alias_could_keep(self):
        self.add("Letter", "postaladdress")
        self.add("Parcel", "postal_address")
        self.assertIn("parcel_postal_address_use_name", (self.folder / "out/parcel.h").read_text())
