"""Findings at their places in the raw text of a JSONL file, for an editor."""

from __future__ import annotations

import re
from typing import NamedTuple

from mathtypos.options import Options
from mathtypos.project.json_text import JoinedStrings, elements, members
from mathtypos.report import Counts, Finding, Fix, Related, Severity
from mathtypos.transcripts.errors import ReviewError
from mathtypos.transcripts.fields import Place
from mathtypos.transcripts.readers.rows import is_blank, parse
from mathtypos.transcripts.reviewing import Policy, Slip, review
from mathtypos.transcripts.shapes import passages_of

_RECORD = re.compile(r"(?P<record>[^\s\ufeff][^\r\n]*)|\r\n?|\n")


class CheckedLines(NamedTuple):
    findings: list[Finding]
    counts: Counts
    # The number of each line that is no transcript, and why.
    unreadable: list[tuple[int, str]]
    has_text: bool


def check_jsonl(text: str, options: Options) -> tuple[list[Finding], Counts]:
    """Lines that are no transcript are passed over, and a slip that the model retracts is only a hint."""
    return check_lines(text, options)[:2]


def check_lines(text: str, options: Options) -> CheckedLines:
    policy = Policy(options)
    unreadable: list[tuple[int, str]] = []
    number, has_text = 1, False
    findings: list[Finding] = []
    holds = fails = unchecked = 0
    for line in _RECORD.finditer(text):
        if not line["record"]:
            number += 1
            continue
        stored = line[0].encode("utf-8", "surrogatepass")
        try:
            passages = [] if is_blank(stored) else passages_of(parse(stored))
        except (RecursionError, ReviewError) as error:
            cause = str(error) if isinstance(error, ReviewError) else "unknown shape: it is nested too deeply"
            unreadable.append((number, cause))
            continue
        has_text = has_text or bool(passages)
        result = review(passages, policy)
        holds, fails, unchecked = holds + result.holds, fails + result.fails, unchecked + result.unchecked
        if result.findings:
            raw = _RawLine(line[0], line.start())
            findings += sorted(map(raw.move, result.findings), key=lambda finding: finding.start)
    return CheckedLines(findings, Counts(holds, fails, unchecked), unreadable, has_text)


class _RawLine:
    def __init__(self, line: str, start: int) -> None:
        self._line, self._start = line, start
        self._strings: dict[Place, JoinedStrings] = {}

    def move(self, slip: Slip) -> Finding:
        finding = slip.finding
        start, end = self._span(slip, finding.start, finding.end)
        return Finding(
            finding.rule,
            Severity.HINT if slip.corrected else finding.severity,
            f"{finding.message} (the model corrects this later)" if slip.corrected else finding.message,
            start,
            end,
            self._fix(slip, finding.fix) if finding.fix else None,
            tuple(filter(None, (self._fix(slip, fix) for fix in finding.alternatives))),
            tuple(Related(*self._span(slip, it.start, it.end), it.message) for it in finding.related),
        )

    def _fix(self, slip: Slip, fix: Fix) -> Fix | None:
        place, start, end = slip.passage.locate(fix.start, fix.end)
        if end - start != fix.end - fix.start:
            return None  # It would run from one string into the next.
        return Fix(*self._span(slip, fix.start, fix.end), self._string(place).escaped(fix.text), fix.safe)

    def _span(self, slip: Slip, start: int, end: int) -> tuple[int, int]:
        place, start, end = slip.passage.locate(start, end)
        start, end = self._string(place).raw_span(start, end)
        return self._start + start, self._start + end

    def _string(self, place: Place) -> JoinedStrings:
        if place not in self._strings:
            at = 0
            for step in place:
                at = (
                    list(elements(self._line, at))[step]
                    if isinstance(step, int)
                    else members(self._line, at)[step]
                )
            self._strings[place] = JoinedStrings(self._line, [at])
        return self._strings[place]
