"""The policy example answers from its set, and keeps that set when an update is refused."""

import subprocess
import unittest

from support.places import BUILD


class PolicyHost(unittest.TestCase):
    def test_output(self):
        subprocess.run(["cmake", "--build", BUILD, "--target", "policy_host"], check=True)
        lines = subprocess.check_output([BUILD / "examples/policy/policy_host"], text=True).splitlines()
        self.assertEqual(lines[:2], ["back-off: applies", "give-up: does not apply"])
        self.assertRegex(lines[2], "^refused source 1: /condition_policy_guard: the guard disagrees")
        self.assertEqual(lines[3:], ["back-off: does not apply", "give-up: applies"])
