"""What every lane shares: its options, its table, its report and its exit code."""

from __future__ import annotations

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from evals.lines import InputError
from evals.results_file import write_json
from mathtypos.project.terminal import printable

REPORT_FORMAT = 1
PASSED, FAILED, COULD_NOT_RUN = 0, 1, 2

Table = Sequence[Sequence[object]]


class Outcome(NamedTuple):
    """`report` goes to report.json, so it holds nothing that varies between runs or backends."""

    lane: str
    criterion: str
    passed: bool
    report: dict[str, Any]
    tables: list[Table]  # each starts with its heading row
    notes: Sequence[str] = ()


def add_report_option(parser: argparse.ArgumentParser, folder: Path) -> None:
    parser.add_argument(
        "--report",
        type=Path,
        default=folder / "report.json",
        metavar="FILE",
        help="where to write the report (default: report.json in the lane's folder)",
    )


def parser_with_cases(description: str | None, folder: Path) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "--cases", type=Path, default=folder / "cases.jsonl", metavar="FILE", help="run your own cases"
    )
    add_report_option(parser, folder)
    return parser


def run(evaluate: Callable[[], Outcome], report: Path, inputs: Sequence[Path]) -> int:
    """Evaluates a lane, shows and saves its outcome, and returns the exit code."""

    def job() -> int:
        if any(report.resolve() == path.resolve() for path in inputs):
            raise InputError(f"the report would overwrite {report}; give --report another file")
        outcome = evaluate()
        head = {"format": REPORT_FORMAT, "lane": outcome.lane, "criterion": outcome.criterion}
        try:
            write_json(report, head | {"passed": outcome.passed} | outcome.report)
        except OSError as error:
            raise InputError(f"cannot write {report}: {error.strerror}; use --report FILE") from None
        _show(outcome, report)
        return PASSED if outcome.passed else FAILED

    return guarded(job)


def guarded(job: Callable[[], int]) -> int:
    """Turns bad input into one line and an exit code."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = job()
        sys.stdout.flush()
        return status
    except InputError as error:
        print(f"error: {printable(str(error))}", file=sys.stderr)
        return COULD_NOT_RUN
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Python flushes once more at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141


def _show(outcome: Outcome, report: Path) -> None:
    for table in outcome.tables:
        print(format_table(table), end="\n\n")
    for note in outcome.notes:
        print(printable(note))
    print(f"{outcome.lane}: {'PASS' if outcome.passed else 'FAIL'} ({outcome.criterion})")
    print(f"report: {printable(str(report))}")


def format_table(table: Table) -> str:
    rows = [[printable(str(cell)) for cell in row] for row in table]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip() for row in rows
    )


def rate(part: int, whole: int) -> float | None:
    return round(part / whole, 4) if whole else None
