"""The output formats of `check`. Each is a module here with a class `Output`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from importlib import import_module
from typing import TextIO

from mathtypos.cli.console import Style
from mathtypos.cli.results import Document, Flagged, Result, Totals, Unchecked
from mathtypos.project.passages import Passage
from mathtypos.project.terminal import printable

FORMATS = ("full", "concise", "json", "github", "sarif")


class Format(ABC):
    # Whether lines for people may follow in the same stream.
    takes_summary = True

    def __init__(self, out: TextIO, style: Style) -> None:
        self.out, self.style = out, style

    def add(self, result: Result) -> None:
        """Take one document's findings and unchecked claims, in the order of its text."""
        entries: list[Flagged | Unchecked] = [*result.flagged, *result.unchecked]
        for entry in sorted(entries, key=_position):
            if isinstance(entry, Flagged):
                self.add_finding(result.document, entry)
            else:
                self.add_unchecked(result.document, entry)

    @abstractmethod
    def add_finding(self, document: Document, flagged: Flagged) -> None: ...

    @abstractmethod
    def add_unchecked(self, document: Document, unchecked: Unchecked) -> None: ...

    def finish(self, totals: Totals) -> None:
        """Write whatever had to wait for the last document."""
        self.out.flush()


def open_format(name: str, out: TextIO, style: Style) -> Format:
    output: Format = import_module(f"mathtypos.cli.formats.{name}").Output(out, style)
    return output


def location(document: Document, passage: Passage, offset: int) -> str:
    """`path:line:column`, which terminals and editors can jump to."""
    place = passage.place(offset, offset)
    # A line that starts with `::` is a command to GitHub's runner.
    name = "./" * document.name.lstrip().startswith("::") + printable(document.name)
    cell = f":cell {passage.cell}" if passage.cell else ""
    return f"{name}{cell}:{place.line}:{place.column}"


def write_json(value: object, out: TextIO) -> None:
    """In ASCII alone, and with no `##[command]` for a CI runner that finds it in its log."""
    import json

    text = json.dumps(value, indent=2).replace("##[", "##\\u005b").replace("##vso[", "##vso\\u005b")
    out.write(text + "\n")


def _position(entry: Flagged | Unchecked) -> tuple[int, int]:
    return entry.passage.cell or 0, entry[1].start
