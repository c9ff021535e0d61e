"""JSONTestSuite's cases for RFC 8259, through each way in which a validator reads a value."""

import re
import unittest

from support.exact_json import dumps
from support.harness import MALFORMED, SANITIZED, VALID, Group, Instance
from support.places import outside_data
from support.verdicts import assert_verdicts

# The first pattern that matches the start of a file's name decides. The RFC leaves the i_ cases open.
STATUSES = {
    "y_object_duplicated_key": ("DUPLICATE_KEY",),
    "y_": VALID,
    "n_": MALFORMED,
    "i_number_": VALID,
    "i_structure_UTF-8_BOM": VALID,
    "i_structure_500_nested_arrays": ("LIMIT_EXCEEDED",),
    "i_string_UTF8_surrogate": ("INVALID_JSON",),
    "i_.*surrogate": ("INVALID_UNICODE",),
    "i_string_": ("INVALID_JSON",),
}

# Each admits every document of the suite, so only the text can be at fault.
SCHEMAS = {
    "skipped": True,
    "inspected": {
        "items": {"$ref": "#"},
        "properties": {"a": {"$ref": "#"}},
        "additionalProperties": {"$ref": "#"},
        "propertyNames": {"maxLength": 1000},
        "maxLength": 1000,
        "not": {"anyOf": [{"const": 987654321}, {"type": "string", "pattern": "^absent$"}]},
    },
    "compared": {"anyOf": [{"uniqueItems": True}, {"maxItems": 1000}]},
}


def expected(name):
    return next(statuses for start, statuses in STATUSES.items() if re.match(start, name))


class JsonParsing(unittest.TestCase):
    def test_statuses(self):
        paths = sorted(outside_data("json-parsing").glob("*.json"))
        instances = [Instance(path.read_bytes(), expected(path.name), path.name) for path in paths]
        self.assertEqual(len(instances), 318)
        assert_verdicts(
            [Group(name, dumps(schema), instances) for name, schema in SCHEMAS.items()], SANITIZED
        )
