"""ferrule-gen, run as a user would run it."""

import re
import subprocess

from support.workspace import Workspace

MAIN = b"""
#include "order.h"
#include "unit_price.h"
#include <string.h>

int main(int argc, char **argv) {
    static char memory[ORDER_PARSE_MEMORY(100)];
    frl_context cx;
    frl_context_init(&cx, memory, sizeof memory);
    order parsed;
    if (argc < 2 || order_parse(&cx, &parsed, argv[1], strlen(argv[1])) != FRL_OK) return 1;
    const unit_price *shared = &parsed.price;
    return shared->cents;
}
"""
PRICE = {"type": "object", "properties": {"cents": {"type": "integer", "minimum": 2}}, "required": ["cents"]}


class Generating(Workspace):
    def setUp(self):
        super().setUp()
        members = {
            "price": {"$ref": "common%20parts/UnitPrice.json"},
            "note": {"$ref": "file:note.json#/$defs/text"},
            "state": {"type": ["string", "null", "boolean"], "enum": ["new", "paid", "sent", None, True]},
            "lines": {
                "oneOf": [{"properties": {name: {}}, "additionalProperties": False} for name in "abcd"]
            },
        }
        self.write("in/order.json", {"type": "object", "properties": members, "required": ["price"]})
        self.write("in/common parts/UnitPrice.json", PRICE)
        self.write("in/note.json", {"$defs": {"text": {"type": "string", "pattern": "^[a-z]+$"}}})

    def test_with_the_runtime_one_command_builds_schemas_that_share_types(self):
        self.generate("in/order.json", "in/common parts/UnitPrice.json", "-o", "out", "--with-runtime")
        self.write("main.c", MAIN)
        subprocess.run("cc -Werror -I out out/*.c main.c", shell=True, cwd=self.folder, check=True)
        cases = {
            '{"price":{"cents":42}}': 42,
            '{"price":{"cents":0}}': 1,
            '{"price":{"cents":7},"note":"A"}': 1,
        }
        for document, status in cases.items():
            self.assertEqual(
                subprocess.run([self.folder / "a.out", document], check=False).returncode, status
            )

    def test_output_depends_on_neither_folder_nor_hash_seed(self):
        self.generate("in/order.json", "-o", "first", PYTHONHASHSEED="1")
        self.generate("order.json", "-o", "../second", inside="in", PYTHONHASHSEED="2")
        self.generate(self.folder / "in/order.json", "-o", "third", PYTHONHASHSEED="3")
        self.assertEqual(sorted(self.contents("first")), ["order.c", "order.h"])
        self.assertEqual(self.contents("first"), self.contents("second"))
        self.assertEqual(self.contents("first"), self.contents("third"))

    def test_make_reads_the_depfile(self):
        self.generate("in/order.json", "-o", "c files", "--depfile", "order.d")
        self.write("Makefile", b"include order.d\nc\\ files/order.c:\n\t@true\n")

        def is_stale(*options):
            command = ["make", "--question", *options, "c files/order.c"]
            return subprocess.run(command, cwd=self.folder, check=False).returncode

        self.assertEqual(is_stale(), 0)
        for changed in ("in/order.json", "in/common parts/UnitPrice.json", "in/note.json"):
            self.assertEqual(is_stale(f"--what-if={changed}"), 1, changed)

    def test_each_stage_can_be_printed(self):
        stages = {
            "resolve": "note.json#/$defs/text",
            "lower": "Has(name='price')",
            "plan": "'cents' -> state",
            "layout": "order:",
        }
        for stage, expected in stages.items():
            self.assertIn(expected, self.generate("in/order.json", "--dump", stage).stdout)

    def test_wrong_usage(self):
        for arguments in (
            ["a.json"],
            ["a.json", "b.json", "--try", "c.json"],
            ["a.json", "--max-size", "0", "--try", "c.json"],
            ["a.json", "--max-size", "9", "-o", "out"],
            ["a.json", "-o", "out", "--ref", "x"],
            ["-o", "out"],
            ["a.json", "-o", "out", "--check"],
            ["a.json", "-o", "out", "--id-prefix", "a"],
            ["a.json", "--dump", "plan", "--with-runtime"],
            ["--registry", "r.json", "-o", "out", "--check", "--repin"],
        ):
            self.assertIn("Usage:", self.generate(*arguments, status=2).stderr)


class Trying(Workspace):
    def test_files_lines_and_standard_input(self):
        self.write("s.json", PRICE)
        self.write("good.json", b'\xef\xbb\xbf{"cents":2}\r\n')
        self.write("bad one.json", b'{\r\n  "cents": 1\r\n}')
        self.write("log.jsonl", b'{"cents":2}\r\n\r\n{}\r{"cents":\n{"cents":3}')
        (self.folder / "temporary").mkdir()
        files = ("good.json", "bad one.json", "log.jsonl", "absent.json", "-")
        done = self.generate(
            "s.json", "--try", *files, status=1, stdin='{"cents":2}', TMPDIR=str(self.folder / "temporary")
        )
        verdicts = [line for line in done.stdout.splitlines() if "peak memory" not in line]
        self.assertEqual(verdicts, ["good.json: valid", "log.jsonl: 2 valid, 2 invalid", "-: valid"])
        expected = [
            "bad one.json:2:12: /cents: must be at least 2 [SCHEMA_VALIDATION] (#/properties/cents/minimum)",
            'log.jsonl:3:1: the member "cents" is missing [SCHEMA_VALIDATION] (#/required)',
            "log.jsonl:4:10: /cents: the text ends too early [INVALID_JSON]",
            "absent.json: cannot be read: No such file or directory [IO_ERROR]",
        ]
        self.assertEqual(done.stderr.splitlines(), expected)
        self.assertEqual(self.contents("temporary"), {})

    def test_options_reach_the_validator(self):
        self.write("s.json", {"items": [{"$ref": "urn:x:to.json"}, {"minimum": 0, "exclusiveMinimum": True}]})
        self.write("parts/to.json", {"format": "email"})
        to = '"postmaster@a.example"'
        self.write("d.jsonl", f'[{to},1]\n["noon"]\n[{to},0]\n[{to},1.5]'.encode())
        options = ("--draft=4", "--ref=urn:x:=parts", "--assert-formats", "--profile=jcs-integer64-v1")
        done = self.generate("s.json", *options, "--try", "d.jsonl", status=1)
        expected = [
            'd.jsonl:2:2: /0: must have the format "email" [SCHEMA_VALIDATION] (urn:x:to.json#/format)',
            "d.jsonl:3:25: /1: must be greater than 0 [SCHEMA_VALIDATION] (#/items/1/minimum)",
            "d.jsonl:4:25: /1: a number is outside the profile [UNSAFE_NUMBER]",
        ]
        self.assertEqual(done.stderr.splitlines(), expected)

    def test_valid_files_exit_with_zero_and_get_their_peak(self):
        self.write("s.json", {"type": "array", "items": {"type": "integer"}})
        self.write("none.json", [])
        self.write("some.jsonl", b"[1]\n[" + b"0," * 999 + b"0]\n[2]")
        self.write("wide.json", [1, 2**70])
        done = self.generate("s.json", "--try", "none.json", "some.jsonl", "wide.json")
        expected = [
            "none.json: valid",
            "none.json: peak memory of a parse: at most 0 bytes, on a 32-bit target too",
            "some.jsonl: 3 valid, 0 invalid",
            f"some.jsonl: peak memory of a parse: at most {1000 * 8 + 16} bytes, on a 32-bit target too",
            "wide.json: valid",
        ]
        self.assertEqual(done.stdout.splitlines(), expected)
        self.assertIn("wide.json:1:5: warning: valid, but does not fit its struct: /1: ", done.stderr)

    def test_large_documents_are_streamed_within_the_size_limit(self):
        self.write("s.json", {"type": "array", "items": PRICE})
        self.write("options.json", {"": {"stream": True}})
        good = "[\r\n" + '{"cents":2},\r\n' * 100_000 + '{"cents":2}]'
        bad = good.replace('{"cents":2}]', '{"é":1,"cents":1}]')
        names = ",".join(f'"{number}":0' for number in range(150_000))
        self.write("good.json", good.encode())
        self.write("names.json", f'[{{"cents":2}},\n  {{{names}}}]'.encode())
        self.write("log.jsonl", f"[]\n[{' ' * 2_000_000}7]\n{' ' * 3_000_000}[]\n[]".encode())
        files = ("good.json", "-", "names.json", "log.jsonl")
        options = ("--options=options.json", "--max-size=3000000")
        done = self.generate("s.json", *options, "--try", *files, status=1, stdin=bad)
        expected = [
            "-:100002:16: /100000/cents: must be at least 2 [SCHEMA_VALIDATION]",
            'names.json:2:3: /1: the member "cents" is missing [SCHEMA_VALIDATION]',
            "log.jsonl:2:2000002: /0: must be an object [SCHEMA_VALIDATION]",
            "log.jsonl:3:1: larger than 3000000 bytes; see --max-size [LIMIT_EXCEEDED]",
        ]
        self.assertEqual([line.partition(" (#")[0] for line in done.stderr.splitlines()], expected)
        self.assertIn("log.jsonl: 2 valid, 2 invalid", done.stdout)
        self.assertLess(int(re.search(r"good.json: peak .* (\d+) bytes", done.stdout)[1]), 200)

    def test_a_compiler_that_is_missing_or_builds_for_another_machine(self):
        self.write("s.json", {})
        self.write("cross", b'#!/bin/sh\nfor last; do :; done\necho "no program" >"$last"\n').chmod(0o755)
        for compiler, expected in (
            ("./absent", "install one, or set CC"),
            ("./cross", "CC must build for this machine"),
        ):
            self.assertIn(expected, self.generate("s.json", "--try", "s.json", status=1, CC=compiler).stderr)
