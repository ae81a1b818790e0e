"""Sides in floating point, where a part that has no value of its own counts as one more unknown."""

from __future__ import annotations

import math
from collections.abc import Callable

from mathtypos.kernel import floats
from mathtypos.kernel.tree import Node
from mathtypos.kernel.vocabulary import VOCABULARY

Lookup = Callable[[str], float]

_ARITHMETIC = ("sum", "product", "implicit", "negative", "inverse", "fraction", "power", "group", "unit")


def unknown(text: str, node: Node) -> str:
    """The name of a variable, or the spelling of a part that has no value of its own. Otherwise empty."""
    if node.kind == "variable":
        return node.text
    if node.kind == "call":
        is_opaque = node.text != "plusminus" and VOCABULARY.calls.get(node.text) != "numeric"
    else:
        is_opaque = node.kind == "name" or node.kind == "unread"
    return text[node.start : node.end] if is_opaque else ""


def add_unknowns(text: str, node: Node, names: list[str]) -> None:
    if name := unknown(text, node):
        if name not in names:
            names.append(name)
    else:
        for argument in node.args:
            add_unknowns(text, argument, names)


def application(node: Node) -> tuple[str, tuple[Node, ...]] | None:
    """The function and the arguments of `f(a, b)` or `p(a)`."""
    if len(node.args) < 2 or node.args[0].kind != "variable":
        return None
    name, arguments = node.args[0].text, node.args[1:]
    if node.kind == "call" and node.text == "apply":
        return name, arguments
    is_bracketed = node.kind == "implicit" and len(arguments) == 1 and arguments[0].kind == "group"
    return (name, arguments[0].args) if is_bracketed else None


def value(text: str, node: Node, lookup: Lookup) -> float:
    """NaN where there is none."""
    if name := unknown(text, node):
        return lookup(name)
    if node.kind not in _ARITHMETIC and not (node.kind == "call" and node.text == "plusminus"):
        return floats.approximate(node, lookup)
    result = value(text, node.args[0], lookup)
    try:
        for argument in node.args[1:]:
            result = _combine(node.kind, result, value(text, argument, lookup))
        result = -result if node.kind == "negative" else 1 / result if node.kind == "inverse" else result
    except (ArithmeticError, ValueError):
        return math.nan
    return result if math.isfinite(result) else math.nan


def _combine(kind: str, first: float, second: float) -> float:
    if kind == "sum":
        return first + second
    if kind == "fraction":
        return first / second
    return math.pow(first, second) if kind == "power" else first * second


def root(residual: Callable[[float], float], start: float) -> float:
    """By the secant method, which takes one step for a line. NaN if it does not settle."""
    before, now = start, start + 1
    at_before = residual(before)
    for _ in range(12):
        at_now = residual(now)
        if at_now == 0:
            return now
        if at_now == at_before or math.isnan(at_now - at_before):
            break
        before, now, at_before = now, now - at_now * (now - before) / (at_now - at_before), at_now
        if abs(now - before) <= 1e-9 * abs(now) + 1e-15:
            return now
    return math.nan


def crosses_zero(residual: Callable[[float], float], near: float, tolerance: float) -> bool:
    margin = abs(near) * tolerance + 1e-14
    return not math.isnan(near) and residual(near - margin) * residual(near + margin) <= 0
