"""What the command line chose."""

import sys
from dataclasses import dataclass

from support.corpus import CorpusSet, corpus_sets


@dataclass(frozen=True)
class Options:
    sets: tuple[str, ...]
    skip: tuple[str, ...]
    rounds: int
    symbols: int

    def corpus(self) -> list[CorpusSet]:
        known = {corpus_set.name: corpus_set for corpus_set in corpus_sets() if corpus_set.documents}
        if unknown := set(self.sets) - set(known):
            sys.exit(f"no corpus set {min(unknown)}; choose from {' '.join(known)}")
        return [known[name] for name in self.sets or known]
