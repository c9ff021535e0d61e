"""Arrays and strings that the option "stream" hands to callbacks."""

import unittest
from pathlib import Path

from support.typed import BYTE, STRING, array, closed, generate, run_files

ROW = closed({"id": BYTE}, name={**STRING, "maxLength": 400}, cells=array(BYTE), extra={})
SCHEMA = closed(
    rows=array(ROW, maxItems=3000),
    words=array(STRING, contains={"const": "x"}),
    image={**STRING, "maxLength": 5000},
    note={"type": ["string", "integer", "null"]},
)
STREAMED = ("rows", "rows/items/properties/cells", "words", "image", "note")
OPTIONS = {f"/properties/{path}": {"stream": True} for path in STREAMED}


class Handlers(unittest.TestCase):
    def test_in_both_tiers(self):
        files = generate(SCHEMA, options=OPTIONS)
        files["main.c"] = Path(__file__).with_name("handlers.c").read_text(encoding="utf-8")
        for flags in ((), ("-DFRL_FOR_SPEED=0",)):
            with self.subTest(flags):
                self.assertEqual(run_files(files, flags=flags), "passed\n")
