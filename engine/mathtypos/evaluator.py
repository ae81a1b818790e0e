"""Arithmetic as a calculator does it."""

from __future__ import annotations

from mathtypos.kernel import backend


def eval_arithmetic(expr: str) -> float:
    """The value of `expr` in IEEE-754 doubles, the same to the bit on both backends.

    It reads `+ - * /`, `× ÷ ·`, parentheses, signs, grouping commas and currency signs.
    Any other text, and any step that is not finite, gives NaN.
    """
    if not isinstance(expr, str):
        raise TypeError(f"expr must be a str, not {type(expr).__name__}")
    return backend.active.calculate(expr)
