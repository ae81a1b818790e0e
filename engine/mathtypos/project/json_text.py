"""Where values lie in JSON text, so that one can be edited and every other byte kept.

The text must be valid JSON, and each `start` the offset of a value's first character.
"""

from __future__ import annotations

import json
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator

_DECODER = json.JSONDecoder(strict=False)
_BETWEEN_VALUES = re.compile(r"[ \t\r\n,:]*")
_ESCAPE = re.compile(r"(?i)\\ud[89ab]..\\ud[c-f]..|\\u....|\\.")


def next_value(text: str, offset: int = 0) -> int:
    gap = _BETWEEN_VALUES.match(text, offset)
    return gap.end() if gap else offset


def elements(text: str, start: int) -> Iterator[int]:
    """Where each element of an array starts; for an object, each key and each value in turn."""
    offset = next_value(text, start + 1)
    while text[offset] not in "]}":
        yield offset
        offset = next_value(text, _DECODER.raw_decode(text, offset)[1])


def members(text: str, start: int) -> dict[str, int]:
    """Where the value of each key of an object starts."""
    starts = elements(text, start)
    return {_DECODER.raw_decode(text, key)[0]: value for key, value in zip(starts, starts, strict=True)}


class JoinedStrings:
    """The text of some string literals, joined, with the way back to offsets in the JSON."""

    def __init__(self, text: str, starts: Iterable[int]) -> None:
        # From each anchor to the next, offsets in the value and in the JSON advance together.
        self._anchors: list[int] = []
        self._raw_anchors: list[int] = []
        self._only_ascii = text.isascii()
        self._raw = text
        pieces = []
        length = 0
        for start in starts:
            piece, end = _DECODER.raw_decode(text, start)
            self._anchor(length, start + 1)
            for escape in _ESCAPE.finditer(text, start, end):
                self._anchor(self._anchors[-1] + escape.start() - self._raw_anchors[-1] + 1, escape.end())
            pieces.append(piece)
            length += len(piece)
        self.value = "".join(pieces)

    def _anchor(self, offset: int, raw_offset: int) -> None:
        self._anchors.append(offset)
        self._raw_anchors.append(raw_offset)

    def _raw_offset(self, offset: int) -> int:
        index = bisect_right(self._anchors, offset) - 1
        return self._raw_anchors[index] + offset - self._anchors[index]

    def raw_span(self, start: int, end: int) -> tuple[int, int]:
        raw_start = self._raw_offset(start)
        if end == start:
            return raw_start, raw_start
        # Found from the last character, since `end` itself may lie in the next literal.
        last = self._raw_offset(end - 1)
        escape = _ESCAPE.match(self._raw, last)
        return raw_start, escape.end() if escape else last + 1

    def escaped(self, value: str) -> str:
        """`value` as this JSON would spell it inside a literal."""
        return json.dumps(value, ensure_ascii=self._only_ascii)[1:-1]
