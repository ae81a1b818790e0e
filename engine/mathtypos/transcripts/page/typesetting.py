"""LaTeX to MathML, as plain data from which the page builds elements. No markup is ever passed on.

A node is `[tag, attributes, *children]`, and a child that is a string is text.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

# All the LaTeX that one page typesets. The rest stays as source, and the page says so.
BUDGET = 1_500_000

_MATH = re.compile(
    r"""```[^\0]{0,20000}?```|`[^`\n]{1,500}`|\\[\\$]
    | \$\$(?P<dollars>[^$]{1,4000})\$\$
    | \\\[(?P<brackets>(?:[^\\]|\\[^\[\]]){1,4000}+)\\\]
    | (?P<environment>\\begin\{(?P<name>align|equation|gather|eqnarray)\*?\}
        (?:(?!\\begin\{(?P=name)\*?\})[^\0]){1,4000}?\\end\{(?P=name)\*?\})
    | \\\((?P<parentheses>(?:[^\\]|\\[^()]){1,1000}+)\\\)
    | (?<!\d)\$(?P<dollar>(?!\s)(?:[^$\\\n]|\\.){1,1000}+)(?<![\s(/+*=-])\$(?!\d)""",
    re.VERBOSE,
)
_QUOTED_MATH = re.compile(
    r"(?:\\[a-zA-Z]+|\\.|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}|(?<![a-zA-Z])[a-zA-Z](?![a-zA-Z])|[^a-zA-Z{}])+"
)
_DISPLAYED = ("dollars", "brackets", "environment")
_INLINE = ("parentheses", "dollar")
# Macros can make a short formula expand without bound.
_DEFINITION = re.compile(r"\\(?:[a-z]*command|[gex]?def|[a-z]*environment|let|Declare\w+)(?![a-z])")
_ALIGNED = re.compile(r"\\(begin|end)\{(?:aligned|align|split|eqnarray|gather|gathered)\*?\}")
_WRAPPER = re.compile(r"\\(?:begin|end)\{equation\*?\}")
# The converter takes a bare % for a comment, and sets each comma of 1,000 as punctuation.
_PERCENT = re.compile(r"(?<!\\)%")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_ENTITY = re.compile(r"&#x([0-9A-Fa-f]{1,5});")
_TAG = re.compile(
    "menclose|mfrac|mi|mn|mo|mover|mpadded|mphantom|mroot|mrow|mspace|msqrt|mstyle|msub|msubsup|msup|mtable"
    "|mtd|mtext|mtr|munder|munderover"
)
_ATTRIBUTE = re.compile(
    "accent|columnalign|displaystyle|fence|form|linethickness|mathvariant|movablelimits|notation"
    "|stretchy|width"
)
# Keywords and small lengths only, so that a formula cannot cover or hide the text around it.
_VALUE = re.compile(r"[a-z-]{1,20}|\d(?:\.\d{1,4})?(?:em|ex|pt)?")
_MAX_DEPTH = 60


class Formulas:
    """Each distinct formula once, as JSON."""

    def __init__(self) -> None:
        self.trees: list[str] = []
        self.ran_out = False
        self._numbers: dict[str, int | None] = {}
        self._budget = BUDGET

    def spans_in(self, text: str) -> Iterator[tuple[int, int, int, bool]]:
        """The start, end and number of each formula that can be typeset, and whether it is displayed."""
        for match in _MATH.finditer(text):
            kind = next((kind for kind in _DISPLAYED + _INLINE if match[kind]), None)
            if kind and (number := self._number(match[kind].strip())) is not None:
                yield match.start(), match.end(), number, kind in _DISPLAYED

    def spans_in_proof(self, message: str) -> Iterator[tuple[int, int, int, bool]]:
        """A proof quotes LaTeX with no delimiters, so the math is what lies between its words."""
        for match in _QUOTED_MATH.finditer(message):
            latex = match[0].rstrip(" ,.:(")
            start = match.start() + len(latex) - len(latex.lstrip(" ,.:)"))
            latex = latex.lstrip(" ,.:)")
            if ("\\" in latex or "^{" in latex) and (number := self._number(latex)) is not None:
                yield start, start + len(latex), number, False

    def _number(self, latex: str) -> int | None:
        if latex not in self._numbers:
            if self._budget <= 0:
                self.ran_out = True
                return None
            self._budget -= len(latex)
            tree = typeset(latex)
            self._numbers[latex] = len(self.trees) if tree else None
            if tree:
                self.trees.append(json.dumps(tree, separators=(",", ":")))
        return self._numbers[latex]


def typeset(latex: str) -> list[Any] | None:
    if _DEFINITION.search(latex):
        return None
    latex = _ALIGNED.sub(r"\\\1{align*}", _WRAPPER.sub("", latex))
    latex = _THOUSANDS.sub(r"\\text{,}", _PERCENT.sub(r"\\%", latex))
    try:
        return _node(convert_to_element(latex), 0)
    except Exception:  # The converter has many ways to refuse, and the source is shown for all of them.
        return None


def _node(element: Element, depth: int) -> list[Any]:
    if depth > _MAX_DEPTH:
        raise RecursionError
    tag = element.tag if _TAG.fullmatch(element.tag) else "mrow"
    attributes = {
        name: it for name, it in element.items() if _ATTRIBUTE.fullmatch(name) and _VALUE.fullmatch(it)
    }
    children: list[Any] = [_node(child, depth + 1) for child in element]
    if element.text:
        children.insert(0, _ENTITY.sub(lambda entity: chr(int(entity[1], 16)), element.text))
    elif tag == "mrow" and len(children) == 1:
        only: list[Any] = children[0]
        return only
    return [tag, attributes or 0, *children]
