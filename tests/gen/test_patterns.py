"""Refusals, leniencies, the facts that the planner relies on, and the cost of the emitted matchers."""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from ferrule_gen.patterns import (
    PatternError,
    Re2cError,
    emit_matchers,
    format_pattern,
    includes,
    may_overlap,
    parse,
    re2c_version,
)
from ferrule_gen.patterns.properties import BINARY_PROPERTIES, property_set
from support import cortex_m4
from support.matchers import OPTIMIZED, compiled_verdicts, matchers_source

ONE_PER_ENGINE = ["", "^[a-z_]+$", "(?!a).b", r"\ba{7}"]


class Syntax(unittest.TestCase):
    def test_refusals_give_cause_and_remedy(self):
        for source, message in {
            r"(a)\1": "at character 4 of the pattern, a backreference cannot be matched in linear time",
            r"(?<n>a)\k<n>": "a backreference",
            "(a": "this ( is never closed; add )",
            "a)": "this ) closes no group",
            "[a": "this [ is never closed",
            "[a-": "this [ is never closed",
            "[z-a]": "a range is out of order",
            "*a": "nothing to repeat",
            "a++": "nothing to repeat",
            "^{2}": "nothing to repeat",
            "a{3,2}": "the counts are out of order",
            "a{,2}": "write {0,n}",
            "a\\": "escapes nothing",
            r"\Aa": r"this \A is no escape of ECMA-262 in Unicode mode; write ^",
            r"\01": "is no escape",
            r"\u{110000}": "names no code point",
            r"\p{Greek}": r"as in \p{Script=Greek}",
            r"\p{Alnum}": "property is unknown",
            r"\pL": "property is unknown",
            "(?i)a": "in place of flags",
            "(" * 1000: "groups nest more than 64 deep",
            "a{" + "9" * 5000 + "}": "a count is above 2147483647",
            "((ab){1000}c){1000}": "unrolls to more than 30000 steps",
            "a{20000000}b": 'use "minLength"',
            "".join(map(chr, range(0x4E00, 0x5E00))): "more than 2048 kinds of character",
        }.items():
            with self.subTest(source[:20]):
                with self.assertRaises(PatternError) as raised:
                    parse(source)
                self.assertIn(message, str(raised.exception))

    def test_leniencies(self):
        for source, matching, other in [
            (r"^[\w-_]+$", "a-_", "^"),
            (r"^[+-\d]+$", "+-1", ","),
            ("^[a-z0-9-_]+$", "a-_", ":"),
            ("^{a}]{1,$", "{a}]{1,", "a"),
            (r"^\_\ \@\é$", "_ @é", "_"),
            ("^(?=a)*b", "b", "a"),
        ]:
            with self.subTest(source):
                self.assertTrue(parse(source).matches(matching))
                self.assertFalse(parse(source).matches(other))

    def test_every_binary_property_has_members(self):
        self.assertEqual([name for name in sorted(BINARY_PROPERTIES) if not property_set(name)], [])

    def test_deepest_nesting(self):
        self.assertTrue(parse("^" + "(b|a" * 64 + ")*" * 64 + "$").matches("aab"))
        self.assertTrue(parse("(?=a" * 64 + ")" * 64).matches("a" * 64))


class Facts(unittest.TestCase):
    def test_always(self):
        for source in ["", ".*", r"[\s\S]*", "^[a-z]*", r"^[\s\S]*$", "a|", "$", "^(a|[^a]|$)"]:
            self.assertTrue(parse(source).always, source)
        for source in ["^.*$", ".+", "^$", "[]", "^[^]{0,99}$"]:
            self.assertFalse(parse(source).always, source)

    def test_overlap(self):
        for a, b in [("^x-", "^/"), ("^[0-9]+$", "[a-z]"), ("^a{10}$", "^a{11,}$"), ("^(?!x-)", "^x-")]:
            self.assertFalse(may_overlap(parse(a), parse(b)), (a, b))
        for a, b in [("^x-", "y$"), ("a", "b"), ("", "^$"), (r"\bx", "x")]:
            self.assertTrue(may_overlap(parse(a), parse(b)), (a, b))

    def test_identity(self):
        self.assertEqual(len({parse("date"), parse("date"), format_pattern("date")}), 2)

    def test_common_patterns_need_no_work_memory(self):
        for source in ["^[^,]{2,1200}$", ".{1,2000}", "^.{0,65535}$", "^(?!admin$)(?!.*--)[a-z-]+$"]:
            self.assertEqual(parse(source).work, (0, 0), source)

    def test_includes(self):
        self.assertEqual(includes([]), [])
        self.assertEqual(includes([parse("a")]), ["internal/frl_pattern.h"])
        self.assertEqual(
            includes([format_pattern("time")]), ["internal/frl_format.h", "internal/frl_pattern.h"]
        )


class Emitted(unittest.TestCase):
    def test_long_texts(self):
        """A matcher that backtracks, or keeps a thread per count, would run into the driver's time limit."""
        long = 1_000_000
        cases = [
            ("^.{0,65535}$", "😀" * 65535, True),
            ("^.{0,65535}$", "a" * 65536, False),
            ("^[^,]{2,1200}$", "😀", False),
            ("^[^,]{2,1200}$", "é" * 1200, True),
            ("^[^,]{2,1200}$", "é" * 1201, False),
            (r"(a|aa)+\s*b$", "a" * long, False),
            (r"(a|aa)+\s*b$", "a" * long + " b", True),
            ("a[ab]{24}c", "ab" * long + "c", False),
            ("a[ab]{24}c", "ba" * long + "c", True),
            ("a.{50000,65535}b", "a" * long, False),
            ("a.{50000,65535}b", "a" + "é" * 65535 + "b", True),
            ("a.{50000,65535}b", "a" + "é" * 65536 + "b", False),
            ("a.{50000,65535}b", "a" * 50000 + "b", False),
            ("a.{0,2147483647}b", "a" * long + "b", True),
            ("(?<=b.*)a(?=.*c)", "a" * long, False),
            ("^(ab?){1,3000}$", "ab" * 3000, True),
            ("^(ab?){1,3000}$", "a" * 3001, False),
        ]
        verdicts = compiled_verdicts(((parse(source), text) for source, text, _ in cases), OPTIMIZED)
        for (source, text, expected), verdict in zip(cases, verdicts, strict=True):
            self.assertEqual(verdict, expected, (source, len(text)))

    def test_pattern_text_cannot_become_code(self):
        texts = ['*/ "', "/*!re2c", "??/\n#error", "\\\n", "yy1: { return 1; }"]
        sources = ["^" + "".join(c if c.isalnum() else "\\" + c for c in text) + "$" for text in texts]
        self.assertEqual(compiled_verdicts(zip(map(parse, sources), texts, strict=True)), [True] * len(texts))

    def test_output_is_the_same_in_every_process(self):
        program = (
            "from ferrule_gen.patterns import *;"
            f"print(emit_matchers({{f'm{{i}}': parse(s) for i, s in enumerate({ONE_PER_ENGINE!r})}}))"
        )
        outputs = {
            subprocess.check_output(
                [sys.executable, "-c", program], env={**os.environ, "PYTHONHASHSEED": seed}
            )
            for seed in "12"
        }
        self.assertEqual(len(outputs), 1)

    def test_re2c_is_needed_only_by_its_patterns(self):
        self.assertRegex(re2c_version(), r"^\d+\.\d+")
        with tempfile.TemporaryDirectory() as empty, mock.patch.dict(os.environ, PATH=empty):
            self.assertIn("static bool m(", emit_matchers({"m": parse(r"\bx")}))
            with self.assertRaisesRegex(Re2cError, "apt-get install re2c"):
                emit_matchers({"m": parse("^x-")})

    @unittest.skipUnless(shutil.which("arm-none-eabi-gcc"), "arm-none-eabi-gcc is not installed")
    def test_flash_on_cortex_m4(self):
        toolchain = cortex_m4.GCC
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder, "serial.c")
            source.write_text(matchers_source([parse("^[A-Z]{3}-[0-9a-f]{8}$")]))
            sizes = subprocess.check_output(["arm-none-eabi-size", toolchain.object(source)], text=True)
        self.assertLess(int(sizes.splitlines()[1].split()[0]), 240)
