"""Parsing the Cortex-M4 example's message stays within its budget."""

import unittest

from support.footprint import PARSE, measure


class ParseFootprint(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.footprint = measure(PARSE)

    def test_flash(self):
        self.assertLessEqual(self.footprint.flash, 8 * 1024)

    def test_stack(self):
        self.assertFalse(self.footprint.deepest.recursive)
        self.assertLessEqual(self.footprint.deepest.size, 512)

    def test_the_worst_case_covers_the_painted_stack(self):
        self.assertLessEqual(self.footprint.painted_stack, self.footprint.deepest.size)

    def test_no_heap(self):
        self.assertFalse(self.footprint.uses_heap)

    def test_instructions(self):
        self.assertLessEqual(self.footprint.instructions, 18_000)
