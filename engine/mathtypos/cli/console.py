"""Colour and messages. Plain escape codes, because importing rich takes longer than a small check."""

from __future__ import annotations

import argparse
import os
import sys
from typing import TextIO

from mathtypos.project.terminal import printable

_CODES = {
    "error": "1;31",
    "warning": "1;33",
    "hint": "1;36",
    "unchecked": "1;35",
    "bold": "1",
    "frame": "1;34",
    "good": "32",
    "bad": "31",
}


class UsageError(Exception):
    """The command cannot start. The message says why."""


class Style:
    """Paints text for one stream, if it is a terminal or the user asked for colour."""

    def __init__(self, stream: TextIO, color: str = "auto") -> None:
        self.enabled = color == "always" or (color == "auto" and _wants_color(stream))

    def __call__(self, role: str, text: str) -> str:
        return f"\x1b[{_CODES[role]}m{text}\x1b[0m" if self.enabled and text else text


def add_color_option(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--color", choices=("auto", "always", "never"), default="auto", help="default: on a terminal"
    )


def _wants_color(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return os.environ.get("FORCE_COLOR", "") not in ("", "0") or understands_escapes(stream)


def understands_escapes(stream: TextIO) -> bool:
    if not stream.isatty() or os.environ.get("TERM") == "dumb":
        return False
    # The old console of Windows prints escape codes as they are.
    return os.name != "nt" or any(name in os.environ for name in ("WT_SESSION", "TERM_PROGRAM", "TERM"))


def columns(stream: TextIO, default: int) -> int:
    try:
        return os.get_terminal_size(stream.fileno()).columns or default
    except (OSError, ValueError):
        return default


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def warn(message: str, color: str = "auto") -> None:
    _tell("warning", message, color)


def error(message: str, color: str = "auto") -> None:
    _tell("error", message, color)


def _tell(level: str, message: str, color: str) -> None:
    print(f"{Style(sys.stderr, color)(level, level)}: {printable(message)}", file=sys.stderr, flush=True)
