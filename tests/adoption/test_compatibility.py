"""Objects that link together agree on the runtime's layouts, and a target that cannot work is told so."""

import re
import subprocess
import sys
import unittest

from ferrule_gen.abi import derived_abi, stated_abi
from ferrule_gen.runtime_files import INCLUDE, core_headers
from support.consumer import ConsumerTest, attempt, copy_checkout, replace, run
from support.places import ROOT

HEADERS = "".join(f'#include "{path}"\n' for path in core_headers())


def compile_text(source, compiler, *flags, check=True):
    command = [compiler, f"-I{INCLUDE}", *flags, "-xc", "-", "-o", "-"]
    return subprocess.run(command, input=source, capture_output=True, text=True, check=check)


class Layouts(unittest.TestCase):
    def sizes(self, *command):
        structs = re.findall(
            r"\b(?:struct|union) frl_\w+(?= \{)", compile_text(HEADERS, *command, "-E").stdout
        )
        measured = {*map("sizeof({})".format, structs), "FRL_JSON_MEMORY(1000)"}
        probes = [f'__asm__("# {each} = %c0" : : "i"({each}));' for each in measured]
        assembly = compile_text(f"{HEADERS}void probe(void) {{ {''.join(probes)} }}", *command, "-S").stdout
        return dict(re.findall(r"# (\S.*) = (\d+)", assembly))

    def test_no_flag_changes_one(self):
        for compiler in ("gcc", "aarch64-linux-gnu-gcc"):
            usual = self.sizes(compiler, "-O2")
            self.assertIn("sizeof(struct frl_scan)", usual)
            for flags in ("-O2 -mgeneral-regs-only", "-Os -DFRL_PORTABLE", "-O0 -ffreestanding"):
                with self.subTest(compiler, flags=flags):
                    sizes = self.sizes(compiler, *flags.split())
                    shared = sizes.keys() & usual.keys()
                    self.assertEqual({key: sizes[key] for key in shared}, {key: usual[key] for key in shared})

    def test_a_16_bit_int_is_refused(self):
        flags = ("--target=msp430", "-ffreestanding", "-fsyntax-only")
        errors = compile_text('#include "frl_core.h"', "clang", *flags, check=False).stderr
        self.assertRegex(re.search("error: .*", errors)[0], "static.assert.*16-bit int")


class Abi(ConsumerTest):
    def test_is_current(self):
        self.assertEqual(stated_abi(), derived_abi(), "run `make regen`")

    def test_follows_the_headers_code_and_not_their_comments(self):
        other = copy_checkout(self.folder())
        header = other / "runtime/include/internal/frl_scan.h"

        def errors():
            """Of code that the other checkout generates, when it is compiled against this one."""
            run(sys.executable, "-m", "ferrule_gen.abi", cwd=other / "gen")
            run(other / "tools/ferrule-gen", "examples/demo/thermostat.json", "-o", "out", cwd=other)
            return attempt("cc", "-fsyntax-only", f"-I{INCLUDE}", other / "out/thermostat.c").stdout

        replace(header, "struct frl_scan {", 'struct frl_scan /* "reworded" */\n{')
        self.assertEqual(errors(), "")
        replace(header, "\n{", "\n{ int added;")
        self.assertIn("thermostat.h and the ferrule runtime do not match", errors())


class Version(unittest.TestCase):
    def test_header_cmake_and_python_package_agree(self):
        macros = "FRL_VERSION_MAJOR FRL_VERSION_MINOR FRL_VERSION_PATCH FRL_VERSION_STRING"
        text = compile_text(f'#include "frl_core.h"\n{macros}', "gcc", "-E", "-P").stdout
        *numbers, quoted = text.split()[-4:]
        version = ".".join(numbers)
        self.assertEqual(quoted, f'"{version}"')
        self.assertIn(f"project(ferrule VERSION {version} ", (ROOT / "CMakeLists.txt").read_text())
        self.assertIn(f"\nversion = {quoted}\n", (ROOT / "pyproject.toml").read_text())
