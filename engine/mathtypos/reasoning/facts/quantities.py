"""A whole number that is said to belong to others: a gcd, a remainder, a last digit, a count of divisors."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from mathtypos.kernel.rationals import InexactError, bounded
from mathtypos.kernel.tree import Node
from mathtypos.reasoning import printing
from mathtypos.reasoning.corrections import numeral_fix
from mathtypos.reasoning.facts import integers
from mathtypos.reasoning.facts.edges import closes_clause, opens_clause
from mathtypos.reasoning.facts.stance import Fact, Fault
from mathtypos.reasoning.facts.wording import IS, LIST, SO_FAR, N, Wording, integer, phrase, words
from mathtypos.reasoning.trees import has_kind
from mathtypos.reasoning.values import exact, residue

_GREATEST, _LEAST = "(?:greatest|highest|largest|biggest)", "(?:least|lowest|smallest)"
_ABBREVIATED = r"(?:\s*+\(\w{3}\))?"
_DIVISORS = r"(?:positive )?(?:(?:integer|whole.number) )?(?:divisors|factors)"
_OF_ONE = rf"(?:of|in) (?:the number )?(?P<numbers>(?:{N}\s*+=\s*+)?{N})"
_OF_SEVERAL = rf"(?:of|for|between) (?:the (?:numbers|denominators) )?(?P<numbers>{LIST})"
_PLACES = {"units": 0, "unit": 0, "ones": 0, "last": 0, "final": 0, "tens": 1, "hundreds": 2, "thousands": 3}
_HOW_MANY = {"two": 2, "three": 3, "four": 4}

# A value, or a calculation that ends in one.
VALUE = rf"(?P<values>{N}(?:\s*+=\s*+{N})*+)"
_IS_VALUE = phrase(rf"(?:{IS}|are\s*+:?\s*+){VALUE}")

# The right answer first, then any that another convention gives.
Answers = list[int]


def _positive(node: Node) -> int:
    number = integer(node)
    if number < 1:
        raise InexactError
    return number


def _several(nodes: list[Node]) -> list[int]:
    if len(nodes) < 2:
        raise InexactError
    return [_positive(node) for node in nodes]


def _gcd(nodes: list[Node], detail: str) -> Answers:
    return [math.gcd(*_several(nodes))]


def _lcm(nodes: list[Node], detail: str) -> Answers:
    multiple = 1
    for number in _several(nodes):
        multiple = bounded(math.lcm(multiple, number)).numerator
    return [multiple]


def _remainder(nodes: list[Node], detail: str) -> Answers:
    divisor = _positive(nodes[-1])
    remainder = residue(nodes[0], divisor)
    return [remainder, remainder - divisor]


def _low_digits(node: Node, count: int) -> int:
    """A power is reduced on the way. What has a minus sign in it may be negative, and is worked out."""
    is_plain = node.kind == "number" or has_kind(node, "negative")
    return (abs(integer(node)) if is_plain else residue(node, 10**count)) % int(10**count)


def _digit(nodes: list[Node], place: str) -> Answers:
    return [_low_digits(nodes[-1], _PLACES[place] + 1) // 10 ** _PLACES[place]]


def _last_digits(nodes: list[Node], how_many: str) -> Answers:
    return [_low_digits(nodes[-1], _HOW_MANY[how_many])]


def _digit_sum(nodes: list[Node], detail: str) -> Answers:
    total = sum(map(int, str(abs(integer(nodes[-1])))))
    # Some go on adding until one digit is left, and call that the digit sum.
    return [total, 1 + (total - 1) % 9] if detail else [total]


def _digit_count(nodes: list[Node], detail: str) -> Answers:
    return [len(str(_positive(nodes[-1])))]


def _divisor_count(nodes: list[Node], detail: str) -> Answers:
    count = integers.divisor_count(_positive(nodes[-1]))
    return [count] if "positive" in detail else [count, 2 * count]


def _prime_factor_count(nodes: list[Node], detail: str) -> Answers:
    factors = integers.prime_factors(_positive(nodes[-1]))
    return [len(factors)] if detail else [len(factors), factors.total()]


def _divisor_sum(nodes: list[Node], proper: str) -> Answers:
    number = _positive(nodes[-1])
    total = sum(integers.divisors(number))
    return [total - number, total - number - 1] if proper else [total]


def _extreme_prime_factor(nodes: list[Node], which: str) -> Answers:
    number = _positive(nodes[-1])
    if number == 1:
        raise InexactError
    is_least = re.fullmatch(_LEAST, which)
    return [integers.least_prime_factor(number) if is_least else max(integers.prime_factors(number))]


def _nearest_prime(nodes: list[Node], side: str) -> Answers:
    step = 1 if side.startswith(("greater", "larger", "above", "after")) else -1
    start = _positive(nodes[0]) + (0 if "equal" in side else step)
    for number in range(start, max(start + 300 * step, 1), step):
        if integers.is_prime(number):
            return [number]
    raise InexactError


class _Quantity(NamedTuple):
    """`work` gets the expressions in the group `numbers`, and the words in the group `detail`."""

    keyword: str
    pattern: re.Pattern[str]
    work: Callable[[list[Node], str], Answers]


def _the(keyword: str, name: str, work: Callable[[list[Node], str], Answers]) -> _Quantity:
    return _Quantity(keyword, phrase(rf"\b(?:the )?(?:{name}){SO_FAR}"), work)


_NAMED = (
    _the("common", rf"{_GREATEST} common (?:divisor|factor){_ABBREVIATED} {_OF_SEVERAL}", _gcd),
    _the("common", rf"{_LEAST} common (?:multiple|denominator){_ABBREVIATED} {_OF_SEVERAL}", _lcm),
    _the("gc", rf"gc[df] {_OF_SEVERAL}", _gcd),
    _the("hcf", rf"hcf {_OF_SEVERAL}", _gcd),
    _the("lc", rf"lc[md] {_OF_SEVERAL}", _lcm),
    _the(
        "remainder",
        rf"remainder (?:when|of|after|on|upon|from)(?: we| you)?(?: divid(?:e|ing))?"
        rf" (?P<numbers>{N}(?: (?:is|when))?(?: divided)? by {N})",
        _remainder,
    ),
    _the("digit", rf"(?:sum of (?:the |all the )?digits|(?P<detail>digit) sum) {_OF_ONE}", _digit_sum),
    _the("digit", rf"(?P<detail>{'|'.join(_PLACES)})'? digit {_OF_ONE}", _digit),
    _the("digit", rf"(?:last|final|rightmost) (?P<detail>two|three|four) digits {_OF_ONE}", _last_digits),
    _the("digit", rf"number of digits {_OF_ONE}", _digit_count),
    _the("number", rf"(?:total )?number of (?P<detail>{_DIVISORS}) {_OF_ONE}", _divisor_count),
    _the(
        "number", rf"number of (?P<detail>distinct )?prime (?:factor|divisor)s {_OF_ONE}", _prime_factor_count
    ),
    _the("sum", rf"sum of (?:all )?(?:the )?(?P<detail>proper )?{_DIVISORS} {_OF_ONE}", _divisor_sum),
    _the(
        "prime",
        rf"(?P<detail>{_GREATEST}|{_LEAST}) prime (?:factor|divisor) {_OF_ONE}",
        _extreme_prime_factor,
    ),
    _the(
        "prime",
        rf"{_GREATEST} prime(?: number)? (?P<detail>(?:less|smaller) than(?: or equal to)?|below|under)"
        rf" (?P<numbers>{N})",
        _nearest_prime,
    ),
    _the(
        "prime",
        rf"(?:{_LEAST}|next|first) prime(?: number)? (?P<detail>(?:greater|larger) than(?: or equal to)?|above|after)"
        rf" (?P<numbers>{N})",
        _nearest_prime,
    ),
)


def read_quantity(wording: Wording) -> Fact | None:
    """As in "the gcd of 18 and 48 is 6"."""
    predicate = wording.predicate(_IS_VALUE)
    lead = wording.shape[: wording.verb].lower()
    for quantity in _NAMED if predicate else ():
        if predicate and quantity.keyword in lead and (subject := wording.subject(quantity.pattern)):
            name = wording.quote(*subject.span())
            detail = words(subject, "detail") if "detail" in subject.re.groupindex else ""
            work = partial(quantity.work, wording.nodes(subject, "numbers"), detail)
            return _fact(wording, subject, predicate, f"{name[0].upper()}{name[1:]} is {{}}", work)
    return None


_ONE = phrase(rf"(?:the number )?(?P<numbers>{N}){SO_FAR}")
_DIVISION = phrase(rf"(?P<numbers>{N}(?: divided by {N})?){SO_FAR}")
_A_REMAINDER = rf"(?:leaves|gives|has) (?:a |the )?remainder (?:of )?(?P<values>{N})"
_LEAVES = phrase(rf"{_A_REMAINDER}(?: (?:when divided|(?:up)?on division) by (?P<divisor>{N}))?")
_HAS = phrase(
    rf"has (?:exactly |a total of )?(?P<values>{N}) (?:(?P<divisors>{_DIVISORS})|(?P<distinct>distinct )?prime factors)"
)
_IS_THE = phrase(
    rf"is the (?:(?P<gcd>{_GREATEST} common (?:divisor|factor)|gc[df]|hcf)|{_LEAST} common multiple|lcm)"
    rf"{_ABBREVIATED} {_OF_SEVERAL}"
)
_VALUE_FIRST = phrase(rf"(?P<values>{N}){SO_FAR}")


def read_possession(wording: Wording) -> Fact | None:
    """As in "17 leaves a remainder of 2 when divided by 5", "12 has 6 divisors" and "6 is the gcd of"."""
    if (predicate := wording.predicate(_LEAVES)) and (subject := wording.subject(_DIVISION)):
        nodes = wording.nodes(subject, "numbers") + wording.nodes(predicate, "divisor")
        if len(nodes) == 2:
            sentence = f"{wording.name(nodes[0])} divided by {wording.name(nodes[1])} leaves {{}}"
            return _fact(wording, subject, predicate, sentence, partial(_remainder, nodes, ""))
    elif (predicate := wording.predicate(_HAS)) and (subject := wording.subject(_ONE)):
        count = _divisor_count if predicate["divisors"] else _prime_factor_count
        detail = words(predicate, "divisors") or words(predicate, "distinct")
        things = wording.quote(predicate.end("values"), predicate.end())
        sentence = f"{wording.quote(*subject.span('numbers'))} has {{}} {things}"
        return _fact(
            wording, subject, predicate, sentence, partial(count, wording.nodes(subject, "numbers"), detail)
        )
    elif (predicate := wording.predicate(_IS_THE)) and (subject := wording.subject(_VALUE_FIRST)):
        work = partial(_gcd if predicate["gcd"] else _lcm, wording.nodes(predicate, "numbers"), "")
        sentence = f"The {wording.quote(*predicate.span())[len('is the ') :]} is {{}}"
        return _fact(wording, subject, predicate, sentence, work)
    return None


def _fact(
    wording: Wording,
    subject: re.Match[str],
    predicate: re.Match[str],
    sentence: str,
    work: Callable[[], Answers],
) -> Fact:
    """`sentence` is the true statement, with {} where the value goes."""
    values = wording.nodes(predicate if "values" in predicate.re.groupindex else subject, "values")

    def fault() -> Fault | None:
        answers = work()
        # A slip between the sides of the working is another rule's to report.
        if any(exact(value) in answers for value in values):
            return None
        right, stated = answers[0], values[-1]
        can_fix = len(values) == 1 and stated.kind == "number" and right.bit_length() < 200
        before, _, after = sentence.rpartition("{}")
        message = f"{before}{printing.rational(right)}{after}, not {wording.name(stated)}"
        return Fault(message, numeral_fix(wording.document, stated, right, 0) if can_fix else None)

    is_whole = opens_clause(wording, subject.start()) and closes_clause(wording, predicate.end())
    return Fact(subject.start(), predicate.end(), is_whole, fault)
