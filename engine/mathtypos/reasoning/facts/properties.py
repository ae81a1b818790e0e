"""What numbers are said to be: "91 is prime", "4 divides 250", "8 and 12 are coprime"."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from functools import partial
from itertools import combinations
from typing import NamedTuple

from mathtypos.kernel.rationals import InexactError, Rational
from mathtypos.kernel.tree import Node
from mathtypos.reasoning import printing
from mathtypos.reasoning.facts import integers
from mathtypos.reasoning.facts.edges import closes_clause, closes_sentence, opens_clause
from mathtypos.reasoning.facts.stance import Fact, Fault
from mathtypos.reasoning.facts.wording import COMMA, LIST, SO_FAR, N, Wording, integer, phrase, words
from mathtypos.reasoning.trees import bare, free_variables
from mathtypos.reasoning.values import exact, residue, root
from mathtypos.report import Fix

_ADVERBS = (
    r"(?: (?:also|clearly|obviously|indeed|already|itself|actually|still|both|all|therefore|in fact))*+"
)
_EVENLY = r"(?:(?:evenly|exactly|perfectly) )?"
_VERB = rf"(?P<verb>is|are){_ADVERBS}(?P<not> not|n't)?{_ADVERBS} "
_OBJECTS = (
    rf"(?:(?:both|either) )?(?P<objects>(?P<first>{N})(?:{COMMA}{N})*+(?:,? (?P<joiner>and|n?or) {N})?)"
)

_SUBJECT = phrase(rf"(?:the (?:number|integer) )?(?P<subjects>{N})(?P<aside>\s*+[,(])?{SO_FAR}")
_SUBJECTS = phrase(rf"(?:both )?(?:the (?:number|integer)s )?(?P<subjects>{LIST})(?P<aside>){SO_FAR}")
_PROPERTY = phrase(
    rf"(?P<which>which )?{_VERB}(?:an? )?(?P<name>(?:(?:even|odd) )?(?:prime|composite)|even|odd|integer|whole"
    r"|(?:perfect )?(?:square|cube)|co-?prime|relatively prime)s?\b(?: (?:positive )?(?:number|integer)s?\b)?"
)
_RELATION = phrase(
    rf"(?P<which>which )?{_VERB}{_EVENLY}(?:an? )?(?P<name>divisible by|(?:common )?multiples? of"
    r"|(?:common |prime )?(?:factor|divisor)s? of|powers? of|(?:co-?prime|relatively prime) (?:to|with)"
    rf"|(?:greater|larger|bigger|more|less|smaller) than(?: or equal to)?) {_OBJECTS}"
)
_DIVIDES = phrase(
    rf"(?P<which>which )?(?:(?P<verb>does|do)(?P<not> not|n't) )?{_EVENLY}(?P<name>divides?)"
    rf"(?: evenly(?: into)?)? {_OBJECTS}(?: (?:evenly|exactly))?"
)
_COUNTS_THINGS = phrase(r"\b(?:of|among|only|exactly|are|others?|rest)\b")

# Whether something is so, and the proof either way.
Answer = tuple[bool, str]


def _prime(node: Node) -> Answer:
    number = integer(node)
    if number < 0:
        raise InexactError
    if integers.is_prime(number):
        return True, "its only divisors are 1 and itself"
    return False, integers.why_not_prime(number)


def _composite(node: Node) -> Answer:
    is_prime, proof = _prime(node)
    return (not is_prime, proof) if integer(node) > 1 else (False, "a composite number is greater than 1")


def _even(node: Node) -> Answer:
    return _divisible(node, node._replace(kind="number", text="2", args=()))


def _odd(node: Node) -> Answer:
    is_even, proof = _even(node)
    return not is_even, proof


def _is_power(index: int, node: Node) -> Answer:
    value = exact(node)
    if value.denominator != 1 or value.numerator.bit_length() > integers.MAX_FACTORED_BITS:
        raise InexactError
    raised = "²" if index == 2 else "³"
    try:
        base = root(integer(node), index)
    except InexactError:
        if value < 0:
            return False, f"no whole number{raised} gives it" if index == 3 else "it is negative"
        below = _floor_root(integer(node), index)
        return False, f"it lies between {below}{raised} and {below + 1}{raised}"
    return True, f"it is {base if base >= 0 else f'({base})'}{raised}"


def _floor_root(number: int, index: int) -> int:
    found = 0
    for bit in reversed(range(number.bit_length() // index + 1)):
        if (found | 1 << bit) ** index <= number:
            found |= 1 << bit
    return found


def _whole(node: Node) -> Answer:
    value = exact(node)
    # A programmer's 4.0 is no integer, and to many a negative number is not "whole".
    if value.denominator == 1 and (value < 0 or "." in bare(node).text):
        raise InexactError
    return value.denominator == 1, f"it is {printing.rational(value)}"


def _divisible(node: Node, by: Node) -> Answer:
    divisor = abs(integer(by))
    if node.kind == "number" and not integer(node):
        return True, f"it is {divisor} × 0"
    if not divisor:
        raise InexactError
    remainder = residue(node, divisor)
    if node.kind != "number":
        return not remainder, f"dividing by {divisor} leaves {remainder or 'no remainder'}"
    product = f"{node.text} = {divisor} × {integer(node) // divisor}"
    return not remainder, f"{product} + {remainder}" if remainder else product


def _divides(node: Node, into: Node) -> Answer:
    return _divisible(into, node)


def _prime_factor(node: Node, of: Node) -> Answer:
    is_prime, proof = _prime(node)
    return _divides(node, of) if is_prime else (False, proof)


def _power_of(node: Node, of: Node) -> Answer:
    number, base = integer(node), integer(of)
    if number < 2 or base < 2:
        raise InexactError
    exponent = round(math.log(number, base))
    if base**exponent == number:
        return True, f"it is {base}^{exponent}"
    below = exponent - (base**exponent > number)
    return False, f"it lies between {base}^{below} and {base}^{below + 1}"


def _coprime(node: Node, to: Node) -> Answer:
    shared = math.gcd(integer(node), integer(to))
    return shared == 1, f"their greatest common divisor is {printing.rational(shared)}"


def _compares(name: str, node: Node, to: Node) -> Answer:
    left, right = exact(node), exact(to)
    # "Larger" and "smaller" may speak of size without the sign.
    if min(left, right) < 0 and not name.startswith(("greater", "less")):
        raise InexactError
    gap: Rational = right - left if name.startswith(("less", "smaller")) else left - right
    proof = f"it is {printing.rational(abs(gap))} {'less' if left < right else 'more'}"
    return gap > 0 or (gap == 0 and "equal" in name), proof if gap else "they are equal"


# By a word of the predicate's name. The first that fits decides.
_PROPERTIES: dict[str, Callable[[Node], Answer]] = {
    "even": _even,
    "odd": _odd,
    "prime": _prime,
    "composite": _composite,
    "square": partial(_is_power, 2),
    "cube": partial(_is_power, 3),
    "integer": _whole,
    "whole": _whole,
}
_RELATIONS: dict[str, Callable[[Node, Node], Answer]] = {
    "prime factor": _prime_factor,
    "prime divisor": _prime_factor,
    "prime": _coprime,
    "divisible": _divisible,
    "multiple": _divisible,
    "power": _power_of,
    "factor": _divides,
    "divi": _divides,
}


class _Claim(NamedTuple):
    wording: Wording
    subjects: list[Node]
    objects: list[Node]
    predicate: re.Match[str]

    @property
    def name(self) -> str:
        return words(self.predicate, "name")

    @property
    def is_denied(self) -> bool:
        return bool(self.predicate["not"])


def read_property(wording: Wording) -> Fact | None:
    relation = wording.predicate(_RELATION) or wording.predicate(_DIVIDES)
    predicate = relation or wording.predicate(_PROPERTY)
    if not predicate or not (subject := wording.subject(_SUBJECTS if _is_plural(predicate) else _SUBJECT)):
        return None
    end, objects = _objects(wording, relation) if relation else (predicate.end(), [])
    claim = _Claim(wording, wording.nodes(subject, "subjects"), objects, predicate)
    is_whole = closes_clause(wording, end) and _agrees_in_number(claim) and _is_whole_subject(claim, subject)
    return Fact(subject.start("subjects"), end, is_whole, partial(_fault, claim))


def _objects(wording: Wording, relation: re.Match[str]) -> tuple[int, list[Node]]:
    """In "12 is divisible by 3, 13 and 14 are not", only the first number belongs to the claim."""
    if relation["objects"] == relation["first"] or closes_sentence(wording, relation.end()):
        return relation.end(), wording.nodes(relation, "objects")
    return relation.end("first"), wording.nodes(relation, "first")


def _is_plural(predicate: re.Match[str]) -> bool:
    return (words(predicate, "verb") or words(predicate, "name")) in ("are", "do", "divide")


def _agrees_in_number(claim: _Claim) -> bool:
    """In "of the ten, 4 are prime" the number counts things, and so may 1."""
    if _is_plural(claim.predicate):
        return len(claim.subjects) > 1 and len(claim.objects) < 2
    first = claim.subjects[0]
    return first.text != "1" or not _COUNTS_THINGS.search(claim.wording.document.lead(first))


def _is_whole_subject(claim: _Claim, subject: re.Match[str]) -> bool:
    wording, first = claim.wording, claim.subjects[0]
    is_aside = bool(claim.predicate["which"])
    if subject["aside"] and not is_aside:
        return False
    if not wording.shape[: subject.start()].rstrip().endswith("="):
        return opens_clause(wording, subject.start())
    # The value that a calculation ends in stands for the calculation.
    document = wording.document
    position = document.scan.position_at(first.start)
    if len(claim.subjects) > 1 or position == document.scan.size:
        return False
    link = document.link(position)
    chain = document.chain(link)
    if not link.right.start <= first.start < link.right.end or any(it.relation != "=" for it in chain):
        return False
    is_worked_out = link.left.kind != "unread" and not free_variables(link.left)
    if is_aside:
        return is_worked_out
    start = chain[0].start - wording.offset
    is_named = link.left.kind == "variable" and link.left.text not in "fgy"
    return (is_worked_out or is_named) and start >= 0 and opens_clause(wording, start)


def _fault(claim: _Claim) -> Fault | None:
    if claim.name.startswith(("co-", "cop", "relatively")) and not claim.objects:
        return _coprime_fault(claim)
    for subject in claim.subjects:
        answers = _answers(claim, subject)
        wrong = [(about, proof) for about, (is_so, proof) in answers if is_so == claim.is_denied]
        if wrong and (len(wrong) == len(answers) or _is_about_each(claim)):
            about, proof = wrong[0]
            message = f"{claim.wording.name(subject)} {_opposite(claim, about)}: {proof}"
            return Fault(message, _negation(claim))
    return None


def _answers(claim: _Claim, subject: Node) -> list[tuple[str, Answer]]:
    """Each thing that the claim says of one subject, in words, with whether it is so."""
    name = claim.name
    if not claim.objects:
        return [(_noun(word), _PROPERTIES[word](subject)) for word in name.split() if word in _PROPERTIES]
    test = next((test for word, test in _RELATIONS.items() if word in name), partial(_compares, name))
    singular = re.sub(r"^(.*(?:factor|divisor|multiple|power))s? ", r"a \1 ", name)
    about = "a divisor of" if name.startswith("divide") else singular
    return [(f"{about} {claim.wording.name(other)}", test(subject, other)) for other in claim.objects]


def _noun(word: str) -> str:
    nouns = {"square": "a perfect square", "cube": "a perfect cube", "integer": "an integer"}
    return nouns.get(word, word)


def _is_about_each(claim: _Claim) -> bool:
    """As against "is divisible by 2 or 3" and "is not divisible by both 2 and 3", where one will do."""
    says_or = bool(claim.objects) and words(claim.predicate, "joiner") in ("or", "nor")
    return says_or == claim.is_denied


def _opposite(claim: _Claim, about: str) -> str:
    return f"is {about}" if claim.is_denied else f"is not {about}"


def _negation(claim: _Claim) -> Fix | None:
    predicate, offset = claim.predicate, claim.wording.offset
    if words(predicate, "verb") != "is" or len(claim.objects) > 1:
        return None
    if claim.is_denied:
        return Fix(offset + predicate.start("not"), offset + predicate.end("not"), "")
    if claim.name in ("even", "odd") and predicate.end("name") == predicate.end():
        other = "odd" if claim.name == "even" else "even"
        return Fix(offset + predicate.start("name"), offset + predicate.end("name"), other)
    return Fix(offset + predicate.start("verb"), offset + predicate.end("verb"), "is not")


def _coprime_fault(claim: _Claim) -> Fault | None:
    """Of three numbers it may be meant in pairs or all together, so it must be false both ways."""
    numbers = [integer(subject) for subject in claim.subjects]
    if len(numbers) < 2:
        raise InexactError
    if claim.is_denied:
        in_pairs = all(math.gcd(*pair) == 1 for pair in combinations(numbers, 2))
        return Fault("These numbers are coprime: their greatest common divisor is 1") if in_pairs else None
    shared = math.gcd(*numbers)
    message = f"These numbers are not coprime: {printing.rational(shared)} divides each"
    return Fault(message) if shared > 1 else None
