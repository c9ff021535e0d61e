"""The official JSON Schema test suite."""

import unittest

from support.harness import CLANG, GCC, SANITIZED, Group
from support.places import outside_data
from support.suite_files import read_groups
from support.verdicts import assert_verdicts

# What --assert-formats documents as unsupported: three formats, and the rules for punycode labels.
FORMAT_EXCEPTIONS = (
    "idn-email.json:",
    "idn-hostname.json:",
    "regex.json:",
    "ecmascript-regex.json:",
    "hostname.json: validation of A-label (punycode) host names",
)


def suite_groups(draft: str, folder: str = "", **options: object) -> list[Group]:
    suite = outside_data("json-schema-test-suite")
    refs = (("http://localhost:1234/", suite / "remotes"),)
    paths = sorted((suite / "tests" / f"draft{draft}" / folder).glob("*.json"))
    return [group for path in paths for group in read_groups(path, draft=draft, refs=refs, **options)]


class OfficialSuite(unittest.TestCase):
    def check(self, groups, count, toolchain=GCC):
        self.assertEqual(sum(len(group.instances) for group in groups), count)
        assert_verdicts(groups, toolchain)

    def test_draft_2020_12(self):
        self.check(suite_groups("2020-12"), 1299, SANITIZED)

    def test_draft_2019_09(self):
        self.check(suite_groups("2019-09"), 1259, CLANG)

    def test_draft_7(self):
        self.check(suite_groups("7"), 927)

    def test_draft_6(self):
        self.check(suite_groups("6"), 839)

    def test_draft_4(self):
        self.check(suite_groups("4"), 618)

    def test_optional(self):
        self.check(suite_groups("2020-12", "optional"), 162, SANITIZED)

    def test_formats(self):
        groups = suite_groups("2020-12", "optional/format", assert_formats=True)
        self.check(
            [group for group in groups if not group.label.startswith(FORMAT_EXCEPTIONS)], 598, SANITIZED
        )
