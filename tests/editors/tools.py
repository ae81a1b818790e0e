"""Finds the programs that scripts/install-editors provides."""

import os
import shutil
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]
INSTALLED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "mathtypos" / "editors" / "bin"
# Generous, since an editor on a busy machine is slow, and a test that passes does not wait this long.
PATIENCE = 120


def find_tool(*names):
    path = f"{INSTALLED}{os.pathsep}{os.environ['PATH']}"
    for name in names:
        if found := shutil.which(name, path=path):
            return Path(found)
    return missing(names[0])


def missing(what):
    reason = f"{what} is not installed; scripts/install-editors installs it"
    if os.environ.get("MATHTYPOS_REQUIRE_EDITORS") == "1":
        pytest.fail(reason)
    pytest.skip(reason)


def scratch_environment(folder):
    """Keeps an editor away from the user's own settings, with this Python's `mathtypos-ls` on PATH."""
    homes = {f"XDG_{kind}_HOME": str(folder / kind.lower()) for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
    return os.environ | homes | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
