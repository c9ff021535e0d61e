"""The table in docs/errors.md lists what the compiled library says."""

import unittest

from support.places import ROOT
from support.typed import run_files

PRINT_ROWS = r"""
#include "frl_status.h"
#include <stdio.h>
#define ROW(name, meaning) printf("| %d | `%s` | %s |\n", FRL_##name, #name, frl_status_meaning(FRL_##name));
int main(void) { FRL_STATUSES(ROW) }
"""


class StatusTable(unittest.TestCase):
    def test_is_current(self):
        listed = (ROOT / "docs/errors.md").read_text().rpartition("---|\n")[2]
        self.assertEqual(listed, run_files({"rows.c": PRINT_ROWS}), "run `make regen`")
