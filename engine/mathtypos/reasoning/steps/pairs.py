"""A line against the one before it."""

from __future__ import annotations

from mathtypos.kernel.polynomials import is_multiple
from mathtypos.kernel.tree import HOLDS, Link, Node, walk
from mathtypos.reasoning.counterexamples import refute_elementary
from mathtypos.reasoning.document import Document
from mathtypos.reasoning.steps import inequalities, likeness
from mathtypos.reasoning.steps.slips import Slip, joint_readings, refute_equation
from mathtypos.reasoning.steps.statements import (
    EQUALITIES,
    ORDERS,
    Statement,
    following,
    is_binding,
    is_solved,
    preceding,
    spelling,
    unknowns,
)
from mathtypos.reasoning.steps.systems import Equation, System
from mathtypos.reasoning.steps.witnesses import Witness
from mathtypos.reasoning.steps.wording import Way, says_squaring, way_between
from mathtypos.reasoning.trees import bare, has_call, is_call


def from_previous(statement: Statement, step: Link, previous: Statement, way: Way) -> Slip | None:
    document, names = statement.document, unknowns(step)
    premise = next((form for form in previous.forms if names <= unknowns(form)), None)
    if premise is None or not names or previous.is_compound or statement.is_compound:
        return None
    if not _can_be_reworked(previous, premise, step, way) or _works_out_a_part(document, premise, step):
        return None
    if says_squaring(document.text[previous.end : statement.start]) and has_call(premise, "sqrt"):
        premise = premise._replace(left=_square(premise.left), right=_square(premise.right))
    slips: list[Slip] = []
    for before, after in joint_readings(document, [premise, step]):
        system = System(document, [before, after])
        first, second = system.equation(before), system.equation(after)
        if not system.names(first.top) or not second.top:
            return None
        if step.relation in EQUALITIES and system.share_solutions(first.top, second.top):
            return None
        if not system.are_independent(system.ring.variables):
            return _from_kept_side(document, premise, step) if way is Way.REWORKED else None
        if not slips and not _is_presented(statement, previous, way, system, first, second):
            return None
        if not (slip := _refute(document, system, first, second, way)):
            return None
        slips.append(slip)
    return slips[0] if slips else None


def _can_be_reworked(previous: Statement, premise: Link, step: Link, way: Way) -> bool:
    if is_solved(premise) and premise.relation in EQUALITIES:
        # A value is final, but a fraction can be reduced.
        is_fraction = bare(premise.right).kind in ("fraction", "product")
        return way is Way.REWORKED and is_fraction and len(previous.links) == 1
    if unknowns(premise) == unknowns(step):
        return True
    before = preceding(previous)
    return not (before and way_between(before, previous) is Way.LISTED)


def _works_out_a_part(document: Document, premise: Link, step: Link) -> bool:
    """After `T = 6 · 5 · 4`, the line `T = 6 · 5 = 30` only begins the work."""
    if not step.right.args or unknowns(step.right) or not document.next_in_chain(step):
        return False
    part = spelling(document, step.right)
    return part != spelling(document, premise.right) and part in spelling(document, premise.right)


def _square(side: Node) -> Node:
    if is_call(bare(side), "sqrt"):
        return bare(side).args[0]
    return Node("power", side.start, side.end, "", (side, Node("number", side.end, side.end, "2")))


def _from_kept_side(document: Document, premise: Link, step: Link) -> Slip | None:
    """A name keeps its side while an expression with roots, powers or trigonometry is rewritten."""
    if not (is_binding(premise) and is_binding(step)) or unknowns(premise.right) != unknowns(step.right):
        return None
    if bare(premise.left).text != bare(step.left).text or any("(" in name for name in unknowns(step.right)):
        return None
    if any(node.kind == "call" and node.text in ("floor", "ceil", "binom") for node in walk(premise.right)):
        return None
    example = refute_elementary(document, step._replace(left=premise.right))
    if example is None or "(" in bare(step.left).text.replace(f"({next(iter(example.point))})", ""):
        return None
    point = {**example.point, bare(step.left).text: example.left.middle}
    return Slip(step, [premise], Witness(point, example.left.is_exact))


def _is_presented(
    statement: Statement, previous: Statement, way: Way, system: System, premise: Equation, step: Equation
) -> bool:
    """The less the words say, the more the line must look like the one before."""
    ours, theirs = set(system.names(step.top)), set(system.names(premise.top))
    if not ours:
        return False
    if len(theirs) == 1 and way is not Way.ADJACENT:
        return ours == theirs
    is_near = likeness.is_near_miss(premise.top, step.top)
    keeps_a_side = likeness.keeps_a_side(system, premise.form, step.form)
    is_simpler = likeness.is_simpler(premise.form, step.form)
    if keeps_a_side and not is_near and unknowns(step.form.right) and not unknowns(premise.form.right):
        return False  # a remark about the left side alone
    if ours != theirs:
        is_plain = not any("(" in name for name in theirs) and unknowns(premise.form) == unknowns(step.form)
        return way is Way.REWORKED and is_plain and (is_near or keeps_a_side)
    if way is Way.REWORKED:
        return is_near or keeps_a_side or len(ours) == 2 or is_multiple(premise.top, step.top)
    if len(theirs) > 1:
        is_alike = is_near or (keeps_a_side and is_simpler)
        return is_alike and (way is Way.INFERRED or _continues_a_solution(previous))
    is_alike = is_near or keeps_a_side or likeness.keeps_a_term(premise, step)
    if is_simpler and (is_alike or _is_answer(statement, premise.form, step.form)):
        return True
    return (is_alike or is_simpler) and _continues_a_solution(previous)


def _is_answer(statement: Statement, premise: Link, step: Link) -> bool:
    """A value at the head of more lines is a given, not an answer."""
    if not is_solved(step) or is_binding(premise):
        return False
    after = following(statement)
    return not (after and way_between(statement, after) is Way.ADJACENT and unknowns(step) < after.names)


def _continues_a_solution(previous: Statement) -> bool:
    """Whether the line before is itself a step, so that the lines are no list of separate equations."""
    before = preceding(previous)
    way = way_between(before, previous) if before else Way.APART
    return way is Way.REWORKED or (way is not Way.APART and previous.links[0].status == HOLDS)


def _refute(document: Document, system: System, premise: Equation, step: Equation, way: Way) -> Slip | None:
    relations = premise.form.relation, step.form.relation
    if all(relation in EQUALITIES for relation in relations):
        return refute_equation(document, system, [premise], step)
    if not all(relation in ORDERS for relation in relations):
        return None
    if premise.bottom.keys() != {0} or step.bottom.keys() != {0}:
        return None
    if not is_multiple(premise.top, step.top):
        if way is not Way.REWORKED and len(system.names(premise.top)) > 1:
            return None
        if not refute_equation(document, system, [premise], step):  # the boundary is where it was
            return None
    if witness := inequalities.separate(system, premise, step):
        return Slip(step.form, [premise.form], witness)
    if way is not Way.INFERRED and (witness := inequalities.separate(system, step, premise)):
        return Slip(step.form, [premise.form], witness, is_weaker=True)
    return None
