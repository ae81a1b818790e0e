"""One line of `--format jsonl`. Users store these, so a key is never removed or given another meaning."""

from __future__ import annotations

import json
from json.encoder import encode_basestring_ascii as quoted
from typing import Any

from mathtypos.transcripts import fields
from mathtypos.transcripts.readers.rows import Row
from mathtypos.transcripts.reviewing import Review, Slip

VERSION = 1


def opening(file: str) -> str:
    return f'{{"version": {VERSION}, "file": {quoted(file)}, '


def result_line(start: str, row: Row, name: str | int | None, review: Review, more: dict[str, Any]) -> str:
    """Written by hand because `json.dumps` would take as long as checking a short record."""
    spelled_name = quoted(name) if isinstance(name, str) else "null" if name is None else name
    findings, step = "[]", None
    if review.findings:
        findings, step = json.dumps([_described(slip) for slip in review.findings]), review.first_wrong_step
    if row.number:
        more = {"row": row.number, **more}
    return (
        f'{start}"line": {row.line or "null"}, "id": {spelled_name}, '
        f'"status": "{"error" if "error" in more else review.status}", '
        f'"counts": {{"holds": {review.holds}, "fails": {review.fails}, "unchecked": {review.unchecked}}}, '
        f'"slips": {review.slips}, "corrected": {review.corrected}, '
        f'"first_wrong_step": {"null" if step is None else step}, "findings": {findings}'
        f"{', ' + json.dumps(more)[1:-1] if more else ''}}}\n"
    )


def _described(slip: Slip) -> dict[str, Any]:
    finding, passage = slip.finding, slip.passage
    place, start, end = passage.locate(finding.start, finding.end)
    fix = None
    if finding.fix:
        fix_place, fix_start, fix_end = passage.locate(finding.fix.start, finding.fix.end)
        if fix_place == place and fix_end - fix_start == finding.fix.end - finding.fix.start:
            fix = {"start": fix_start, "end": fix_end, "text": finding.fix.text}
    return {
        "rule": finding.rule,
        "severity": finding.severity,
        "message": finding.message,
        "part": passage.part,
        "message_index": passage.message,
        "field": fields.spell(place),
        "start": start,
        "end": end,
        "text": passage.text[finding.start : finding.start + end - start],
        "step": passage.step_at(finding.start),
        "corrected": slip.corrected,
        "counted": slip.counts,
        "fix": fix,
    }
