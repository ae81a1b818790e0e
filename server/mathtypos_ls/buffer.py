"""The text of an open document, and the way between its offsets and the editor's positions.

pygls has a class for this, but it also breaks lines at form feeds and Unicode separators, which
editors do not, and it splits the whole text again on each access.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate

from lsprotocol import types

# The codec that gives a position encoding's units, and the bytes in one unit.
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


class Buffer:
    """One version of a text. It never changes, so a worker thread can read it during later edits."""

    def __init__(self, lines: list[str], encoding: str) -> None:
        # Every line keeps its line end; the last has none and may be empty.
        self._lines = lines
        self._encoding = encoding
        # Line, column and units of the last position given out, so that many
        # findings on one very long line do not each measure it from its start.
        self._landmark = (0, 0, 0)

    @classmethod
    def of(cls, text: str, encoding: str) -> Buffer:
        return cls(_split(text), encoding)

    def __len__(self) -> int:
        return self._starts[-1]

    @cached_property
    def text(self) -> str:
        return "".join(self._lines)

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate(map(len, self._lines), initial=0))

    def edited(self, changes: Iterable[types.TextDocumentContentChangeEvent]) -> Buffer:
        lines = self._lines.copy()
        for change in changes:
            if isinstance(change, types.TextDocumentContentChangePartial):
                _replace(lines, change.range, change.text, self._encoding)
            else:
                lines = _split(change.text)
        return Buffer(lines, self._encoding)

    def offset(self, position: types.Position) -> int:
        line, column = _locate(self._lines, position, self._encoding)
        return self._starts[line] + column

    def position(self, offset: int) -> types.Position:
        line = self._line_at(offset)
        text = self._lines[line]
        column = offset - self._starts[line]
        if text.isascii():
            return types.Position(line, column)
        known_line, known_column, units = self._landmark
        if known_line != line:
            known_column = units = 0
        units += _width(text[known_column:column], self._encoding)
        units -= _width(text[column:known_column], self._encoding)
        self._landmark = (line, column, units)
        return types.Position(line, units)

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self.position(start), self.position(end))

    def line_span(self, offset: int) -> tuple[int, int]:
        """Where the line that holds `offset` starts and ends, without its line end."""
        line = self._line_at(offset)
        start = self._starts[line]
        return start, start + len(self._lines[line].rstrip("\r\n"))

    def line_before(self, position: types.Position) -> str:
        line, column = _locate(self._lines, position, self._encoding)
        return self._lines[line][:column]

    def _line_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset, hi=len(self._lines)) - 1


def _split(text: str) -> list[str]:
    lines: list[str] = _LINE.findall(text)
    if not text or text[-1] in "\r\n":
        lines.append("")
    return lines


def _replace(lines: list[str], span: types.Range, text: str, encoding: str) -> None:
    (first, start), (last, end) = sorted(_locate(lines, edge, encoding) for edge in (span.start, span.end))
    joined = lines[first][:start] + text + lines[last][end:]
    if first and joined.startswith("\n") and lines[first - 1].endswith("\r"):
        # The edit has brought the two halves of a CRLF together.
        first -= 1
        joined = lines[first] + joined
    replacement = _split(joined)
    if last < len(lines) - 1:
        replacement.pop()
    lines[first : last + 1] = replacement


def _locate(lines: list[str], position: types.Position, encoding: str) -> tuple[int, int]:
    """Line and code point of a position. Past the end of a line or of the text means that end."""
    if position.line >= len(lines):
        return len(lines) - 1, len(lines[-1])
    text = lines[position.line].rstrip("\r\n")
    longest = min(position.character, len(text))
    if text.isascii():
        return position.line, longest
    fitting = bisect_right(range(longest + 1), position.character, key=lambda n: _width(text[:n], encoding))
    return position.line, fitting - 1


def _width(text: str, encoding: str) -> int:
    codec, unit = _CODECS[encoding]
    return len(text.encode(codec, "surrogatepass")) // unit
