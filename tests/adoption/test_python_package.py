"""The generator builds and installs as a wheel, offline, and then serves the plain-Makefile example."""

import os
import shutil
import sys

from support.consumer import ConsumerTest, attempt, copy_checkout, replace, run

DEBIAN_MODULES = "/usr/lib/python3/dist-packages"  # tools/setup puts the build back end there.


class PythonPackage(ConsumerTest):
    @classmethod
    def setUpClass(cls):
        source, target = copy_checkout(cls.folder()), cls.folder()
        offline = ("--isolated", "--no-index", "--no-deps", "--no-build-isolation", "--no-compile")
        run(
            sys.executable,
            "-m",
            "pip",
            "install",
            *offline,
            "--target",
            target,
            source,
            PYTHONPATH=DEBIAN_MODULES,
        )
        shutil.rmtree(source)
        cls.generator = target / "bin/ferrule-gen"
        cls.installed = {"PYTHONPATH": str(target), "PATH": f"{target / 'bin'}:{os.environ['PATH']}"}

    def test_makefile_example(self):
        schemas = self.example("cmake")
        project = self.example("makefile", schemas.parent)
        self.check_verdict_follows_schema(
            schemas, project / "build/gauge", lambda: run("make", cwd=project, **self.installed)
        )

        replace(project / "build/frl_version.h", "#define FRL_GEN_ABI ", "#define FRL_GEN_ABI 1 + ")
        compiled = attempt("cc", "-fsyntax-only", project / "build/reading.c")
        self.assertRegex(compiled.stdout, "error: .*reading.h and the ferrule runtime do not match")

    def test_holds_what_try_and_a_registry_need(self):
        project = self.example("registry")
        trying = ("schemas/note.json", "--try", "goldens/note.json")
        self.assertIn("valid", run(self.generator, *trying, cwd=project, **self.installed))
        run(self.generator, "--registry", "schemas/registry.json", "-o", ".", cwd=project, **self.installed)
        self.assertIn('"ArtifactRef"', (project / "kinds.c").read_text())
