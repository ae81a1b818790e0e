"""Which baseline a run reads or writes."""

from __future__ import annotations

import argparse
import os
from pathlib import Path

from mathtypos.cli.console import UsageError
from mathtypos.cli.selection import STDIN, common_path
from mathtypos.project.baseline import FILE_NAME, Baseline, BaselineError, find_baseline


def scope_of(args: argparse.Namespace) -> Path:
    """The file or folder that holds all that the run checks."""
    paths = (args.stdin_filename if path == STDIN else Path(path) for path in args.paths)
    return common_path([path for path in paths if path])


def baseline_file(args: argparse.Namespace) -> Path | None:
    named: Path | None = args.baseline
    if named or args.no_baseline:
        return named
    common = scope_of(args)
    file = find_baseline(common)
    if file is None and args.write_baseline:
        if common.is_relative_to(Path.cwd()):
            return Path(FILE_NAME)
        return (common if os.path.isdir(common) else common.parent) / FILE_NAME
    return file.relative_to(Path.cwd()) if file and file.is_relative_to(Path.cwd()) else file


def open_baseline(args: argparse.Namespace) -> Baseline | None:
    file = baseline_file(args)
    if file is None:
        return None
    if not os.path.exists(file) or (args.write_baseline and os.path.getsize(file) == 0):
        if args.write_baseline:
            return Baseline(file, {})
        # Creating it here would let a mistyped name pass every run.
        raise UsageError(f"{file}: there is no such baseline; add --write-baseline to create it")
    try:
        return Baseline.read(file)
    except BaselineError as error:
        raise UsageError(f"{file}: cannot read the baseline: {error}") from None
