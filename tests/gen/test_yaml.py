"""YAML is read by the core schema of YAML 1.2.2 (section 10.3), as the JSON that it stands for."""

from decimal import Decimal
from pathlib import Path

from ferrule_gen.errors import Refusal
from ferrule_gen.front.load import read_document, spell
from support.contexts import inside
from support.workspace import Workspace

TEXTS = "ON off NO yes y 2024-01-01 12:30:45 1_000 0b11 1.2.3 0x 1e + . tRUE ="
VALUES = {
    "[~, null, Null, NULL, '', 'null']": [None, None, None, None, "", "null"],
    "[true, True, FALSE, 'true']": [True, True, False, "true"],
    "[1e3, 0.10, +12, -.5, 5., 010, 0o14, 0xC]": [1000, Decimal("0.10"), 12, Decimal("-0.5"), 5, 10, 12, 12],
    "[9007199254740993, 0.30000000000000001]": [9007199254740993, Decimal("0.30000000000000001")],
    "{200: a, true: b, null: c, 1.10: d, .inf: e}": {
        "200": "a",
        "true": "b",
        "null": "c",
        "1.10": "d",
        ".inf": "e",
    },
    "[!!str 1, ! 2, !!int '3', !!float 4, !!null '', !!seq [], !!map {}]": ["1", "2", 3, 4, None, [], {}],
    "a:\nb: |\n  12\nc: >-\n  true\n": {"a": None, "b": "12\n", "c": "true"},
    "[&a {x: 1}, *a, &a 2, *a]": [{"x": 1}, {"x": 1}, 2, 2],
    "- &a {x: 1, y: 1}\n- {x: 2, <<: [*a, {y: 3, z: 3}], z: 4, '<<': 5}": [
        {"x": 1, "y": 1},
        {"x": 2, "y": 1, "z": 4, "<<": 5},
    ],
    "\ufeff%YAML 1.2\r\n---\r\n# Größe\r\na: é\r\n\r\n---\r\n": {"a": "é"},
    'a: "\\ud83d\\ude00 \\\\ud83d"': {"a": "\U0001f600 \\ud83d"},
    "a: 1\r\n\t\r\nb:\n  - 'x'\n \t# c\n\t\n  - y": {"a": 1, "b": ["x", "y"]},
    "a: |\n  \tb\n": {"a": "\tb\n"},
}
BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
REFUSALS = {
    "": "1: the file is empty",
    "a: 1\nb: 2\na: 3": '3: the key "a" appears twice',
    "200: a\n'200': b": '2: the key "200" appears twice',
    "a:\n  b: !!binary aGk=": "2: JSON has nothing like the tag !!binary; remove it",
    "a: !include b.yaml": "1: JSON has nothing like the tag !include; remove it",
    "a: !!python/object/apply:os.getcwd []": "1: JSON has nothing like the tag !!python/object",
    "a: !!int b": '1: "b" is no !!int',
    "a: .NaN": "1: JSON has no NaN or Infinity",
    "a: 1e9999999999999999999": "1: a number's exponent has more than 18 digits",
    "[a]: 1": "1: a key must be text",
    "a: 1\n---\nb: 2": "3: the file holds a second document",
    "a: &a [*a]": "1: *a lies inside its own anchor",
    "a: *b": "1: no anchor &b comes before *b",
    "<<: 1": '1: "<<" merges only mappings',
    BOMB: "18: aliases repeat more than 1000000 values",
    "[" * 513 + "]" * 513: "1: nested more than 512 levels deep",
    f"- &a {'[' * 300}{']' * 300}\n- {'[' * 300}*a{']' * 300}": "2: nested more than 512 levels deep",
    "a:\n\tb: 1": "2:1: not YAML: found character that cannot start any token while scanning for the "
    "next token; indent with spaces, not tabs",
    "a: é\nb: \x01": "2: not YAML: control characters are not allowed",
    'a: "\\ud83d"': "1: a surrogate escape is unpaired",
}


class Reading(Workspace):
    def read(self, text):
        self.write("s.yaml", text.encode())
        with inside(self.folder):
            return read_document(Path("s.yaml"))

    def test_what_only_yaml_1_1_gives_a_type_is_text(self):
        self.assertEqual(self.read(f"[{', '.join(TEXTS.split())}]"), TEXTS.split())

    def test_values(self):
        for text, expected in VALUES.items():
            with self.subTest(text):
                self.assertEqual(spell(self.read(text)), spell(expected))

    def test_refusals_name_the_line(self):
        for text, expected in REFUSALS.items():
            with self.subTest(expected):
                with self.assertRaises(Refusal) as caught:
                    self.read(text)
                self.assertEqual(str(caught.exception)[: len(expected) + 7], f"s.yaml:{expected}")


class Generating(Workspace):
    def test_schema_reference_and_options_may_all_be_yaml(self):
        self.write("my schémas/fan.yml", b"properties:\r\n  mode: {$ref: 'mode.YAML'}\r\n")
        self.write("my schémas/mode.YAML", b"enum: [ON, OFF]")
        self.write("options.yaml", b"/properties/mode: {name: state}")
        self.generate("my schémas/fan.yml", "--options", "options.yaml", "-o", "out", "--depfile", "fan.d")
        self.assertRegex(self.contents("out")["fan.h"].decode(), r"(?s)FAN_MODE_ON,.* fan_mode state;")
        self.assertIn("mode.YAML", (self.folder / "fan.d").read_text())

    def test_only_yaml_needs_pyyaml(self):
        self.write("modules/yaml.py", b"raise ModuleNotFoundError(name='yaml')")
        self.generate(self.write("s.json", {}), "-o", "out", PYTHONPATH="modules")
        done = self.generate(self.write("s.yaml", b"{}"), "-o", "out", status=1, PYTHONPATH="modules")
        self.assertRegex(done.stderr, "s.yaml: YAML needs PyYAML; run: .* pip install PyYAML")
