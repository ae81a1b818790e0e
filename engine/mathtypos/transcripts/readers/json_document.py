"""JSON that is not one record a line: arrays, Inspect logs, indented objects. Arrays are streamed."""

from __future__ import annotations

import codecs
import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from mathtypos.transcripts.errors import ReviewError
from mathtypos.transcripts.messages import is_message
from mathtypos.transcripts.readers.chunks import Chunks, peek
from mathtypos.transcripts.readers.rows import BATCH_BYTES, DECODER, Row, reason

_GAP = re.compile(r"[\s\ufeff\x1a]*")
_INSPECT_LOG = re.compile(rb'\s*\{\s*"version"\s*:\s*\d+\s*,\s*"status"\s*:\s*"\w+"\s*,\s*"eval"')
# A literal or an escape that the end of the buffer cuts in two is reported where it starts.
_LONGEST_TOKEN = 16


class _Cursor:
    """A window on the text that moves forward. Undecodable bytes survive in it as surrogates."""

    def __init__(self, chunks: Chunks, line: int = 1) -> None:
        self._chunks = chunks
        self._decoder = codecs.getincrementaldecoder("utf-8")("surrogateescape")
        self._failure: Exception | None = None
        self.text, self.at, self.line = "", 0, line
        self.indent: str | None = ""

    def _grow(self) -> bool:
        """Doubles what lies ahead, so that a long value is parsed only a few times over."""
        more, size = [], 0
        try:
            while size <= len(self.text) - self.at and (chunk := next(self._chunks, None)) is not None:
                more.append(chunk)
                size += len(chunk)
        except (ReviewError, OSError) as error:
            self._failure = error
        if not size:
            return False
        self.text, self.at = self.text[self.at :] + self._decoder.decode(b"".join(more)), 0
        return True

    def finish(self) -> None:
        if self._failure:
            raise self._failure

    def advance(self, end: int) -> bytes:
        passed = self.text[self.at : end]
        self.at, self.line = end, self.line + passed.count("\n")
        return passed.encode("utf-8", "surrogateescape")

    def next(self) -> str:
        """The next character that is not a space, or "" at the end. Notes the indent of its line."""
        while True:
            gap = _GAP.match(self.text, self.at)
            assert gap is not None
            if gap.end() < len(self.text) or not self._grow():
                if gap[0]:
                    self.indent = gap[0].rpartition("\n")[2] if "\n" in gap[0] else None
                self.advance(gap.end())
                return self.text[self.at : self.at + 1]

    def take(self, expected: str) -> bool:
        if self.next() != expected:
            return False
        self.at, self.indent = self.at + 1, None
        return True

    def look(self) -> tuple[Any, int]:
        """The value here and where it ends. Raises `ReviewError` if it is broken."""
        self.next()
        while True:
            try:
                value, end = DECODER.raw_decode(self.text, self.at)
                if end < len(self.text) or not self._grow():
                    return value, end
            except json.JSONDecodeError as error:
                is_cut = error.msg.startswith("Unterminated") or len(self.text) - error.pos < _LONGEST_TOKEN
                if not (is_cut and self._grow()):
                    line = self.line + self.text.count("\n", self.at, error.pos)
                    raise ReviewError(f"broken JSON: {reason(error)} on line {line}") from None
            except (ValueError, RecursionError):
                raise ReviewError("broken JSON: a number is too long or the nesting too deep") from None

    def read(self) -> Any:
        value, end = self.look()
        self.advance(end)
        return value

    def skip_broken(self) -> bytes:
        """Up to the next object at the same indent. Without line breaks to go by, all that is left."""
        resume = None if self.indent is None else re.compile(rf"\n{re.escape(self.indent)}\{{")
        while not (found := resume and resume.search(self.text, self.at)) and self._grow():
            pass
        return self.advance(found.start() if found else len(self.text))


class Document:
    """The records of a JSON text. `has_text` tells a record from a wrapper around a list of them."""

    def __init__(self, chunks: Chunks, has_text: Callable[[Any], bool]) -> None:
        head, chunks = peek(chunks, BATCH_BYTES)
        self._cursor, self._has_text = _Cursor(chunks), has_text
        self._is_inspect_log = _INSPECT_LOG.match(head) is not None
        self.shared: dict[str, Any] = {}

    def rows(self) -> Iterator[Row]:
        for number, row in enumerate(self._rows(self._cursor), 1):
            yield row._replace(number=number)
        self._cursor.finish()

    def _rows(self, cursor: _Cursor) -> Iterator[Row]:
        if self._is_inspect_log:
            yield from self._under(cursor, "samples")
        while start := cursor.next():
            if start == "[":
                yield from self._array(cursor)
                continue
            row, value = _record(cursor)
            key = self._list_inside(value)
            yield from [row] if key is None else self._under(_Cursor(iter([row.raw]), row.line or 1), key)

    def _array(self, cursor: _Cursor) -> Iterator[Row]:
        line, items = cursor.line, _items(cursor)
        for row, value in items:
            if not (is_message(value) and not _is_api_response(value)):
                yield row
                break
            # A bare list of messages is one conversation.
            rows = [row, *(row for row, _ in items)]
            error = next((row.error for row in rows if row.error), None)
            yield Row(line, b"[" + b", ".join(row.raw for row in rows) + b"]", error=error)
        yield from (row for row, _ in items)

    def _list_inside(self, value: Any) -> str | None:
        if not isinstance(value, dict):
            return None
        if "eval" in value and isinstance(value.get("samples"), list):
            return "samples"
        if self._has_text(value):
            return None
        lists = (key for key, items in value.items() if isinstance(items, list))
        return next((key for key in lists if any(self._is_record(item) for item in value[key][:20])), None)

    def _is_record(self, item: Any) -> bool:
        return (not is_message(item) or _is_api_response(item)) and self._has_text(item)

    def _under(self, cursor: _Cursor, wanted: str) -> Iterator[Row]:
        """The items of one member of the object here. Short members before it apply to all of them."""
        cursor.take("{")
        while not cursor.take("}"):
            key = cursor.read()
            cursor.take(":")
            if key == wanted and cursor.next() == "[":
                yield from (row for row, _ in _items(cursor))
                if not cursor.next():
                    return
            elif isinstance(value := cursor.read(), str | int | float) or key == "eval":
                self.shared[str(key)] = value
            cursor.take(",")


def _is_api_response(message: dict[str, Any]) -> bool:
    """Anthropic's responses have a role too, but each is a record of its own."""
    return "stop_reason" in message or (message.get("type") == "message" and "model" in message)


def _items(cursor: _Cursor) -> Iterator[tuple[Row, Any]]:
    cursor.take("[")
    row = None
    while not cursor.take("]"):
        if not cursor.next():
            if row is None or not row.error:
                cursor.finish()
                raise ReviewError(f"the JSON is cut short on line {cursor.line}")
            return
        row, value = _record(cursor)
        yield row, value
        cursor.take(",")


def _record(cursor: _Cursor) -> tuple[Row, Any]:
    line = cursor.line
    try:
        value, end = cursor.look()
    except ReviewError as error:
        return Row(line, cursor.skip_broken().rstrip().removesuffix(b","), error=str(error)), None
    return Row(line, cursor.advance(end)), value
