"""Findings at their places in the raw text of a JSONL file, for an editor."""

from __future__ import annotations

import json
import re
from bisect import bisect_left
from functools import cache
from typing import Any

from mathtypos.options import Options
from mathtypos.report import Counts, Finding, Fix, Related, Severity
from mathtypos.transcripts.errors import ReviewError
from mathtypos.transcripts.fields import Place
from mathtypos.transcripts.readers.rows import DECODER
from mathtypos.transcripts.reviewing import Policy, Slip, review
from mathtypos.transcripts.shapes import passages_of

_RECORD = re.compile(r"[{\[][^\r\n]*")
_PUNCTUATION = re.compile(r"[\s,:]*")
# A surrogate pair of escapes decodes to one character.
_ESCAPE = re.compile(r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\w{4}|\\.")


def check_jsonl(text: str, options: Options) -> tuple[list[Finding], Counts]:
    """Lines that are no transcript are passed over, and a slip that the model retracts is only a hint."""
    policy = Policy(options)
    findings: list[Finding] = []
    holds = fails = unchecked = 0
    for line in _RECORD.finditer(text):
        try:
            result = review(passages_of(DECODER.decode(line[0])), policy)
        except (ValueError, RecursionError, ReviewError):
            continue
        holds, fails, unchecked = holds + result.holds, fails + result.fails, unchecked + result.unchecked
        if result.findings:
            raw = _RawLine(line[0], line.start())
            findings += sorted(map(raw.move, result.findings), key=lambda finding: finding.start)
    return findings, Counts(holds, fails, unchecked)


class _RawLine:
    def __init__(self, line: str, start: int) -> None:
        self._line, self._start = line, start
        self._escapes = cache(self._find_escapes)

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
        _, start, end = slip.passage.locate(fix.start, fix.end)
        if end - start != fix.end - fix.start:
            return None  # It would run from one string into the next.
        escaped = json.dumps(fix.text, ensure_ascii=self._line.isascii())[1:-1]
        return Fix(*self._span(slip, fix.start, fix.end), escaped, fix.safe)

    def _span(self, slip: Slip, start: int, end: int) -> tuple[int, int]:
        place, start, end = slip.passage.locate(start, end)
        offsets, shifts = self._escapes(place)
        return start + shifts[bisect_left(offsets, start)], end + shifts[bisect_left(offsets, end)]

    def _find_escapes(self, place: Place) -> tuple[list[int], list[int]]:
        """The decoded offset of each escape in a string, and what to add to an offset after n of them."""
        quote = 0
        for step in place:
            quote = self._child(quote, step)
        offsets, shifts, extra = [], [self._start + quote + 1], 0
        for escape in _ESCAPE.finditer(self._line, quote + 1, self._skip(quote)[1]):
            offsets.append(escape.start() - quote - 1 - extra)
            extra += len(escape[0]) - 1
            shifts.append(shifts[0] + extra)
        return offsets, shifts

    def _child(self, parent: int, step: str | int) -> int:
        """Where a member of the array or object at `parent` starts. Of repeated keys the last one wins."""
        position, index, found = self._after_punctuation(parent + 1), 0, parent
        while self._line[position] not in "]}":
            name: Any = index
            if self._line[parent] == "{":
                name, position = self._skip(position)
            if name == step:
                found = position
            position, index = self._skip(position)[1], index + 1
        return found

    def _skip(self, position: int) -> tuple[Any, int]:
        value, end = DECODER.raw_decode(self._line, position)
        return value, self._after_punctuation(end)

    def _after_punctuation(self, position: int) -> int:
        match = _PUNCTUATION.match(self._line, position)
        return match.end() if match else position
