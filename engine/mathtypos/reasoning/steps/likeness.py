"""Whether a line looks like a reworking of another, apart from being true."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction

from mathtypos.kernel.polynomials import Polynomial
from mathtypos.kernel.tree import Link
from mathtypos.reasoning.steps.systems import Equation, System
from mathtypos.reasoning.trees import nodes


def is_near_miss(premise: Polynomial, step: Polynomial) -> bool:
    """Whether at least half of the terms, and at least two, agree with one multiple of the premise."""
    ratios = Counter(Fraction(step[monomial], premise[monomial]) for monomial in step.keys() & premise.keys())
    agreeing = max(ratios.values(), default=0)
    return agreeing >= 2 and 2 * agreeing >= len(step.keys() | premise.keys())


def keeps_a_side(system: System, premise: Link, step: Link) -> bool:
    """Whether a side other than zero is carried over."""
    return any(
        ours[0] and not system.ring.subtract(ours, theirs)[0]
        for ours in system.sides(step)
        for theirs in system.sides(premise)
    )


def keeps_a_term(premise: Equation, step: Equation) -> bool:
    """Whether some unknown has the same coefficient in both, once the terms are collected."""
    if premise.bottom.keys() != {0} or step.bottom.keys() != {0}:
        return False
    return any(
        abs(step.top[monomial] * premise.bottom[0]) == abs(premise.top[monomial] * step.bottom[0])
        for monomial in (step.top.keys() & premise.top.keys()) - {0}
    )


def is_simpler(premise: Link, step: Link) -> bool:
    """A solution moves toward fewer terms or fewer brackets; the items of a worksheet do not."""
    (leaves, brackets), (fewer_leaves, fewer_brackets) = _size(premise), _size(step)
    return fewer_leaves < leaves or fewer_brackets < brackets


def _size(form: Link) -> tuple[int, int]:
    parts = list(nodes(form))
    brackets = sum(node.kind in ("fraction", "inverse") or node.text == "(" for node in parts)
    return sum(not node.args for node in parts), brackets
