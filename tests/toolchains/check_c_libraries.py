"""The libraries on musl, on 32-bit glibc and with OpenSSL: built by CMake, then put through the C tests."""

import hashlib
import json
import shutil
from pathlib import Path

from support.consumer import ConsumerTest, run
from support.places import BUILD, GENERATED, ROOT, SUPPORT

HEADERS = ("blake2.h", "sha1.h", "sha2.h", "utf8proc.h")
LIBRARIES = ("libb2.a", "libmd.a", "libutf8proc.a")
# Debian builds those libraries with glibc's checked functions, which musl lacks.
FOR_MUSL = """
#include <string.h>
#include <unistd.h>
void *__memcpy_chk(void *to, const void *from, size_t len, size_t cap) { return memcpy(to, from, len); }
void __explicit_bzero_chk(void *to, size_t len, size_t cap) { explicit_bzero(to, len); }
"""


class Port(ConsumerTest):
    def prefix_from(self, root: Path, triplet: str) -> Path:
        """Holds the three libraries where no compiler looks by itself."""
        prefix = self.folder()
        for folder, source, names in (("include", "include", HEADERS), ("lib", f"lib/{triplet}", LIBRARIES)):
            (prefix / folder).mkdir()
            for name in names:
                shutil.copy(root / source / name, prefix / folder)
        return prefix

    def build(self, compiler: str, *options: str) -> tuple[Path, str]:
        """The build folder, and what configuring printed."""
        folder = self.folder()
        settings = (
            f"-DCMAKE_C_COMPILER={compiler}",
            "-DCMAKE_C_FLAGS=-O1 -Werror",
            "-DCMAKE_BUILD_TYPE=None",
        )
        printed = run("cmake", "-S", ROOT, "-B", folder, "-G", "Ninja", *settings, *options)
        run("cmake", "--build", folder, "--", "--quiet")
        return folder, printed

    def run_c_tests(self, compiler: str, folder: Path, prefix: Path, *more: Path) -> None:
        includes = [
            f"-I{each}" for each in (ROOT / "runtime/include", GENERATED, SUPPORT, prefix / "include")
        ]
        archives = [*folder.glob("runtime/*.a"), *prefix.glob("lib/*.a"), *more]
        libraries = ("-Wl,--start-group", *archives, "-Wl,--end-group", "-static", "-pthread", "-lm")
        for test in sorted(ROOT.glob("tests/*/test_*.c")):
            with self.subTest(test.name):
                flags = ("-std=c11", "-O1", "-D_FILE_OFFSET_BITS=64", "-D_TIME_BITS=64")
                run(compiler, *flags, *includes, test, *libraries, "-o", folder / "test")
                run(folder / "test", cwd=ROOT)


class Musl(Port):
    def test_libraries_pass_and_the_command_is_left_out_with_a_message(self):
        prefix = self.prefix_from(Path("/usr"), "x86_64-linux-gnu")
        folder, printed = self.build("musl-gcc", f"-DCMAKE_PREFIX_PATH={prefix}")
        self.assertIn("command is left out", printed)
        run("cmake", "--install", folder, "--prefix", folder / "installed")
        (folder / "shims.c").write_text(FOR_MUSL)
        run("musl-gcc", "-c", "shims.c", cwd=folder)
        self.run_c_tests("musl-gcc", folder, prefix, folder / "shims.o")


class Glibc32(Port):
    def test_libraries_pass_and_the_store_takes_a_blob_over_2_gib(self):
        prefix = self.prefix_from(BUILD / "toolchains/i386/usr", "i386-linux-gnu")
        options = (f"-DCMAKE_PREFIX_PATH={prefix}", "-DCMAKE_EXE_LINKER_FLAGS=-static")
        folder, _ = self.build("i686-linux-gnu-gcc", *options)
        self.run_c_tests("i686-linux-gnu-gcc", folder, prefix)

        large, size = folder / "large", (2 << 30) + 1
        with large.open("wb") as file:
            file.truncate(size)
        store = (folder / "ferrule", "store", "--root", folder / "store")
        run(*store, "init")
        self.assertIn(
            run("b2sum", "--length=256", large).split()[0],
            run(*store, "put-blob", large, "--classification", "public"),
        )


class OpenSsl(Port):
    def test_digests_and_an_installed_tree(self):
        folder, _ = self.build("cc", "-DFERRULE_OPENSSL=ON")
        self.assertIn("libcrypto", run("ldd", folder / "ferrule"))
        digest = run(folder / "ferrule", "digest", "--algorithm", "sha256", ROOT / "LICENSE")
        self.assertIn(hashlib.sha256((ROOT / "LICENSE").read_bytes()).hexdigest(), digest)

        run("cmake", "--install", folder, "--prefix", folder / "installed")
        project = self.example("registry")
        run("cmake", "-S", project, "-B", project / "build", f"-DCMAKE_PREFIX_PATH={folder}/installed")
        run("cmake", "--build", project / "build")
        self.assertEqual(json.loads(run(project / "build/write_note", "Oiled."))["text"], "Oiled.")
