"""Screens the equations that cannot be an expression rewritten with a slip."""

from __future__ import annotations

from mathtypos.kernel.polynomials import Polynomial, Quotient, Ring, is_multiple
from mathtypos.kernel.tree import Link, Node


def may_be_rewrite(ring: Ring, link: Link, is_cued: bool) -> bool:
    """For sides that differ. Raises what `Ring.expand` does."""
    left, right = ring.expand(link.left), ring.expand(link.right)
    if left[1].keys() != {0} or right[1].keys() != {0}:
        return True
    if _is_collected(link.left, left[0]) and _is_collected(link.right, right[0]):
        return False
    if len(left[0]) == 1 and len(right[0]) == 1:
        return True
    highest = degree(ring, left[0])
    if highest != degree(ring, right[0]):
        return False
    return is_cued or highest > 1 or is_multiple(left[0], right[0]) or _share_a_term(left, right)


def degree(ring: Ring, polynomial: Polynomial) -> int:
    return max((sum(ring.exponents(monomial)) for monomial in polynomial), default=0)


def _share_a_term(left: Quotient, right: Quotient) -> bool:
    return any(
        coefficient * right[1][0] == right[0].get(monomial, 0) * left[1][0]
        for monomial, coefficient in left[0].items()
    )


def _is_collected(side: Node, expanded: Polynomial) -> bool:
    """Whether the side is written with nothing left to multiply out or add up."""
    terms = side.args if side.kind == "sum" else (side,)
    return len(terms) == len(expanded) and all(map(_is_monomial, terms))


def _is_monomial(term: Node) -> bool:
    if term.kind == "negative":
        return _is_monomial(term.args[0])
    if term.kind != "implicit":
        return term.kind == "number" or _variable_of(term) != ""
    names = [_variable_of(factor) for factor in term.args[term.args[0].kind == "number" :]]
    return "" not in names and len(set(names)) == len(names)


def _variable_of(factor: Node) -> str:
    base = factor.args[0] if factor.kind == "power" else factor
    return base.text if base.kind == "variable" else ""
