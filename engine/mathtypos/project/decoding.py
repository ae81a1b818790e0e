"""Reading text however it was saved, in a way that can be written back byte for byte."""

from __future__ import annotations

import codecs
import re
from typing import NamedTuple

# UTF-32 comes first, because its little-endian mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_SAMPLE_BYTES = 4096


class NotTextError(ValueError):
    """The bytes are not text in any encoding that we read."""


class Encoding(NamedTuple):
    codec: str
    mark: bytes = b""

    @property
    def errors(self) -> str:
        """The error handler under which damaged text survives decoding and encoding unchanged."""
        return "surrogateescape" if self.codec in ("utf-8", "cp1252") else "surrogatepass"

    def encode(self, text: str) -> bytes:
        """Raises UnicodeEncodeError for a character that Windows-1252 lacks."""
        return self.mark + text.encode(self.codec, self.errors)


def decode(data: bytes) -> tuple[str, Encoding]:
    """A whole file's text, without its byte-order mark and with its line ends. Raises NotTextError."""
    encoding = detect_encoding(data)
    try:
        return data[len(encoding.mark) :].decode(encoding.codec, encoding.errors), encoding
    except UnicodeDecodeError as error:
        raise NotTextError(f"it starts as {encoding.codec.upper()} but is damaged: {error.reason}") from None


def detect_encoding(data: bytes) -> Encoding:
    """The encoding of a file, or of a stream that starts with `data`. Raises NotTextError."""
    for mark, codec in _MARKS:
        if data.startswith(mark):
            return Encoding(codec, mark)
    zeros = data.count(0)
    if zeros and (utf16 := _unmarked_utf16(data[:_SAMPLE_BYTES])):
        return Encoding(utf16)
    is_utf8 = _is_mostly_utf8(data)
    # A stray zero byte does not make a document binary.
    if zeros and (not is_utf8 or zeros * 4 > len(data)):
        raise NotTextError("it is a binary file")
    return Encoding("utf-8" if is_utf8 else "cp1252")


def _unmarked_utf16(sample: bytes) -> str | None:
    """In UTF-16 every space, digit and Latin letter has a zero byte, always on the same side."""
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) * 8 < len(sample) or min(even, odd) * 8 > max(even, odd):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _is_mostly_utf8(data: bytes) -> bool:
    """Windows-1252 is almost never valid UTF-8, so a few bad bytes among good sequences are damage."""
    if data.isascii():
        return True
    # A long sample may be cut inside a character; the end of a short one is the end of the file.
    text, _ = codecs.utf_8_decode(data, "surrogateescape", len(data) < _SAMPLE_BYTES)
    try:
        text.encode("utf-8")
    except UnicodeEncodeError:
        damaged = re.subn("[\udc80-\udcff]", "", text)[1]
        beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
        return damaged * 2 <= beyond_ascii
    return True
