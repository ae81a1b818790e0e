"""Judges a formula once its givens are written in."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from mathtypos.kernel.tree import Link
from mathtypos.reasoning import printing
from mathtypos.reasoning.corrections import result_fix
from mathtypos.reasoning.document import Document
from mathtypos.reasoning.intervals import enclose
from mathtypos.reasoning.judgement import Judgement, fails
from mathtypos.reasoning.literals import is_plain_value
from mathtypos.reasoning.readings import true_reading
from mathtypos.reasoning.steps import doubts, rounding
from mathtypos.reasoning.steps.formulas import Formula
from mathtypos.reasoning.steps.reporting import quoted, related
from mathtypos.reasoning.trees import has_call


def judge_formula(document: Document, link: Link, formula: Formula) -> Iterator[Judgement]:
    """Raises one of `values.NO_VALUE`."""
    worked, givens = formula.link, [source.links[-1] for source in formula.sources]
    value, claimed = enclose(worked.left), enclose(worked.right)
    if true_reading(document, worked) or doubts.is_not_meant(document, link, givens):
        return
    if abs(value.middle - claimed.middle) <= abs(value.middle) * rounding.inherited(document, givens, link):
        return
    if rounding.changes_unit(document, givens, link, Fraction(value.middle), Fraction(claimed.middle)):
        return
    if has_call(worked, "sin", "cos", "tan", "cot", "sec", "csc", "log"):  # degrees or radians, 10 or e
        return
    if any(document.judged[each.position].finding for each in givens if each.position in document.judged):
        return
    sources, shown = quoted(document, formula.sources), printing.interval(value, beside=claimed)
    fix = None
    if is_plain_value(link.right) and not formula.is_solution:
        message = f"With {sources}, {document.quote(link.left)} is {shown}, not {document.quote(link.right)}"
        fix = result_fix(document, link, link.right, value)
    else:
        message = f"With {sources}, the left side is {shown} and the right {printing.interval(claimed, beside=value)}"
    yield fails(link, message, fix=fix, related=related(formula.sources, "Given here"))
