"""Schemas of device protocols compile unedited, and their example messages get the documented verdicts."""

import unittest

from support.harness import CLANG, GCC, Group, Instance, verdict
from support.places import outside_data
from support.verdicts import assert_verdicts

INVALID_MESSAGES = {"errors.json", "empty.json", "rootkeypackage.json"}


def schemas_with_messages(firmware):
    for schema in [*firmware.glob("vda5050/*.json"), *firmware.glob("wot-td/*.json")]:
        yield schema, []
    for schema in firmware.glob("udmi/schema/*.json"):
        yield schema, firmware.glob(f"udmi/examples/{schema.stem}/*.json")
    for schema in firmware.glob("nrf-cloud/**/*.json"):
        if "example" not in schema.name:
            # config.json only holds definitions for the schema beside it.
            yield schema, [] if schema.name == "config.json" else schema.parent.glob("*example*.json")
    azure = firmware / "azure-device-update"
    yield azure / "rootkeypackage.schema.json", [azure / "rootkeypackage.json"]
    yield firmware / "device-config/schema.json", [firmware / "device-config/message.json"]


def message(path):
    return Instance(path.read_bytes(), verdict(path.name not in INVALID_MESSAGES), path.name)


class Firmware(unittest.TestCase):
    def test_messages(self):
        firmware = outside_data("firmware")
        groups = [
            Group(str(schema.relative_to(firmware)), schema, list(map(message, messages)))
            for schema, messages in schemas_with_messages(firmware)
        ]
        files_used = sum(1 + len(group.instances) for group in groups)
        self.assertEqual(files_used, len(list(firmware.rglob("*.json"))))
        assert_verdicts(groups, GCC, CLANG)
