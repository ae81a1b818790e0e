"""Results that give less than a value: a size without its sign, an order of magnitude, a direction."""

from __future__ import annotations

import math
from fractions import Fraction

from mathtypos.kernel.rationals import absolute
from mathtypos.kernel.tree import Link, Node
from mathtypos.reasoning import literals
from mathtypos.reasoning.document import Document
from mathtypos.reasoning.intervals import enclose
from mathtypos.reasoning.precision import is_approximate, is_measured
from mathtypos.reasoning.readings import true_reading
from mathtypos.reasoning.trees import (
    bare,
    has_call,
    has_kind,
    is_call,
    numbers,
)
from mathtypos.reasoning.wording import Wording

_MAGNITUDE = Wording(r"<magnitude>")


def loose_result(document: Document, link: Link) -> str | None:
    if _is_other_angle(link) or _is_same_direction(link):
        return "the angle may be in another quadrant, or a whole turn away"
    if _gives_size_alone(document, link):
        return "the result may be a magnitude"
    return "it gives only an order of magnitude" if _gives_order_alone(document, link) else None


def _gives_order_alone(document: Document, link: Link) -> bool:
    """`≈ 0`, `≈ 10^6`, and a product that is near `10^12`."""
    left, right = absolute(enclose(link.left).middle), absolute(enclose(link.right).middle)
    if not is_approximate(document, link):
        is_near = right < 2 * left < 3 * right
        return is_near and bool(literals.power_of_ten(link.right)) and link.left.kind != "sum"
    is_order = bare(link.right).kind == "power" and right <= 10 * left <= 100 * right
    return is_order or (right == 0 and left < 1)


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
