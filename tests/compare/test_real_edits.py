"""--compare on single edits to real schemas. The table `compare` of `make bench` is the long run."""

from ferrule_gen.compare.comparison import Proved, Refuted
from ferrule_gen.front.load import spell
from support.exact_json import dumps, loads
from support.oracle import exact_oracle
from support.real_edits import copy_of_family, trials
from support.schema_edits import compare_files
from support.workspace import Workspace

LARGEST = 20_000  # Bytes. Loading the schemas above this would take most of the time.


class RealEdits(Workspace):
    def check(self, paths, edits):
        verdicts = set()
        with exact_oracle() as oracle:
            for path in (path for path in paths if path.stat().st_size < LARGEST):
                self.assertEqual(compare_files(path, path), Proved(), path)
                for trial in trials(path, edits):
                    with self.subTest(path=path, edited=trial.pointer):
                        self.assertIsInstance(trial.verdict, (Proved, Refuted))
                        verdicts.add(type(trial.verdict))
                        if isinstance(trial.verdict, Refuted) and is_self_contained(trial.old):
                            document = loads(spell(trial.verdict.document))
                            accepted = [oracle(schema)(document) for schema in (trial.old, trial.new)]
                            self.assertEqual(accepted, [True, False], document)
        self.assertEqual(verdicts, {Proved, Refuted})

    def test_corpus(self):
        self.check(copy_of_family("corpus", self.folder), 1)

    def test_firmware(self):
        self.check(copy_of_family("firmware", self.folder), 2)

    def test_ocpp(self):
        self.check(copy_of_family("OCPP", self.folder)[::4], 1)


def is_self_contained(schema):
    text = dumps(schema)
    return text.count(b'"$ref":"') == text.count(b'"$ref":"#')
