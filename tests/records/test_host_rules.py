"""A host's rules reach its programs and its command, so that neither stores what they refuse."""

import json

from support.consumer import ConsumerTest, attempt, build, configure, replace, run
from support.places import BUILD

RULES = """
#include "frl_rule.h"
#include "note.h"

static frl_status check_note(const frl_subject *subject) {
    const note *value = subject->value;
    return frl_blame(subject, "text", strstr(value->text.text, "password") ? FRL_ACCESS_DENIED : FRL_OK);
}

const frl_rule kinds_rules[] = {{"Note", "1.0.0", check_note, NULL}, {0}};
"""


class HostRules(ConsumerTest):
    def test_the_command_and_the_program_obey_them(self):
        prefix, project = self.folder(), self.example("registry")
        run("cmake", "--install", BUILD, "--prefix", prefix)
        (project / "rules.c").write_text(RULES)
        replace(project / "CMakeLists.txt", "COMMAND logbook", "COMMAND logbook RULES rules.c")
        configure(project, f"-DCMAKE_PREFIX_PATH={prefix}")
        build(project)
        self.assertEqual(attempt(project / "build/write_note", "my password").stdout, "ACCESS_DENIED\n")

        command, record = project / "build/logbook", project / "record.json"
        store = (command, "store", "--root", project / "store")
        run(*store, "init")
        note = json.loads(run(project / "build/write_note", "Pump 2 serviced."))
        record.write_text(json.dumps(note | {"text": "my password"}))
        for words in ((command, "validate", record), (*store, "put", record, "--created-by", "fitter")):
            self.assertRegex(attempt(*words).stdout, r"^\[ACCESS_DENIED\] .*/text")
        record.write_text(json.dumps(note))
        run(*store, "put", record, "--created-by", "fitter")

        for old, new, words in [
            ('"1.0.0"', '"0.9.0"', "lacks a rule"),
            ('"Note"', '"Nose"', "the kind Nose"),
        ]:
            (project / "rules.c").write_text(RULES.replace(old, new))
            build(project)
            done = attempt(command, "registry", "check", "--root", project)
            self.assertEqual(done.returncode, 1)
            self.assertIn(words, done.stdout)
