"""Lines and columns of the text that was checked: a whole file, or one cell of a notebook."""

from __future__ import annotations

import re
from bisect import bisect_right
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from mathtypos.report import Fix

if TYPE_CHECKING:
    from mathtypos.project.json_text import JoinedStrings


class Place(NamedTuple):
    """Counted from 1, in code points. The end is just after the last character."""

    line: int
    column: int
    end_line: int
    end_column: int


class Passage:
    """The whole text of a file."""

    cell: int | None = None

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def _line_starts(self) -> list[int]:
        # Not `splitlines`, which also breaks where editors do not, as at a form feed.
        return [0, *(line_end.end() for line_end in re.finditer(r"\r\n?|\n", self.text))]

    def place(self, start: int, end: int) -> Place:
        starts = self._line_starts
        line, end_line = bisect_right(starts, start), bisect_right(starts, end)
        return Place(line, start - starts[line - 1] + 1, end_line, end - starts[end_line - 1] + 1)

    def line_span(self, line: int) -> tuple[int, int]:
        """The offsets of a line, without its line end."""
        starts = self._line_starts
        if line == len(starts):
            return starts[-1], len(self.text)
        start, after = starts[line - 1], starts[line]
        return start, after - (2 if self.text.endswith("\r\n", start, after) else 1)

    def place_in_file(self, start: int, end: int) -> Place:
        return self.place(start, end)

    def fix_in_file(self, fix: Fix) -> Fix:
        return fix


class Cell(Passage):
    """A Markdown cell, whose text lies escaped in the JSON of `file`."""

    def __init__(self, number: int, source: JoinedStrings, file: Passage) -> None:
        super().__init__(source.value)
        self.cell = number
        self._source = source
        self._file = file

    def place_in_file(self, start: int, end: int) -> Place:
        return self._file.place(*self._source.raw_span(start, end))

    def fix_in_file(self, fix: Fix) -> Fix:
        start, end = self._source.raw_span(fix.start, fix.end)
        return Fix(start, end, self._source.escaped(fix.text), fix.safe)
