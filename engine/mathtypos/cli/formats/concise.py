"""One line a finding, as compilers print them."""

from __future__ import annotations

from mathtypos.cli.formats import Format, location
from mathtypos.cli.results import Document, Flagged, Unchecked
from mathtypos.project.terminal import printable


class Output(Format):
    def add_finding(self, document: Document, flagged: Flagged) -> None:
        passage, finding = flagged
        label = self.style(finding.severity, f"{finding.severity}[{finding.rule}]")
        self._write(location(document, passage, finding.start), label, finding.message)

    def add_unchecked(self, document: Document, unchecked: Unchecked) -> None:
        where = location(document, unchecked.passage, unchecked.claim.start)
        self._write(where, self.style("unchecked", "unchecked"), unchecked.reason)

    def _write(self, where: str, label: str, message: str) -> None:
        self.out.write(f"{self.style('bold', where)}: {label}: {printable(message)}\n")
