"""One JSON object for the whole run."""

from __future__ import annotations

from collections import Counter
from typing import TextIO

from mathtypos.cli.console import Style
from mathtypos.cli.formats import Format, write_json
from mathtypos.cli.results import Document, Flagged, Totals, Unchecked
from mathtypos.project.passages import Passage
from mathtypos.report import Fix, Severity

VERSION = 1


class Output(Format):
    takes_summary = False

    def __init__(self, out: TextIO, style: Style) -> None:
        super().__init__(out, style)
        self._findings: list[object] = []
        self._unchecked: list[object] = []

    def add_finding(self, document: Document, flagged: Flagged) -> None:
        passage, finding = flagged
        self._findings.append(
            {
                **_span(document, passage, finding.start, finding.end),
                "rule": finding.rule,
                "severity": finding.severity,
                "message": finding.message,
                "fix": finding.fix and _fix(passage, finding.fix),
                "alternatives": [_fix(passage, fix) for fix in finding.alternatives],
                "related": [
                    {**passage.place(start, end)._asdict(), "message": message}
                    for start, end, message in finding.related
                ],
            }
        )

    def add_unchecked(self, document: Document, unchecked: Unchecked) -> None:
        passage, claim = unchecked
        self._unchecked.append(
            {**_span(document, passage, claim.start, claim.end), "reason": unchecked.reason}
        )

    def finish(self, totals: Totals) -> None:
        report = {
            "version": VERSION,
            "findings": self._findings,
            "unchecked": self._unchecked,
            "problems": [problem._asdict() for problem in totals.problems],
            "summary": _summary(totals),
        }
        write_json(report, self.out)


def _span(document: Document, passage: Passage, start: int, end: int) -> dict[str, object]:
    place = passage.place(start, end)
    return {"path": document.name, "cell": passage.cell, **place._asdict(), "text": passage.text[start:end]}


def _fix(passage: Passage, fix: Fix) -> dict[str, object]:
    return {**passage.place(fix.start, fix.end)._asdict(), "text": fix.text, "safe": fix.safe}


def _summary(totals: Totals) -> dict[str, object]:
    rules: Counter[str] = Counter()
    for (rule, _), count in sorted(totals.by_rule.items()):
        rules[rule] += count
    return {
        "files": totals.files,
        **totals.counts._asdict(),
        **{f"{severity}s": totals.of_severity(severity) for severity in Severity},
        "baselined": totals.baselined,
        "fixed": totals.fixed,
        "safe_fixes": totals.safe_fixes,
        "unsafe_fixes": totals.unsafe_fixes,
        "rules": rules,
    }
