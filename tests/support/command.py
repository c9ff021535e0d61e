"""Runs the ferrule command, and works out with Python's own library what it should say."""

import hashlib
import json
import subprocess
import tempfile
import unittest
from pathlib import Path

from support.contexts import entered
from support.places import BUILD, GENERATED, ROOT
from support.toolchain import LAYER_LIBRARIES, STRICT, Toolchain


def canonical(value) -> bytes:
    """Right for integers, and for names within the Basic Multilingual Plane."""
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()


def blob_digest(data: bytes, algorithm: str = "blake2b-256") -> str:
    hashed = hashlib.sha256(data) if algorithm == "sha256" else hashlib.blake2b(data, digest_size=32)
    return f"{algorithm}:{hashed.hexdigest()}"


def record_digest(value, algorithm: str = "blake2b-256") -> str:
    return blob_digest(canonical(value), algorithm)


def golden(stem: str):
    return json.loads(next(ROOT.glob(f"goldens/*/{stem}.json")).read_bytes())


class CommandTest(unittest.TestCase):
    program = BUILD / "ferrule"

    def folder(self) -> Path:
        return Path(entered(tempfile.TemporaryDirectory(), self.addCleanup))

    def use_command_around(self, generated: Path) -> None:
        """Builds the command around a host's table `kinds`, and runs that one from now on."""
        folder = self.folder()
        main, self.program = folder / "main.c", folder / "host"
        main.write_text((ROOT / "tools/ferrule/main.c.in").read_text().replace("@table@", "kinds"))
        libraries = [BUILD / "tools/ferrule/libferrule_cli.a", *BUILD.glob("runtime/*.a")]
        uses_openssl = "FERRULE_OPENSSL:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text()
        Toolchain("gcc", STRICT).run(
            *(f"-I{each}" for each in (generated, GENERATED, ROOT / "tools/ferrule")),
            *(main, *generated.glob("*.c"), "-Wl,--start-group", *libraries, "-Wl,--end-group"),
            *(*LAYER_LIBRARIES, *["-lcrypto"] * uses_openssl, "-o", self.program),
        )

    def run_command(self, *arguments, given=b"", **options) -> subprocess.CompletedProcess[bytes]:
        """`given` is standard input: bytes, or a value to write as JSON."""
        data = given if isinstance(given, bytes) else json.dumps(given).encode()
        command = [self.program, *arguments]
        return subprocess.run(command, input=data, capture_output=True, cwd=ROOT, check=False, **options)

    def output(self, *arguments, given=b"") -> str:
        done = self.run_command(*arguments, given=given)
        self.assertEqual((done.returncode, done.stderr), (0, b""))
        return done.stdout.decode()

    def refused(self, code: str, *arguments, given=b"") -> str:
        done = self.run_command(*arguments, given=given)
        message = done.stderr.decode()
        self.assertEqual((done.returncode, message.partition(" ")[0]), (1, f"[{code}]"), message)
        return message
