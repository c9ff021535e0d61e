"""The bare-metal example builds without a warning, and answers good and bad messages under QEMU."""

import json
import unittest

from support.cortex_m4 import EXAMPLE, MESSAGE, build, run


def replies(*messages):
    return run(build([EXAMPLE / "main.c"]), b"\n".join(messages)).decode().splitlines()


class CortexM4(unittest.TestCase):
    def test_changes_a_message(self):
        expected = json.loads(MESSAGE)
        expected["reportIntervalS"] = 900
        expected["tags"].append("applied")
        self.assertEqual([json.loads(reply) for reply in replies(MESSAGE)], [expected])

    def test_refuses_a_bad_message_and_carries_on(self):
        for message, reason in [
            (MESSAGE.replace(b"8883", b"88830"), r"/network/mqtt/port.*\[SCHEMA_VALIDATION\]"),
            (MESSAGE.replace(b'"tls":true', b'"tls":true,"tls":false'), r"\[DUPLICATE_KEY\]"),
            (MESSAGE[:-1], r"\[INVALID_JSON\]"),
            (MESSAGE.replace(b'"hall-7"', b'"a","b","c"'), "NO_SPACE"),
            (MESSAGE + b" " * 1024, "too long"),
        ]:
            with self.subTest(reason):
                refusal, following = replies(message, MESSAGE)
                self.assertRegex(refusal, f"^refused: .*{reason}")
                self.assertEqual([following], replies(MESSAGE))
