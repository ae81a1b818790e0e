"""Whether a passage uses a statement as an equation: something to solve, or that follows from a given fact."""

from __future__ import annotations

from mathtypos.kernel.polynomials import Polynomial, Ring, is_multiple
from mathtypos.kernel.tree import HOLDS, REASONS, Link
from mathtypos.reasoning.algebra import Comparison, ring_of
from mathtypos.reasoning.document import Document
from mathtypos.reasoning.intervals import enclose
from mathtypos.reasoning.patterns import lazy
from mathtypos.reasoning.rewrites import Cue, is_in_derivation
from mathtypos.reasoning.trees import variables
from mathtypos.reasoning.values import NO_VALUE, exact

_POSES = lazy(
    r"(?i)\b(?:solv\w+|find|determine|equations?|equat(?:e|ing)|set(?:ting)?|such that|satisf\w+|given|when|where|condition"
    r"|need|want|must|requir\w+|both sides|cross.multipl\w+|solutions?|roots?|löse\w*|résou\w+|resuelv\w+|реш\w+|уравнени\w+)\b|解|方程"
)
_SOLVES_NEXT = lazy(
    r"(?i)\W{0,12}(?:\w+ ){0,3}?(?:solv\w+|subtract\w*|both sides|has (?:no|one|two|the|a) |for [a-z]\b[.,]|when\b|only (?:if|when|for)|if and only|iff\b)"
)
_LINKS = 8
_REACH = 1500


def used_as_equation(document: Document, link: Link, comparison: Comparison | None, cue: Cue) -> str | None:
    is_derived = is_in_derivation(document, link)
    first = document.chain(link)[0]
    posed = _POSES.search(document.lead(first)) or _SOLVES_NEXT.match(document.after(link, 80))
    if posed and not (is_derived and any(other.status == HOLDS for other in document.chain(link))):
        return REASONS["equation"]
    names = variables(link)
    before = _equations(document, link, list(document.links_before(first, _LINKS, _REACH)), names)
    after = _equations(document, link, list(document.links_after(link, _LINKS, _REACH)), names)
    if comparison is None:
        return REASONS["equation"] if cue is not Cue.CLAIMED and (before or after) else None
    if any(_follows(link, other) or _solves(link, other) for other in before + after):
        return "the passage uses it as an equation"
    is_informative = len(comparison.difference[0]) > 1
    if (
        is_informative
        and not is_derived
        and any(variables(other) >= names for other in before[:1] + after[:1])
    ):
        return "the passage uses it as an equation"
    return None


def _equations(document: Document, link: Link, links: list[Link], names: set[str]) -> list[Link]:
    chain = document.chain(link)
    return [
        other
        for other in links
        if other not in chain and other.relation in ("=", "≡") and variables(other) & names
        if other.status != HOLDS or other.position in document.judged or _is_step(other)
    ]


def _is_step(link: Link) -> bool:
    """A link can hold as a step from the line before, and still be an equation."""
    try:
        return bool(ring_of(link.left, link.right).difference(link.left, link.right)[0])
    except NO_VALUE:
        return False


def _follows(link: Link, other: Link) -> bool:
    """Whether left minus right is a multiple of the other's, or the reverse."""
    if (link.left, link.right) == (other.left, other.right):
        return False
    try:
        ring = ring_of(link.left, link.right, other.left, other.right)
        ours, theirs = ring.difference(link.left, link.right)[0], ring.difference(other.left, other.right)[0]
        if not theirs or ours.keys() == {0}:
            return False
        return is_multiple(ours, theirs) or _divides(ring, theirs, ours) or _divides(ring, ours, theirs)
    except NO_VALUE:
        return False


def _divides(ring: Ring, divisor: Polynomial, dividend: Polynomial) -> bool:
    lead = max(divisor)
    rest = dividend
    for _ in range(60):
        if not rest:
            return True
        top = max(rest)
        if any(ours < theirs for ours, theirs in zip(ring.exponents(top), ring.exponents(lead), strict=True)):
            return False
        scaled = ring.multiply(rest, {0: divisor[lead]})
        rest = ring.add([(scaled, {0: 1}), (ring.multiply(divisor, {top - lead: -rest[top]}), {0: 1})])[0]
    return False


def _solves(link: Link, other: Link) -> bool:
    """Whether the other is `x = 4`, and that value satisfies the link."""
    if other.left.kind != "variable" or variables(link) != {other.left.text}:
        return False
    try:
        point = {other.left.text: exact(other.right)}
        return enclose(link.left, point).overlaps(enclose(link.right, point))
    except NO_VALUE:
        return False
