"""Each finding with its source line underlined, its proof and its fix."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TextIO

from mathtypos.cli.console import Style, columns
from mathtypos.cli.formats import Format, location
from mathtypos.cli.formats.excerpt import Line, excerpt, shortened, width
from mathtypos.cli.results import Document, Flagged, Unchecked
from mathtypos.project.passages import Passage
from mathtypos.project.terminal import printable
from mathtypos.report import Fix

_DEFAULT_COLUMNS = 120
_LEAST_COLUMNS = 40


class Output(Format):
    def __init__(self, out: TextIO, style: Style) -> None:
        super().__init__(out, style)
        self._columns = max(_LEAST_COLUMNS, columns(out, _DEFAULT_COLUMNS))

    def add_finding(self, document: Document, flagged: Flagged) -> None:
        passage, finding = flagged
        last_offset = max([finding.end, *(related.end for related in finding.related)])
        frame = _Frame(passage, last_offset, self._columns, self.style)
        lines = [
            self._heading(finding.severity, f"{finding.severity}[{finding.rule}]", finding.message),
            frame.arrow(location(document, passage, finding.start)),
            *frame.underlined(finding.start, finding.end, finding.severity, "^"),
        ]
        for related in finding.related:
            lines += frame.underlined(related.start, related.end, "frame", "-", related.message)
        fixes = [finding.fix, *finding.alternatives] if finding.fix else finding.alternatives
        for index, fix in enumerate(fixes):
            label = "or" if index else "safe fix" if fix.safe else "fix"
            lines.append(frame.fix(label, fix, finding.start, finding.end))
        self.out.write("\n".join(lines) + "\n\n")

    def add_unchecked(self, document: Document, unchecked: Unchecked) -> None:
        passage, claim = unchecked
        frame = _Frame(passage, claim.end, self._columns, self.style)
        lines = [
            self._heading("unchecked", "unchecked", unchecked.reason),
            frame.arrow(location(document, passage, claim.start)),
            *frame.underlined(claim.start, claim.end, "unchecked", "~"),
        ]
        self.out.write("\n".join(lines) + "\n\n")

    def _heading(self, role: str, label: str, message: str) -> str:
        return f"{self.style(role, label)}: {self.style('bold', printable(message))}"


class _Frame:
    """The lines under one heading, which share a margin wide enough for their numbers."""

    def __init__(self, passage: Passage, last_offset: int, columns: int, style: Style) -> None:
        self._passage, self._style = passage, style
        self._margin = len(str(passage.place(last_offset, last_offset).line))
        self._columns = columns - self._margin - len(" | ")

    def _row(self, number: object, content: str = "", bar: str = "|") -> str:
        return f"{self._style('frame', f'{number:>{self._margin}} {bar}')} {content}".rstrip(" ")

    def arrow(self, where: str) -> str:
        return f"{' ' * self._margin}{self._style('frame', '-->')} {where}"

    def underlined(self, start: int, end: int, role: str, mark: str, note: str = "") -> Iterator[str]:
        yield self._row("")
        lines = excerpt(self._passage, start, end, self._columns)
        for previous, line in zip([lines[0], *lines], lines, strict=False):
            if line.number > previous.number + 1:
                yield self._row("", "...")
            yield self._row(line.number, line.before + line.marked + line.after)
            if line.marked or len(lines) == 1:
                yield from self._underline(line, role, mark, printable(note) if line is lines[-1] else "")

    def _underline(self, line: Line, role: str, mark: str, note: str) -> Iterator[str]:
        indent, marks = " " * width(line.before), mark * max(1, width(line.marked))
        fits = len(indent) + len(marks) + width(note) < self._columns
        yield self._row("", indent + self._style(role, f"{marks} {note}".rstrip() if fits else marks))
        if note and not fits:
            yield self._row("", self._style(role, note))

    def fix(self, label: str, fix: Fix, start: int, end: int) -> str:
        """The claim as it would read, or where that is too long or elsewhere, the edit alone."""
        text, room = self._passage.text, self._columns - len(label) - len(": ")
        before, after = text[start : fix.start], text[fix.end : end]
        corrected = before + fix.text + after
        is_inside = start <= fix.start and fix.end <= end
        if is_inside and fix.text and len(corrected) <= room and corrected.isprintable():
            edit = printable(before) + self._style("good", printable(fix.text)) + printable(after)
        else:
            edit = self._edit(fix, room // 2)
        return self._row("", f"{self._style('bold', label)}: {edit}", bar="=")

    def _edit(self, fix: Fix, room: int) -> str:
        replaced = self._passage.text[fix.start : fix.end]
        old, new = (shortened(" ".join(text.split()), room) for text in (replaced, fix.text))
        old, new = self._style("bad", old), self._style("good", new)
        action = f"replace {old} with {new}" if old and new else f"insert {new}" if new else f"remove {old}"
        return f"{action} on line {self._passage.place(fix.start, fix.end).line}"
