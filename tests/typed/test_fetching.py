"""N_write takes the items of a streamed array, and the pieces of a streamed string, from callbacks."""

import json
import unittest
from pathlib import Path

from support.typed import BYTE, STRING, array, closed, generate, run_files

ROW = closed({"id": {**BYTE, "maximum": 200}}, name=STRING, cells=array(BYTE), tags=array(STRING))
SCHEMA = closed(rows=array(ROW, maxItems=3000), image=STRING)
OPTIONS = {
    f"/properties/{path}": {"stream": True} for path in ("rows", "rows/items/properties/cells", "image")
}


class Fetching(unittest.TestCase):
    def test_a_long_document_is_sent_from_little_memory(self):
        files = generate(SCHEMA, options=OPTIONS)
        files["main.c"] = Path(__file__).with_name("fetching.c").read_text(encoding="utf-8")
        rows = [
            {"id": index % 200, "name": f"row {index}", "cells": [*range(index % 3)], "tags": ["a", "b", "c"]}
            for index in range(3000)
        ]
        self.assertEqual(json.loads(run_files(files)), {"rows": rows, "image": 'é"\n' * 2000})
