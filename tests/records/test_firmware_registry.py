"""A host's registry on the Cortex-M4 links only the host's kinds, and its memory sizes do not wrap."""

import json
import re
import unittest

from support import cortex_m4
from support.places import ROOT, SUPPORT
from support.registry_footprint import NOTE, READING, build_firmware

STATUSES = re.findall(r'X\((\w+), "', (ROOT / "runtime/include/frl_status.h").read_text())


class FirmwareRegistry(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.firmware = build_firmware()

    def test_two_small_kinds_take_at_most_24_kb(self):
        self.assertLessEqual(self.firmware.flash, 24_000)
        self.assertNotRegex(cortex_m4.binutil("nm", self.firmware.image), "malloc|sbrk|frl_artifact_ref")

    def test_verdicts(self):
        cases = [
            (NOTE, "OK"),
            (READING, "OK"),
            (READING | {"sensor": "Hall"}, "SCHEMA_VALIDATION"),
            (NOTE | {"id": "note_1"}, "PREFIX_KIND_MISMATCH"),
            (READING | {"pascal": 0.5}, "UNSAFE_NUMBER"),
        ]
        sent = cortex_m4.run(self.firmware.image, "\n".join(json.dumps(each) for each, _ in cases).encode())
        self.assertEqual([STATUSES[status] for status in sent], [code for _, code in cases])

    def test_leaving_out_the_bootstrap_rules_fails_closed(self):
        lean = "-DFRL_WITHOUT_BOOTSTRAP_RULES"
        self.assertLess(build_firmware(lean).flash, self.firmware.flash - 4000)
        approval = (ROOT / "goldens/export/export-approval.json").read_bytes().replace(b"\n", b"")
        for flags, code in (((), "OK"), ((lean,), "INTERNAL_ERROR")):
            [status] = cortex_m4.run(
                build_firmware(*flags, table="kinds_only_export_approval").image, approval
            )
            self.assertEqual(STATUSES[status], code)

    def test_memory_sizes_saturate(self):
        layers = [
            path for layer in ("records", "policy") for path in sorted(ROOT.glob(f"runtime/{layer}/*.c"))
        ]
        sources = [SUPPORT / "memory_sizes_probe.c", *layers, *sorted(ROOT.glob("generated/*.c"))]
        self.assertEqual(cortex_m4.run(cortex_m4.build_on_whole_board(sources), b""), b"yyyy")
