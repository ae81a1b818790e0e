"""Claims whose sides are in different units, so that their bare numbers need not agree."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from mathtypos.kernel.rationals import Rational
from mathtypos.kernel.tree import Link, Node
from mathtypos.kernel.vocabulary import VOCABULARY
from mathtypos.reasoning import literals
from mathtypos.reasoning.document import Document
from mathtypos.reasoning.fragments import is_clause_word
from mathtypos.reasoning.intervals import enclose, point
from mathtypos.reasoning.patterns import lazy
from mathtypos.reasoning.precision import is_approximate, rounds_to
from mathtypos.reasoning.trees import has_call, has_kind, nodes, numbers

CHANGE = "its sides may be in different units"

_WORD = lazy(r"[^\W\d_]+")
_TRAILING_WORDS = lazy(r"(?:[ \t$*_`}~]|\\[)\],; ]|\\(?:text|mathrm)\{)*((?:[^\W\d_]|[ /¢-]){1,40})")
_PREFIXED = lazy(
    r"(?:[kKMGTPEmμµunpfcdh]i?(?:[A-Z][A-Za-z]*|[a-z]{1,3})|[KMBGTk]|(?i:kilo|mega|giga|tera|peta|milli|micro|nano|centi)\w+"
    r"|[^\x00-\x7f]+|bits?|bps|ppm|ppb|Å)"
)
_FILLERS = frozenset(
    {"of", "per", "a", "the", "in", "for", "on", "at", "to", "from", "each", "text", "mathrm"}
)
_CURRENCY = "$€£¥₹"


def _stem(word: str) -> str:
    return word if word in VOCABULARY.units else word.lower().rstrip("s").removesuffix("e")


def _words(text: str) -> list[str]:
    words = []
    for word in _WORD.findall(text):
        if is_clause_word(word):
            break
        if word not in _FILLERS:
            words.append(word)
    return words


def unit_words(document: Document, unit: Node) -> list[str]:
    return _words(document.text[unit.args[0].end : unit.end])


def _operand_units(document: Document, side: Node) -> list[list[str]]:
    return [unit_words(document, node) for node in nodes(side) if node.kind == "unit"]


def _result_words(document: Document, link: Link) -> list[str]:
    trailing = None if document.next_in_chain(link) else _TRAILING_WORDS.match(document.text, link.end)
    own = [word for words in _operand_units(document, link.right) for word in words]
    return own + (_words(trailing[1].replace("¢", "cents")) if trailing else [])


def _measures(words: list[str]) -> set[tuple[str, str]]:
    return {VOCABULARY.units[word] for word in words if word in VOCABULARY.units}


def _is_mixed(measures: set[tuple[str, str]]) -> bool:
    return len(measures) > len({dimension for dimension, _ in measures})


def adds_unlike_measures(document: Document, link: Link) -> bool:
    """Whether the bare numbers cannot show that the claim holds, as in `3 km + 200 m = 203 m`."""
    units = _operand_units(document, link.left) + _operand_units(document, link.right)
    first_words = _measures([words[0] for words in units if words])
    return _is_mixed(first_words) and not any(len(_measures(words)) > 1 for words in units)


def unit_change(document: Document, link: Link) -> str | None:
    units, named = _operand_units(document, link.left), _result_words(document, link)
    if (
        units
        and literals.is_plain_value(link.left)
        and len(units) == 1
        and not literals.fraction_parts(link.left)
    ):
        return CHANGE
    if _may_be_variable(document, link, units) or _sums_mixed_measures(document, link):
        return CHANGE
    value, claimed = enclose(link.left).middle, enclose(link.right).middle
    if any(
        _converts(document, link, value * factor, claimed)
        for factor in _factors(document, link, units, named)
    ):
        return CHANGE
    return CHANGE if _weighs_its_terms(document, link, units, named, value, claimed) else None


def _may_be_variable(document: Document, link: Link, units: list[list[str]]) -> bool:
    """In `2 h + 3 = 7` the unit may be an unknown; in `2 apples the cost + 5` the words are an operand."""
    if link.left.kind != "sum" or len(units) != 1 or has_kind(link.right, "unit"):
        return False
    unit = next(node for node in nodes(link.left) if node.kind == "unit")
    written = document.text[unit.args[0].end : unit.end].split()
    return len(written) >= 3 or len("".join(written)) <= 2


def _sums_mixed_measures(document: Document, link: Link) -> bool:
    for node in nodes(link):
        if node.kind == "sum":
            lone = [words for words in _operand_units(document, node) if len(_measures(words)) == 1]
            measures = _measures([word for words in lone for word in words])
            if any(sign in document.source(node) for sign in _CURRENCY) and link.mode == "prose":
                measures.add(VOCABULARY.units["dollar"])
            if _is_mixed(measures) and not all(has_kind(term, "product") for term in node.args):
                return True
    return False


def _factors(document: Document, link: Link, units: list[list[str]], named: list[str]) -> Iterator[Rational]:
    """What an unwritten conversion could multiply the left side by."""
    operand_words = [word for words in units for word in words]
    ours, theirs = _measures(operand_words), _measures(named[:4])
    if link.left.kind == "sum" and theirs and ours == theirs:
        return
    if any(sign in document.source(link) for sign in _CURRENCY) or "cent" in document.lead(link):
        has_cents = VOCABULARY.units["cent"] in ours | theirs or "cent" in document.paragraph(link)
        yield from (100, Fraction(1, 100)) if has_cents else ()
    for dimension, size in theirs | ours:
        others = {other for kind, other in VOCABULARY.units.values() if kind == dimension}
        given = {other for kind, other in ours if kind == dimension}
        for other in given if given and (dimension, size) in theirs else others:
            ratio = Fraction(other) / Fraction(size)
            yield from (ratio, 1 / ratio, ratio**2, ratio**3) if ratio != 1 else ()
    prefixed = [word for word in named[:1] + operand_words if _PREFIXED.fullmatch(word) and _is_symbol(word)]
    if prefixed:
        for exponent in range(-6, 7):
            yield from (
                Fraction(base) ** exponent * bits for base in (1000, 1024) for bits in (1, 8, Fraction(1, 8))
            )
        yield from (Fraction(10) ** exponent for exponent in (-8, -4, -2, -1, 1, 2, 4, 8))
    if has_call(link, "degrees") or "degrees" in named:
        yield from (Fraction(180_000_000, 3_141_593), Fraction(3_141_593, 180_000_000))


def _is_symbol(word: str) -> bool:
    """Short English words start with the same letters as prefixed units."""
    return (
        not (word.isascii() and word.islower() and len(word) <= 4)
        or word in VOCABULARY.units
        or not set(word[1:]) & set("aeiou")
        or word in ("kcal", "mmol", "kmol", "bit", "bits")
    )


def _converts(document: Document, link: Link, value: Rational, claimed: Rational) -> bool:
    stated = literals.result(link.right)
    if not claimed or abs(value - claimed) * 4 > abs(claimed) * 2:
        return False
    if value == enclose(link.left).middle:
        return False
    if stated is None or is_approximate(document, link):
        return abs(value - claimed) * 10 <= abs(claimed)
    return rounds_to(point(value), claimed, stated.last_place) or abs(value - claimed) * 40 <= abs(claimed)


def _weighs_its_terms(
    document: Document,
    link: Link,
    units: list[list[str]],
    named: list[str],
    value: Rational,
    claimed: Rational,
) -> bool:
    """`3 cars + 2 bikes = 16 wheels`: each thing counts for several of what the result counts."""
    things = [{_stem(word) for word in words} for words in units if words]
    if not things or {_stem(word) for word in named} & set().union(*things):
        return False
    left_is_money, is_money = (
        any(sign in document.source(side) for sign in _CURRENCY) for side in (link.left, link.right)
    )
    if left_is_money or not (named or is_money):
        return False
    if link.left.kind != "sum":
        return (
            len(things) == 1
            and value != 0
            and (Fraction(claimed) / value).denominator == 1
            and claimed > value
        )
    if len(things) < len(link.left.args) or has_kind(link.left, "product"):
        return False
    smallest = min(enclose(node).middle for node in numbers(link.left))
    return is_money or bool(_measures(named[:1])) or claimed >= value + smallest
