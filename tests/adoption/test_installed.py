"""Projects build on an installed tree that has been moved, and on CPack's archive, with the source gone."""

import json
import re
import shlex
import shutil

from support.consumer import ConsumerTest, attempt, build, configure, copy_checkout, replace, run
from support.firmware_project import FLAGS, check_firmware
from support.places import ROOT

PART = {
    "$id": "urn:logbook:part:2.0.0",
    "type": "object",
    "properties": {"schema_version": {"const": "2.0.0"}, "kind": {"const": "Part"}},
    "additionalProperties": False,
}
OPEN_A_FOLDER = """#include "frl_posix.h"
int main(void) {
    frl_storage_port storage;
    return frl_posix_open(&storage, &frl_posix_system, "vault", FRL_STORE_CREATE) != FRL_OK;
}
"""


class Installed(ConsumerTest):
    @classmethod
    def setUpClass(cls):
        source, kept = copy_checkout(cls.folder()), cls.folder()
        configure(source, "-DCMAKE_BUILD_TYPE=None")
        build(source, "package")
        run("cmake", "--install", source / "build", "--prefix", source / "first prefix")
        cls.prefix = shutil.move(source / "first prefix", kept / "moved prefix")
        (archive,) = source.glob("build/ferrule-*.tar.gz")
        run("tar", "xf", archive, cwd=kept)
        cls.unpacked = kept / archive.name.removesuffix(".tar.gz")
        shutil.rmtree(source)
        cls.found_here = f"-DCMAKE_PREFIX_PATH={cls.prefix}"

    def test_moved_tree(self):
        self.check_cmake_example(self.example("cmake"), self.found_here, generator="Unix Makefiles")

    def test_archive(self):
        project = self.example("cmake")
        self.check_cmake_example(project, f"-DCMAKE_PREFIX_PATH={self.unpacked}")
        self.assertNotRegex(run("ninja", "-C", project / "build", "-t", "commands"), "-l(b2|md|utf8proc)")

        (self.unpacked / "share/ferrule/gen/ferrule_gen/compiler.py").touch()
        self.assertIn("Generating", build(project))

    def test_cross_compiling(self):
        check_firmware(self, "find_package(ferrule REQUIRED)", self.found_here, f"-DCMAKE_C_FLAGS={FLAGS}")

    def test_options_of_a_target_in_another_folder(self):
        project = self.example("cmake")
        replace(project / "CMakeLists.txt", "ferrule_generate(TARGET gauge SCHEMAS reading.json)", "")
        with (project / "CMakeLists.txt").open("a") as file:
            file.write("target_link_libraries(gauge m)\nadd_subdirectory(schemas)")
        properties = {
            "kpa": {"$ref": "http://vendor.invalid/pressure.json"},
            "day": {"type": "string", "format": "date"},
            "gain": {"maximum": 5, "exclusiveMaximum": True},
        }
        (project / "schemas").mkdir()
        for name, text in {
            "v2.json": json.dumps({"type": "object", "properties": properties}),
            "options.json": "{}",
            "CMakeLists.txt": """ferrule_generate(TARGET gauge SCHEMAS v2.json NAME reading
                OPTIONS options.json REF http://vendor.invalid/=..
                DRAFT 4 PROFILE jcs-integer64-v1 ASSERT_FORMATS)""",
        }.items():
            (project / "schemas" / name).write_text(text)
        configure(project, self.found_here)
        build(project)
        for document, verdict in {
            '{"kpa":7,"day":"2024-02-29","gain":4}': "7 kPa",
            '{"kpa":401}': "SCHEMA_VALIDATION",
            '{"day":"2023-02-29"}': "SCHEMA_VALIDATION",
            '{"gain":5}': "SCHEMA_VALIDATION",
            '{"gain":0.5}': "UNSAFE_NUMBER",
        }.items():
            self.assertEqual(attempt(project / "build/gauge", document).stdout, f"{verdict}\n")

        (project / "schemas/options.json").write_text('{"/properties/day": {"capacity": 4}}')
        build(project)
        self.assertEqual(attempt(project / "build/gauge", '{"day":"2024-02-29"}').stdout, "NO_SPACE\n")

    def pkg_config(self, *arguments):
        return shlex.split(run("pkg-config", *arguments, PKG_CONFIG_PATH=str(self.prefix / "lib/pkgconfig")))

    def test_pkg_config(self):
        project = self.example("registry")
        run(self.prefix / "bin/ferrule-gen", "--registry", "schemas/registry.json", "-o", ".", cwd=project)
        flags = self.pkg_config("--cflags", "--libs", "ferrule-records", "ferrule-hosted")
        run("cc", *project.glob("*.c"), *flags, cwd=project)
        self.assertEqual(json.loads(run(project / "a.out", "Oiled."))["text"], "Oiled.")
        self.assertEqual(self.pkg_config("--libs-only-l", "ferrule-core"), ["-lferrule_core"])

    def test_the_posix_port_needs_no_other_library(self):
        project = self.folder()
        (project / "main.c").write_text(OPEN_A_FOLDER)
        flags = self.pkg_config("--cflags", "--libs", "ferrule-posix")
        self.assertEqual([flag for flag in flags if re.match("-l(?!ferrule_)|-lferrule_hosted", flag)], [])
        run(
            "cc",
            "main.c",
            "-Wl,--whole-archive",
            "-lferrule_posix",
            "-Wl,--no-whole-archive",
            *flags,
            cwd=project,
        )
        run(project / "a.out", cwd=project)
        self.assertTrue((project / "vault").is_dir())

    def test_man_pages(self):
        for page, option in {"ferrule": "validate", "ferrule-id": "count", "ferrule-gen": "depfile"}.items():
            text = (self.unpacked / f"share/man/man1/{page}.1").read_text()
            self.assertRegex(text, rf"(?s)\.SH SYNOPSIS.*{option}")

    def test_own_registry(self):
        project = self.example("registry")
        command, record = project / "build/logbook", project / "record.json"
        configure(project, self.found_here)
        build(project)
        record.write_text(run(project / "build/write_note", "A text of thirty characters..."))
        self.assertIn("Note", run(command, "validate", record))
        self.assertIn("ArtifactRef", run(command, "validate", ROOT / "goldens/artifact/artifact-ref.json"))
        store = (command, "store", "--root", project / "store")
        run(*store, "init")
        stored = json.loads(run(*store, "put", record, "--created-by", "fitter"))
        body = run(*store, "get", stored["artifact_id"], "--ceiling", "public")
        self.assertEqual(json.loads(body), json.loads(record.read_text()))
        check = ("ctest", "--test-dir", project / "build", "--output-on-failure", "--no-tests=error")
        run(*check)

        regen = ("cmake", "--build", project / "build", "--target", "regen")
        pinned = {
            path: path.read_bytes() for path in [*project.glob("*/registry.*"), *project.glob("generated/*")]
        }
        replace(project / "schemas/note.json", "200", "20")
        self.assertIn("[SCHEMA_DIGEST_MISMATCH]", attempt(*check).stdout)
        self.assertIn("would refuse records that were valid", attempt(*regen).stdout)

        # Only the built command can tell that this golden's ID has the wrong prefix.
        replace(project / "schemas/note.json", ": 20 ", ": 300 ")
        replace(project / "goldens/note.json", "note_", "memo_")
        self.assertIn("[PREFIX_KIND_MISMATCH]", attempt(*regen).stdout)
        self.assertEqual({path: path.read_bytes() for path in pinned}, pinned)
        replace(project / "goldens/note.json", "memo_", "note_")

        replace(record, "...", "." * 200)
        self.assertIn("Note 1.0.0 now accepts more", build(project, "regen"))
        self.assertIn("Note", run(command, "validate", record))
        run(*check)

        (project / "schemas/part.json").write_text(json.dumps(PART))
        (project / "goldens/part.json").write_text('{"schema_version": "2.0.0", "kind": "Part"}')
        adding = "--registry schemas/registry.json -o generated --add-kind Part schemas/part.json"
        run(self.prefix / "bin/ferrule-gen", *adding.split(), "--golden", "goldens/part.json", cwd=project)
        self.assertIn("2 entries and 2 goldens agree", build(project, "regen"))

        replace(project / "goldens/part.json", "}", ', "stray": 1}')
        self.assertIn("[FIXTURE_INVALID]", attempt(*check).stdout)
        replace(project / "generated/part.h", "*/", " */")
        self.assertIn("[GENERATED_DRIFT]", attempt(*check).stdout)
