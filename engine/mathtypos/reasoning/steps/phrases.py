"""Claims about an expression that stands in a sentence with no relation sign of its own."""

from __future__ import annotations

import re

from mathtypos.kernel import backend
from mathtypos.kernel.tree import Candidate, Link, Node
from mathtypos.reasoning.document import Document
from mathtypos.reasoning.patterns import lazy
from mathtypos.reasoning.steps.formulas import Formula, with_values
from mathtypos.reasoning.steps.scopes import values_just_given
from mathtypos.reasoning.steps.statements import statement_at
from mathtypos.reasoning.trees import has_kind, rebuilt

NUMBER = r"-?\d{1,9}(?:\.\d{1,9}|/\d{1,9})?"
EDGE = r"(?:[$ ]|\\[()]){0,4}"
SENTENCE_END = rf"{EDGE}(?:\.(?!\d)|$|\n)"
EXPRESSION = rf"{EDGE}(?P<expression>[^\n=$]{{3,60}}?){EDGE}"

_PUT_INTO = lazy(
    rf"{EDGE} in(?:to)? (?:the expression )?{EXPRESSION} (?:gives|yields) "
    rf"{EDGE}(?P<value>{NUMBER}){SENTENCE_END}"
)


def tree_of(match: re.Match[str], group: str | int) -> Node:
    """A group of a match on the whole text, parsed in place."""
    start = match.start(group)
    tree = backend.active.parse(match[group], "\\" in match[group] or "{" in match[group])
    return rebuilt(tree, lambda node: node._replace(start=node.start + start, end=node.end + start))


def claim(left: Node, right: Node) -> Link:
    return Link(-1, left, "=", right, False, "prose", "")


def substitution(document: Document, cue: Candidate) -> tuple[Link, Formula] | None:
    """Reads "substituting x = 4 into 3x + 2 gives 14"."""
    last = statement_at(document, document.scan.position_at(cue.start))
    match = last and _PUT_INTO.match(document.text, last.end)
    if not (last and match):
        return None
    link = claim(tree_of(match, "expression"), tree_of(match, "value"))
    formula = None if has_kind(link, "unread", "unit") else with_values(link, values_just_given(last))
    return formula and (link, formula)
