"""Findings as the editor's diagnostics."""

from __future__ import annotations

from lsprotocol import types

from mathtypos.report import Finding, Severity
from mathtypos_ls.analysis import Analysis, Snapshot

SOURCE = "mathtypos"
UNUSED_SUPPRESSION = "unused-suppression"

_SEVERITIES = {
    Severity.ERROR: types.DiagnosticSeverity.Error,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
    Severity.HINT: types.DiagnosticSeverity.Hint,
}


def diagnostics_of(analysis: Analysis) -> list[types.Diagnostic]:
    return [diagnostic(finding, analysis.snapshot) for finding in analysis.findings]


def diagnostic(finding: Finding, snapshot: Snapshot) -> types.Diagnostic:
    buffer = snapshot.buffer
    related = [
        types.DiagnosticRelatedInformation(
            types.Location(snapshot.uri, buffer.range(place.start, place.end)), place.message
        )
        for place in finding.related
    ]
    return types.Diagnostic(
        range=buffer.range(finding.start, finding.end),
        message=finding.message,
        severity=_SEVERITIES[finding.severity],
        code=finding.rule,
        source=SOURCE,
        tags=[types.DiagnosticTag.Unnecessary] if finding.rule == UNUSED_SUPPRESSION else None,
        related_information=related or None,
    )
