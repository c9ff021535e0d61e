"""Fixed point, times, UUIDs and bytes. Expected values come from Python's own libraries and from RFC 4648."""

import base64
import json
import re
import tempfile
import unittest
from datetime import datetime, timedelta, timezone
from decimal import ROUND_HALF_UP, Context, Decimal
from pathlib import Path
from random import Random

from ferrule_gen.errors import Refusal
from ferrule_gen.runtime_files import CORE
from support import cortex_m4
from support.cortex_m4 import SCHEMA, binutil
from support.typed import NUMBER, STRING, array, closed, generate, run_both_tiers, write_files

EXACT = Context(prec=200, rounding=ROUND_HALF_UP)


def each_line(schema, options, shown, lines):
    """For each line: what `shown` prints of `v` and the text that it encodes to, or the failure's cause."""
    printed = run_both_tiers(
        schema,
        f"""
        static char line[4096];
        while (fgets(line, sizeof line, stdin)) {{
            frl_context_init(&cx, memory, DOC_PARSE_MEMORY(strlen(line)) * 4);
            if (PARSED(v, line) == FRL_OK) {{
                {shown}
                printf(" %.*s\\n", (int)output_len, output);
            }} else {{
                printf("%s\\n", frl_cause_meaning(cx.error.cause));
            }}
        }}
        """,
        options={"": options},
        stdin="".join(f"{line}\n" for line in lines).encode(),
    )
    return dict(zip(lines, printed.splitlines(), strict=True))


def escaped(rng, text):
    return '"' + "".join(f"\\u{ord(c):04x}" if rng.random() < 0.05 else c for c in text) + '"'


class FixedPoint(unittest.TestCase):
    def test_tenths(self):
        celsius = {**NUMBER, "minimum": -40, "exclusiveMaximum": 125.05, "default": 21.5}
        run_both_tiers(
            closed(
                temp=celsius, gain={**NUMBER, "enum": [0.5, 2]}, any=NUMBER, real=NUMBER, all=array(NUMBER)
            ),
            """
            EXPECT_TYPE(v.temp, int16_t);
            EXPECT_TYPE(v.any, int32_t);
            EXPECT_TYPE(v.real, double);
            EXPECT(DOC_TEMP_MIN == -400 && DOC_TEMP_MAX == 1250 && DOC_TEMP_SCALE == 10);
            EXPECT(doc_get_temp(&v) == 215 && DOC_GAIN_0_5 == 500);
            ROUND_TRIP(v, {"temp":21.4,"any":-2147483.648,"all":[0,-0.001,12]});
            EXPECT(v.temp == 214 && v.any == INT32_MIN && v.all.items[2] == 12000);
            EXPECT_NO_SPACE(DECIMALS, {"temp":21.45});
            EXPECT_NO_SPACE(FIXED_RANGE, {"any":2147483.648});
            v = (doc){.temp = 1251, .has_temp = true};
            EXPECT(ENCODED(v) == FRL_SCHEMA_VALIDATION && cx.error.keyword == FRL_KW_EXCLUSIVE_MAXIMUM);
            """,
            options={
                "defaults": {"fixed": 3},
                "/properties/temp": {"fixed": 1, "integer": "int16"},
                "/properties/real": {"fixed": False},
            },
        )

    def test_rounding_keeps_the_rules(self):
        run_both_tiers(
            closed(
                rate={**NUMBER, "exclusiveMinimum": 0, "maximum": 0.99}, step={**NUMBER, "multipleOf": 0.25}
            ),
            """
            PARSE(v, {"rate":0.01});
            EXPECT_JSON(v, {"rate":0.1});
            PARSE(v, {"rate":0.99,"step":0.5});
            EXPECT_JSON(v, {"rate":0.9,"step":0.5});
            EXPECT_NO_SPACE(DECIMALS, {"step":0.25});
            """,
            options={"defaults": {"fixed": 1, "round": True}},
        )
        with self.assertRaisesRegex(Refusal, "no valid number has only 1 decimals"):
            generate({**NUMBER, "minimum": 0.01, "maximum": 0.02}, options={"": {"fixed": 1}})

    def test_against_decimal_arithmetic(self):
        rng = Random(1)

        def number():
            whole = rng.choice(["0", str(rng.randrange(1000)), str(rng.randrange(10**12))])
            fraction = "".join(rng.choices("0004599", k=rng.choice([0, 1, 8, 9, 25])))
            exponent = rng.choice(["", "", f"e{rng.randint(-30, 12)}"])
            return rng.choice(["", "-"]) + whole + ("." + fraction) * bool(fraction) + exponent

        edges = ["92233720368.54775807", "92233720368.547758074", "92233720368.547758075", "0e99", "1e-400"]
        lines = list(dict.fromkeys([*edges, *(number() for _ in range(600))]))
        for rounds in (False, True):
            options = {"fixed": 8, "integer": "int64", "round": rounds}
            for line, outcome in each_line(NUMBER, options, 'printf("%lld", (long long)v);', lines).items():
                exact = Decimal(line).scaleb(8, EXACT)
                units = int(exact.to_integral_value(context=EXACT))
                if abs(units) >= 2**63:
                    self.assertIn("too large", outcome, line)
                elif units != exact and not rounds:
                    self.assertIn("more decimals", outcome, line)
                else:
                    stored, written = outcome.split()
                    self.assertEqual(
                        (int(stored), Decimal(written)), (units, Decimal(units).scaleb(-8)), line
                    )
                    self.assertRegex(written, r"^-?(0|[1-9]\d*)(\.\d*[1-9])?(e-[78])?$")
                    self.assertEqual("e" in written, 0 < abs(units) < 100)

    def test_a_cortex_m0_links_no_floating_point(self):
        def routines(options):
            main = """
                #include "doc.h"
                frl_status echo(frl_context *cx, doc *value, char *text, size_t *len) {
                    frl_status status = doc_parse(cx, value, text, *len);
                    return status ? status : doc_encode(cx, value, text, *len, len);
                }\n"""
            gcc = cortex_m4.GCC.with_flags("-mcpu=cortex-m0")  # The last -mcpu counts.
            with tempfile.TemporaryDirectory() as temporary:
                folder = Path(temporary)
                write_files(
                    folder,
                    {
                        **generate(json.loads(SCHEMA.read_bytes(), parse_float=Decimal), options=options),
                        "main.c": main,
                    },
                )
                core = gcc.object(CORE / "frl_core.c")
                gcc.run(
                    *folder.glob("*.c"),
                    core,
                    "-nostartfiles",
                    "-Wl,--gc-sections,-e,echo",
                    "-o",
                    folder / "image",
                )
                symbols = binutil("nm", folder / "image")
            return re.findall(r"__aeabi_(?:[df]|\w+2[df])\w*|\w*(?:double|float)\w*", symbols)

        self.assertNotEqual(routines({}), [])
        self.assertEqual(routines({"defaults": {"fixed": 3}}), [])


class Times(unittest.TestCase):
    def test_what_milliseconds_cannot_hold(self):
        time = {**STRING, "format": "date-time"}
        run_both_tiers(
            closed(at=time, coarse=time, text=time),
            """
            EXPECT_TYPE(v.at, int64_t);
            EXPECT_TYPE(v.text, frl_str);
            ROUND_TRIP(v, {"at":"1969-12-31T23:59:59.999Z"});
            EXPECT(v.at == -1);
            PARSE(v, {"at":"1970-01-01t01:00:01.000000000000+01:00","coarse":"1998-12-31T23:59:60.5Z"});
            EXPECT_JSON(v, {"at":"1970-01-01T00:00:01Z","coarse":"1998-12-31T23:59:59.999Z"});
            EXPECT_NO_SPACE(FINER_TIME, {"at":"2025-01-02T03:04:05.0001Z"});
            EXPECT_NO_SPACE(FINER_TIME, {"at":"2025-01-02T03:04:05.0000000001Z"});
            EXPECT_NO_SPACE(FINER_TIME, {"at":"1998-12-31T23:59:60Z"});
            EXPECT_NO_SPACE(NOT_A_TIME, {"at":"2025-01-02T03:04:05"});
            EXPECT_NO_SPACE(TIME_RANGE, {"at":"9999-12-31T23:59:59-01:00"});
            v = (doc){.at = INT64_MAX, .has_at = true};
            EXPECT(ENCODED(v) == FRL_SCHEMA_VALIDATION && cx.error.cause == FRL_CAUSE_TIME_RANGE);
            """,
            options={
                "defaults": {"convert": ["date-time"]},
                "/properties/coarse": {"round": True},
                "/properties/text": {"convert": False},
            },
        )

    def test_against_datetime(self):
        rng, epoch = Random(1), datetime(1970, 1, 1, tzinfo=timezone.utc)
        expected = {}
        for _ in range(200):
            ms = rng.randrange(-60 * 10**12, 250 * 10**12) // (unit := rng.choice([1, 1000])) * unit
            time = epoch + timedelta(milliseconds=ms)
            local = time.astimezone(timezone(timedelta(minutes=rng.randint(-1439, 1439))))
            written = time.isoformat(timespec="milliseconds" if ms % 1000 else "seconds").replace(
                "+00:00", "Z"
            )
            expected[escaped(rng, local.isoformat())] = f'{ms} "{written}"'
        shown = 'printf("%lld", (long long)v);'
        self.assertEqual(each_line(STRING, {"convert": "date-time"}, shown, list(expected)), expected)


class Bytes(unittest.TestCase):
    SHOWN = 'for (size_t i = 0; i < v.len; i++) printf("%02x", v.bytes[i]);'

    def test_against_the_standard_library(self):
        encodings = {
            "base64": lambda data: base64.b64encode(data).decode(),
            "base64url": lambda data: base64.urlsafe_b64encode(data).decode().rstrip("="),
            "hex-upper": lambda data: data.hex().upper(),
        }
        rng = Random(1)
        for name, encode in encodings.items():
            samples = [rng.randbytes(size) for size in [*range(70), 400]]
            expected = {escaped(rng, encode(data)): f'{data.hex()} "{encode(data)}"' for data in samples}
            expected |= {f'"{encode(data)}"': f'{data.hex()} "{encode(data)}"' for data in samples}
            self.assertEqual(each_line(STRING, {"convert": name}, self.SHOWN, list(expected)), expected)

    def test_one_wrong_character_at_any_place(self):
        texts = {
            "base64": ("QUJD" * 11, "@[`{:.,-_*é"),
            "hex": ("0aF9" * 9, "/:@G`g\x7f"),
            "uuid": ("f81d4fae-7dec-11d0-a765-00a0c91e6bf6", "/:@G`g"),
        }
        for name, (text, wrong) in texts.items():
            lines = [f'"{text[:at]}{c}{text[at + 1 :]}"' for at in range(len(text)) for c in wrong]
            lines += [f'"{text}{end}"' for end in ("Zh==", "Zm9=", "Z===", "Zg==Zg", "Zg=A", "=")]
            (outcome,) = set(each_line(STRING, {"convert": name}, "", lines).values())
            self.assertIn("no UUID" if name == "uuid" else "base64 or hex", outcome)

    def test_inline_bytes_and_malformed_text(self):
        run_both_tiers(
            closed(
                key={**STRING, "contentEncoding": "base64", "maxLength": 4},
                blob={**STRING, "format": "byte"},
                mac={**STRING, "pattern": "^[0-9a-fA-F]{4}$"},
                short_=STRING,
                id={**STRING, "format": "uuid"},
            ),
            """
            EXPECT(sizeof v.key.bytes == 3 && sizeof v.mac.bytes == 2 && sizeof v.id == 16);
            PARSE(v, {"key":"Zm8","blob":"Zm9vYg==","mac":"0aFf"});
            EXPECT(v.key.len == 2 && v.mac.bytes[1] == 255);
            EXPECT_JSON(v, {"key":"Zm8=","blob":"Zm9vYg==","mac":"0aff"});
            PARSE(v, {"id":"F81D4FAE-7dec-11d0-a765-00a0c91e6bf6"});
            EXPECT(v.id.bytes[0] == 0xf8 && v.id.bytes[15] == 0xf6);
            EXPECT_JSON(v, {"id":"f81d4fae-7dec-11d0-a765-00a0c91e6bf6"});
            EXPECT_NO_SPACE(CAPACITY, {"short_":"000102"});
            EXPECT_NO_SPACE(NOT_BYTES, {"short_":"000"});
            EXPECT_NO_SPACE(NOT_A_UUID, {"id":"f81d4fae-7dec-11d0-a765-00a0c91e6bf"});
            EXPECT_NO_SPACE(NOT_A_UUID, {"id":"f81d4fae-7dec-11d0-a765-00a0c91e6bf66"});
            const char *bad[] = {"Z", "Zg=", "Zg===", "Zh==", "Zg==Zg==", "Zm9v=", "Zm-v", "Zm9 v", "Zm9é"};
            for (size_t i = 0; i < COUNT(bad); i++) {
                char text[64];
                snprintf(text, sizeof text, JSON({"blob":"%s"}), bad[i]);
                EXPECT(PARSED(v, text) == FRL_NO_SPACE && cx.error.cause == FRL_CAUSE_NOT_BYTES);
            }

            doc copy;
            v = (doc){0};
            EXPECT(doc_set_key(NULL, &v, "food", 4) == FRL_NO_SPACE && !v.has_key);
            EXPECT(doc_set_key(NULL, &v, "foo", 3) == FRL_OK && doc_set_blob(&cx, &v, "fooba", 5) == FRL_OK);
            EXPECT_JSON(v, {"key":"Zm9v","blob":"Zm9vYmE="});
            EXPECT(doc_copy(&cx, &copy, &v) == FRL_OK && copy.blob.bytes != v.blob.bytes);
            v.key.len = copy.key.len = 2;
            v.key.bytes[2] = 0;
            EXPECT(doc_equal(&v, &copy));
            v.key.bytes[1] = 0;
            EXPECT(!doc_equal(&v, &copy));
            v.key.len = 4;
            EXPECT(ENCODED(v) == FRL_SCHEMA_VALIDATION && cx.error.cause == FRL_CAUSE_PAST_CAPACITY);
            v = (doc){.blob = {NULL, 1}, .has_blob = true};
            EXPECT(ENCODED(v) == FRL_SCHEMA_VALIDATION && cx.error.cause == FRL_CAUSE_NULL_POINTER);
            v = (doc){.mac = {1, {0}}, .has_mac = true};
            EXPECT(ENCODED(v) == FRL_SCHEMA_VALIDATION && cx.error.keyword == FRL_KW_PATTERN);
            """,
            options={
                "defaults": {"convert": ["base64", "uuid"]},
                "/properties/mac": {"convert": "hex"},
                "/properties/short_": {"convert": "hex", "capacity": 2},
            },
        )

    def test_formats_are_types_in_openapi(self):
        formats = {
            "int32": "integer",
            "int64": "integer",
            "float": "number",
            "byte": "string",
            "uuid": "string",
        }
        pump = closed({f"a_{name}": {"type": kind, "format": name} for name, kind in formats.items()})
        header = generate({"openapi": "3.0.3", "components": {"schemas": {"Pump": pump}}})["doc.h"]
        for line in (
            "int32_t a_int32",
            "int64_t a_int64",
            "float a_float",
            "frl_bytes a_byte",
            "frl_str a_uuid",
        ):
            self.assertIn(line, header)
