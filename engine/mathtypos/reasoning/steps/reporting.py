"""The words, the places and the fix for a refuted step."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain

from mathtypos.kernel.polynomials import is_multiple
from mathtypos.kernel.rationals import number_value
from mathtypos.kernel.tree import Link, Node
from mathtypos.reasoning import printing
from mathtypos.reasoning.corrections import numeral_fix, result_fix, with_value
from mathtypos.reasoning.counterexamples import differ_at
from mathtypos.reasoning.document import Document
from mathtypos.reasoning.intervals import point
from mathtypos.reasoning.judgement import Judgement, Spanned, fails
from mathtypos.reasoning.literals import is_plain_value
from mathtypos.reasoning.patterns import lazy
from mathtypos.reasoning.steps.slips import Slip
from mathtypos.reasoning.steps.statements import ORDERS, is_binding
from mathtypos.reasoning.steps.systems import System
from mathtypos.reasoning.trees import bare, nodes, numbers, replaced
from mathtypos.reasoning.values import NO_VALUE
from mathtypos.report import Fix, Related

_MAX_NUMBERS = 16
_ORDER = lazy(r"[<>≤≥⩽⩾]|(?<=\\)[lg](?=[et])")
_REVERSED = dict(zip("<>≤≥⩽⩾lg", "><≥≤⩾⩽gl", strict=True))


def related(places: Sequence[Spanned], message: str) -> tuple[Related, ...]:
    return tuple(sorted(Related(place.start, place.end, message) for place in places))


def quoted(document: Document, places: Sequence[Spanned]) -> str:
    quotes = [document.quote(place) for place in sorted(places, key=lambda place: place.start)]
    return " and ".join([", ".join(quotes[:-1]), quotes[-1]] if len(quotes) > 2 else quotes)


def step_finding(document: Document, link: Link, slip: Slip) -> Judgement:
    premises = quoted(document, slip.premises)
    if slip.is_weaker:
        message = f"This is not equivalent: {slip.witness} satisfies this line but not {premises}"
    else:
        message = f"This does not follow: {slip.witness} satisfies {premises} but not this line"
    try:
        fix = _step_fix(document, slip) if len(slip.premises) == 1 else None
    except NO_VALUE:
        fix = None
    return fails(link, message, fix=fix, related=related(slip.premises, "The step starts from here"))


def solution_finding(document: Document, link: Link, slip: Slip) -> Judgement:
    name = bare(slip.step.left).text
    places = related(slip.premises, "The equation that it should solve")
    if slip.is_weaker:
        example = differ_at(slip.premises[0].left, slip.premises[0].right, slip.witness.point)
        return fails(
            link, f"This does not solve {quoted(document, slip.premises)}: {example}", related=places
        )
    solutions = sorted([slip.witness, *slip.other_solutions], key=lambda each: each.point[name])
    shown = dict.fromkeys(str(each._replace(point={name: each.point[name]})) for each in solutions)
    verb = "gives" if len(slip.premises) == 1 else "give"
    message = (
        f"{quoted(document, slip.premises)} {verb} {' or '.join(shown)}, not {document.quote(link.right)}"
    )
    nearest = [each for each in solutions if not _is_stated_nearby(document, link, each.point[name])]
    fix = None
    if len(nearest) == 1 and nearest[0].is_exact and not document.next_in_chain(link):
        fix = result_fix(document, link, link.right, point(nearest[0].point[name]))
    fix = fix and fix._replace(safe=False)
    return fails(link, message, fix=fix, related=places)


def _is_stated_nearby(document: Document, link: Link, value: Fraction | int) -> bool:
    """The other root in "x = 2 and x = 4"."""
    neighbours = [*document.links_before(link, 1, 20), *document.links_after(link, 1, 20)]
    name = document.source(link.left)
    return any(
        document.source(each.left) == name and document.source(each.right) == str(value)
        for each in neighbours
    )


def is_solution(slip: Slip) -> bool:
    """Whether the step gives its unknown a number, from an equation that had to be solved for it."""
    step = slip.step
    is_value = is_binding(step) and is_plain_value(step.right)
    return is_value and len(slip.witness.point) == len(slip.premises)


def _step_fix(document: Document, slip: Slip) -> Fix | None:
    """One number or one sign that makes the step a multiple of its premise."""
    step, premise = slip.step, slip.premises[0]

    def is_right(form: Link) -> bool:
        system = System(document, [premise, form])
        return is_multiple(system.equation(premise).top, system.equation(form).top)

    if step.relation in ORDERS and is_right(step):
        sign = _ORDER.search(document.text, step.left.end, step.right.start)
        return Fix(*sign.span(), _REVERSED[sign[0]]) if sign else None
    if len(numbers(step)) > _MAX_NUMBERS:
        return None
    changes = chain(_sign_changes(document, step), _number_changes(document, slip))
    return next((fix for form, fix in changes if is_right(form)), None)


def _sign_changes(document: Document, step: Link) -> Iterator[tuple[Link, Fix]]:
    for node in nodes(step):
        for before, term in zip(node.args, node.args[1:], strict=False) if node.kind == "sum" else ():
            if term.kind == "negative" and document.text[term.start] in "-−–":
                yield _changed(step, term, term.args[0]), Fix(term.start, term.start + 1, "+")
            elif (at := document.text.find("+", before.end, term.start)) >= 0:
                yield _changed(step, term, Node("negative", at, term.end, "", (term,))), Fix(at, at + 1, "-")


def _number_changes(document: Document, slip: Slip) -> Iterator[tuple[Link, Fix]]:
    """Each number set so that the witness passes, as if the step were linear in it."""
    step = slip.step
    for operand in _suspects(document, slip) if slip.witness.is_exact else ():
        old = number_value(operand.text)
        before, after = (
            _residual(document, slip, _changed(step, operand, with_value(operand, operand, old + shift)))
            for shift in (0, 1)
        )
        value = old - before / (after - before) if after != before else Fraction(0)
        places = printing.decimal_places(value)
        if value > 0 and places is not None and places <= len(operand.text.partition(".")[2]):
            form = _changed(step, operand, with_value(operand, operand, value))
            yield form, numeral_fix(document, operand, value, places)


def _suspects(document: Document, slip: Slip) -> list[Node]:
    """The numbers of a side that changed before those of one that was copied, and the last ones first."""
    copied = {document.quote(side) for side in (slip.premises[0].left, slip.premises[0].right)}
    sides = sorted((slip.step.right, slip.step.left), key=lambda side: document.quote(side) in copied)
    exponents = {bare(node.args[1]) for node in nodes(slip.step) if node.kind == "power"}
    given = {node.text for node in numbers(slip.premises[0])}
    found = [node for side in sides for node in reversed(numbers(side)) if node not in exponents]
    return sorted(found, key=lambda node: node.text in given)


def _changed(form: Link, old: Node, new: Node) -> Link:
    return form._replace(left=replaced(form.left, old, new), right=replaced(form.right, old, new))


def _residual(document: Document, slip: Slip, form: Link) -> Fraction:
    system = System(document, [form])
    equation, at = system.equation(form), dict.fromkeys(system.ring.variables, 1) | dict(slip.witness.point)
    return system.value(equation.top, at) / system.value(equation.bottom, at)
