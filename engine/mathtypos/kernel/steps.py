"""Screens the steps between equations."""

from __future__ import annotations

from mathtypos.kernel.screens import Survey
from mathtypos.kernel.tree import Candidate, Link


def screen_steps(text: str, links: list[Link], surveys: list[tuple[Survey, Survey]]) -> list[Candidate]:
    """The links that may not follow from what stands before them."""
    return []
