"""Hover on a claim: its verdict, its exact value, or why it was not checked."""

from __future__ import annotations

import asyncio
import re

from lsprotocol import types

from mathtypos.assist import Explanation, explain_at
from mathtypos.report import Verdict
from mathtypos_ls.session import Session

_HEADINGS = {Verdict.HOLDS: "Holds", Verdict.FAILS: "Fails", Verdict.UNCHECKED: "Not checked"}
_MARKUP = re.compile(r"[\\`*_\[\]<>$~&|]")


async def hover(ls: Session, params: types.HoverParams) -> types.Hover | None:
    analysis = await ls.documents.analysis(params.text_document.uri)
    if analysis is None or analysis.prose is None:
        return None
    buffer = analysis.snapshot.buffer
    explanation = await asyncio.to_thread(explain_at, analysis.prose.report, buffer.offset(params.position))
    if explanation is None or not ls.documents.is_current(analysis):
        return None
    contents = _markdown(explanation) if ls.client.markdown_hover else _plain(explanation)
    return types.Hover(contents, buffer.range(explanation.claim.start, explanation.claim.end))


def _plain(explanation: Explanation) -> types.MarkupContent:
    claim = explanation.claim
    verdict = ": ".join(filter(None, (_HEADINGS[claim.verdict], claim.reason)))
    return types.MarkupContent(
        types.MarkupKind.PlainText, "\n".join(filter(None, (verdict, explanation.detail)))
    )


def _markdown(explanation: Explanation) -> types.MarkupContent:
    """Reasons quote the document, and its text must not become links or images."""
    claim = explanation.claim
    value = f"**{_HEADINGS[claim.verdict]}**"
    if claim.reason:
        value += ": " + _MARKUP.sub(r"\\\g<0>", " ".join(claim.reason.split()))
    if explanation.detail:
        fence = "```" + max(re.findall("`+", explanation.detail), key=len, default="")
        value += f"\n\n{fence}text\n{explanation.detail}\n{fence}"
    return types.MarkupContent(types.MarkupKind.Markdown, value)
