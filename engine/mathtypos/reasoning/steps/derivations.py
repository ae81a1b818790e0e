"""Finds what a line is drawn from, and refutes the line if it can."""

from __future__ import annotations

from mathtypos.kernel.tree import Link
from mathtypos.reasoning.document import Document
from mathtypos.reasoning.steps.slips import Slip
from mathtypos.reasoning.steps.statements import Statement, earlier, preceding, statement_at
from mathtypos.reasoning.steps.wording import Way, introduces_values, way_between
from mathtypos.reasoning.values import NO_VALUE

_LONGEST_LIST = 4
_LIST_REACH = 400


def _slips(document: Document) -> dict[int, Slip | None]:
    return {}


def find_slip(document: Document, link: Link) -> Slip | None:
    known = document.derived(_slips)
    if link.position not in known:
        try:
            known[link.position] = _find(document, link)
        except NO_VALUE:
            known[link.position] = None
    return known[link.position]


def _find(document: Document, link: Link) -> Slip | None:
    statement = statement_at(document, link.position)
    previous = statement and preceding(statement)
    if statement is None or previous is None:
        return None
    way = way_between(previous, statement)
    if way is Way.LISTED:
        way, previous = _way_of_list(statement, previous)
    if way is Way.APART or way is Way.LISTED:
        return None
    # Most candidates end above, and a short run need not load the algebra.
    from mathtypos.reasoning.steps import combinations, doubts, pairs

    step = statement.own(link)
    slip = pairs.from_previous(statement, step, previous, way) if way is not Way.COMBINED else None
    if slip is None and (
        way is Way.COMBINED or (way is not Way.ADJACENT and _follows_given_values(previous))
    ):
        slip = combinations.from_several(statement, step)
    if slip is None or _repeats_a_slip(statement, slip) or doubts.is_in_doubt(statement, step, slip.premises):
        return None
    return slip


def _way_of_list(statement: Statement, previous: Statement) -> tuple[Way, Statement]:
    """In "the roots are x = 2 and x = 4", each value is joined to the equation as the first one is."""
    if statement.is_value:
        for before in earlier(previous, _LONGEST_LIST, _LIST_REACH):
            if not previous.is_value:
                break
            if (way := way_between(before, previous)) is not Way.LISTED:
                is_joined = way is Way.COMBINED or (
                    statement.names == previous.names and way is not Way.ADJACENT
                )
                return (way if is_joined else Way.APART), before
            previous = before
    return (
        Way.INFERRED
        if previous.is_value and statement.names != previous.names and _is_comma(previous, statement)
        else Way.APART
    ), previous


def _is_comma(previous: Statement, statement: Statement) -> bool:
    """As in "when x = 3, y = 7", where no third value follows to make it a list."""
    gap = statement.document.text[previous.end : statement.start]
    return (
        "," in gap
        and "and" not in gap
        and not statement.document.after(statement, 8).strip("$\\) ").startswith((",", "and"))
    )


def _follows_given_values(previous: Statement) -> bool:
    """As in "when x = 3, we get y = 7", or "with l = 3 and w = 4, A = 12"."""
    for statement in (previous, *earlier(previous, _LONGEST_LIST, _LIST_REACH)):
        if not statement.is_value:
            return False
        if introduces_values(statement.document.lead(statement)):
            return True
    return False


def _repeats_a_slip(statement: Statement, slip: Slip) -> bool:
    """Two wrong roots of one equation are one slip, and so is a wrong value that is carried on."""
    known = statement.document.derived(_slips)
    premises = {premise.position for premise in slip.premises}
    for other in earlier(statement, _LONGEST_LIST, _LIST_REACH):
        found = known.get(other.links[0].position)
        if found and premises & {premise.position for premise in found.premises}:
            return True
    return False
