"""A line drawn from several: values or expressions put into an equation, or equations added."""

from __future__ import annotations

from mathtypos.kernel.tree import Link
from mathtypos.reasoning.steps.slips import Slip, joint_readings, refute_equation
from mathtypos.reasoning.steps.statements import EQUALITIES, Statement, earlier, is_solved, unknowns
from mathtypos.reasoning.steps.systems import Equation, System
from mathtypos.reasoning.steps.witnesses import reduce
from mathtypos.reasoning.steps.wording import ends_scope, turns

_MAX_PREMISES = 6
_REACH = 1200


def from_several(statement: Statement, step: Link) -> Slip | None:
    """The line may use facts that were not read, so it is refuted only if it contradicts those that were."""
    if step.relation not in EQUALITIES:
        return None
    document = statement.document
    forms = _facts_in_force(statement, step)
    system = System(document, [*forms, step])
    conclusion = system.equation(step)
    premises: list[Equation] = []
    for form in forms:
        premises.append(system.equation(form))
        if (verdict := _contradict(system, premises, conclusion)) is not None:
            break
    else:
        return None
    if not verdict:
        return None
    for premise in premises[:]:
        others = [other for other in premises if other is not premise]
        premises = others if _contradict(system, others, conclusion) else premises
    forms = [premise.form for premise in premises]
    if len(forms) < 2 or all(map(is_solved, forms)):
        return None
    slips = []
    for *read, drawn in joint_readings(document, [*forms, step]):
        system = System(document, [*read, drawn])
        slips.append(refute_equation(document, system, [*map(system.equation, read)], system.equation(drawn)))
    return slips[0] if slips and all(slips) else None


def _contradict(system: System, premises: list[Equation], step: Equation) -> bool | None:
    """None while the premises leave it open."""
    reduced = reduce(system, [premise.top for premise in premises])
    if reduced is None:
        return False
    remainder = reduced.apply(system, step.top)
    names = system.names(remainder)
    if not names:
        return bool(remainder)
    if len(names) == 1 and names == system.names(reduced.rest):
        return not system.share_solutions(reduced.rest, remainder)
    return None


def _facts_in_force(statement: Statement, step: Link) -> list[Link]:
    """Earlier equations, nearest first, back to where the text last turned to something new.

    Words such as "when x = 3" turn to new values, and keep the one formula that stands before them.
    """
    forms: list[Link] = []
    later, has_turned = statement, False
    for other in earlier(statement, 2 * _MAX_PREMISES, _REACH):
        gap = statement.document.text[other.end : later.start]
        if later is not statement and turns(gap):
            if ends_scope(gap) or not all(map(is_solved, forms)):
                break
            has_turned = True
        later = other
        form = other.forms[0] if other.forms else None
        if form is None or form.relation not in EQUALITIES or (has_turned and len(unknowns(form)) < 2):
            continue
        # The step may give its own unknown a new value, so an old one is no premise.
        if not (other.is_value and unknowns(form) <= unknowns(step)):
            forms.append(form)
        if has_turned or len(forms) == _MAX_PREMISES:
            break
    return forms
