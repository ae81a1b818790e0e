"""Finds what each total covers. The other series are the best evidence; alone, only a near miss counts."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from mathtypos.kernel.rationals import absolute
from mathtypos.reasoning.figures.figure import is_typo
from mathtypos.reasoning.tables import labels
from mathtypos.reasoning.tables.covers import Cover, Outline
from mathtypos.reasoning.tables.credibility import Evidence, is_credible, is_informative
from mathtypos.reasoning.tables.relations import Relation
from mathtypos.reasoning.tables.sheet import Sheet
from mathtypos.reasoning.tables.sums import Adder

_MAX_WORK = 150_000  # cells added for one sheet, after which each total gets its first cover only


class Trial(NamedTuple):
    """One cover, tried in each series that can be added."""

    cover: Cover
    sums: dict[int, Relation]
    holding: set[int]

    @property
    def support(self) -> int:
        return sum(is_informative(self.sums[series]) for series in self.holding)


def totals(sheet: Sheet) -> Iterator[Relation]:
    finder = _Finder(sheet)
    found = list(finder.walk())
    adding = {series for _, best, _ in found for series in best.holding if is_informative(best.sums[series])}
    for line, best, trials in found:
        witnesses = [series for series in best.holding if is_informative(best.sums[series])]
        failing = [series for series in best.sums if series not in best.holding]
        for series, relation in best.sums.items():
            relation = relation._replace(subject=_subject(sheet, line, best, relation))
            if series in best.holding:
                yield relation
            elif not _holds_otherwise(sheet, line, series, best, trials):
                evidence = Evidence(sheet, line, series, best.cover, witnesses, failing, series in adding)
                yield relation._replace(is_credible=is_credible(relation, evidence))


def _subject(sheet: Sheet, line: int, trial: Trial, relation: Relation) -> str:
    is_before = trial.cover.terms[0][0] < line
    sides = ("to its left", "to its right") if sheet.is_transposed else ("above", "below")
    count = len(relation.operands)
    if count == 1:
        return f"The figure {sides[not is_before]} is"
    verb = "come to" if any(sign < 0 for _, sign in trial.cover.terms) else "add up to"
    return f"The {count} figures {sides[not is_before]} {verb}"


def _holds_otherwise(sheet: Sheet, line: int, series: int, best: Trial, trials: list[Trial]) -> bool:
    """A plain "Total" covers all that is listed. Any other may cover whatever makes it true."""
    is_plain = labels.PLAIN_TOTAL.fullmatch(sheet.lines[line].label) and not sheet.is_transposed
    return any(
        series in trial.holding
        and (not is_plain or trial.holding >= best.holding or not best.support)
        and (not is_plain or trial.cover.is_natural or best.support or _is_difference(trial.cover))
        for trial in trials
    )


def _is_difference(cover: Cover) -> bool:
    return any(sign < 0 for _, sign in cover.terms)


class _Finder:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.outline = Outline(sheet)
        self.work = 0

    def walk(self) -> Iterator[tuple[int, Trial, list[Trial]]]:
        if not self.outline.totals:
            return
        for index in range(len(self.sheet.lines)):
            trials = self.trials(index) if index in self.outline.totals else []
            best = self.best(index, trials)
            self.outline.add(index, best.cover if best else None)
            if best:
                yield index, best, trials

    def trials(self, line: int) -> list[Trial]:
        adders = {
            series: Adder(self.sheet, line, series, cell.figure)
            for series, cell in enumerate(self.sheet.lines[line].cells)
            if cell.figure
        }
        trials = []
        for cover in self.outline.covers(line) if adders else ():
            sums = {series: found for series, adder in adders.items() if (found := adder.sum(cover.terms))}
            holding = {series for series, relation in sums.items() if relation.holds()}
            if sums:
                trials.append(Trial(cover, sums, holding))
            self.work += len(cover.terms) * len(adders)
            if len(holding) == len(adders) and len(cover.terms) > 1:
                break
            if self.work > _MAX_WORK:
                return [trial for trial in trials if trial.holding == set(trial.sums)]
        return trials

    def best(self, line: int, trials: list[Trial]) -> Trial | None:
        """The cover that most series bear out; failing that, the natural one that comes nearest."""
        natural = [trial for trial in trials if trial.cover.is_natural]
        is_plain = (
            labels.PLAIN_TOTAL.fullmatch(self.sheet.lines[line].label) and len(self.outline.totals) == 1
        )
        borne_out = [
            trial
            for trial in trials
            if (trial.support or trial.holding == set(trial.sums))
            and (
                trial.cover.is_natural
                or not is_plain
                or trial.support > 1
                or _is_difference(trial.cover)
                or not natural
            )
        ]
        if borne_out:
            return max(borne_out, key=lambda trial: (trial.support, len(trial.holding), -_distance(trial)))
        return min((trial for trial in natural if len(trial.cover.terms) > 1), key=_distance, default=None)


def _distance(trial: Trial) -> float:
    """How far the series that fail are from holding."""
    distance = 0.0 if trial.cover.is_natural else 1e-9
    for series, relation in trial.sums.items():
        if series not in trial.holding:
            stated, expected = relation.target.value, relation.expected
            gap = float(absolute(stated - expected) / (max(absolute(stated), absolute(expected)) or 1))
            distance += gap / 1000 if is_typo(stated, expected, relation.target.place) else gap
    return distance
