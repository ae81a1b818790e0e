"""Everything that can settle a calculation short of calling it wrong, cheapest and commonest first."""

from __future__ import annotations

import math
from fractions import Fraction

from mathtypos.kernel.limits import LimitError
from mathtypos.kernel.rationals import InexactError, absolute
from mathtypos.kernel.tree import REASONS, Link, Node
from mathtypos.reasoning import context, literals
from mathtypos.reasoning.document import Document
from mathtypos.reasoning.fragments import left_fragment, right_fragment
from mathtypos.reasoning.intervals import enclose
from mathtypos.reasoning.judgement import Judgement, holds, unchecked
from mathtypos.reasoning.labels import not_arithmetic
from mathtypos.reasoning.number_systems import other_system
from mathtypos.reasoning.patterns import lazy
from mathtypos.reasoning.precision import is_approximate, is_measured
from mathtypos.reasoning.readings import readings, true_reading
from mathtypos.reasoning.trees import bare, free_variables, has_call, has_kind, is_call, nodes, numbers
from mathtypos.reasoning.unit_changes import CHANGE, adds_unlike_measures, unit_change
from mathtypos.reasoning.values import NO_VALUE
from mathtypos.reasoning.wording import Wording

_TRIAL = "it is a trial that the text goes on to reject"
_MAGNITUDE = Wording(r"<magnitude>")
_SUBSTITUTES = Wording(r"<tries a value>")
_NAMES_E = lazy(r"(?<![\w\\^])e\s*=|\b(?:charge|eccentricity|exponent e|edges)\b")


def settle_sum(document: Document, link: Link) -> Judgement | None:
    """None means that the link is false however it is read."""
    if (names := free_variables(link)) and not (names == {"e"} and _is_eulers_number(document, link)):
        return unchecked(link, REASONS["equation"])
    if true_reading(document, link):
        return unchecked(link, CHANGE) if adds_unlike_measures(document, link) else holds(link)
    try:
        excuse = not_arithmetic(document, link) or _changes_unit(document, link) or _is_loose(document, link)
    except ZeroDivisionError:
        excuse = None
    except InexactError:
        excuse = REASONS["symbols"]
    except LimitError:
        excuse = REASONS["limit"]
    excuse = (
        excuse
        or left_fragment(document, link)
        or right_fragment(document, link)
        or context.excuse(document, link)
        or _is_tested(document, link)
        or _is_not_a_value(document, link)
        or other_system(document, link)
    )
    return unchecked(link, excuse) if excuse else None


def _changes_unit(document: Document, link: Link) -> str | None:
    """In any grouping of the numbers as they were read."""
    written = numbers(link.left)
    for left, right in readings(document, link):
        if (
            right is link.right
            and numbers(left) == written
            and (change := unit_change(document, link._replace(left=left)))
        ):
            return change
    return None


def _is_eulers_number(document: Document, link: Link) -> bool:
    as_base = [node.args[0] for node in nodes(link) if node.kind == "power" or is_call(node, "ln", "log")]
    every_use = [node for node in nodes(link) if node.kind == "variable"]
    is_constant = all(any(bare(base) is use for base in as_base) for use in every_use)
    is_evaluated = (
        link.relation == "≈" or has_call(link, "ln") or any(map(literals.is_decimal, nodes(link.right)))
    )
    return is_constant and is_evaluated and not _NAMES_E.search(document.before(link, 2000))


def _is_loose(document: Document, link: Link) -> str | None:
    """`≈ 0` and `≈ 10^6` give a size, not a value."""
    if _is_other_angle(link) or _is_same_direction(link):
        return "the angle may be in another quadrant, or a whole turn away"
    if _gives_size_alone(document, link):
        return "the result may be a magnitude"
    left, right = absolute(enclose(link.left).middle), absolute(enclose(link.right).middle)
    if not is_approximate(document, link):
        is_near = literals.power_of_ten(link.right) and right < 2 * left and 2 * left < 3 * right
        return "it gives only an order of magnitude" if is_near and link.left.kind != "sum" else None
    is_order = bare(link.right).kind == "power" and right <= 10 * left and left <= 10 * right
    return "it gives only an order of magnitude" if is_order or (right == 0 and left < 1) else None


def _is_tested(document: Document, link: Link) -> str | None:
    """After `2(3) + 1 = 9` comes `7 = 9`: the author is trying a value, and knows what the left side is."""
    for following in document.links_after(link, 3, 200):
        if following.chained or document.source(following) == document.source(link):
            return None
        try:
            if enclose(following.left) != enclose(link.left):
                return None
            if enclose(following.right) != enclose(link.right):
                is_next = following.start - link.end < 60
                return _TRIAL if is_next and _SUBSTITUTES.search(document.lead(link)) else None
        except NO_VALUE:
            return None
        is_plain = literals.result(following.left) and literals.result(following.right)
        if following.relation == "≠" or is_plain or context.excuse(document, following):
            return _TRIAL
    return None


def _gives_size_alone(document: Document, link: Link) -> bool:
    """Physics drops the sign of a force, a loss or an error, and says the direction in words."""
    if enclose(link.left).high >= 0 or not literals.result(link.right):
        return False
    words = document.lead(link) + document.after(link, 40)
    if not (is_measured(document, link) or _MAGNITUDE.search(words)):
        return False
    negated = Node("negative", link.left.start, link.left.end, "", (link.left,))
    return true_reading(document, link._replace(left=negated)) is not None


def _is_same_direction(link: Link) -> bool:
    """`400° = 40°` and `9π/2 = π/2`."""
    sides = (link.left, link.right)
    if any(side.kind == "sum" or len(numbers(side)) > 2 for side in sides):
        return False
    if all(is_call(side, "degrees") for side in sides):
        return (enclose(link.left).middle - enclose(link.right).middle) % 360 == 0
    turns = (enclose(link.left).middle - enclose(link.right).middle) / Fraction(math.tau)
    is_angle = all(has_kind(side, "constant") and has_kind(side, "fraction", "inverse") for side in sides)
    return is_angle and absolute(turns - round(turns)) * 10**9 < 1


def _is_other_angle(link: Link) -> bool:
    """An angle from arctan is often moved to the right quadrant without a word."""
    if not has_call(link.left, "arctan"):
        return False
    radians, stated = enclose(link.left).middle, enclose(link.right).middle
    if max(absolute(radians), absolute(stated)) > 1000:
        return False
    half_turns = (absolute(radians - stated) / math.pi, abs(math.degrees(radians) - stated) / 180)
    return any(min(abs(turns - 1), abs(turns - 2)) < 0.01 for turns in half_turns)


def _is_bracket_notation(link: Link) -> bool:
    """Legendre symbols and permutations."""
    left, right = (side.args if side.kind == "implicit" else (side,) for side in (link.left, link.right))
    if any(factor.kind != "group" or factor.text != "(" for factor in left):
        return False
    if all(bare(factor).kind == "fraction" for factor in left):
        sign = literals.result(link.right)
        return (sign is not None and absolute(sign.value) == 1) or all(f.kind == "group" for f in right)
    return all(factor.text == "(" and bare(factor).text.isdigit() for factor in (*left, *right))


def _is_not_a_value(document: Document, link: Link) -> str | None:
    """`π(4) = 2` is a function's value; in `a < 5/2 ≈ 0.3 < b` the sign joins two whole statements."""
    left = link.left
    is_applied = left.kind == "implicit" and left.args[0].kind == "constant" and literals.result(left.args[1])
    if is_applied and len(left.args) == 2 and link.right.text.isdigit():
        return "π may be a function here"
    if link.relation == "rewrite" and document.next_in_chain(link):
        return "the words may join two whole equations"
    if _is_bracket_notation(link):
        return "its brackets may be a notation of their own"
    following = document.next_in_chain(link)
    if (
        link.chained
        and following
        and {following.relation, document.link(link.position - 1).relation} <= {"<", "≤"}
    ):
        return "the sign may join two whole inequalities" if link.relation == "≈" else None
    return None
