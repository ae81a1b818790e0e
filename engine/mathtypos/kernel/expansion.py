"""Multiplies out expressions on their own, from text to rational functions. One method for each level."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from mathtypos.kernel.expressions import Piece, read_pieces
from mathtypos.kernel.folding import fold
from mathtypos.kernel.limits import MAX_BITS, MAX_DEGREE, MAX_DIGITS, MAX_VARIABLES, LimitError
from mathtypos.kernel.polynomials import Polynomial, Quotient, Ring, negate
from mathtypos.kernel.rationals import number_value
from mathtypos.kernel.refusals import RefusalError
from mathtypos.kernel.vocabulary import VOCABULARY

# Somebody asked for this very answer, so it may cost more than a claim in a document.
_TERM_PRODUCTS = 5_000_000
_NESTING = 100
_ONE: Polynomial = {0: 1}
_FACTOR_STARTS = ("letter", "open", "fraction")


class Expansion(NamedTuple):
    variables: list[str]
    values: list[Quotient]  # one for each expression
    difference: Polynomial  # the numerator of the first less the second, where there are two
    divisors: list[Polynomial]  # where one is zero, an expression is undefined


def compare(first: str, second: str, simple: bool) -> bool:
    """Whether two expressions are the same rational function."""
    return not expand((first, second), simple).difference


def expand(texts: Sequence[str], simple: bool) -> Expansion:
    """Raises RefusalError. `simple` allows one variable, integers and no division."""
    sides: list[list[Piece]] = []
    names: set[str] = set()
    values: list[Quotient] = []
    divisors: list[Polynomial] = []
    side = -1
    try:
        for side in range(len(texts)):
            sides.append(read_pieces(fold(texts[side])))
            _admit(sides[side], names, simple)
        ring = Ring(variables := sorted(names), _TERM_PRODUCTS)
        for side in range(len(texts)):
            values.append(_Expander(sides[side], ring, divisors, simple).whole())
        side = -1
        difference = ring.subtract(values[0], values[1])[0] if len(values) == 2 else {}
    except LimitError:
        raise RefusalError("limit", side=side) from None
    except RefusalError as refusal:
        refusal.side = side
        raise
    return Expansion(variables, values, difference, divisors)


def _admit(pieces: list[Piece], names: set[str], simple: bool) -> None:
    """Adds the variables to `names`, and refuses what is outside the scope."""
    for kind, value, start, end in pieces:
        if kind == "letter":
            names.add(value)
            if len(names) > MAX_VARIABLES:
                raise RefusalError("variables", start, end)
        if simple and (len(names) > 1 or kind in ("divide", "fraction") or "." in value or value == "pi"):
            raise RefusalError("scope", start, end)


class _Expander:
    def __init__(self, pieces: list[Piece], ring: Ring, divisors: list[Polynomial], simple: bool) -> None:
        self.pieces = pieces
        self.ring = ring
        self.divisors = divisors
        self.simple = simple
        self.index = 0
        self.piece = pieces[0]
        self.depth = 0

    def take(self) -> Piece:
        self.index += 1
        piece, self.piece = self.piece, self.pieces[self.index]
        return piece

    def refusal(self, cause: str, start: int) -> RefusalError:
        """For the text from `start` through the last piece taken."""
        return RefusalError(cause, start, self.pieces[self.index - 1].end)

    def misplaced(self) -> RefusalError:
        cause = {"stop": "unfinished", "number": "operator"}.get(self.piece.kind, "unexpected")
        return RefusalError(cause, self.piece.start, self.piece.end)

    def descend(self) -> None:
        self.depth += 1
        if self.depth > _NESTING:
            raise RefusalError("nesting")

    def whole(self) -> Quotient:
        value = self.sum()
        if self.piece.kind != "stop":
            raise self.misplaced()
        return value

    def sum(self) -> Quotient:
        terms = [self.product()]
        while self.piece.kind == "plus" or self.piece.kind == "minus":
            terms.append(self.product())
        return terms[0] if len(terms) == 1 else self.ring.add(terms)

    def product(self) -> Quotient:
        start = self.piece.start
        value = self.signed()
        while True:
            if self.piece.kind == "times":
                self.take()
                factor = self.signed()
            elif self.piece.kind == "divide":
                self.take()
                factor = self.inverse(self.signed(), start)
                if self.piece.kind in _FACTOR_STARTS:
                    raise RefusalError("divisor", start, self.piece.end)
            elif self.piece.kind in _FACTOR_STARTS:
                self.check_side_by_side()
                factor = self.raised()
            else:
                return value
            value = self.times(value, factor)

    def check_side_by_side(self) -> None:
        """Refuses `f(x + 1)`, `P(x)` and `2\\frac{1}{2}`, which need not be products."""
        before, ahead = self.pieces[self.index - 1], self.pieces[self.index : self.index + 7]
        if before.kind == "letter" and self.piece.value == "(":
            of_variable = (
                ahead[1].kind == "letter" and ahead[1].value != before.value and ahead[2].kind == "close"
            )
            if of_variable or before.value.partition("_")[0] in VOCABULARY.function_letters:
                raise RefusalError("applied", before.start, self.piece.end)
        elif before.kind == "number" and self.piece.kind == "fraction":
            is_own_factor = self.index < 2 or self.pieces[self.index - 2].kind not in ("power", "number")
            inside = [piece for piece in ahead[1:] if piece.value != "{"][:2]
            if is_own_factor and [piece.kind for piece in inside] == ["number", "number"]:
                raise RefusalError("mixed", before.start, inside[-1].end)

    def signed(self) -> Quotient:
        negative = False
        while self.piece.kind == "plus" or self.piece.kind == "minus":
            negative ^= self.take().kind == "minus"
        top, bottom = self.raised()
        return negate(top) if negative else top, bottom

    def raised(self) -> Quotient:
        start = self.piece.start
        top, bottom = self.atom()
        if self.piece.kind != "power" and self.piece.kind != "superscript":
            return top, bottom
        count = self.exponent()
        if count < 0 and self.simple:
            raise self.refusal("scope", start)
        if count < 0:
            top, bottom = self.inverse((top, bottom), start)
        if not top and not count:
            raise self.refusal("undefined", start)
        return power(self.ring, top, abs(count)), power(self.ring, bottom, abs(count))

    def exponent(self) -> int:
        sign = self.take()
        if sign.kind == "superscript":
            digits = sign.value.removeprefix("-")
            if not digits.isdigit():
                raise self.refusal("exponent", sign.start)
            count = _number(digits)[0].get(0, 0)
            return count if digits == sign.value else -count
        start = self.piece.start
        self.descend()
        top, bottom = self.signed()
        self.depth -= 1
        if top.keys() - {0} or bottom.keys() != {0} or top.get(0, 0) % bottom[0]:
            raise self.refusal("exponent", start)
        return top.get(0, 0) // bottom[0]

    def atom(self) -> Quotient:
        kind = self.piece.kind
        if kind == "number":
            return _number(self.take().value)
        if kind == "letter":
            return {1 << (self.ring.width * self.ring.variables.index(self.take().value)): 1}, _ONE
        if kind == "fraction":
            start = self.take().start
            return self.times(self.argument(), self.inverse(self.argument(), start))
        if kind != "open":
            raise self.misplaced()
        opener = self.take()
        self.descend()
        value = self.sum()
        self.depth -= 1
        if self.piece.kind == "stop":
            raise RefusalError("unclosed", opener.start, opener.end)
        if self.piece.kind != "close" or self.piece.value != opener.value:
            raise self.misplaced()
        self.take()
        return value

    def argument(self) -> Quotient:
        kind, value = self.piece.kind, self.piece.value
        if kind == "letter" or (kind == "number" and len(value) == 1) or (kind == "open" and value == "{"):
            return self.atom()
        raise self.misplaced()

    def times(self, first: Quotient, second: Quotient) -> Quotient:
        return self.ring.multiply(first[0], second[0]), self.ring.multiply(first[1], second[1])

    def inverse(self, value: Quotient, start: int) -> Quotient:
        top, bottom = value
        if not top:
            raise self.refusal("undefined", start)
        if top.keys() != {0}:
            self.divisors.append(top)
        return bottom, top


def _number(literal: str) -> Quotient:
    if len(literal) > MAX_DIGITS:
        raise LimitError
    value = number_value(literal)
    return ({0: value.numerator} if value else {}), {0: value.denominator}


def power(ring: Ring, base: Polynomial, count: int) -> Polynomial:
    """By the binomial theorem on one term and the rest, which is far less work than multiplying up."""
    if count > MAX_DEGREE:
        raise LimitError
    if count == 0 or base == _ONE:
        return _ONE
    if count == 1 or not base:
        return base
    bits = (sum(map(abs, base.values())) - 1).bit_length()
    if bits * count > MAX_BITS or max(ring.highest_exponents(base), default=0) * count > ring.max_exponent:
        raise LimitError
    rest = dict(base)
    coefficient = rest.pop(head := min(base))
    ways = coefficient**count
    terms: list[Quotient] = [({head * count: ways}, _ONE)]
    rest_power = _ONE
    for taken in range(1, count + 1 if rest else 0):
        ways = ways * (count - taken + 1) // (taken * coefficient)
        rest_power = ring.multiply(rest_power, rest)
        terms.append((ring.multiply(rest_power, {head * (count - taken): ways}), _ONE))
    return ring.add(terms)[0]
