"""Choosing which fixes to apply together, and applying them."""

from __future__ import annotations

from collections.abc import Iterable

from mathtypos.report import Finding, Fix


def choose_fixes(findings: Iterable[Finding], unsafe: bool) -> list[Fix]:
    """The safe fixes, or all of them, sorted. Of two that overlap, a safe one wins, then the earlier."""
    offered = (finding.fix for finding in findings if finding.fix and (unsafe or finding.fix.safe))
    chosen: list[Fix] = []
    for fix in sorted(offered):
        if not chosen or (fix.start >= chosen[-1].end and fix.start > chosen[-1].start):
            chosen.append(fix)
        elif fix.safe and not chosen[-1].safe:
            chosen[-1] = fix
    return chosen


def apply_fixes(text: str, fixes: Iterable[Fix]) -> str:
    """Apply fixes that are sorted and do not overlap."""
    pieces: list[str] = []
    done = 0
    for fix in fixes:
        pieces += (text[done : fix.start], fix.text)
        done = fix.end
    return "".join(pieces) + text[done:]
