"""Arithmetic that is not the ordinary kind: other bases, moduli, machine integers and made-up operators."""

from __future__ import annotations

from collections.abc import Iterator

from mathtypos.kernel.rationals import absolute
from mathtypos.kernel.tree import Link, Node
from mathtypos.reasoning.context import heading
from mathtypos.reasoning.document import Document
from mathtypos.reasoning.patterns import lazy
from mathtypos.reasoning.trees import (
    bare,
    has_call,
    is_call,
    joined,
    nodes,
    number,
    numbers,
    rebuilt,
)
from mathtypos.reasoning.values import NO_VALUE, exact, whole

OTHER = "it is in another number system"

_NAMED_BASES = {"binary": 2, "ternary": 3, "octal": 8, "hex": 16, "duodecimal": 12, "bits": 2, "二进制": 2}
_SPELLED = {
    "two": 2,
    "three": 3,
    "four": 4,
    "five": 5,
    "six": 6,
    "seven": 7,
    "eight": 8,
    "nine": 9,
    "twelve": 12,
}
_BASE = lazy(
    rf"(?i)\b(?:base|radix)[-\s$\\({{]*(\d{{1,2}}|{'|'.join(_SPELLED)})\b|({'|'.join(_NAMED_BASES)})"
    r"|\d_\{?(\d{1,2})"
)
_MODULUS = lazy(
    r"(?i)(?:mod(?:ulo|ulus)?|characteristic|GF|\\mathbb ?\{?[ZF]\}?|\b[ZF](?=[_/])|[ℤ𝔽]"
    r"|remainders? [^.\n]{0,40}?by)"
    r"[\s$\\({_/}]*(\d{1,9})"
)
_MACHINE_WORD = lazy(
    r"(?i)\b(?:[ui]|u?int)(8|16|32|64|128|256)(?:_t)?\b|\b(8|16|32|64|256)[- ]bit|\b(byte|overflow|wrap)"
)
_LAST_DIGITS = lazy(r"(?i)\b(?:last|units?|ones|final) (?:(two|three) )?(?:digit|place)|\bcarry|\bclock")
_OTHER_ALGEBRA = lazy(
    r"(?i)\b(?:boolean|tropical|xor|nim\w*|concatenat\w+|javascript|semiring|finite field|galois"
    r"|floating.point"
    r"|saturat\w+|base[- $\\(]*[bnk]\b|modulo[ $\\(]*[a-z]\b|modular arithmetic|ordinals?|synergy|orwell"
    r"|doublethink)"
)
_PUZZLE = lazy(
    r"(?i)\b(?:puzzles?|riddles?|brain.?teaser|matchsticks?|pattern|cryptarithm\w*)\b|\d ?= ?(?:\?|_{2,})"
)
_DEFINES_OPERATOR = lazy(
    r"(?i)\b(?:operation|operator|define[sd]?|denotes?)\b[^\n]{0,120}?\b[a-z] ?(\*|\\ast|\\times|×|\\cdot|\+"
    r"|\^) ?[a-z]\b[$ ]*(?:=|as|to be)"
)
_SCOPE = 2500


def other_system(document: Document, link: Link) -> str | None:
    nearby = f"{heading(document, link)}\n{document.paragraph(link)}"
    if _OTHER_ALGEBRA.search(f"{heading(document, link)}\n{document.lead(link)}{document.after(link, 40)}"):
        return OTHER
    if link.mode == "prose" and _PUZZLE.search(nearby) and _other_false_sums(document, link):
        return "it is a puzzle with its own rules"
    scope = document.options.question[-_SCOPE:] + document.before(link, _SCOPE) + document.after(link, 200)
    defined = _DEFINES_OPERATOR.search(scope)
    if defined and defined[1] in document.source(link.left) and defined[1] not in "+×":
        return "the text defines its own operator"
    try:
        return OTHER if _holds_in_other_system(document, link, f"{nearby}\n{scope}") else None
    except NO_VALUE:
        return None


def _other_false_sums(document: Document, link: Link) -> bool:
    neighbours = [*document.links_before(link, 3, 200), *document.links_after(link, 3, 200)]
    return any(other.status == "undecided" for other in neighbours) or "?" in document.after(link, 80)


def _holds_in_other_system(document: Document, link: Link, scope: str) -> bool:
    if has_call(link.right, "floordiv", "rem", "shr") or any(map(_is_signed_division, nodes(link))):
        return True
    if _holds_as_xor(document, link):
        return True
    if link.mode == "code" and exact(rebuilt(link.left, _floored)) == exact(link.right):
        return True
    if any(_holds_in_base(link, base) for base in _bases(scope)):
        return True
    difference = whole(exact(link.left)) - whole(exact(link.right))
    return any(difference % modulus == 0 for modulus in _moduli(document, link, scope) if modulus > 1)


def _as_xor(node: Node) -> Node:
    if node.kind != "power":
        return node
    first, second = (whole(exact(side)) for side in node.args)
    return number(str(first ^ second), node) if first >= 0 and second >= 0 else node


def _floored(node: Node) -> Node:
    """Code divides whole numbers from the left, and drops each remainder."""
    if node.kind != "product" or len(node.args) > 8:
        return node
    total = node.args[0]
    for factor in node.args[1:]:
        total = Node("call", node.start, node.end, "floor", (joined("product", [total, factor]),))
    return total


def _is_signed_division(node: Node) -> bool:
    """Languages disagree on `-7 % 3` and `-7 // 2`."""
    return node.kind == "negative" and is_call(node.args[0], "rem", "floordiv")


def _holds_as_xor(document: Document, link: Link) -> bool:
    if link.mode not in ("prose", "code") or "^" not in document.source(link):
        return False
    return exact(rebuilt(link.left, _as_xor)) == exact(rebuilt(link.right, _as_xor))


def _bases(scope: str) -> set[int]:
    found = {(match[1] or match[2] or match[3]).lower() for match in _BASE.finditer(scope)}
    return {int(name) if name.isdigit() else (_SPELLED | _NAMED_BASES).get(name, 10) for name in found} - {10}


def _holds_in_base(link: Link, base: int) -> bool:
    """Both sides in that base, or one of them: a conversion."""
    marked = {part for node in nodes(link) if node.text == "base" for part in node.args}

    def reread(node: Node) -> Node:
        if node.kind != "number" or node in marked or len(node.text) == 1:
            return node
        return Node("call", node.start, node.end, "base", (node, number(str(base), node)))

    def value(side: Node) -> object:
        try:
            return exact(rebuilt(side, reread))
        except NO_VALUE:
            return side

    left, right = value(link.left), value(link.right)
    is_numeral = [bare(side).kind == "number" for side in (link.left, link.right)]
    return (
        left == right
        or (is_numeral[0] and left == exact(link.right))
        or (is_numeral[1] and right == exact(link.left))
    )


def _moduli(document: Document, link: Link, scope: str) -> Iterator[int]:
    stated = absolute(exact(link.right))
    for match in _MODULUS.finditer(scope):
        if stated <= int(match[1]) or len(numbers(link.right)) > 1:
            yield int(match[1])
    for match in _MACHINE_WORD.finditer(document.paragraph(link)):
        modulus = 1 << int(match[1] or match[2] or 8)
        if stated < modulus:
            yield modulus
    for match in _LAST_DIGITS.finditer(document.paragraph(link)):
        modulus = 12 if "clock" in match[0].lower() else 10 ** _SPELLED.get((match[1] or "").lower(), 1)
        if stated <= modulus:
            yield modulus
