"""A progress bar on standard error that shows only on a terminal, and only once a run proves long."""

from __future__ import annotations

import sys
import time

from mathtypos.cli.console import columns, understands_escapes

_QUIET_SECONDS = 0.5
_REDRAW_SECONDS = 0.1
_BAR_COLUMNS = 30


class ProgressBar:
    """Call `clear` before printing; the next `advance` draws the bar again. A total of 0 is unknown."""

    def __init__(self, total: int, unit: str) -> None:
        self._total, self._unit = total, unit
        self._done = 0
        self._enabled = understands_escapes(sys.stderr)
        self._started = time.monotonic()
        self._next_draw = self._started + _QUIET_SECONDS
        self._visible = False

    def __enter__(self) -> ProgressBar:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def advance(self, amount: int = 1) -> None:
        self._done += amount
        if self._enabled and (now := time.monotonic()) >= self._next_draw:
            self._next_draw = now + _REDRAW_SECONDS
            sys.stdout.flush()
            self._write(self._line(now - self._started)[: columns(sys.stderr, 80) - 1])
            self._visible = True

    def clear(self) -> None:
        if self._visible:
            self._write("")
            self._visible = False
            self._next_draw = 0

    def _line(self, elapsed: float) -> str:
        if not self._total:
            return f"{self._done:,} {self._unit}"
        share = min(1, self._done / self._total)
        bar = ("#" * int(share * _BAR_COLUMNS)).ljust(_BAR_COLUMNS, "-")
        left = f", {elapsed / share - elapsed:.0f} s left" if share else ""
        return f"[{bar}] {self._done:,}/{self._total:,} {self._unit}{left}"

    def _write(self, line: str) -> None:
        sys.stderr.write(f"\r\x1b[K{line}")
        sys.stderr.flush()
