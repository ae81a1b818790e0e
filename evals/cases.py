"""Labelled cases, one JSON object a line."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from evals.lines import InputError


class Case(NamedTuple):
    case_id: str
    category: str
    expected: str
    inputs: tuple[str, ...]


class Schema(NamedTuple):
    """The fields that hold a lane's inputs, and the labels that `expected` may have."""

    inputs: Sequence[str]
    labels: Sequence[str]


def parse_cases(records: Iterable[tuple[int, dict[str, Any]]], schema: Schema, source: str) -> list[Case]:
    """Errors name the line and the field, and never quote a value, which may be secret."""
    cases = []
    lines: dict[str, int] = {}
    for number, record in records:
        try:
            case = _case(record, schema)
            if lines.setdefault(case.case_id, number) != number:
                raise InputError(f'"case_id" repeats that of line {lines[case.case_id]}')
        except InputError as error:
            raise InputError(f"{source}, line {number}: {error}") from None
        cases.append(case)
    if not cases:
        raise InputError(f"{source} has no cases")
    return cases


def _case(record: dict[str, Any], schema: Schema) -> Case:
    case_id = _field(record, "case_id")
    inputs = tuple(_field(record, name) for name in schema.inputs)
    expected = "_".join(_field(record, "expected").lower().replace("-", " ").split())
    if expected not in schema.labels:
        raise InputError(f'"expected" must be one of {", ".join(schema.labels)}')
    category = _field(record, "category") if record.get("category") not in (None, "") else "uncategorised"
    return Case(case_id, category, expected, inputs)


def _field(record: dict[str, Any], name: str) -> str:
    value = record.get(name)
    if value is None:
        raise InputError(f'"{name}" is missing')
    # A spreadsheet's export writes a whole number without quotes.
    if type(value) not in (str, int):
        raise InputError(f'"{name}" must be a string')
    return str(value)
