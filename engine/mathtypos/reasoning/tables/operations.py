"""The ways in which one column can follow from two others."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from mathtypos.reasoning.intervals import Interval, point
from mathtypos.reasoning.tables import headings
from mathtypos.reasoning.tables.relations import Formula

_HUNDRED = point(100)


class Operation(NamedTuple):
    heading: re.Pattern[str]
    wording: str
    formula: Formula
    is_symmetric: bool = False
    gives_percent: bool = False
    divides: bool = False


def difference(values: Sequence[Interval]) -> Interval:
    return values[0].plus(values[1].negated())


def _ratio(values: Sequence[Interval]) -> Interval:
    return values[0].times(values[1].inverted())


def _percentage(values: Sequence[Interval]) -> Interval:
    return _ratio(values).times(_HUNDRED)


def _change(values: Sequence[Interval]) -> Interval:
    return _percentage(values).plus(point(-100))


PRODUCT = Operation(
    headings.PRODUCT, "{} × {} is", lambda values: values[0].times(values[1]), is_symmetric=True
)
PERCENTAGE = Operation(headings.PERCENTAGE, "{} out of {} is", _percentage, gives_percent=True, divides=True)
RATIO = Operation(headings.RATIO, "{} ÷ {} is", _ratio, divides=True)
INVERSE_RATIO = RATIO._replace(wording="{1} ÷ {0} is", formula=lambda values: _ratio(values[::-1]))
_CHANGE = Operation(
    headings.CHANGE, "The change from {1} to {0} is", _change, gives_percent=True, divides=True
)
OPERATIONS = (
    PRODUCT,
    Operation(headings.SUM, "{} + {} is", lambda values: values[0].plus(values[1]), is_symmetric=True),
    Operation(headings.DIFFERENCE, "{} − {} is", difference),
    RATIO,
    PERCENTAGE,
    _CHANGE,
    _CHANGE._replace(wording="The fall from {1} to {0} is", formula=lambda values: _change(values).negated()),
)
