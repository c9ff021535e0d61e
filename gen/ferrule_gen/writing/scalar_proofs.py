"""Proofs for numbers, strings, enums, booleans and raw JSON. See note [proofs]."""

from collections.abc import Callable
from functools import partial

from ..front.constraints import (
    BOOLEAN,
    JSON_TYPES,
    Among,
    Atom,
    JsonType,
    Node,
)
from ..logic.expand import Expander
from ..logic.formula import FALSE, TRUE
from ..patterns import Pattern
from ..types.layout import Layout
from ..types.shapes import (
    RAW,
    Boolean,
    Converted,
    Enumeration,
    Integer,
    Real,
    String,
    json_types_of,
)
from . import atom_proofs
from .conditions import NO, YES, all_of, choice, truth
from .constants import Fixed
from .formula_proofs import HOLDS, FormulaProver, ProofGoal
from .type_facts import TypeFacts
from .values import StoredValue


class ScalarProver:
    def __init__(
        self,
        expander: Expander,
        layout: Layout,
        type_facts: TypeFacts,
        formulas: FormulaProver,
        matcher: Callable[[Pattern], str] | None,
    ) -> None:
        self._expander = expander
        self._layout = layout
        self._facts = type_facts
        self._formulas = formulas
        self._is_for_dedicated_code = matcher is not None
        self._matcher = matcher or (lambda _: "matches")

    def prove(
        self, nodes: tuple[Node, ...], value: StoredValue, goal: ProofGoal, constant: Fixed | None
    ) -> str:
        shape = value.shape

        def of_json_type(
            json_type: JsonType, of_atom: Callable[[Atom, ProofGoal], str] = lambda *_: NO
        ) -> str:
            return self._formulas.prove(self._expander.all_hold(nodes, json_type), goal, of_atom)

        if constant and isinstance(shape, (Boolean, Integer)):
            return self.prove_constant(nodes, constant, goal)
        if isinstance(shape, Boolean):
            return choice(f"FRL_FLAG({value.lvalue})", *map(of_json_type, BOOLEAN))
        if isinstance(shape, Integer):
            return of_json_type(
                JsonType.NUMBER,
                lambda atom, g: atom_proofs.of_integer(atom, value.lvalue, shape.range, holds=g.holds),
            )
        if isinstance(shape, Enumeration):
            return self._of_enum(nodes, value, goal)
        if shape is RAW:
            return self.prove_raw(nodes, value.lvalue, goal)
        if isinstance(shape, Real) and not constant and self._is_for_dedicated_code:
            constraints = self._facts.constraints_of(shape)
            return of_json_type(
                JsonType.NUMBER,
                lambda atom, g: atom_proofs.of_real(atom, value, constraints, holds=g.holds),
            )
        if isinstance(shape, Converted) and not constant:
            return of_json_type(
                json_types_of(shape)[0],
                lambda atom, g: atom_proofs.of_converted(atom, value, holds=g.holds),
            )
        if isinstance(shape, String) and not constant:
            return of_json_type(JsonType.STRING, partial(self.prove_text, value.text))
        return all_of(map(of_json_type, json_types_of(shape)))

    def prove_constant(self, nodes: tuple[Node, ...], constant: Fixed, goal: ProofGoal = HOLDS) -> str:
        def of_atom(atom: Atom, goal: ProofGoal) -> str:
            verdict = atom_proofs.satisfies(atom, constant.value)
            return NO if verdict is None else truth(verdict == goal.holds)

        return self._formulas.prove(self._expander.all_hold(nodes, constant.json_type), goal, of_atom)

    def prove_text(self, text: str, atom: Atom, goal: ProofGoal) -> str:
        return atom_proofs.of_string(atom, text, self._matcher, holds=goal.holds)

    def prove_raw(self, nodes: tuple[Node, ...], lvalue: str, goal: ProofGoal) -> str:
        """Only the JSON type of an frl_json is looked at."""
        wanted = TRUE if goal.holds else FALSE
        json_types = [
            json_type for json_type in JSON_TYPES if self._expander.all_hold(nodes, json_type) is wanted
        ]
        if len(json_types) in (0, len(JSON_TYPES)):
            return truth(json_types)
        return f"frl_is_of_type({lvalue}, {' | '.join(f'FRL_TYPE_{each.name}' for each in json_types)})"

    def _of_enum(self, nodes: tuple[Node, ...], value: StoredValue, goal: ProofGoal) -> str:
        assert isinstance(value.shape, Enumeration)

        formula, strings = self._expander.all_hold(nodes, JsonType.STRING), value.shape.values
        if isinstance(formula.atom, Among):
            listed = set(formula.atom.values)
            return atom_proofs.of_enum(
                self._layout, value, [text for text in strings if (text in listed) == goal.holds]
            )
        proved = [
            text for text in strings if self.prove_constant(nodes, Fixed(JsonType.STRING, text), goal) == YES
        ]
        return atom_proofs.of_enum(self._layout, value, proved)
