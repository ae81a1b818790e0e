"""Fixes for a false identity."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from mathtypos.kernel.polynomials import Polynomial, Quotient, is_multiple
from mathtypos.kernel.rationals import Rational, number_value
from mathtypos.kernel.tree import Link, Node
from mathtypos.reasoning import printing
from mathtypos.reasoning.algebra import Comparison, is_polynomial, ring_of
from mathtypos.reasoning.corrections import numeral_fix, with_value
from mathtypos.reasoning.document import Document
from mathtypos.reasoning.trees import bare, has_kind, nodes, numbers, replaced, variables
from mathtypos.reasoning.values import NO_VALUE, root
from mathtypos.report import Fix

_MAX_NUMBERS = 16
_LONGEST_FIX = 400


def one_number_fix(document: Document, link: Link, comparison: Comparison) -> Fix | None:
    """A change to one number or one sign on the right that makes the sides the same."""
    exponents = {bare(node.args[1]) for node in nodes(link.right) if node.kind == "power" and variables(node)}
    operands = [node for node in numbers(link.right) if node not in exponents]
    if len(operands) > _MAX_NUMBERS:
        return None
    ring = ring_of(link.left, link.right)

    def differs(right: Node) -> Quotient:
        return ring.subtract(comparison.left, ring.expand(right))

    for operand in operands:
        try:
            for value in _candidates(
                comparison, operand, differs(with_value(link.right, operand, number_value(operand.text) + 1))
            ):
                places = printing.decimal_places(value)
                is_alike = value > 0 and places is not None and places <= len(operand.text.partition(".")[2])
                if is_alike and not differs(with_value(link.right, operand, value))[0]:
                    return numeral_fix(document, operand, value, places or 0)
        except NO_VALUE:
            continue
    for flipped, fix in _sign_flips(document, link.right):
        try:
            if not differs(flipped)[0]:
                return fix
        except NO_VALUE:
            continue
    return None


def _candidates(comparison: Comparison, operand: Node, nudged: Quotient) -> Iterator[Rational]:
    """Where the difference would vanish, if it is linear in the number, its reciprocal or its square."""
    old = Fraction(number_value(operand.text))
    ring = comparison.ring
    before = ring.multiply(comparison.difference[0], nudged[1])
    after = ring.multiply(nudged[0], comparison.difference[1])
    if not after:
        yield old + 1
    elif is_multiple(before, after) and before != after:
        pivot = next(iter(before))
        steps = Fraction(before[pivot], before[pivot] - after[pivot])
        if abs(steps.numerator) + steps.denominator < 10**30:
            yield old + steps
            if steps != old + 1:
                yield old * (old + 1) / (old + 1 - steps)
            yield from (old + step for step in (-1, 1))
            yield root(old**2 + steps * (2 * old + 1), 2)
    elif old.denominator == 1 and old < 100:
        yield from _divisors_of_terms(comparison.left[0], old)


def _divisors_of_terms(terms: Polynomial, old: Fraction) -> Iterator[Rational]:
    """Inside a squared bracket the number is the root of a term, or half of one."""
    for coefficient in list(terms.values())[:4]:
        yield Fraction(abs(coefficient), 2)
    yield from (old + step for step in (-1, 1, -2, 2))


def _sign_flips(document: Document, side: Node) -> Iterator[tuple[Node, Fix]]:
    pairs = [
        pair
        for node in nodes(side)
        if node.kind == "sum"
        for pair in zip(node.args, node.args[1:], strict=False)
    ]
    for before, term in pairs[:_MAX_NUMBERS]:
        if term.kind == "negative" and document.text[term.start] in "-−–":
            yield replaced(side, term, term.args[0]), Fix(term.start, term.start + 1, "+")
        elif (at := document.text.find("+", before.end, term.start)) >= 0:
            yield replaced(side, term, Node("negative", at, term.end, "", (term,))), Fix(at, at + 1, "-")


def expansion_fix(document: Document, link: Link, comparison: Comparison) -> Fix | None:
    """Writes one side out in full in place of the other."""
    target, value = bare(link.right), comparison.left
    if is_polynomial(comparison.right) and _has_brackets(link.right) and not _has_brackets(link.left):
        target, value = bare(link.left), comparison.right
    notation = printing.Notation.of(document.source(link), latex=link.mode in ("inline", "display"))
    text = printing.quotient(comparison.ring, value, notation)
    return Fix(target.start, target.end, text) if len(text) <= _LONGEST_FIX else None


def _has_brackets(side: Node) -> bool:
    return any(
        node.kind == "group" and node.text != "{" and has_kind(node, "sum") for node in nodes(bare(side))
    )
