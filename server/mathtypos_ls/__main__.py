"""The `mathtypos-ls` command."""

from __future__ import annotations

import argparse
import asyncio
import contextlib
import gc
import logging
import os
import sys
from typing import NoReturn

_INTERRUPTED = 130
_M_MMAP_THRESHOLD = -3  # from malloc.h


def main() -> NoReturn:
    try:
        import mathtypos
    except ImportError as error:
        print(f"mathtypos-ls: {error}", file=sys.stderr)
        sys.exit(2)

    parser = argparse.ArgumentParser(
        prog="mathtypos-ls",
        description="The mathtypos language server. An editor starts it and talks to it on standard input "
        "and output. To check files from a terminal, run `mathtypos check`.",
    )
    version = f"mathtypos-ls {mathtypos.__version__} ({mathtypos.BACKEND} kernel)"
    parser.add_argument("--version", action="version", version=version)
    parser.add_argument("--stdio", action="store_true", help="the only transport; some editors pass this")
    parser.add_argument("--verbose", action="store_true", help="log every message to standard error")
    args = parser.parse_args()

    logging.basicConfig(level=logging.DEBUG if args.verbose else logging.WARNING, format="%(message)s")
    if sys.stdin.isatty():
        print("mathtypos-ls is waiting for an editor. Ctrl-C leaves; --help says more.", file=sys.stderr)
    try:
        asyncio.run(_serve())
    except KeyboardInterrupt:
        _exit_now(_INTERRUPTED)


async def _serve() -> NoReturn:
    from mathtypos_ls.server import create_server

    server = create_server()
    _tune_interpreter()
    stdout, sys.stdout = sys.stdout.buffer, sys.stderr
    _exit_now(await server.protocol.serve(sys.stdin.buffer, stdout))


def _tune_interpreter() -> None:
    # The protocol's many classes live for ever. Walking them would stall a keystroke now and then.
    gc.freeze()
    # A keystroke passes between threads several times, and each time waits this long for a running check.
    sys.setswitchinterval(0.0005)
    # Left alone, glibc keeps the space of each old version of a long text, and never gives it back.
    if sys.platform == "linux":
        with contextlib.suppress(ImportError, OSError, AttributeError):
            import ctypes

            ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 256 * 1024)


def _exit_now(code: int) -> NoReturn:
    """A normal exit would wait for a running check and for the thread that reads standard input."""
    with contextlib.suppress(OSError):
        sys.stderr.flush()
    os._exit(code)


if __name__ == "__main__":
    main()
