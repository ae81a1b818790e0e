"""Settles the links that need no judgement, and names the kind of rule that each other link needs."""

from __future__ import annotations

import math
from collections.abc import Callable

from mathtypos.kernel import floats
from mathtypos.kernel.limits import LimitError
from mathtypos.kernel.polynomials import Ring
from mathtypos.kernel.rationals import InexactError, Rational, evaluate
from mathtypos.kernel.tree import HOLDS, Link, Node
from mathtypos.kernel.vocabulary import VOCABULARY

EQUALITIES = ("=", "≡", "rewrite")

# A link's status, and the kind of candidate that it is, if any.
Outcome = tuple[str, str]
_HOLDS: Outcome = (HOLDS, "")


class Survey:
    """What one side is made of."""

    __slots__ = ("advanced", "measures", "opaque", "pi", "variables")

    def __init__(self, node: Node) -> None:
        self.variables: set[str] = set()
        self.measures: list[tuple[str, str]] = []
        self.opaque = self.advanced = self.pi = False
        if node.kind != "number":
            self.add(node)

    def add(self, node: Node) -> None:
        kind = node.kind
        if kind == "variable":
            self.variables.add(node.text)
        elif kind == "constant":
            self.pi = True
        elif kind == "name":
            self.opaque = True
        elif kind == "unit" and node.text in VOCABULARY.units:
            self.measures.append(VOCABULARY.units[node.text])
        elif kind == "call":
            role = VOCABULARY.calls.get(node.text)
            self.advanced = self.advanced or role == "advanced"
            self.opaque = self.opaque or (role is None and node.text != "row")
        for argument in node.args:
            if argument.kind != "number":
                self.add(argument)


def screen(link: Link, left: Survey, right: Survey, has_identity_cue: Callable[[Link], bool]) -> Outcome:
    for side in (link.left, link.right):
        if side.kind == "unread":
            return side.text, ""
    defines = link.left.kind in ("variable", "name") or link.right.kind in ("variable", "name")
    # `d/dx x^2 = x` defines nothing, because the lone variable is on both sides.
    if (left.advanced or right.advanced) and (not defines or left.variables & right.variables):
        return "undecided", "advanced"
    if left.opaque or right.opaque or left.advanced or right.advanced:
        return "symbols", ""
    if not left.variables and not right.variables:
        return _screen_numbers(link, left.measures + right.measures)
    if left.variables | right.variables <= {"e", "i"} and not defines:
        return "equation", "constants"
    if link.relation not in EQUALITIES:
        return ("equation" if link.relation == "≈" else "inequality"), ""
    return _screen_algebra(link, left, right, has_identity_cue)


def _screen_numbers(link: Link, measures: list[tuple[str, str]]) -> Outcome:
    if any(first[0] == second[0] and first != second for first in measures[:8] for second in measures):
        return "undecided", "sum"
    try:
        if _holds_exactly(link):
            return _HOLDS
    except LimitError:
        # A congruence can be decided without the huge value.
        return "limit", "sum" if link.right.text in ("modulo", "mod") else ""
    except ZeroDivisionError:
        pass
    except InexactError:
        left, right = (floats.approximate(side, _no_variable) for side in (link.left, link.right))
        if floats.agree(left, right):
            return _HOLDS if link.relation in (*EQUALITIES, "≈", "≤", "≥") else ("undecided", "sum")
        if link.relation in ("<", ">", "≤", "≥") and not math.isnan(left + right):
            return _HOLDS if (left < right) == (link.relation in ("<", "≤")) else ("undecided", "sum")
    if link.relation == "=" and _is_label(link):
        return "label", ""
    return "undecided", "sum"


def _no_variable(name: str) -> float:
    return math.nan


def _is_label(link: Link) -> bool:
    """Two plain whole numbers that open a chain, as in "Option 2 = 15"."""
    plain = all(side.kind == "number" and side.text.isdigit() for side in (link.left, link.right))
    return plain and not link.chained


def _holds_exactly(link: Link) -> bool:
    right = link.right
    if right.kind == "call" and right.text == "modulo" and link.relation in EQUALITIES:
        difference, modulus = evaluate(link.left) - evaluate(right.args[0]), evaluate(right.args[1])
        return difference.denominator == 1 and modulus.denominator == 1 and difference % modulus == 0
    return compares(evaluate(link.left), link.relation, evaluate(right))


def compares(left: Rational, relation: str, right: Rational) -> bool:
    if left == right:
        return relation not in ("<", ">", "≠")
    return relation == "≠" or relation in (("<", "≤") if left < right else (">", "≥"))


def _screen_algebra(
    link: Link, left: Survey, right: Survey, has_identity_cue: Callable[[Link], bool]
) -> Outcome:
    at_sample = [floats.approximate(side, _first_sample) for side in (link.left, link.right)]
    same_variables = left.variables == right.variables
    # Rounding can hide an identity whose terms cancel, so only a clear difference rules one out.
    if not abs(at_sample[0] - at_sample[1]) > 1e-6 * (1 + abs(at_sample[0])):
        names = sorted(left.variables | right.variables | ({"pi"} if left.pi or right.pi else set()))
        try:
            if not Ring(names).difference(link.left, link.right)[0]:
                return _HOLDS
        except LimitError:
            return "limit", ""
        except (InexactError, ZeroDivisionError):
            if floats.agree(*at_sample):
                return "sampled", ""
    if link.left.kind == "variable" or not left.variables:
        return "equation", ""
    claimed = link.relation != "=" or (right.variables <= left.variables and has_identity_cue(link))
    return "equation", "identity" if same_variables or claimed else ""


def _first_sample(name: str) -> float:
    return floats.sample(name, 0)
