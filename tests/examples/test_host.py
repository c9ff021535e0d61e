"""The host example builds as its CMakeLists.txt says, and prints what its messages call for."""

import subprocess
import unittest

from support.places import BUILD


class Host(unittest.TestCase):
    def test_output(self):
        subprocess.run(["cmake", "--build", BUILD, "--target", "host"], check=True)
        *lines, refusal = subprocess.check_output([BUILD / "examples/host/host"], text=True).splitlines()
        reply = (
            '{"routeId":"there-and-back","steps":[{"do":"drive","metres":2.5},{"do":"lift","load":"crate"},'
            '{"do":"drive","metres":2.5}],"vendor":{"horn":{"volume":3}}}'
        )
        self.assertEqual(lines, ["drive for 5.0 s", "lift a crate", "horn at 3", reply])
        self.assertRegex(refusal, r'/steps/0/load.*"pallet" or "crate"')
