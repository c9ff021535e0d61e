"""The benchmark page's chart shows the page's figures."""

import subprocess
import sys
import unittest

from support.places import ROOT


class Chart(unittest.TestCase):
    def test_is_current(self):
        drawn = subprocess.check_output([sys.executable, ROOT / "tools/bench/chart.py"], text=True)
        self.assertEqual(
            (ROOT / "docs/benchmarks.svg").read_text(),
            drawn,
            "run python3 tools/bench/chart.py > docs/benchmarks.svg",
        )
