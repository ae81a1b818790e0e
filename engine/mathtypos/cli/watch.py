"""`check --watch`. It polls, which works on every file system and with every way of saving."""

from __future__ import annotations

import argparse
import os
import sys
import time
from pathlib import Path
from typing import NoReturn

from mathtypos.cli import console
from mathtypos.cli.baselines import baseline_file, open_baseline
from mathtypos.cli.console import UsageError, understands_escapes
from mathtypos.cli.selection import Selection
from mathtypos.cli.session import Session

_POLL_SECONDS = 0.2
# In a large tree, rest this many times as long as a look takes.
_REST_FACTOR = 5


def watch(args: argparse.Namespace) -> NoReturn:
    """Runs until Ctrl-C."""
    # A baseline that is wrong from the start ends the run. One that breaks later may be mended.
    open_baseline(args)
    shown = None
    while True:
        started = time.monotonic()
        selection = Selection(args.paths, None)
        files = [baseline_file(args), *(document.path for document in selection.documents)]
        state = (selection.documents, selection.problems, [_stamp(file) for file in files])
        rest = max(_POLL_SECONDS, _REST_FACTOR * (time.monotonic() - started))
        if state != shown:
            shown = state
            _check_again(args, selection)
        time.sleep(rest)


def _stamp(file: Path | None) -> tuple[int, ...]:
    try:
        status = os.stat(file or "")
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _check_again(args: argparse.Namespace, selection: Selection) -> None:
    if understands_escapes(sys.stdout):
        print("\x1b[H\x1b[2J", end="", flush=True)
    try:
        Session(args, selection).run()
    except UsageError as error:
        console.error(str(error), args.color)
    sys.stdout.flush()
    print(f"[{time.strftime('%X')}] Watching for changes. Ctrl-C stops.", file=sys.stderr, flush=True)
