"""Streams that are misused, starved or very long. That they agree with whole texts is driver.c's to check.

FERRULE_STREAM_BYTES gives the long document another size.
"""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from support.harness import GCC
from support.places import ROOT
from support.toolchain import STRICT, Toolchain
from support.typed import BYTE, NUMBER, STRING, array, closed, generate, ref, run_files, write_files

HERE = Path(__file__).parent
STEP = {
    "oneOf": [
        closed({"op": {"const": "all"}, "of": array(ref("step"))}),
        closed({"op": {"const": "say"}}, text=STRING),
    ]
}
SCHEMA = {
    **closed(
        text=STRING,
        word={**STRING, "pattern": "^(?!x)"},
        real=NUMBER,
        step=ref("step"),
        rows=array(closed({"id": BYTE}, name=STRING)),
        map={"type": "object", "additionalProperties": BYTE},
        unique=array(BYTE, uniqueItems=True),
        either={"anyOf": [closed({"a": array(BYTE)}), closed({"b": STRING})]},
        raw={},
    ),
    "$defs": {"step": STEP},
}


def with_main(name):
    return {**generate(SCHEMA), "main.c": (HERE / name).read_text(encoding="utf-8")}


def run_with(toolchain, files, *extras, arguments=()):
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        write_files(folder, files)
        toolchain.run(*folder.glob("*.c"), *extras, "-o", folder / "program")
        return subprocess.check_output([folder / "program", *arguments], text=True, timeout=600)


class Streams(unittest.TestCase):
    def test_misuse_and_lack_of_memory(self):
        self.assertEqual(run_files(with_main("stream_misuse.c"), flags=("-DFRL_FOR_SPEED=0",)), "passed\n")

    def test_a_tuple_whose_items_are_streams(self):
        self.assertEqual(run_files(with_main("stream_tuple.c")), "passed\n")

    def test_feeding_a_byte_at_a_time_stays_linear(self):
        plain = Toolchain("gcc", (*STRICT, "-DFRL_FOR_SPEED=0", "-fno-builtin"))
        counted = Toolchain("gcc", (*plain.flags, "-fsanitize-coverage=trace-pc"))
        core = counted.object(ROOT / "runtime/core/frl_core.c", *sorted(ROOT.glob("runtime/core/*/")))
        printed = run_with(plain, with_main("stream_work.c"), core, "-Wl,--wrap=memcpy,--wrap=memmove")
        rows = [line.split("\t") for line in printed.splitlines()]
        self.assertEqual(len(rows), 11)
        for label, short, long in rows:
            with self.subTest(label):
                self.assertGreater(float(short), 1)
                self.assertLess(float(long), 1.5 * float(short))

    def test_a_long_document_validates_in_one_megabyte(self):
        size = int(os.environ.get("FERRULE_STREAM_BYTES", "4000000"))
        printed = run_with(GCC, with_main("stream_long.c"), *GCC.core(), arguments=[str(size)])
        self.assertEqual(printed, "passed\n")
