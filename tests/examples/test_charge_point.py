"""The charge point under QEMU, on its own schemas and on those of OCPP 2.0.1."""

import json
import tempfile
import unittest
from pathlib import Path

from ferrule_gen.compiler import Job, compile_job
from support import cortex_m4
from support.footprint import ram_of
from support.places import ROOT, outside_data
from support.typed import write_files

EXAMPLE = ROOT / "examples" / "charge-point"
FRAGMENT = 1460


def call(identifier, action, payload):
    return json.dumps([2, identifier, action, payload])


def local_list(version, count, **last):
    entry = {
        "idToken": {"idToken": "04A224B2C35E80", "type": "ISO14443"},
        "idTokenInfo": {"status": "Accepted"},
    }
    entries = [*[entry] * (count - 1), entry | last]
    return {"localAuthorizationList": entries, "versionNumber": version, "updateType": "Full"}


class OwnSchemas(unittest.TestCase):
    @staticmethod
    def schemas():
        return EXAMPLE / "schemas"

    @classmethod
    def setUpClass(cls):
        messages = Job(
            tuple(sorted(cls.schemas().glob("*.json"))), name="ocpp", options=EXAMPLE / "options.json"
        )
        with tempfile.TemporaryDirectory() as temporary:
            folder = Path(temporary)
            for job in (messages, Job((EXAMPLE / "frame.json",), name="frame")):
                write_files(folder, compile_job(job).files)
            sources = sorted([*folder.glob("*.c"), *EXAMPLE.glob("*.c")])
            objects = [cortex_m4.GCC.object(source, folder, cortex_m4.EXAMPLE) for source in sources]
        cls.image = cortex_m4.link([*objects, *cortex_m4.core()])

    def replies(self, *frames):
        return [
            json.loads(line)
            for line in cortex_m4.run(
                self.image, "".join(f"{frame}\n" for frame in frames).encode()
            ).splitlines()
        ]

    def test_ram(self):
        self.assertLessEqual(ram_of(self.image) - FRAGMENT, 2048)

    def test_receives_a_long_list_and_sends_a_long_report(self):
        listed, accepted, report = self.replies(
            call("a", "SendLocalList", local_list(7, 2000)),
            call("b", "GetBaseReport", {"requestId": 41, "reportBase": "FullInventory"}),
        )
        self.assertEqual(
            [listed, accepted], [[3, "a", {"status": "Accepted"}], [3, "b", {"status": "Accepted"}]]
        )
        self.assertEqual((report[2], report[3]["requestId"]), ("NotifyReport", 41))
        values = [item["variableAttribute"][0]["value"] for item in report[3]["reportData"]]
        self.assertEqual(values, ["2000", *map(str, range(1, 200))])

    def test_a_refused_list_is_not_committed(self):
        _, refusal, version = self.replies(
            call("a", "SendLocalList", local_list(7, 3)),
            call('b"', "SendLocalList", local_list(8, 100, idTokn=1)),
            call("c", "GetLocalListVersion", {}),
        )
        self.assertEqual(refusal[:3], [4, 'b"', "PropertyConstraintViolation"])
        self.assertRegex(
            refusal[3], '^/localAuthorizationList/99/idTokn: unknown member; did you mean "idToken"'
        )
        self.assertEqual(version, [3, "c", {"versionNumber": 7}])

    def test_answers_each_bad_frame_under_its_id(self):
        cases = {
            call("a", "Reset", {}): ["a", "NotImplemented"],
            call("b", "GetBaseReport", {"requestId": 1}): ["b", "OccurrenceConstraintViolation"],
            call("c", "GetBaseReport", []): ["c", "TypeConstraintViolation"],
            call("d", "SendLocalList", local_list(1, 5001)): ["d", "InternalError"],
            '[2,"e","GetBaseReport",{"requestId":}]': ["e", "FormatViolation"],
            '[2,"f","GetLocalListVersion",{}': ["f", "FormatViolation"],
            '[2,"g","GetLocalListVersion"]': ["g", "RpcFrameworkError"],
            '[2,"h","GetLocalListVersion",{},1]': ["h", "RpcFrameworkError"],
            '[2,"i","GetLocalListVersion",{}]x': ["i", "RpcFrameworkError"],
            '[2,"j","GetLocalListVersion",{},]': ["j", "RpcFrameworkError"],
            '[2,7,"GetLocalListVersion",{}]': ["-1", "RpcFrameworkError"],
            "[]": ["-1", "RpcFrameworkError"],
            "{}": ["-1", "RpcFrameworkError"],
        }
        replies = self.replies('[3,"report",{}]', *cases)
        self.assertEqual([reply[:3] for reply in replies], [[4, *expected] for expected in cases.values()])

    def test_a_frame_may_be_cut_anywhere(self):
        frame = ' [ 2 , "a\\"],[{" , "GetLocalListVersion" , { } ] '
        frames = [" " * (FRAGMENT - cut) + frame for cut in range(len(frame) + 1)]
        self.assertEqual(self.replies(*frames), [[3, 'a"],[{', {"versionNumber": 0}]] * len(frames))

    def test_the_frames_of_the_readme(self):
        replies = self.replies((EXAMPLE / "frames.txt").read_text().strip())
        self.assertEqual([reply[:2] for reply in replies], [[3, "1"], [4, "2"], [3, "3"], [4, "4"]])


class OcppSchemas(OwnSchemas):
    @staticmethod
    def schemas():
        return outside_data("protocols/ocpp/v201")
