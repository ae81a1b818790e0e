"""Signs that mean something else here than they do in arithmetic."""

from __future__ import annotations

from mathtypos.kernel.rationals import absolute
from mathtypos.kernel.tree import Link
from mathtypos.reasoning import literals
from mathtypos.reasoning.document import Document
from mathtypos.reasoning.trees import (
    bare,
)


def other_notation(document: Document, link: Link) -> str | None:
    if _applies_pi(link):
        return "π may be a function here"
    if _is_bracket_notation(link):
        return "its brackets may be a notation of their own"
    return "the sign may join two whole statements" if _joins_statements(document, link) else None


def _applies_pi(link: Link) -> bool:
    """`π(4) = 2` counts primes, or permutes."""
    left = link.left
    is_applied = left.kind == "implicit" and [factor.kind for factor in left.args] == ["constant", "group"]
    return is_applied and literals.result(left.args[1]) is not None and link.right.text.isdigit()


def _is_bracket_notation(link: Link) -> bool:
    """Legendre symbols and permutations."""
    left, right = (side.args if side.kind == "implicit" else (side,) for side in (link.left, link.right))
    if any(factor.kind != "group" or factor.text != "(" for factor in left):
        return False
    if all(bare(factor).kind == "fraction" for factor in left):
        sign = literals.result(link.right)
        return (sign is not None and absolute(sign.value) == 1) or all(f.kind == "group" for f in right)
    return all(factor.text == "(" and bare(factor).text.isdigit() for factor in (*left, *right))


def _joins_statements(document: Document, link: Link) -> bool:
    """`6 + x = 9 simplifies to 2 + 1 = x`, and `k < 9/2 ≈ 3.5 < k`."""
    following = document.next_in_chain(link)
    if not following or link.relation == "rewrite":
        return following is not None
    is_between = link.chained and {following.relation, document.link(link.position - 1).relation} <= {
        "<",
        "≤",
    }
    return is_between and link.relation == "≈"
