"""A whole protocol stays within its budget on a Cortex-M4."""

import tempfile
import unittest
from pathlib import Path

from support import exact_json
from support.protocol_footprint import ERROR_TEXTS, PARSE_AND_ENCODE, STREAM_RUNTIME, library_of, protocol
from support.typed import NUMBER, STRING, array, closed, ref

KB = 1024
OCPP = "OCPP 2.0.1"


class ProtocolFootprint(unittest.TestCase):
    def test_flash(self):
        self.assertEqual(len(protocol(OCPP).messages), 128)
        self.assertLessEqual(protocol(OCPP).flash(*PARSE_AND_ENCODE), 40 * KB)

    def test_flash_with_error_texts_and_formats(self):
        library = protocol(OCPP, assert_formats=True)
        self.assertLessEqual(library.flash(*PARSE_AND_ENCODE, *ERROR_TEXTS), 48 * KB)

    def test_flash_of_streams(self):
        library = protocol(OCPP)
        self.assertLessEqual(library.flash("_parse", *STREAM_RUNTIME) - library.flash("_parse"), 4 * KB)

    def test_stack(self):
        self.check_stack(protocol(OCPP))

    def test_stack_of_a_recursive_schema(self):
        node = closed(name=STRING, weight=NUMBER, children=array(ref("node")), next=ref("node"))
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "tree.json").write_bytes(exact_json.dumps({"$defs": {"node": node}}))
            self.check_stack(library_of([Path(folder, "tree.json")]))

    def check_stack(self, library):
        for entry_point in ("_validate", "_parse", "_encode"):
            with self.subTest(entry_point):
                self.assertLessEqual(library.stack(entry_point).size, 768)
