"""Formulas under the values and function definitions that are in force where they stand."""

from __future__ import annotations

from typing import NamedTuple

from mathtypos.kernel.residuals import application
from mathtypos.kernel.tree import Link, Node
from mathtypos.reasoning.document import Document
from mathtypos.reasoning.intervals import enclose
from mathtypos.reasoning.literals import is_plain_value
from mathtypos.reasoning.patterns import lazy
from mathtypos.reasoning.steps.statements import Statement, earlier, preceding, statement_at
from mathtypos.reasoning.steps.wording import Way, ends_scope, introduces_values, plain, turns, way_between
from mathtypos.reasoning.trees import bare, nodes, numbers, rebuilt, variables

_STATEMENTS = 40
_VALUE_REACH = 1500
_FUNCTION_REACH = 4000
_IS_SOLUTION = lazy(
    r"\W*(?:is (?:a|the|one) (?:\w+ )?(?:solution|root) (?:of|to)|satisfies|solves)(?: the equation)?\W*$"
)
_DOUBTS = lazy(
    r"\b(?:whether|if|check\w*|verif\w+|test\w*|try\w*|see|determine|show|decide|suppos\w+|assum\w+)\b"
)
_POSES = lazy(
    r"\b(?:solv\w+|find|such that|satisf\w+|condition|constraint|need\w*|want\w*|must|should|requir\w+|set(?:ting)?|equation"
    r"|check\w*|verif\w+|test\w*|try\w*|whether|into|unless|would|given|where|let|defin\w+|when|if|suppos\w+|assum\w+)\b"
)
_GOES_ON = lazy(
    r"\W*(?:becomes|gives|yields|reduces|simplifies|turns|has|is|would|implies|requires|means|fails|does|cannot)\b"
)
_RESTRICTED = lazy(
    r"[\s,.(]*(?:for (?!all (?:real|[a-z]\b\W*$))|if|when|on|otherwise|where|mod|else|or|has|is|at)\b|.{0,12}[<>≤≥]|.{0,12}\\[lg]e"
)
_POSED = lazy(
    r"\b(?:solv\w+|set(?:ting)?|if|when|whether|equation|need|want|case|or|try|guess|values? of|such that|satisf\w+)\b[^.,:]{0,40}$"
)


class Formula(NamedTuple):
    """A link with numbers in place of its letters, and the statements that gave them."""

    link: Link
    sources: list[Statement]
    is_solution: bool = False  # the text says that the values solve it


def with_givens(document: Document, link: Link) -> Formula | None:
    """None unless the text presents the link as worked out from givens that are still in force."""
    statement = statement_at(document, link.position)
    previous = statement and preceding(statement)
    if statement is None or previous is None:
        return None
    if _IS_SOLUTION.match(plain(document.text[previous.end : link.start][:80])):
        values = _values_just_given(previous, is_introduced=True)
        is_claimed = values and not _DOUBTS.search(plain(document.lead(previous)))
        return _substituted(link, values, is_solution=True) if is_claimed else None
    if variables(link.right) or bare(link.left).kind == "variable":
        return None
    if any(map(application, nodes(link.left))) and (formula := _with_functions(statement, link)):
        return formula
    if _GOES_ON.match(plain(document.after(statement, 30))) and len(statement.links) == 1:
        return None
    if way_between(previous, statement) in (Way.INFERRED, Way.LISTED, Way.COMBINED):
        values = _values_just_given(previous, is_introduced=False)
        gap = plain(document.text[previous.end : statement.start])
        is_drawn = gap.strip(" ,") not in ("and", "or") and not _POSES.search(gap)
        if is_drawn and variables(link) <= values.keys() and (gap.strip(" ,") or _ends_sentence(statement)):
            return _substituted(link, values)
    return _with_earlier_values(statement, link)


def _ends_sentence(statement: Statement) -> bool:
    """After a bare comma, "if x = 1, x + y = 3, then" lists conditions."""
    return plain(statement.document.after(statement, 12)).lstrip(" ")[:1] in ("", ".", "\n")


def _substituted(link: Link, values: dict[str, Statement], *, is_solution: bool = False) -> Formula | None:
    names = variables(link)
    if not names or not names <= values.keys():
        return None
    put = {name: values[name].sides[-1] for name in names}
    sources = sorted({values[name] for name in names}, key=lambda source: source.start)
    return Formula(
        link._replace(left=_put(link.left, put), right=_put(link.right, put)), sources, is_solution
    )


def _put(tree: Node, values: dict[str, Node]) -> Node:
    def change(node: Node) -> Node:
        is_given = node.kind == "variable" and node.text in values
        return Node("group", node.start, node.end, "(", (values[node.text],)) if is_given else node

    return rebuilt(tree, change)


def _name(statement: Statement) -> str:
    return bare(statement.sides[0]).text


def _values_just_given(last: Statement, *, is_introduced: bool) -> dict[str, Statement]:
    """The list in "with r = 3 and h = 5", if each name has one value there."""
    values: dict[str, Statement] = {}
    statement: Statement | None = last
    while statement and statement.is_value and _name(statement) not in values and len(values) < 8:
        values[_name(statement)] = statement
        before = preceding(statement)
        if introduces_values(statement.document.lead(statement)):
            return values
        if not before or way_between(before, statement) is not Way.LISTED:
            return values if is_introduced else {}
        statement = before
    return {}


def _with_earlier_values(statement: Statement, link: Link) -> Formula | None:
    """`A - B = 7 - 2`: the right side is the left with numbers written in, and some are those given."""
    if is_plain_value(link.right):
        return None
    names, document = variables(link), statement.document
    values: dict[str, Statement] = {}
    later = statement
    for other in earlier(statement, _STATEMENTS, _VALUE_REACH):
        gap = document.text[other.end : later.start]
        if names <= values.keys() or ends_scope(gap) or turns(gap):
            break
        later = other
        if other.binding and _name(other) in names and _name(other) not in values:
            if not other.is_value:
                return None
            values[_name(other)] = other
    formula = _substituted(link, values)
    if formula is None or len(names) < 2:
        return None
    written = {abs(enclose(node).low) for node in numbers(link.right)}
    repeated = sum(abs(enclose(source.sides[-1]).low) in written for source in formula.sources)
    has_same_shape = sum(not node.args for node in nodes(link.left)) == len(numbers(link.right))
    return formula if has_same_shape and 2 * repeated >= len(names) else None


def _with_functions(statement: Statement, link: Link) -> Formula | None:
    document = statement.document
    if _POSES.search(plain(document.lead(statement)).rpartition(",")[2].rpartition("then")[2]):
        return None
    definitions = _definitions(
        statement, {each[0] for node in nodes(link.left) if (each := application(node))}
    )

    def apply(node: Node) -> Node:
        applied = application(node)
        if not applied or applied[0] not in definitions:
            return node
        definition = definitions[applied[0]].links[0]
        body = _put(definition.right, dict.fromkeys(variables(definition.right), applied[1]))
        return Node("group", node.start, node.end, "(", (body,))

    left = rebuilt(link.left, apply)
    return None if variables(left) else Formula(link._replace(left=left), list(definitions.values()))


def _definitions(statement: Statement, names: set[str]) -> dict[str, Statement]:
    """Those of the functions that have one formula, for every argument, in this part of the text."""
    found: dict[str, list[Statement]] = {}
    later = statement
    for other in earlier(statement, _STATEMENTS, _FUNCTION_REACH):
        if ends_scope(statement.document.text[other.end : later.start]):
            break
        later, first = other, other.links[0]
        applied = application(first.left)
        if applied and applied[0] in names and applied[1].kind == "variable" and first.relation == "=":
            found.setdefault(applied[0], []).append(other)
    return {name: formulas[0] for name, formulas in found.items() if _are_one_definition(formulas)}


def _are_one_definition(statements: list[Statement]) -> bool:
    """Setting `f(x) = 0` defines nothing, but two formulas may be two pieces or two functions."""
    formulas = [each for each in statements if variables(each.links[0].right)]
    if not formulas or formulas[0] is not statements[0] or not all(map(_is_definition, formulas)):
        return False
    bodies = [each.links[0].right for each in formulas]
    return len({enclose(body, dict.fromkeys(variables(body), 7)) for body in bodies}) == 1


def _is_definition(statement: Statement) -> bool:
    document, link = statement.document, statement.links[0]
    applied = application(link.left)
    if not applied or variables(link.right) != {applied[1].text}:
        return False
    lead = plain(document.lead(statement))
    is_posed = _POSED.search(lead) and not lead.rstrip().endswith("if")
    return (
        not is_posed and not _is_piece(lead) and not _RESTRICTED.match(plain(document.after(statement, 40)))
    )


def _is_piece(lead: str) -> bool:
    return any(sign in lead for sign in ("<", ">", "≤", "≥", "\\le", "\\ge", "\\in", "even", "odd"))
