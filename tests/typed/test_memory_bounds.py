"""The memory macros suffice for the densest texts, and ask for at most twice what those take."""

import json
import tempfile
import unittest
from itertools import pairwise
from pathlib import Path

from support import cortex_m4
from support.dense_texts import DenseTexts
from support.peaks import measure
from support.places import outside_data
from support.typed import BOOLEAN, BYTE, INTEGER, NUMBER, STRING, array, closed, generate, ref, write_files

LENGTHS = (1024, 16384)
POINT = closed({"x": NUMBER, "y": NUMBER}, label={**STRING, "maxLength": 40})
SMALL = {
    "bytes": array(BYTE),
    "bounded": array(BYTE, maxItems=5000),
    "text": STRING,
    "texts": array(STRING),
    "nullable texts": array({"type": ["string", "null"]}),
    "identifiers": array({**STRING, "minLength": 36, "maxLength": 36}),
    "points": array(POINT),
    "rows": array(array(INTEGER, minItems=1)),
    "modes": array({"enum": ["charging", "suspended"]}),
    "map": {"type": "object", "additionalProperties": INTEGER},
    "map of points": {"type": "object", "additionalProperties": POINT},
    "open": {"type": "object", "properties": {"id": BYTE}},
    "anything": closed(value={}),
    "unique": array(INTEGER, uniqueItems=True),
    "tree": closed({"on": BOOLEAN}, children=array({"$ref": "#"})),
    "chain": closed(point=POINT, next={"$ref": "#"}),
    "nested lists": array({"$ref": "#"}),
    "scalar union": array({"anyOf": [STRING, INTEGER, POINT]}),
    "tagged union": array(
        {"oneOf": [closed({"op": {"const": "go"}, "to": POINT}), closed({"op": {"const": "stop"}})]}
    ),
    "untagged union": array({"anyOf": [closed({"a": BYTE}), closed({"to": POINT})]}),
    "expression": {
        **ref("node"),
        "$defs": {
            "node": {
                "oneOf": [
                    closed({"op": {"const": "all"}, "of": array(ref("node"))}),
                    closed({"op": {"const": "is"}}, name=STRING),
                ]
            }
        },
    },
}
# Within four times. The macros take any undeclared member to be as short as `"a":0`, and assume that a stream
# holds a recursive union's text twice over.
LOOSER = ("map of points", "expression")
OCPP = ("Authorize", "BootNotification", "MeterValues", "NotifyReport", "SendLocalList", "SetChargingProfile")


def looseness(schemas):
    """For each schema, call and length: the macro, over the most that a dense text takes."""
    texts = {
        path: [
            text for length in LENGTHS for text in DenseTexts(json.loads(path.read_bytes())).of_length(length)
        ]
        for path in schemas
    }
    for path, peaks in measure(texts).items():
        for length in LENGTHS:
            own = [each for text, each in zip(texts[path], peaks, strict=True) if len(text) == length]
            for call in ("validate", "parse"):
                uses = [getattr(each, call) for each in own]
                worst = max(max(use.whole, use.streamed) for use in uses)
                yield path.stem, call, length, uses[0].macro, worst


class MemoryBounds(unittest.TestCase):
    def check(self, schemas):
        for name, call, length, macro, worst in looseness(schemas):
            with self.subTest(schema=name, call=call, length=length):
                self.assertLessEqual(macro, (4 if name in LOOSER else 2) * worst)

    def test_small_schemas_of_each_kind(self):
        with tempfile.TemporaryDirectory() as folder:
            paths = {Path(folder, f"{name}.json"): schema for name, schema in SMALL.items()}
            for path, schema in paths.items():
                path.write_text(json.dumps(schema))
            self.check(paths)

    def test_the_deepest_objects_in_the_shortest_text(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "anything.json")
            path.write_text("true")
            (peaks,) = measure({path: [b'{"":' * 128]})[path]
        self.assertLessEqual(peaks.validate.whole, peaks.validate.macro)

    def test_real_schemas(self):
        self.check(
            [
                *(outside_data("protocols") / f"ocpp/v201/{action}Request.json" for action in OCPP),
                outside_data("protocols") / "ocpp/v16/MeterValues.json",
                outside_data("firmware") / "vda5050/order.schema.json",
                outside_data("typed") / "track/schema.json",
                outside_data("typed") / "account/schema.json",
            ]
        )

    def test_the_macros_saturate_on_a_32_bit_target(self):
        files = generate(array(closed(point=POINT, tags=array(STRING, uniqueItems=True), extra={})))
        macros = [f"DOC_{call}_MEMORY" for call in ("VALIDATE", "PARSE", "ENCODE", "PATCH")]
        macros += ["FRL_JSON_MEMORY", "FRL_JSON_OPEN_MEMORY", "FRL_CANON_MEMORY"]
        lengths = [f"(size_t){2**power + 1}U" for power in range(32)] + ["SIZE_MAX"]
        claims = ["sizeof(size_t) == 4", *(f"{macro}(SIZE_MAX) == SIZE_MAX" for macro in macros)]
        claims += [f"{macro}({a}) <= {macro}({b})" for macro in macros for a, b in pairwise(lengths)]
        headers = "".join(f'#include "{name}.h"\n' for name in ("doc", "frl_canon", "frl_json"))
        files["claims.c"] = headers + "".join(f'_Static_assert({claim}, "{claim}");\n' for claim in claims)
        with tempfile.TemporaryDirectory() as folder:
            write_files(Path(folder), files)
            cortex_m4.GCC.run("-fsyntax-only", "-Wno-type-limits", Path(folder, "claims.c"))
