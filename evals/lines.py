"""Reads a file of JSON objects, one a line, however it was saved."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mathtypos.project.decoding import NotTextError, decode

# Not `splitlines`, which also splits at characters that a JSON string may hold.
_LINE_END = re.compile(r"\r\n?|\n")


class InputError(Exception):
    """The job cannot be done with this input. The message names the cause."""


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def objects_in(data: bytes, source: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object with its line number. No error quotes the data, which may be secret."""
    try:
        text, _ = decode(data)
    except NotTextError as error:
        raise InputError(f"{source}: {error}") from None
    for number, line in enumerate(_LINE_END.split(text), 1):
        # Files that were joined keep their byte-order marks, and DOS ends one with Ctrl-Z.
        if line := line.strip().strip("\ufeff\x1a"):
            yield number, _object(line, f"{source}, line {number}")


def _object(line: str, place: str) -> dict[str, Any]:
    try:
        value = json.loads(line)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{place}: not valid JSON at column {error.colno} ({error.msg}); write one object a line"
        ) from None
    except (ValueError, RecursionError):
        raise InputError(f"{place}: a value is too large or too deeply nested") from None
    if not isinstance(value, dict):
        raise InputError(f"{place}: not a JSON object; write one object a line")
    return value
