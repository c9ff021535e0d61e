"""A host with four versions of a kind reads them all into the active struct."""

import json
import subprocess
import tempfile
from pathlib import Path

from support.command import CommandTest, blob_digest, golden, record_digest
from support.contexts import entered
from support.places import BUILD, GENERATED, ROOT
from support.toolchain import LAYER_LIBRARIES, SANITIZE, STRICT, BuildError, Toolchain

HOST = Path(__file__).with_name("upgrading_host.c.in")  # It compiles only with the headers made here.
ID = "read_019b76da-a800-7000-8000-000000000000"
# As text, 10.0.0 sorts before 2.0.0. Version 11 was withdrawn.
VERSIONS = {
    "1.0.0": ("deprecated", "bar", 3),
    "10.0.0": ("active", "pascal", 300_000),
    "11.0.0": ("deprecated", "hectopascal", 3000),
    "12.0.0": ("draft", "psi", 43),
    "2.0.0": ("retired", "kilopascal", 300),
}


def reading(version, **changes):
    _, unit, value = VERSIONS[version]
    header = {"schema_version": version, "kind": "Reading", "id": ID, "classification": "private_human"}
    return header | {unit: value, "place": "hall"} | changes


def schema(version):
    members = {
        "schema_version": {"const": version},
        "kind": {"const": "Reading"},
        "id": {"type": "string"},
        "classification": {"enum": ["public", "private_human"]},
        "place": {"type": "string"},
        VERSIONS[version][1]: {"type": "integer", "minimum": 0, "maximum": 1_000_000},
    }
    closed = {"type": "object", "additionalProperties": False}
    return closed | {"$id": f"urn:test:{version}", "properties": members, "required": list(members)}


class Upgrading(CommandTest):
    @classmethod
    def setUpClass(cls):
        cls.root = Path(entered(tempfile.TemporaryDirectory(), cls.addClassCleanup))
        entries = []
        for folder in ("schemas", "goldens"):
            (cls.root / folder).mkdir()
        for version, (status, _, _) in VERSIONS.items():
            text = json.dumps(schema(version)).encode()
            (cls.root / f"schemas/{version}.json").write_bytes(text)
            (cls.root / f"goldens/{version}.json").write_text(json.dumps(reading(version)))
            entries.append(
                golden("schema-registry")["entries"][0]
                | {"kind": "Reading", "version": version, "status": status, "id_prefix": "read"}
                | {"schema_path": f"schemas/{version}.json", "schema_id": f"urn:test:{version}"}
                | {"schema_digest": blob_digest(text), "golden_paths": [f"goldens/{version}.json"]}
                | {"classifications": [], "compatibility": "exact"}
            )
        cls.registry = cls.root / "schemas/registry.json"
        listed = {"entries": entries, "id_prefixes": {"read": "Reading"}}
        cls.registry.write_text(json.dumps(golden("schema-registry") | listed))
        cls.out = cls.root / "generated"
        subprocess.run([ROOT / "tools/ferrule-gen", "--registry", cls.registry, "-o", cls.out], check=True)
        (cls.root / "host.c").write_bytes(HOST.read_bytes())
        cls.host = cls.build()

    @classmethod
    def build(cls, *flags):
        toolchain = Toolchain("gcc", (*SANITIZE, *STRICT, "-DKINDS_HAS_RULES"))
        host = Toolchain("gcc", (*toolchain.flags, *flags)).object(cls.root / "host.c", cls.out, GENERATED)
        objects = [toolchain.object(source, GENERATED) for source in sorted(cls.out.glob("*.c"))]
        libraries = ("-Wl,--start-group", *BUILD.glob("runtime/*.a"), "-Wl,--end-group", *LAYER_LIBRARIES)
        program = cls.root / "_".join(["host", *flags])
        toolchain.run(host, *objects, *libraries, "-o", program)
        return program

    def read(self, record, mode="read"):
        return subprocess.check_output([self.host, mode, json.dumps(record)], text=True).strip()

    def test_every_readable_version_gives_the_active_struct(self):
        for version in ("1.0.0", "10.0.0", "11.0.0"):
            self.assertEqual(self.read(reading(version)), "300000 Pa in hall", version)
        for version in ("2.0.0", "12.0.0"):
            self.assertIn("[SCHEMA_INACTIVE]", self.read(reading(version)))

    def test_refusals(self):
        for changes, words in [
            ({"bar": -1}, r"/bar: .*\[SCHEMA_VALIDATION\]"),
            ({"bar": 20_000}, r"/kilopascal: .*\[SCHEMA_VALIDATION\]"),
            ({"bar": 11}, r"/pascal: .*\[SCHEMA_VALIDATION\]"),
            ({"bar": 0}, r"/pascal: .*\[ACCESS_DENIED\]"),
            ({"place": "fails"}, r"^an upgrade step failed \[INVALID_TIME\]"),
            ({"place": "loses its class"}, r"/classification: an upgrade step lowered .*DOWNGRADE\]"),
            ({"place": "gets a new ID"}, r"/id: an upgrade step changed the ID \[INVALID_ID\]"),
            ({"place": "is cut"}, "a pointer is NULL"),
            ({"kind": "Note"}, "DISCRIMINATOR_MISMATCH"),
        ]:
            self.assertRegex(self.read(reading("1.0.0", **changes)), words)

    def test_a_missing_step(self):
        with self.assertRaisesRegex(BuildError, "reading_v2_0_0_to_v10_0_0"):
            self.build("-DWITHOUT_A_STEP")
        for mode in ("no steps", "circle"):
            self.assertRegex(
                self.read(reading("1.0.0"), mode), r"/schema_version: no upgrade steps .*UNSUPPORTED_MAJOR"
            )

    def test_the_header_serves_cxx(self):
        flags = ("-std=c++17", "-Wall", "-Wextra", "-Werror", "-fsyntax-only", "-xc++", f"-I{GENERATED}")
        Toolchain("g++", flags).run(self.out / "kinds_read.h")

    def test_parts_hold_only_what_they_name(self):
        self.assertEqual(self.read(reading("1.0.0"), "parts"), "OK")
        self.assertEqual(self.read(reading("10.0.0", pascal=0), "parts"), "ACCESS_DENIED")
        self.assertEqual(self.read(golden("capability-grant-spec"), "parts"), "OK")
        self.assertEqual(self.read(golden("credential-ref"), "parts"), "UNKNOWN_KIND")

    def test_the_registry_digest_covers_inherited_entries(self):
        members = "kind version schema_digest status compatibility canonicalization_profile"
        members += " classifications id_prefix"
        inherited = [
            {member: entry.get(member) for member in members.split()}
            for entry in json.loads((ROOT / "schemas/registry.json").read_bytes())["entries"]
            if "/policy/" not in entry["schema_path"]
        ]
        of_file = blob_digest(self.registry.read_bytes())
        full = record_digest({"registry": of_file, "inherited": inherited})
        other = record_digest({"registry": of_file, "inherited": inherited[1:]})
        for stated, answer in ((full, "accepted"), (of_file, "accepted"), (other, "refused")):
            printed = subprocess.check_output([self.host, "digest", stated], text=True)
            self.assertEqual(printed.split(), [full, answer])
