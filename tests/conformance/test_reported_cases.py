"""Cases that other validators and generators got wrong."""

import unittest

from support.harness import CLANG, SANITIZED
from support.places import outside_data
from support.suite_files import read_groups
from support.verdicts import assert_verdicts


class ReportedCases(unittest.TestCase):
    def test_verdicts(self):
        assert_verdicts(read_groups(outside_data("reports") / "cases.json"), SANITIZED, CLANG)
