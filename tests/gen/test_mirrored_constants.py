"""The generator's copies of the runtime's sizes and limits are true, on this machine and on a Cortex-M4."""

import importlib
import re
import tempfile
import unittest
from pathlib import Path

from ferrule_gen.emit.encoder.dedicated import name_hash
from support import cortex_m4
from support.toolchain import ROOT, STRICT, BuildError, Toolchain
from support.typed import run_files

GCC = Toolchain("gcc", STRICT)
SOURCES = (
    "include/internal/frl_output.h",
    "include/internal/frl_parse.h",
    "core/error/frl_sites.h",
    "core/machine/frl_name_tree.h",
    "core/stream/frl_stream_state.h",
    "core/pattern/frl_pattern.c",
)
# A constant whose comment starts with a macro's name equals that macro.
MARKED = re.compile(r"^([A-Z_]+) = .*  # (FRL_\w+)", re.MULTILINE)
DERIVED = {"FRL_OUTPUT_SLACK": "FRL_OUTPUT_SLACK - 2", "FRL_PAD": "sizeof FRL_PAD - 1"}
# What C must confirm of the other constants.
CONDITIONS = {
    "emit.encoder.dedicated._NUMBER": "{} >= FRL_NUMBER_TEXT_MAX",
    "emit.encoder.dedicated._WIDEST_QUOTED": "{} <= FRL_OUTPUT_SLACK - 2",
    "patterns.nfa._ALIGNMENT_SLACK": "{} >= _Alignof(tally) - 1",
    "patterns.nfa._COUNTER_BYTES": "{} == sizeof(tally)",
    "patterns.nfa._STEP_BYTES": "{} == sizeof *NFA.reached + sizeof *NFA.waiting + sizeof *NFA.is_reached",
    "tables.arena.NAME_NODE": "{} == sizeof(frl_name_node) + 4",
    "tables.arena.PADDING": "{} == FRL_ALIGNED(1) - 1",
    "tables.memory._KEPT_MARGIN": "{} >= FRL_KEPT_MARGIN + FRL_ALIGNED(1) - 1",
    "tables.memory._WORDS_IN_A_FRAME": "{} * sizeof(uint32_t) <= FRL_FRAME_MEMORY",
    "bit_sets.WORD": "{} == 8 * sizeof(((frl_frame *)0)->words[0])",
    "tables.value_sizes._MEMO": "{} == sizeof(frl_memo)",
    "tables.value_sizes._MEMO_MARGIN": "{} >= 2 * FRL_ALIGNED(1)",
}
# The member that must have room for each limit.
HOLDERS = {
    "patterns.edges._MOST_EDGES": "frl_edge.next",
    "patterns.edges._MOST_REPEATS": "frl_edge.repeats",
    "patterns.dfa.MAX_CELLS": "frl_dfa.start",
    "patterns.nfa.MAX_STEPS": "frl_step.next",
    "tables.layouts._LARGEST_NARROW": "frl_slot.offset",
    "tables.plain.MOST_CLASSES": "frl_frame.member",
    "tables.plain._MOST_REQUIRED": "frl_struct_table.required_count",
    "tables.plain._MOST_TESTS": "frl_scalar_table.test_count",
}


def value_of(constant):
    module, _, name = constant.rpartition(".")
    return getattr(importlib.import_module(f"ferrule_gen.{module}"), name)


def marked():
    package = ROOT / "gen/ferrule_gen"
    return {
        ".".join(
            [*path.relative_to(package).with_suffix("").parts, name]
        ): f"{{}} == {DERIVED.get(macro, macro)}"
        for path in sorted(package.rglob("*.py"))
        for name, macro in MARKED.findall(path.read_text(encoding="utf-8"))
    }


def assertions(conditions):
    return [f'_Static_assert({text.format(value_of(name))}, "{name}");' for name, text in conditions.items()]


def initializer(member, value):
    """The compiler refuses it if the value does not fit."""
    struct, name = member.split(".")
    return f"const {struct} {struct}_with_{name} = {{.{name} = {value}}};"


def compile_with_runtime(toolchain, lines):
    includes = [f'#include "{ROOT / "runtime" / source}"' for source in SOURCES]
    with tempfile.TemporaryDirectory() as temporary:
        source = Path(temporary, "mirrored.c")
        source.write_text("\n".join([*includes, "extern machine NFA;", *lines, ""]), encoding="utf-8")
        toolchain.run("-fsyntax-only", source)


class MirroredConstants(unittest.TestCase):
    def test_the_compiler_confirms_them(self):
        self.assertGreaterEqual(len(marked()), 13)
        lines = assertions(marked()) + assertions(CONDITIONS)
        lines += (initializer(member, value_of(name)) for name, member in HOLDERS.items())
        compile_with_runtime(GCC, lines)
        # Names are padded only where FRL_VECTOR_TARGET is 1.
        compile_with_runtime(cortex_m4.GCC, [line for line in lines if "FRL_PAD" not in line])

    def test_the_compiler_notices_a_limit_that_does_not_fit(self):
        for member in HOLDERS.values():
            with self.subTest(member), self.assertRaisesRegex(BuildError, "changes value"):
                compile_with_runtime(GCC, [initializer(member, 1 << 16)])

    def test_an_encoder_finds_a_declared_name_by_its_hash(self):
        names = ["", "a", "id", "mode", "température", "a_name_that_is_longer_than_sixteen_bytes"]
        checks = [
            f'entry.name = frl_str_of("{name}");'
            f"putchar('0' + frl_names_are_new(&entry, 1, sizeof entry, (const uint16_t[]){{1, {value}}}));"
            for name in names
            for value in (name_hash(name), name_hash(name) ^ 1)
        ]
        includes = '#include "internal/frl_output.h"\n#include <stdio.h>\n'
        main = f"{includes}int main(void) {{ frl_member entry; {''.join(checks)} }}\n"
        self.assertEqual(run_files({"main.c": main}), "01" * len(names))
