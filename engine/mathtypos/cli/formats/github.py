"""Workflow commands, which GitHub Actions shows as annotations on the lines of a pull request."""

from __future__ import annotations

import os
from pathlib import Path

from mathtypos.cli.formats import Format, location
from mathtypos.cli.results import Document, Flagged, Unchecked
from mathtypos.project.passages import Passage
from mathtypos.project.terminal import printable
from mathtypos.report import Claim, Finding, Severity


class Output(Format):
    def add_finding(self, document: Document, flagged: Flagged) -> None:
        passage, finding = flagged
        level = "notice" if finding.severity == Severity.HINT else finding.severity
        self._annotate(level, finding.rule, finding.message, document, passage, finding)

    def add_unchecked(self, document: Document, unchecked: Unchecked) -> None:
        self._annotate("notice", "unchecked", unchecked.reason, document, *unchecked)

    def _annotate(
        self,
        level: str,
        title: str,
        message: str,
        document: Document,
        passage: Passage,
        span: Finding | Claim,
    ) -> None:
        place = passage.place_in_file(span.start, span.end)
        # Annotations name files from the repository's root, wherever the step runs.
        root = Path(os.environ.get("GITHUB_WORKSPACE") or Path.cwd())
        properties: dict[str, object] = {"file": document.portable_name(root), "line": place.line}
        properties["endLine"] = place.end_line
        # GitHub takes columns only for a span within one line.
        if place.line == place.end_line:
            properties |= {"col": place.column, "endColumn": place.end_column}
        properties["title"] = f"mathtypos ({title})"
        listed = ",".join(f"{name}={_property(str(value))}" for name, value in properties.items())
        # The log shows the message alone, so it says where too.
        text = _data(f"{location(document, passage, span.start)}: {message}")
        self.out.write(f"::{level} {listed}::{text}\n")


def _data(text: str) -> str:
    return printable(text).replace("%", "%25")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
