"""What the tables and the dedicated code of one source file must know to write its structs."""

from collections.abc import Callable, Sequence

from ..logic.demands import Gatherer
from ..logic.expand import Expander
from ..patterns import Pattern
from ..plan.planner import Planner
from ..plan.states import State
from ..types.layout import Layout, Unit
from ..types.shapes import Union, Variant, reachable
from .proofs import Prover
from .rounding import RoundingRisks
from .type_facts import TypeFacts
from .variants import VariantCheck, VariantChecker


class WritingPlan:
    def __init__(
        self, expander: Expander, gatherer: Gatherer, planner: Planner, layout: Layout, units: Sequence[Unit]
    ) -> None:
        self.facts = TypeFacts(expander, gatherer)
        self.constant_of, self.constant_in = self.facts.constant_of, self.facts.constant_in
        self.constraints_of = self.facts.constraints_of
        self._parts = expander, layout, self.facts

        checker = VariantChecker(*self._parts)
        self.checks: dict[tuple[Union, Variant], tuple[VariantCheck, State]] = {
            (shape, variant): (check, planner.plan(check.node, None))
            for shape in reachable(*(unit.shape for unit in units))
            if isinstance(shape, Union)
            for variant in shape.variants
            if (check := checker.check(shape, variant))
        }
        risks = RoundingRisks(expander, gatherer, self.constraints_of, checker.has_rivals)
        self.risky_reals = risks.find((unit.root, unit.shape) for unit in units)

    def prover(self, matcher: Callable[[Pattern], str], prefix: str) -> Prover:
        """One for dedicated code."""
        return Prover(*self._parts, matcher, prefix)
