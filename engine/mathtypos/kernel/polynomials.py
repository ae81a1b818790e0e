"""Rational functions as pairs of sparse polynomials with integer coefficients."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import reduce
from operator import or_

from mathtypos.kernel.limits import MAX_BITS, MAX_DEGREE, MAX_TERM_PRODUCTS, MAX_VARIABLES, LimitError
from mathtypos.kernel.rationals import InexactError, evaluate
from mathtypos.kernel.tree import Node

# A monomial packs its exponents into one integer, the first variable's lowest, so that adding multiplies.
Polynomial = dict[int, int]
Quotient = tuple[Polynomial, Polynomial]

_MONOMIAL_BITS = 128
_ONE: Polynomial = {0: 1}


class Ring:
    """The polynomials in some variables, with a budget of work. No operation changes its operands."""

    def __init__(self, variables: Sequence[str], budget: int = MAX_TERM_PRODUCTS) -> None:
        if len(variables) > MAX_VARIABLES:
            raise LimitError
        self.variables = variables
        self.width = min(_MONOMIAL_BITS // max(len(variables), 1), 16)
        self.max_exponent = min((1 << self.width) - 1, MAX_DEGREE)
        self.budget = budget
        low_bits = (1 << self.max_exponent.bit_length() - 2) - 1 if self.max_exponent > 1 else 0
        self._high_bits = ~sum(low_bits << self.width * index for index in range(len(variables)))

    def exponents(self, monomial: int) -> tuple[int, ...]:
        mask = (1 << self.width) - 1
        return tuple([monomial >> (self.width * index) & mask for index in range(len(self.variables))])

    def highest_exponents(self, polynomial: Polynomial) -> list[int]:
        mask = (1 << self.width) - 1
        shifts = range(0, self.width * len(self.variables), self.width)
        return [max([monomial >> shift & mask for monomial in polynomial]) for shift in shifts]

    def multiply(self, left: Polynomial, right: Polynomial) -> Polynomial:
        if left == _ONE or not right:
            return right
        if right == _ONE or not left:
            return left
        self.charge(left, right)
        product: Polynomial = {}
        for monomial, coefficient in left.items():
            for other, factor in right.items():
                key = monomial + other
                product[key] = product.get(key, 0) + coefficient * factor
        return {monomial: coefficient for monomial, coefficient in product.items() if coefficient}

    def charge(self, left: Polynomial, right: Polynomial) -> None:
        bits = max(map(int.bit_length, left.values())) + max(map(int.bit_length, right.values()))
        self.budget -= len(left) * len(right) * (1 + bits // 512)
        if self.budget < 0 or bits > MAX_BITS:
            raise LimitError
        # Two exponents that are each under half of the limit cannot pass it.
        if not (reduce(or_, left) | reduce(or_, right)) & self._high_bits:
            return
        for first, second in zip(self.highest_exponents(left), self.highest_exponents(right), strict=True):
            if first + second > self.max_exponent:
                raise LimitError

    def power(self, base: Polynomial, count: int) -> Polynomial:
        if count > MAX_DEGREE:
            raise LimitError
        if len(base) == 1 and count > 1:
            half = self.power(base, count // 2)
            return self.multiply(self.multiply(half, half), base if count % 2 else _ONE)
        result = _ONE
        for _ in range(count):
            result = self.multiply(result, base)
        return result

    def expand(self, node: Node) -> Quotient:
        """Raises InexactError for a tree that is no rational function, and ZeroDivisionError."""
        kind, args = node.kind, node.args
        if kind == "variable" or kind == "constant":
            return {1 << (self.width * self.variables.index(node.text)): 1}, _ONE
        if kind == "sum":
            return self.add([self.expand(term) for term in args])
        if kind == "product" or kind == "implicit":
            top = bottom = _ONE
            for factor in args:
                numerator, denominator = self.expand(factor)
                top, bottom = self.multiply(top, numerator), self.multiply(bottom, denominator)
            return top, bottom
        if kind == "group" or kind == "unit":
            return self.expand(args[0])
        if kind == "negative":
            top, bottom = self.expand(args[0])
            return negate(top), bottom
        if kind == "inverse":
            return _inverse(self.expand(args[0]))
        if kind == "fraction":
            first, second = self.expand(args[0]), _inverse(self.expand(args[1]))
            return self.multiply(first[0], second[0]), self.multiply(first[1], second[1])
        if kind == "power":
            return self.raised(args[0], args[1])
        value = evaluate(node)
        return ({0: value.numerator} if value else {}), {0: value.denominator}

    def raised(self, base: Node, exponent: Node) -> Quotient:
        count = evaluate(exponent)
        if count.denominator != 1:
            raise InexactError
        top, bottom = self.expand(base) if count >= 0 else _inverse(self.expand(base))
        if not top and not count:
            raise InexactError
        return self.power(top, abs(count.numerator)), self.power(bottom, abs(count.numerator))

    def add(self, terms: list[Quotient]) -> Quotient:
        total: Polynomial = {}
        common = _ONE
        for top, bottom in terms:
            if bottom != common:
                ours, theirs = _cofactors(common, bottom)
                total = dict(self.multiply(total, theirs)) if theirs != _ONE else total
                top, common = self.multiply(top, ours), self.multiply(common, theirs)
            for monomial, coefficient in top.items():
                total[monomial] = total.get(monomial, 0) + coefficient
                if not total[monomial]:
                    del total[monomial]
        return total, common

    def subtract(self, left: Quotient, right: Quotient) -> Quotient:
        return self.add([left, (negate(right[0]), right[1])])

    def difference(self, left: Node, right: Node) -> Quotient:
        return self.subtract(self.expand(left), self.expand(right))


def negate(polynomial: Polynomial) -> Polynomial:
    return {monomial: -coefficient for monomial, coefficient in polynomial.items()}


def is_multiple(first: Polynomial, second: Polynomial) -> bool:
    """Whether one is the other times a number, neither being zero."""
    if not first or first.keys() != second.keys():
        return False
    pivot = next(iter(first))
    return all(first[monomial] * second[pivot] == second[monomial] * first[pivot] for monomial in first)


def _inverse(quotient: Quotient) -> Quotient:
    if not quotient[0]:
        raise ZeroDivisionError
    return quotient[1], quotient[0]


def _cofactors(first: Polynomial, second: Polynomial) -> tuple[Polynomial, Polynomial]:
    """Two denominators without their common factor, where both are numbers."""
    if first.keys() != _ONE.keys() or second.keys() != _ONE.keys():
        return first, second
    shared = math.gcd(first[0], second[0])
    return {0: first[0] // shared}, {0: second[0] // shared}
