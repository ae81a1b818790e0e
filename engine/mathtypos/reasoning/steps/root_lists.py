"""Roots that are listed without their variable, as in "the roots are 2 and 3"."""

from __future__ import annotations

from mathtypos.kernel import backend
from mathtypos.kernel.tree import Candidate, Link, Node
from mathtypos.reasoning.document import Document
from mathtypos.reasoning.patterns import lazy
from mathtypos.reasoning.steps import doubts
from mathtypos.reasoning.steps.slips import Slip, joint_readings, refute_equation
from mathtypos.reasoning.steps.statements import Statement, is_solved, statement_at
from mathtypos.reasoning.steps.systems import System
from mathtypos.reasoning.steps.wording import plain
from mathtypos.reasoning.trees import rebuilt

_NUMBER = r"-?\d{1,9}(?:\.\d{1,9}|/\d{1,9})?"
_EDGE = r"(?:[$ ]|\\[()]){0,4}"
_MORE = rf"(?:{_EDGE}(?:,? ?and|,? ?or|, ){_EDGE}{_NUMBER}){{0,5}}"
_LIST = lazy(
    rf"(?:are|is|has(?: the)? (?:roots|solutions)) ({_EDGE}{_NUMBER}{_MORE}){_EDGE}(?:\.(?!\d)|$|\n)"
)
_ITEM = lazy(_NUMBER)
_ROOTS = r"(?:(?:so|thus|hence|therefore|and)\W+)?(?:the|its) (?:two |only |real )?(?:roots|solutions?|zeros)"
_BEFORE_EQUATION = lazy(rf"^\W*{_ROOTS} (?:of|to) (?:the (?:\w+ )?equation )?$")
_AFTER_EQUATION = lazy(rf"[\s.,;:]*(?:{_ROOTS}|whose (?:roots|solutions)) $")
_REACH = 80


def wrong_root(document: Document, cue: Candidate) -> Slip | None:
    """Raises one of `values.NO_VALUE`."""
    listed = _LIST.search(document.text, cue.start, cue.end + _REACH)
    if listed is None or listed.start() > cue.end:
        return None
    statement = statement_at(document, document.scan.position_at(listed.start()) - 1)
    if statement is None or len(statement.names) != 1 or not _is_about(statement, listed.start()):
        return None
    equation = statement.forms[0] if statement.forms else None
    if equation is None or equation.relation != "=" or is_solved(equation):
        return None
    for item in _ITEM.finditer(document.text, *listed.span(1)):
        name = Node("variable", item.start(), item.start(), next(iter(statement.names)))
        claim = Link(-1, name, "=", _placed(item[0], item.start()), False, "prose", "")
        slips = []
        for read, root in joint_readings(document, [equation, claim]):
            system = System(document, [read, root])
            slips.append(refute_equation(document, system, [system.equation(read)], system.equation(root)))
        if slips and all(slips):
            return None if doubts.is_not_meant(document, claim, [equation]) else slips[0]
    return None


def _is_about(statement: Statement, verb: int) -> bool:
    if verb - statement.end > _REACH:
        return False
    gap = plain(statement.document.text[statement.end : verb])
    if gap.strip():
        return bool(_AFTER_EQUATION.match(gap))
    if statement.document.text.startswith("has", verb):
        return True
    return bool(_BEFORE_EQUATION.search(plain(statement.document.lead(statement)).rstrip() + " "))


def _placed(number: str, start: int) -> Node:
    tree = backend.active.parse(number, False)
    return rebuilt(tree, lambda node: node._replace(start=node.start + start, end=node.end + start))
