"""A damaged OpenAPI or AsyncAPI description is compiled or refused, and never ends in a traceback.

FERRULE_SEED and FERRULE_DAMAGED give another or a longer run.
"""

import json
from contextlib import suppress
from random import Random

import test_api_dialects as dialects
from test_damaged_input import CASES, KEYWORDS, SEED, VALUES, damaged
from test_roots import SHOP, THING

from ferrule_gen.compiler import Job, compile_job
from ferrule_gen.errors import Refusal
from support.workspace import Workspace

NAMES = """
    discriminator propertyName mapping nullable readOnly schema schemaFormat payload message messages traits
    content requestBody responses callbacks operationId components schemas channels publish
""".split()  # noqa: SIM905
REFERENCES = [
    {"$ref": f"#/components{pointer}"} for pointer in ("", "/schemas", "/schemas/It", "/schemas/Cat")
]
MESSAGE = {
    "name": "m",
    "traits": [{}],
    "payload": {"schemaFormat": "application/schema+json", "schema": THING},
}
CHANNELS = {"a": {"publish": {"message": {"oneOf": [MESSAGE]}}}, "b": {"messages": {"m": MESSAGE}}}


class DamagedDescriptions(Workspace):
    def test_no_traceback(self):
        originals = [json.loads(group.schema) for kind in dialects.KINDS for group in kind()]
        originals += [SHOP, {"asyncapi": "3.0.0", "channels": CHANNELS}] * 10
        compiled = 0
        for number in range(CASES * 25):
            rng = Random(f"{SEED} {number}")
            text = damaged(rng, rng.choice(originals), NAMES * 2 + KEYWORDS, VALUES + REFERENCES * 4)
            with self.subTest(number, text=text[:1500]), suppress(Refusal):
                compile_job(Job((self.write(rng.choice(["s.json", "s.yaml"]), text),)))
                compiled += 1
        self.assertGreater(compiled, CASES * 5)
