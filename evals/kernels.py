"""Runs the engine on each of its kernels within one process."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from mathtypos.kernel import backend


def built_kernels() -> list[backend.Kernel]:
    try:
        return [backend.rust_kernel(), backend.python_kernel()]
    except ImportError as error:
        print(f"warning: only the Python kernel is measured: {error}", file=sys.stderr)
        return [backend.python_kernel()]


@contextmanager
def using(kernel: backend.Kernel) -> Iterator[None]:
    before, backend.active = backend.active, kernel
    try:
        yield
    finally:
        backend.active = before
