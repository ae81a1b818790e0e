"""Sentences that state the value of a quantity: "the gcd of 18 and 48 is 6", "12 has 6 divisors"."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial

from mathtypos.reasoning import printing
from mathtypos.reasoning.corrections import numeral_fix
from mathtypos.reasoning.facts import quantities
from mathtypos.reasoning.facts.edges import closes_clause, opens_clause
from mathtypos.reasoning.facts.quantities import DIVISORS, GCD, LCM, OF_SEVERAL, QUANTITIES, Answers
from mathtypos.reasoning.facts.stance import Fact, Fault
from mathtypos.reasoning.facts.wording import IS, SO_FAR, VALUE, N, Wording, phrase, words
from mathtypos.reasoning.values import exact

_IS_VALUE = phrase(rf"(?:{IS}|are\s*+:?\s*+){VALUE}")


def read_quantity(wording: Wording) -> Fact | None:
    """As in "the gcd of 18 and 48 is 6"."""
    if not (predicate := wording.predicate(_IS_VALUE)):
        return None
    lead = wording.shape[: wording.verb].lower()
    for quantity in QUANTITIES:
        if quantity.keyword in lead and (subject := wording.subject(quantity.pattern)):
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
    rf"has (?:exactly |a total of )?(?P<values>{N}) (?:(?P<divisors>{DIVISORS})"
    rf"|(?P<distinct>distinct )?prime factors)"
)
_IS_THE = phrase(rf"is the (?:(?P<gcd>{GCD})|{LCM}) {OF_SEVERAL}")
_VALUE_FIRST = phrase(rf"(?P<values>{N}){SO_FAR}")


def read_possession(wording: Wording) -> Fact | None:
    """As in "17 leaves a remainder of 2 when divided by 5", "12 has 6 divisors" and "6 is the gcd of"."""
    if (predicate := wording.predicate(_LEAVES)) and (subject := wording.subject(_DIVISION)):
        nodes = wording.nodes(subject, "numbers") + wording.nodes(predicate, "divisor")
        if len(nodes) == 2:
            sentence = f"{wording.name(nodes[0])} divided by {wording.name(nodes[1])} leaves {{}}"
            return _fact(wording, subject, predicate, sentence, partial(quantities.remainder, nodes, ""))
    elif (predicate := wording.predicate(_HAS)) and (subject := wording.subject(_ONE)):
        count = quantities.divisor_count if predicate["divisors"] else quantities.prime_factor_count
        detail = words(predicate, "divisors") or words(predicate, "distinct")
        things = wording.quote(predicate.end("values"), predicate.end())
        sentence = f"{wording.quote(*subject.span('numbers'))} has {{}} {things}"
        return _fact(
            wording, subject, predicate, sentence, partial(count, wording.nodes(subject, "numbers"), detail)
        )
    elif (predicate := wording.predicate(_IS_THE)) and (subject := wording.subject(_VALUE_FIRST)):
        work = partial(
            quantities.gcd if predicate["gcd"] else quantities.lcm, wording.nodes(predicate, "numbers"), ""
        )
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
