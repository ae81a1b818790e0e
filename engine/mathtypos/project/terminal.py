"""Making a user's text safe to print."""

from __future__ import annotations

import re

# Controls, line separators, marks that reorder text and lone surrogates. Also the bracket of
# `##[command]`, which the runners of GitHub and Azure obey anywhere in a line of their log.
_UNSAFE = (
    "[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
    r"|(?<=##)\[|(?<=##vso)\["
)


def printable(text: str) -> str:
    r"""`text` as one line, with each control character but the tab spelled out, as in `\x1b`."""
    if text.isprintable() and "##" not in text:
        return text
    return re.sub(_UNSAFE, lambda unsafe: spelled_out(unsafe[0]), text)


def spelled_out(character: str) -> str:
    code = ord(character)
    return f"\\x{code:02x}" if code < 0x100 else f"\\u{code:04x}"
