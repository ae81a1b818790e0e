"""The checkers that are scored. Each gives the spans of its alarms, in document order."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from mathtypos import check
from mathtypos.options import Syntax

OURS, PEER = "mathtypos", "director-ai"

Alarms = list[tuple[int, int]]
Checker = Callable[[str, Syntax], Alarms]


def our_alarms(text: str, syntax: Syntax) -> Alarms:
    return [(it.start, it.end) for it in check(text, syntax).findings if it.severity != "hint"]


def _peer() -> Checker:
    from director_ai.core.verification.math_consistency import verify_arithmetic

    def alarms(text: str, syntax: Syntax) -> Alarms:
        """It gives no positions, but it quotes each equation, and in order."""
        spans, end = [], 0
        for equation in verify_arithmetic(text).checks:
            start = text.index(equation.expression, end)
            end = start + len(equation.expression)
            if not equation.correct:
                spans.append((start, end))
        return spans

    return alarms


def installed_checkers() -> dict[str, Checker]:
    checkers: dict[str, Checker] = {OURS: our_alarms}
    with suppress(ImportError):
        checkers[PEER] = _peer()
    return checkers
