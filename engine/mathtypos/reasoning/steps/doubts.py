"""Reasons to leave a refuted step alone: it may come from somewhere else, or not be meant as written."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from mathtypos.kernel.polynomials import Polynomial, is_multiple
from mathtypos.kernel.tree import Link
from mathtypos.reasoning import context
from mathtypos.reasoning.document import Document
from mathtypos.reasoning.fragments import left_fragment, right_fragment, words_before
from mathtypos.reasoning.patterns import lazy
from mathtypos.reasoning.steps.rounding import is_rounding
from mathtypos.reasoning.steps.slips import signed
from mathtypos.reasoning.steps.statements import ORDERS, Statement, earlier, is_solved, unknowns
from mathtypos.reasoning.steps.systems import Equation, System, is_combination
from mathtypos.reasoning.steps.witnesses import reduce, refute
from mathtypos.reasoning.trees import nodes
from mathtypos.reasoning.values import NO_VALUE

_FACTS = 30
_FACT_REACH = 5000
_OTHER_ALGEBRA = lazy(
    r"(?i)\b(?:matri(?:x|ces)|quaternions?|\w*commut\w+|characteristic \d|boolean|modulo|modular|mod|rings?"
    r"|finite fields?|xor|congruen(?:ce|t to)|pseudo.?code|assignment|base[- $\\(]*(?:\d|[bn]\b)|binary"
    r"|hexadecimal)\b|\\[pb]?mod|\\mathbb ?\{?[FZ]\}?_"
)
_ROOTS_OF = lazy(r"(?i)(?<!square )(?<!cube )\broots? of(?: the)?$")
_QUANTITY_OF = lazy(r"(?i)(?<!values)(?<!value)(?<!solution) (?:of|between)(?: [^\s=]{1,9}(?:,| and))?$")
_DIGITS = lazy(r"(?i)\bdigits?\b")


def is_in_doubt(statement: Statement, step: Link, premises: Sequence[Link]) -> bool:
    document = statement.document
    forms = [step, *premises]
    return (
        is_not_meant(document, step, premises)
        or _has_special_letter(forms)
        or _spells_digits(document, forms)
        or _has_another_source(statement, step, premises)
    )


def is_not_meant(document: Document, step: Link, premises: Sequence[Link]) -> bool:
    links = [document.link(form.position) if form.position >= 0 else form for form in (step, *premises)]
    if any(link.mode == "code" for link in links) or context.excuse(document, links[0]):
        return True
    chains = [document.chain(link) for link in links]
    if any(_is_cut_short(document, chain[0]) or right_fragment(document, chain[-1]) for chain in chains):
        return True
    nearby = document.text[max(min(link.start for link in links) - 300, 0) : step.end + 60]
    return bool(_OTHER_ALGEBRA.search(f"{context.heading(document, step)}\n{nearby}"))


def _is_cut_short(document: Document, link: Link) -> bool:
    """Words that belong to the left side, as in "half of x = 5" or "the mean of a and b = 5"."""
    before = words_before(document, link)
    if _ROOTS_OF.search(before):
        return False
    return bool(left_fragment(document, link) or (not link.left.args and _QUANTITY_OF.search(before)))


def _spells_digits(document: Document, forms: Sequence[Link]) -> bool:
    """Where letters are digits, `AB` is 10A + B."""
    are_joined = any(
        (node.kind == "implicit" and sum(factor.kind == "variable" for factor in node.args) > 1)
        or (node.kind == "variable" and len(node.text) > 1 and node.text.isupper())
        for form in forms
        for node in nodes(form)
    )
    return are_joined and bool(_DIGITS.search(document.before(forms[0], 1500)))


def _has_special_letter(forms: Sequence[Link]) -> bool:
    """The imaginary unit, or a letter before a bracket that is never a factor anywhere else."""
    applied: list[str] = []
    for form in forms:
        for node in nodes(form):
            if node.kind == "implicit":
                pairs = zip(node.args, node.args[1:], strict=False)
                applied += [
                    name.text for name, after in pairs if name.kind == "variable" and after.text == "("
                ]
    uses = [node.text for form in forms for node in nodes(form) if node.kind == "variable"]
    is_function = any(uses.count(name) == applied.count(name) > 1 for name in applied)
    return is_function or ("i" in uses and len(set(uses)) > 1)


def _has_another_source(statement: Statement, step: Link, premises: Sequence[Link]) -> bool:
    """Whether the step follows from an earlier line, alone or with the premises, in any case or none."""
    document, names = statement.document, unknowns(step).union(*map(unknowns, premises))
    stated = [
        form for other in earlier(statement, _FACTS, _FACT_REACH) for form in other.forms + other.equations
    ]
    facts = [each for form in dict.fromkeys(stated) if unknowns(form) & names for each in signed(form)]
    for fact in facts:
        try:
            if fact not in premises and _explains(document, fact, premises, step):
                return True
        except NO_VALUE:
            continue
    return len(names) > 1 and len(premises) == 1 and _is_combined_from(document, [*premises, *facts], step)


def _explains(document: Document, fact: Link, premises: Sequence[Link], step: Link) -> bool:
    step = signed(step)[0]
    system = System(document, [fact, *premises, step])
    known, conclusion = system.equation(fact), system.equation(step)
    given = [system.equation(premise) for premise in premises]
    if not known.top or any(is_multiple(known.top, each.top) for each in given):
        return False
    if fact.relation in ORDERS and step.relation not in ORDERS:
        return False
    companies = [[], *([each] for each in given), [each for each in given if is_solved(each.form)]]
    return any(_allows(document, system, [known, *company], conclusion) for company in companies) or any(
        _is_combination(conclusion.top, [known.top, each.top]) for each in given
    )


def _allows(document: Document, system: System, premises: list[Equation], step: Equation) -> bool:
    """Whether the premises agree with each other and the step is one of their cases, up to rounding."""
    reduced = reduce(system, [premise.top for premise in premises])
    if reduced is None:
        return False
    remainder = reduced.apply(system, step.top)
    if not remainder or (reduced.rest and system.share_solutions(reduced.rest, remainder)):
        return True
    if len(premises) == 1 and system.share_solutions(premises[0].top, step.top):
        return True
    forms = [premise.form for premise in premises]
    if len({name for each in [*premises, step] for name in system.names(each.top)}) > len(premises):
        return False
    return any(is_rounding(document, system, forms, step, each) for each in refute(system, premises, step))


def _is_combined_from(document: Document, facts: Sequence[Link], step: Link) -> bool:
    """Whether it is a sum of multiples of the facts, leaving out each that contradicts the nearer ones."""
    names = unknowns(step) | unknowns(facts[0])
    facts = [fact for fact in facts if fact.relation not in ORDERS and len(unknowns(fact) - names) < 2]
    system = System(document, [step, *facts])
    tops: list[Polynomial] = []
    for fact in facts:
        with suppress(*NO_VALUE):
            top = system.equation(fact).top
            tops += [] if is_combination({0: 1}, [*tops, top]) else [top]
    return is_combination(system.equation(step).top, tops)


def _is_combination(step: Polynomial, facts: list[Polynomial]) -> bool:
    """Anything follows from facts that contradict each other, so they do not count."""
    return is_combination(step, facts) and not is_combination({0: 1}, facts)
