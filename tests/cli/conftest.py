import io
import sys
from typing import NamedTuple

import pytest

from mathtypos.cli import main


class Outcome(NamedTuple):
    status: int
    out: bytes
    err: bytes


class Sink(io.BytesIO):
    """A stream that outlives the wrapper around it."""

    def close(self):
        pass


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder, with nothing in the environment that changes the output."""
    monkeypatch.chdir(tmp_path)
    for name in ("NO_COLOR", "FORCE_COLOR", "GITHUB_WORKSPACE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm")
    return tmp_path


@pytest.fixture
def mathtypos(folder):
    """Runs the command in this process. With `merged`, errors go to `out` too, as on a terminal."""

    def run(*arguments, stdin=b"", merged=False):
        out, err = Sink(), Sink()
        with pytest.MonkeyPatch.context() as patch:
            streams = {"stdin": Sink(stdin), "stdout": out, "stderr": out if merged else err}
            for name, stream in streams.items():
                patch.setattr(sys, name, io.TextIOWrapper(stream, "utf-8", write_through=True))
            try:
                status = main([str(argument) for argument in arguments])
            except SystemExit as stop:
                status = stop.code
        return Outcome(status, out.getvalue(), err.getvalue())

    return run
