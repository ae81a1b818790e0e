"""The sum of some lines in one series of a sheet, where those cells can be added."""

from __future__ import annotations

from fractions import Fraction

from mathtypos.kernel.rationals import Rational, absolute
from mathtypos.reasoning.figures.figure import Figure
from mathtypos.reasoning.figures.units import ratios
from mathtypos.reasoning.tables import labels
from mathtypos.reasoning.tables.covers import Terms
from mathtypos.reasoning.tables.grid import Cell
from mathtypos.reasoning.tables.relations import Operand, Relation
from mathtypos.reasoning.tables.sheet import Sheet


class Adder:
    """Adds up parts for the one cell `target`. Many covers are tried, so each part is read once."""

    def __init__(self, sheet: Sheet, line: int, series: int, target: Figure) -> None:
        self.sheet = sheet
        self.series = series
        self.cell = sheet.lines[line].cells[series]
        self.target = target
        self.is_rounded = sheet.rounds(self.cell, series) or target.kind == "%"
        self.parts: dict[int, Operand | None] = {}

    def sum(self, terms: Terms) -> Relation | None:
        operands = []
        for index, sign in terms:
            cell = self.sheet.lines[index].cells[self.series]
            if cell.figure is None:
                if cell.is_nothing:
                    continue
                return None
            if index not in self.parts:
                self.parts[index] = self._operand(cell, cell.figure, self.sheet.lines[index].label)
            part = self.parts[index]
            if part is None:
                return None
            operands.append(part if sign > 0 else part._replace(weight=-part.weight))
        if not operands:
            return None
        return Relation("total", self.target, self.is_rounded, tuple(operands), "")

    def _operand(self, cell: Cell, figure: Figure, label: str) -> Operand | None:
        target = self.target
        if figure.kind != target.kind and not self._may_omit_kind(figure):
            return None
        if cell.noun and self.cell.noun and cell.noun != self.cell.noun:
            return None
        is_converted = bool(figure.unit and target.unit and figure.unit != target.unit)
        is_rounded = (
            self.is_rounded or is_converted or (self.sheet.is_transposed and labels.MEASURED.search(label))
        )
        margin: Rational = figure.bounds(rounded=bool(is_rounded)).high - figure.value
        if not is_converted:
            return Operand(figure, 1, margin)
        factors = ratios(figure.unit, target.unit)
        if not factors:
            return None
        usual = factors[0].middle
        spread = max(absolute(end - usual) for factor in factors for end in factor)
        return Operand(figure, usual, Fraction(margin) * usual + spread * absolute(figure.value))

    def _may_omit_kind(self, figure: Figure) -> bool:
        """Accounts write `$` or `%` on the first and last lines only."""
        if figure.kind == "%":
            return not self.target.kind and bool(labels.PERCENT.search(self.sheet.headings[self.series]))
        return not figure.kind or (figure.is_money and not self.target.kind)
