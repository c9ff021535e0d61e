"""--check gives the same answer whichever version of re2c wrote the files."""

import os
import shutil

from support.consumer import ConsumerTest, attempt, replace, run
from support.places import ROOT

# Versions differ in the layout and the order of their comparisons.
OTHER_RE2C = """#!/bin/sh
[ "$1" != --version ] || exec echo re2c 9.10.11
"{re2c}" --nested-ifs "$@" | sed 's/yybm\\[\\]/yybm[256]/; s/at++;/++at;/'
"""


class OtherRe2c(ConsumerTest):
    def test_check(self):
        project, other = self.example("registry"), self.folder() / "re2c"
        other.write_text(OTHER_RE2C.format(re2c=shutil.which("re2c")))
        other.chmod(0o755)
        replace(project / "schemas/note.json", '"maxLength": 41', '"pattern": "^note_[0-9a-f-]+$"')
        generate = (ROOT / "tools/ferrule-gen", "--registry", "schemas/registry.json", "-o", "out")
        run(
            *generate,
            "--repin",
            "--allow-breaking",
            "Note",
            cwd=project,
            PATH=f"{other.parent}:{os.environ['PATH']}",
        )
        self.assertEqual(attempt(*generate, "--check", cwd=project).stdout, "")

        source = project / "out/note.c"
        self.assertIn("re2c 9.10.11", source.read_text())
        replace(source, "++at;", "at += 2;")
        self.assertIn("[GENERATED_DRIFT]", attempt(*generate, "--check", cwd=project).stdout)
