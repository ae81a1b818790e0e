"""Puts the server, the engine and their dependencies in dist/server, for the extension to carry."""

from __future__ import annotations

import argparse
import importlib.util
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parents[2]
BUNDLE = HERE.parent / "dist" / "server"
LIBS = BUNDLE / "libs"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wheel", type=Path, help="take mathtypos from this wheel, not from the checkout")
    wheel = parser.parse_args().wheel

    shutil.rmtree(BUNDLE, ignore_errors=True)
    _install("--only-binary=:all:", "--requirement", HERE / "requirements.txt")
    if wheel is None and _kernels(CHECKOUT / "engine"):
        # A development install has built the kernel in place, which saves compiling it again.
        for package in (CHECKOUT / "engine" / "mathtypos", CHECKOUT / "server" / "mathtypos_ls"):
            shutil.copytree(package, LIBS / package.name)
    else:
        _install(wheel or CHECKOUT)
    for unused in (LIBS / "bin", LIBS / "mpmath" / "tests", *LIBS.rglob("__pycache__")):
        shutil.rmtree(unused, ignore_errors=True)
    # This one records where the builder kept the wheel or the checkout.
    for origin in LIBS.glob("*.dist-info/direct_url.json"):
        origin.unlink()
    shutil.copy(HERE / "launch.py", BUNDLE)
    print("Bundled the server with", "both kernels." if _kernels(LIBS) else "the Python kernel only.")


def _kernels(root: Path) -> list[Path]:
    return [file for file in root.glob("mathtypos/kernel/_rust.*") if file.suffix in (".so", ".pyd")]


def _install(*what: str | Path) -> None:
    if importlib.util.find_spec("pip"):
        installer = [sys.executable, "-m", "pip", "install", "--no-compile", "--disable-pip-version-check"]
    elif uv := shutil.which("uv"):
        installer = [uv, "pip", "install", "--python", sys.executable]
    else:
        sys.exit(f"{sys.executable} has no pip, and uv is not on PATH. Set PYTHON to a Python that has pip.")
    if subprocess.run([*installer, "--quiet", "--no-deps", "--target", LIBS, *what], check=False).returncode:
        sys.exit(f"Could not install {what[-1]} into the bundle.")


if __name__ == "__main__":
    main()
