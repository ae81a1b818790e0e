"""Source lines cut to the terminal's width, with the part to underline set apart."""

from __future__ import annotations

import unicodedata
from typing import NamedTuple

from mathtypos.project.passages import Passage
from mathtypos.project.terminal import printable

_CUT = "..."
_TAB = "    "
_LEAST_CONTEXT_COLUMNS = 16
_MOST_LINES = 5


class Line(NamedTuple):
    """Ready to print."""

    number: int
    before: str
    marked: str
    after: str


def excerpt(passage: Passage, start: int, end: int, columns: int) -> list[Line]:
    """The lines of a span; of a long one, only the first two and the last two."""
    first, _, last, _ = passage.place(start, max(start, end - 1))
    is_long = last - first >= _MOST_LINES
    numbers = (first, first + 1, last - 1, last) if is_long else range(first, last + 1)
    return [_line(passage, number, start, end, columns) for number in numbers]


def _line(passage: Passage, number: int, start: int, end: int, columns: int) -> Line:
    """Reads only what can be shown, so that many findings on one huge line stay cheap."""
    text = passage.text
    line_start, line_end = passage.line_span(number)
    if start < line_start:
        head = text[line_start : min(line_end, line_start + columns)]
        start = line_start + len(head) - len(head.lstrip())
    start = min(start, line_end)
    end = max(start, min(end, line_end))
    before = _shown(text[max(line_start, start - 2 * columns) : start])
    after = _shown(text[end : min(line_end, end + 2 * columns)].rstrip(" \t"))
    reserved = min(_LEAST_CONTEXT_COLUMNS, width(before) + width(after))
    marked = shortened(text[start:end], columns - reserved)
    room = columns - width(marked)
    after = _cut_end(after, max(room // 2, room - width(before)))
    return Line(number, _cut_start(before, room - width(after)), marked, after)


def shortened(text: str, columns: int) -> str:
    """Ready to print, without its middle if it is too wide."""
    if len(text) > 4 * columns:
        text = text[: 2 * columns] + text[-2 * columns :]
    shown = _shown(text)
    if width(shown) <= columns:
        return shown
    half = (columns - len(_CUT)) // 2
    return _leading(shown, half) + _CUT + _leading(shown[::-1], half)[::-1]


def width(shown: str) -> int:
    return len(shown) if shown.isascii() else sum(map(_character_width, shown))


def _character_width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def _shown(text: str) -> str:
    return printable(text).replace("\t", _TAB)


def _cut_end(shown: str, columns: int) -> str:
    return shown if width(shown) <= columns else _leading(shown, columns - len(_CUT)) + _CUT


def _cut_start(shown: str, columns: int) -> str:
    return _cut_end(shown[::-1], columns)[::-1]


def _leading(shown: str, columns: int) -> str:
    if shown.isascii():
        return shown[: max(0, columns)]
    for index, character in enumerate(shown):
        columns -= _character_width(character)
        if columns < 0:
            return shown[:index]
    return shown
