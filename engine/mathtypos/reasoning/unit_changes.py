"""Claims whose sides are in different units, so that their bare numbers need not agree."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from mathtypos.kernel.rationals import Rational, absolute
from mathtypos.kernel.tree import Link, Node
from mathtypos.kernel.vocabulary import VOCABULARY
from mathtypos.reasoning import literals
from mathtypos.reasoning.document import Document
from mathtypos.reasoning.fragments import is_clause_word
from mathtypos.reasoning.intervals import enclose
from mathtypos.reasoning.patterns import lazy
from mathtypos.reasoning.precision import is_approximate, is_measured
from mathtypos.reasoning.trees import has_call, has_kind, nodes, numbers
from mathtypos.reasoning.wording import Wording

CHANGE = "its sides may be in different units"

_WORD = lazy(r"[^\W\d_]+")
_TRAILING_WORDS = lazy(r"(?:[ \t$*_`}~]|\\[)\],; ]|\\(?:text|mathrm)\{)*((?:[^\W\d_]|[ /¢-]){1,40})")
_PREFIXED = lazy(
    r"[kKMGTPEmμµunpf]i?(?:[A-Z][A-Za-z]*|b\w{0,3}|[sgml]|ms|mol|cal|eV|rad|tok\w*|ops?|flops?|Ω)|[KMBGTk]"
    r"|[^\x00-\x7f]+"
    r"|(?i:kilo|mega|giga|tera|peta|milli|micro|nano)\w+|ppm|ppb|bn|mn"
)
_BITS = lazy(r"(?i)[kmgt]?i?(?:b|bits?|bytes?|bps)")
_CENTS = Wording(r"<cents>")
_SCALE_WORD = Wording(r"<scale>")
_AREA_OR_VOLUME = lazy(r"(?i)\b(?:square|sq|cubic)\b|[a-z}]\^\{?[23]|[²³]")
_FILLERS = frozenset(
    {"of", "per", "a", "the", "in", "for", "on", "at", "to", "from", "each", "text", "mathrm"}
)
_AS_SCORE = Wording(r"<score>")
# What a result in each of these units may have been converted by, from the unit that a formula gives.
_CUSTOMARY = {
    **dict.fromkeys(("eV", "keV", "MeV", "J"), ("1.602e-19", "1.602e-16", "1.602e-13")),
    **dict.fromkeys(("atm", "kPa", "Pa", "mmHg", "torr", "bar"), ("101.325", "101325", "760", "1e5")),
    **dict.fromkeys(("cal", "kcal", "kJ"), ("4.184", "4184")),
    **dict.fromkeys(("km", "m", "kph", "mph"), ("3.6", "2.237")),
    **dict.fromkeys(("rpm", "Hz"), ("9.549", "6.283")),
    "kWh": ("3.6e6",),
}
_PREPOSITIONS = (
    "at",
    "with",
    "for",
    "on",
    "under",
    "given",
    "using",
    "assuming",
    "mit",
    "für",
    "avec",
    "pour",
)
_CURRENCIES = lazy(r"[$€£¥₹₽]|\b(?:USD|EUR|GBP|JPY|CNY|RMB|INR|RUB|CHF|CAD|AUD|BTC|ETH|[Gg]?wei)\b")
_ADDS_ANOTHER_WAY = Wording(r"<adds another way>")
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
    if len(units) == 1 and literals.is_plain_value(link.left) and not literals.fraction_parts(link.left):
        return CHANGE
    if _may_be_variable(document, link, units) or _sums_mixed_measures(document, link):
        return CHANGE
    if units and link.left.kind == "sum" and _ADDS_ANOTHER_WAY.search(document.source(link.left)):
        return "its terms are vectors or levels, which do not simply add"
    currencies = _CURRENCIES.findall(document.source(link) + document.after(link, 5))
    if len(set(currencies) - ({"$"} if link.mode != "prose" else set())) > 1:
        return CHANGE
    value, claimed = enclose(link.left).middle, enclose(link.right).middle
    if named[:1] in (["K"], ["C"], ["F"], ["kelvin"]) and _is_other_temperature_scale(value, claimed):
        return CHANGE
    if (
        link.left.kind == "power"
        and named[:1] in (["bits"], ["bit"], ["digits"], ["byte"])
        and 2 * claimed < value
    ):
        return CHANGE
    if named and not units and _is_far_off(value, claimed) and _is_scientific(document, link, named[0]):
        return CHANGE
    if named and not units and _has_prefix(named[0]) and _converts_one_term(document, link, value, claimed):
        return CHANGE
    if value and claimed and _is_converted(document, link, units, named, value, claimed):
        return CHANGE
    return CHANGE if _weighs_its_terms(document, link, units, named, value, claimed) else None


def _converts_one_term(document: Document, link: Link, value: Rational, claimed: Rational) -> bool:
    """`-1367 + (8.314)(298) = -1364.5 kJ` has one term in joules."""
    terms = [enclose(term).middle for term in link.left.args[:6]] if link.left.kind == "sum" else []
    return any(_converts(document, link, value - term + Fraction(term, 1000), claimed) for term in terms)


def _is_far_off(value: Rational, claimed: Rational) -> bool:
    small, large = sorted(map(absolute, (value, claimed)))
    return 0 < 30 * small < large


def _is_scientific(document: Document, link: Link, unit: str) -> bool:
    """Bare numbers in a formula are in the problem's units, which may be litre-atmospheres or parsecs."""
    return len(unit) <= 4 and (unit.endswith("yr") or is_measured(document, link))


def _is_other_temperature_scale(value: Rational, claimed: Rational) -> bool:
    shifts = [absolute(value - claimed), absolute(absolute(value - claimed) - 273)]
    return min(shifts) < 1 or absolute(Fraction(9, 5) * min(value, claimed) + 32 - max(value, claimed)) < 1


def _may_be_variable(document: Document, link: Link, units: list[list[str]]) -> bool:
    """The only words in a claim may be an operand: `2 h + 3 = 7`, `1/8 at level = 3`, `8/rows = 8/4`."""
    if len(units) != 1 or has_kind(link.right, "unit"):
        return False
    unit = next(node for node in nodes(link.left) if node.kind == "unit")
    written = document.text[unit.args[0].end : unit.end].split()
    if not literals.is_plain_value(link.right) or (
        written and written[0][0] == "/" and not _result_words(document, link)
    ):
        return True
    if unit.end == link.left.end and len(written) > 1 and written[0] in _PREPOSITIONS:
        return True
    return link.left.kind == "sum" and (len(written) >= 3 or len("".join(written)) <= 2)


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


def _is_converted(
    document: Document,
    link: Link,
    units: list[list[str]],
    named: list[str],
    value: Rational,
    claimed: Rational,
) -> bool:
    """Whether a conversion that the author did not write out leads from the value to the result."""
    operand_words = [word for words in units for word in words]
    ours, theirs = _measures(operand_words), _measures(named[:4])
    if link.left.kind == "sum" and theirs and ours == theirs:
        return False
    nearby = document.before(link, 400) + document.source(link) + document.after(link, 60)
    factors = _measure_factors(link, theirs | ours, nearby) if theirs or ours else ()
    if any(_converts(document, link, value * factor, claimed) for factor in factors):
        return True
    others = _unnamed_factors(link, named[:1] + operand_words, nearby)
    return any(_converts(document, link, value * factor, claimed, is_rough=True) for factor in others)


def _measure_factors(link: Link, measures: set[tuple[str, str]], nearby: str) -> Iterator[Rational]:
    """To a unit that the passage mentions or that is converted in the head; for a precise result, to any."""
    mentioned = _measures(_WORD.findall(nearby))
    stated = literals.result(link.right)
    is_precise = stated is not None and literals.significant_digits(stated.digits.text) >= 3
    for unit in measures:
        powers = (1, -1, 2, 3) if unit[0] == "length" and _AREA_OR_VOLUME.search(nearby) else (1, -1)
        for other, ratio, is_round in _conversions(unit):
            if is_precise or is_round or other in mentioned:
                yield from (ratio**power for power in powers)


@cache
def _conversions(unit: tuple[str, str]) -> list[tuple[tuple[str, str], Fraction, bool]]:
    others = {other for other in VOCABULARY.units.values() if other[0] == unit[0]}
    ratios = {other: Fraction(other[1]) / Fraction(unit[1]) for other in others}
    return [(other, ratio, _is_round(ratio)) for other, ratio in ratios.items() if ratio != 1]


def _is_round(ratio: Fraction) -> bool:
    """Conversions that people make in their heads."""
    size = max(ratio, 1 / ratio)
    return size in (60, 3600) or (size >= 100 and str(size).rstrip("0") == "1")


def _unnamed_factors(link: Link, words: list[str], nearby: str) -> Iterator[Rational]:
    """From prefixes, cents, scale words in the passage, and degrees."""
    if _CENTS.search(nearby):
        yield from (100, Fraction(1, 100))
    if any(map(_has_prefix, words)):
        yield from (
            Fraction(base) ** exponent for base in (1000, 1024) for exponent in range(-6, 7) if exponent
        )
    elif not has_kind(link.right, "scale") and _SCALE_WORD.search(nearby):
        yield from (Fraction(1000) ** exponent for exponent in range(-4, 5) if exponent)
    if not "".join(words).isascii():
        yield from (Fraction(10) ** exponent for exponent in (-8, -4, -2, -1, 1, 2, 4, 8))
    if any(_BITS.fullmatch(word) for word in words):
        yield from (
            Fraction(1000) ** exponent * Fraction(8) ** sign for exponent in range(-4, 5) for sign in (1, -1)
        )
    if literals.fraction_parts(link.left) and _AS_SCORE.search(nearby):
        yield 100
    for word in words[:1]:
        for factor in _CUSTOMARY.get(word, ()):
            yield from (Fraction(factor), 1 / Fraction(factor))
    if has_call(link, "degrees") or "degrees" in words:
        yield from (Fraction(180_000_000, 3_141_593), Fraction(3_141_593, 180_000_000))


def _has_prefix(word: str) -> bool:
    return bool(_PREFIXED.fullmatch(word))


def _converts(
    document: Document, link: Link, value: Rational, claimed: Rational, *, is_rough: bool = False
) -> bool:
    error = absolute(value - claimed)
    if error * 4 > absolute(claimed):
        return False
    stated = literals.result(link.right)
    if stated is None or is_approximate(document, link):
        return error * 10 <= absolute(claimed)
    if is_rough:
        return error < stated.last_significant_place or error * 40 <= absolute(claimed)
    return not error or (literals.significant_digits(stated.digits.text) > 1 and error < stated.last_place)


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
    left_is_money, is_money = (_has_currency(document, side) for side in (link.left, link.right))
    if things and link.left.kind == "sum" and len(things) < len(link.left.args):
        weight = _weight_of_other_terms(document, link.left, set(), claimed)
        # A product with no unit among terms that have one is in whatever unit its formula gives.
        is_formula = any(map(_has_prefix, units[0])) and has_kind(link.left, "product", "implicit")
        if is_formula or weight in (12, 24) or (weight > 1 and _is_round(weight)):
            return True
    if not things or left_is_money or not (named or is_money):
        return False
    counted = {_stem(word) for word in named}
    if counted & set().union(*things):
        if link.left.kind != "sum":
            return False
        weight = _weight_of_other_terms(document, link.left, counted, claimed)
        return weight > 0 and 1 in (weight.numerator, weight.denominator)
    if link.left.kind != "sum":
        return len(things) == 1 and 0 < value < claimed and Fraction(claimed, value).denominator == 1
    if len(things) < len(link.left.args) or has_kind(link.left, "product"):
        return False
    smallest = min(enclose(node).middle for node in numbers(link.left))
    return is_money or bool(_measures(named[:1])) or claimed >= value + smallest


def _has_currency(document: Document, side: Node) -> bool:
    return any(sign in document.source(side) for sign in _CURRENCY)


def _weight_of_other_terms(document: Document, total: Node, counted: set[str], claimed: Rational) -> Fraction:
    """How many cards a pack must be in `2 packs + 3 cards = 27 cards`, in any language."""
    others: Rational = 0
    for term in total.args:
        words = {_stem(word) for words in _operand_units(document, term) for word in words}
        if words and not words & counted:
            others += enclose(term).middle
        else:
            claimed -= enclose(term).middle
    return Fraction(claimed, others) if others else Fraction(0)
