"""Numbers that are not operands: labels, ranges, dates, times of day and ratios."""

from __future__ import annotations

from mathtypos.kernel.rationals import Rational, absolute
from mathtypos.kernel.tree import Link, Node
from mathtypos.reasoning import literals
from mathtypos.reasoning.conventions import decimal_mark
from mathtypos.reasoning.document import Document
from mathtypos.reasoning.fragments import is_clause_word, opens_clause, word_before, words_after, words_before
from mathtypos.reasoning.patterns import lazy
from mathtypos.reasoning.precision import agrees
from mathtypos.reasoning.trees import bare, has_kind, joined, nodes, numbers
from mathtypos.reasoning.values import NO_VALUE, exact
from mathtypos.reasoning.wording import Wording

LABEL = "a number in it is a label"

_LABEL_WORDS = Wording(r"<label>\.?|#")
_POINTS_TO_LABEL = lazy(r"(?i)\b(?:on|in|for|of|from|at) (?:day|week|month|year|step|page|round|level)$")
_TIME_OF_DAY = lazy(r"(?i)\d ?(?:[ap]\.?m\b|o['’]clock|\\text\{ ?[ap]\.?m\b)|\b(?:noon|midnight)\b")
_DATE_OR_IDIOM = lazy(
    r"\b\d\d?/\d\d?/(?:19|20)\d\d\b|^(?:24/7|50/50|20/20|9/11) |^\d\d?[-–]\d\d? (?:win|loss|draw|lead|vote"
    r"|split)"
)
_SIZE = lazy(r"\d[x×]\d")
_NOUN_FOLLOWS = lazy(r" (?!(?:and|so|then|which|is)\b)[^\W\d]")
_WORKING_HOURS = lazy(r"(\d\d?) ?[-–] ?(\d\d?) ?= ?(\d\d?) ?h\w*")
_ORDINAL = lazy(r"\d(?:st|nd|rd|th)\b")
_COLON = lazy(r"[\d)}]\s*:\s*[\d(\\]")
_LIST_LIKE = lazy(r"\d,\d")


def not_arithmetic(document: Document, link: Link) -> str | None:
    return (
        _names_a_value(document, link)
        or _opens_with_label(document, link)
        or _refers_to_things(document, link)
        or _has_dimensions(document, link)
        or not_numbers(document, link)
    )


def not_numbers(document: Document, link: Link) -> str | None:
    return (
        _has_range(document, link)
        or _has_time_or_ratio(document, link)
        or _has_doubtful_numeral(document, link)
    )


def _names_a_value(document: Document, link: Link) -> str | None:
    """`Day 2 = 10 + 5`, `20% = 0.2 × 50 = 10` and `1/4 = 20 students` say what something stands for."""
    left, right = link.left, link.right
    if not literals.is_plain_value(left):
        return None
    written = literals.result(left)
    # `72 = 72 × 5/18 = 20` starts from the number, and converts it.
    if (
        written
        and right.kind == "product"
        and right.args[0].text == left.text
        and document.next_in_chain(link)
    ):
        return LABEL
    if link.chained:
        # In `A = 1 + B = 2 + C = 3 = 6` the 3 is the value of C.
        is_named = document.link(link.position - 1).status in ("label", "equation") and written
        return (
            LABEL
            if is_named and literals.result(right) and link.mode == "prose" and link.relation == "="
            else None
        )
    if (
        written
        and bare(right).kind == "percent"
        and literals.result(right)
        and (absolute(written.value) >= 10 or (written.digits.text.isdigit() and written.value > 1))
    ):
        return LABEL
    is_share = has_kind(left, "percent") if written else 0 < exact(left) < 1
    if is_share and not has_kind(right, "percent") and _is_at_least(right, 1 + exact(left)):
        return LABEL if link.mode == "prose" or written else None
    if not written:
        return None
    if any(node.text[:2] in ("0x", "0b", "0o") for node in (written.digits, bare(right))):
        return LABEL if _is_table_of_codes(document, link, written.value) else None
    if link.mode == "prose" and (not opens_clause(document, link) or document.next_in_chain(link)):
        return LABEL
    if literals.result(right) and not has_kind(link, "percent", "scale", "power") and link.relation != "≈":
        return LABEL
    return LABEL if "}" in document.before(link, 2) else None


def _is_table_of_codes(document: Document, link: Link, code: Rational) -> bool:
    """`0x01 = 16 bits` says what a code means; a slip in converting it would land near its value."""
    stated = literals.result(link.right)
    if stated is None:
        return False
    is_near = stated.value.denominator == 1 and 8 <= min(code, stated.value) * 2 > max(code, stated.value)
    return not is_near or has_kind(link, "unit")


def _is_at_least(node: Node, bound: Rational) -> bool:
    try:
        return exact(node) >= bound
    except NO_VALUE:
        return False


def _opens_with_label(document: Document, link: Link) -> str | None:
    """In `Day 3 - 4 * 5 = 20` the dash is punctuation. In `Day 1 + Day 2` every number is a name."""
    left = link.left
    if link.chained or link.mode != "prose" or left.kind not in ("sum", "product"):
        return None
    word = word_before(document, link)
    first = next(node for node in nodes(left) if node.kind not in ("sum", "product"))
    is_label = _LABEL_WORDS.fullmatch(word.removesuffix("s") if word[:1].isupper() else word)
    if (
        is_label
        and first.kind == "number"
        and first.text.isdigit()
        and len(numbers(left)) == 2
        and word[0] < "a"
    ):
        return LABEL
    if first.text.isdigit() and _POINTS_TO_LABEL.search(words_before(document, link)):
        return LABEL
    second = left.args[1]
    is_punctuation = (
        second.kind == "negative"
        or ":" in document.text[first.end : second.args[0].start if second.args else 0]
    )
    if not is_punctuation or left.args[0] is not first:
        return None
    is_named = (
        is_label or first.kind == "unit" or (word[:1].isupper() and not is_clause_word(word)) or not word
    )
    rest = joined(left.kind, [second.args[0], *left.args[2:]])
    try:
        return (
            LABEL
            if is_named and len(numbers(rest)) > 1 and agrees(document, link, rest, link.right)
            else None
        )
    except NO_VALUE:
        return None


def _refers_to_things(document: Document, link: Link) -> str | None:
    """`(1) + (2) = (4)` adds equations, and `2nd + 3rd = 15` adds places."""
    is_ordinal = _ORDINAL.search(document.source(link.left))
    references = [node for node in nodes(link) if node.text == "(" and len(node.args[0].text) == 1]
    is_reference = link.right in references and len(references) > 2 and not link.chained
    return LABEL if is_reference or (is_ordinal and not has_kind(link.left, "inverse")) else None


def _has_dimensions(document: Document, link: Link) -> str | None:
    """`1920x1080 / 2 = 960x540`, and `(2 × 3)(3 × 4) = 2 × 4` for the shapes of matrices."""
    right = bare(link.right)
    if right.kind != "product" or not all(factor.text.isdigit() for factor in right.args):
        return None
    sizes, kept = ([node.text for node in numbers(side)] for side in (link.left, right))
    is_contracted = any(
        sizes[at] == sizes[at + 1] and sizes[:at] + sizes[at + 2 :] == kept
        for at in range(1, min(len(sizes) - 2, 8))
    )
    left = document.source(link.left)
    is_scaled = " " in left and _SIZE.search(left) and _SIZE.search(document.source(right))
    return "its products may be sizes" if is_contracted or is_scaled else None


def _has_range(document: Document, link: Link) -> str | None:
    for side in (link.left, link.right):
        if side.kind != "sum" or link.mode in ("inline", "display"):
            continue
        for first, second in zip(side.args, side.args[1:], strict=False):
            low, high = numbers(first)[-1:], numbers(second)[:1]
            if not (low and high and second.kind == "negative"):
                continue
            dash = document.text[low[0].end : high[0].start]
            is_rising = dash.strip() in ("-", "–") and exact(low[0]) < exact(high[0])
            if is_rising and _reads_as_range(document, link, side, dash):
                return "it has a range of numbers"
    return None


def _reads_as_range(document: Document, link: Link, side: Node, dash: str) -> bool:
    is_tight = len(dash) == 1
    if len(numbers(side)) > 2:
        operators = document.source(side).replace(dash, "")
        return is_tight and (dash == "–" or " " in operators) and "(" not in operators
    if side is link.right:
        return is_tight and not document.next_in_chain(link)
    stated = literals.result(link.right)
    is_positive = stated is None or stated.value > 0
    is_counted = has_kind(side, "unit") or (
        is_tight and _NOUN_FOLLOWS.match(document.text, bare(link.right).end) is not None
    )
    return is_positive and (is_counted or dash == "–" or not opens_clause(document, link))


def _has_time_or_ratio(document: Document, link: Link) -> str | None:
    source = document.source(link)
    if _TIME_OF_DAY.search(document.text, link.start, link.end + 16):
        return "it counts on a clock"
    if (shift := _WORKING_HOURS.fullmatch(source)) and 12 - int(shift[1]) + int(shift[2]) == int(shift[3]):
        return "it counts on a clock"
    if _DATE_OR_IDIOM.search(source):
        return "it has a date or a figure of speech"
    colons = [
        found[0] for side in (link.left, link.right) for found in _COLON.finditer(document.source(side))
    ]
    if not colons:
        return None
    is_ratio = _COLON.search(document.source(link.right)) or len(colons) > 1 or link.left.kind == "sum"
    return (
        "it has a time or a ratio"
        if is_ratio or " : " not in source or _LABEL_WORDS.fullmatch(word_before(document, link))
        else None
    )


def _has_doubtful_numeral(document: Document, link: Link) -> str | None:
    for node in numbers(link):
        written = document.source(node)
        if node.text.isdigit() and len(node.text) > 1 and node.text[0] == "0":
            return "a number with a leading zero may be a date, a code or in another base"
        is_decimal_comma = "." in node.text and _LIST_LIKE.search(written) and "." not in written
        if is_decimal_comma and (decimal_mark(document) == "point" or _may_be_list(document, link, node)):
            return "a comma in it may separate two numbers"
        if " " in written.strip("$€£ ") and _may_be_two_numbers(document, link, node):
            return "a space in it may separate two numbers"
    return None


def _may_be_list(document: Document, link: Link, node: Node) -> bool:
    """The only decimal comma in a claim may instead end a clause."""
    if len(node.text.partition(".")[2]) > 3 and decimal_mark(document) != "comma":
        return True
    at_edge = node.start == link.start or node.end == link.end
    return at_edge and len(_LIST_LIKE.findall(document.text, max(link.start - 200, 0), link.end + 200)) == 1


def _may_be_two_numbers(document: Document, link: Link, node: Node) -> bool:
    if node.start == link.start:
        return bool(_LABEL_WORDS.fullmatch(word_before(document, link)))
    return node is bare(link.right) and words_after(document, link).startswith("-")
