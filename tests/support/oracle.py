"""Python jsonschema as a second opinion, corrected where it departs from the specification."""

import functools
import itertools
import json
import subprocess
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from decimal import Decimal
from fractions import Fraction
from types import SimpleNamespace
from typing import Any
from unittest import mock

from jsonschema import Draft202012Validator, ValidationError, _utils, validators

from support.places import SUPPORT

Oracle = Callable[[Any], Callable[[Any], bool]]


@contextmanager
def exact_oracle() -> Iterator[Oracle]:
    """Gives a function from a schema to its test of validity, both on the values of exact_json."""
    with ExitStack() as stack:
        command = ["node", str(SUPPORT / "regex_search.js")]
        pipe = subprocess.PIPE
        node = stack.enter_context(subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True))

        @functools.cache
        def search(pattern: str, text: str) -> bool:
            assert node.stdin
            assert node.stdout
            print(json.dumps([pattern, text]), file=node.stdin, flush=True)
            return bool(json.loads(node.stdout.readline()))

        # Four keywords and their helpers call `re`, whose dialect is not ECMA-262.
        for module in ("_keywords", "_legacy_keywords", "_utils"):
            stack.enter_context(mock.patch(f"jsonschema.{module}.re", SimpleNamespace(search=search)))
        yield _validity_test


def _validity_test(schema: Any) -> Callable[[Any], bool]:
    validator = _corrected(validators.validator_for(schema, Draft202012Validator))
    if isinstance(schema, dict):
        # On meeting $schema again through a reference, jsonschema would return to its own class.
        schema = {keyword: value for keyword, value in schema.items() if keyword != "$schema"}
    is_valid: Callable[[Any], bool] = validator(schema).is_valid
    return is_valid


@functools.cache
def _corrected(draft: Any) -> Any:
    return validators.extend(
        draft,
        {"multipleOf": _multiple_of, "uniqueItems": _unique_items},
        type_checker=draft.TYPE_CHECKER.redefine("integer", _is_integer),
    )


def _is_integer(_checker: object, value: object) -> bool:
    return type(value) is int or (isinstance(value, Decimal) and value == value.to_integral_value())


def _multiple_of(validator: Any, step: Any, value: Any, _schema: object) -> Iterator[ValidationError]:
    if validator.is_type(value, "number") and Fraction(value) % Fraction(step):
        yield ValidationError("multipleOf")


def _unique_items(
    _validator: object, unique: object, value: object, _schema: object
) -> Iterator[ValidationError]:
    """The original compares neighbours after sorting, and so passes [[1], [true], [1]]."""
    if (
        unique
        and isinstance(value, list)
        and any(_utils.equal(*pair) for pair in itertools.combinations(value, 2))
    ):
        yield ValidationError("uniqueItems")
