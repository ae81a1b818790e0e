"""The names and functions that the text has given a meaning, and the screen for formulas that use them."""

from __future__ import annotations

import math

from mathtypos.kernel import floats, residuals
from mathtypos.kernel.tree import Link, Node, walk

REACH = 1500
_FUNCTION_REACH = 4000


class Givens:
    def __init__(self, text: str) -> None:
        self.text = text
        self.names: dict[str, Node] = {}  # the latest expression for each
        self.functions: dict[str, tuple[str, Node]] = {}  # the parameter and the body

    def record(self, head: Node, first: Node, last: Node) -> None:
        """Takes the chain `head = first = … = last`."""
        applied = residuals.application(head)
        if applied and applied[1].kind == "variable":
            if any(node.kind == "variable" for node in walk(first)):
                self.functions[applied[0]] = applied[1].text, first
        elif name := residuals.unknown(self.text, head):
            self.names[name] = last

    def expression(self, name: str, offset: int) -> Node | None:
        node = self.names.get(name)
        return node if node and offset <= node.end + REACH else None

    def number(self, name: str, offset: int) -> float:
        node = self.expression(name, offset)
        return floats.approximate(node, lambda _: math.nan) if node else math.nan

    def has_number(self, name: str, offset: int) -> bool:
        return not math.isnan(self.number(name, offset))

    def evaluate(self, side: Node, offset: int) -> float:
        def apply(node: Node) -> float | None:
            applied = residuals.application(node)
            if not applied or applied[0] not in self.functions:
                return None
            parameter, body = self.functions[applied[0]]
            if offset > body.end + _FUNCTION_REACH:
                return None
            argument = self.evaluate(applied[1], offset)
            return residuals.value(self.text, body, lambda name: argument if name == parameter else math.nan)

        return residuals.value(self.text, side, lambda name: self.number(name, offset), apply)

    def is_applied(self, side: Node) -> bool:
        return any((each := residuals.application(node)) and each[0] in self.functions for node in walk(side))

    def refute(self, link: Link) -> bool:
        """Whether both sides have values, and they differ."""
        left = self.evaluate(link.left, link.start)
        if math.isnan(left):
            return False
        difference = abs(left - self.evaluate(link.right, link.start))
        return difference > tolerance(link.relation, link.right) * abs(left)


def tolerance(relation: str, right: Node) -> float:
    """How far off a side can be and yet be sure to pass as rounded."""
    is_rounded = relation == "≈" or any(node.kind == "number" and "." in node.text for node in walk(right))
    return 1e-4 if is_rounded else 1e-12
