"""Whether a total that does not add up is a mistake, or a figure that was never meant as that sum."""

from __future__ import annotations

from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from mathtypos.reasoning.figures.figure import is_typo, is_within
from mathtypos.reasoning.intervals import point
from mathtypos.reasoning.patterns import lazy
from mathtypos.reasoning.tables import labels
from mathtypos.reasoning.tables.covers import Cover
from mathtypos.reasoning.tables.relations import Relation
from mathtypos.reasoning.tables.sheet import Sheet

_WORD = lazy(r"[^\W\d_]{3,}")
_MAX_PAIRED = 8
_MAX_WITNESSES = 20


class Evidence(NamedTuple):
    sheet: Sheet
    line: int
    series: int
    cover: Cover
    witnesses: list[int]  # the series in which the same cover holds
    failing: list[int]
    adds_elsewhere: bool  # another total holds in this series

    @property
    def label(self) -> str:
        return self.sheet.lines[self.line].label

    @property
    def heading(self) -> str:
        return self.sheet.headings[self.series]

    @property
    def part_labels(self) -> list[str]:
        return [self.sheet.lines[index].label for index, _ in self.cover.terms]


def is_informative(relation: Relation) -> bool:
    """Whether it would be a coincidence for the sum to hold under the wrong cover."""
    return sum(1 for operand in relation.operands if operand.figure.value) > 1


def is_credible(relation: Relation, evidence: Evidence) -> bool:
    stated, expected = relation.target.value, relation.expected
    is_slip = is_typo(stated, expected, relation.target.place)
    if evidence.sheet.lines[evidence.line].cells[evidence.series].has_note or _has_other_reading(
        relation, evidence
    ):
        return False
    if evidence.sheet.is_partial and not (is_slip and evidence.witnesses):
        return False
    if not (is_slip or is_within(stated, expected, Fraction(19, 10)) or stated in (expected * 10, Fraction(expected) / 10)):
        return False
    if evidence.sheet.is_rounded and not is_slip and _has_gap(evidence) and abs(stated) > abs(expected):
        return False
    has_twin = _has_twin(evidence)
    if not (has_twin or evidence.adds_elsewhere) and not _looks_additive(relation, evidence, is_slip):
        return False
    if (
        _is_percentage(relation, evidence)
        and not _is_whole_of_shares(relation)
        and not (has_twin and is_slip)
    ):
        return False
    if evidence.witnesses:
        return _is_borne_out(relation, evidence, is_slip)
    return _stands_alone(relation, evidence, is_slip)


def _has_other_reading(relation: Relation, evidence: Evidence) -> bool:
    """The first part belongs to the header, a part has the other sign or is left out, or it is a product."""
    values = [operand.figure.value * operand.weight for operand in relation.operands]
    reach = relation.value()
    stated = relation.target.bounds(rounded=relation.is_target_rounded)
    if stated.overlaps(reach.negated()):
        return True
    first = relation.operands[0].figure
    if (first.is_year or not evidence.heading) and stated.overlaps(reach.plus(point(-first.value))):
        return True
    is_plain = labels.PLAIN_TOTAL.fullmatch(evidence.label)
    for value in values:
        if (value < 0 or not is_plain) and stated.overlaps(reach.plus(point(-2 * value))):
            return True
        if not is_plain and stated.overlaps(reach.plus(point(-value))):
            return True
    pairs = combinations(values, 2) if len(values) <= _MAX_PAIRED and not evidence.witnesses else ()
    return any(1 not in pair and stated.overlaps(point(pair[0] * pair[1])) for pair in pairs)


def _has_gap(evidence: Evidence) -> bool:
    """Accounts write a dash for nothing, so a blank there may be a figure that is not given."""
    return any(not evidence.sheet.lines[index].cells[evidence.series].text for index, _ in evidence.cover.terms)


def _has_twin(evidence: Evidence) -> bool:
    """Whether a series of the same kind adds up: 2018 beside 2019."""

    def shape(heading: str) -> tuple[object, ...]:
        return "%" in heading, labels.WHEN.sub("", heading)

    headings = evidence.sheet.headings
    own = shape(evidence.heading)
    return any(shape(headings[series]) == own for series in evidence.witnesses[:_MAX_WITNESSES])


def _looks_additive(relation: Relation, evidence: Evidence, is_slip: bool) -> bool:
    target = relation.target
    values = [operand.figure.value * operand.weight for operand in relation.operands]
    heading = labels.PER_PERIOD.sub("", evidence.heading) if target.value > max(values) else evidence.heading
    if target.kind == "×" or labels.RATE.search(heading):
        return False
    if _is_percentage(relation, evidence):
        return True
    # An average or a maximum lies among its parts, and a distinct count is short of their sum.
    is_among = min(values) <= target.value <= max(values)
    if is_among and not (is_slip and (min(values) < 0 or target.is_money or target.value >= 1000)):
        return False
    if target.value < relation.expected and not target.is_money:
        return not labels.DISTINCT.search(evidence.heading) and (
            is_slip or is_within(target.value, relation.expected, Fraction(3, 2))
        )
    return True


def _is_percentage(relation: Relation, evidence: Evidence) -> bool:
    is_headed = labels.PERCENT.search(evidence.heading) and not relation.target.is_money
    return relation.target.kind == "%" or bool(is_headed and abs(relation.target.value) < 200)


def _is_whole_of_shares(relation: Relation) -> bool:
    values = [operand.figure.value for operand in relation.operands]
    if not 0 <= min(values) <= max(values) < relation.target.value:
        return False
    return relation.target.value == 100 or relation.value().overlaps(point(100))


def _is_borne_out(relation: Relation, evidence: Evidence, is_slip: bool) -> bool:
    sheet = evidence.sheet
    if sheet.is_transposed:
        return 2 * len(evidence.failing) <= len(evidence.witnesses) + (evidence.cover.is_natural)
    if labels.QUALIFIED.search(evidence.label) and not is_slip:
        return False
    if not evidence.cover.is_natural and len(evidence.witnesses) < 2 and not is_slip:
        return False
    return is_informative(relation) or is_slip or len(evidence.witnesses) > 1


def _stands_alone(relation: Relation, evidence: Evidence, is_slip: bool) -> bool:
    """With no other series to show what the total covers, the layout must leave no doubt."""
    sheet, label, parts = evidence.sheet, evidence.label, evidence.part_labels
    rivals = [series for series in evidence.failing if not labels.RATE.search(sheet.headings[series])]
    cells = sheet.lines[evidence.line].cells
    rivals = [series for series in rivals if series == evidence.series or "%" not in cells[series].text]
    if len(rivals) > 1 or not is_informative(relation) or not evidence.cover.is_natural:
        return False
    if labels.QUALIFIED.search(label) or any(labels.STATISTIC.search(part) for part in parts):
        return False
    rates = sum(bool(labels.RATE.search(part)) for part in parts)
    if rates and not (relation.target.is_money and (is_slip or rates == len(parts))):
        return False
    is_first = evidence.cover.terms[0][0] > evidence.line
    if sheet.is_transposed or is_first:
        is_close = is_slip or is_within(relation.target.value, relation.expected, Fraction(11, 10))
        return is_close and len(parts) > 2 and bool(labels.BARE_TOTAL.fullmatch(label))
    if labels.BARE_TOTAL.fullmatch(label) or labels.PLAIN_TOTAL.fullmatch(label):
        return True
    own_words = {word.lower() for word in _WORD.findall(label)} - {"total", "subtotal"}
    if own_words <= {word.lower() for word in _WORD.findall(evidence.heading)} or "subtotal" in label.lower():
        return True
    is_close = is_within(relation.target.value, relation.expected, Fraction(11, 10))
    return (is_slip and (relation.target.is_money or abs(relation.expected) >= 1000 or is_close)) or (
        evidence.adds_elsewhere and is_close
    )
