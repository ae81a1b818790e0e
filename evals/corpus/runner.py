"""Scores mathtypos on a corpus folder, beside director-ai if that is installed."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from evals import lane
from evals.corpus import scoring
from evals.corpus.checkers import OURS, PEER, installed_checkers
from evals.corpus.texts import Text, read_sets

MOST_FLAGGED, LEAST_CAUGHT = 0.01, 0.8


def evaluate(
    sets: dict[str, list[Text]], most_flagged: float = MOST_FLAGGED, least_caught: float = LEAST_CAUGHT
) -> lane.Outcome:
    checkers = installed_checkers()
    counts: dict[str, dict[str, dict[str, Any]]] = {name: {} for name in sets}
    cases = []
    for name, texts in sets.items():
        for who, checker in checkers.items():
            verdicts = [scoring.judge(checker, text) for text in texts]
            counts[name][who] = scoring.count(verdicts)
            if who == OURS:
                cases += [{"set": name} | verdict for verdict in verdicts]
    total = scoring.count(cases)
    passed = (
        total["sound_flagged"] <= most_flagged * total["sound"]
        and total["planted_caught"] >= least_caught * total["planted"]
    )
    criterion = f"sound_flagged / sound <= {most_flagged} and planted_caught / planted >= {least_caught}"
    notes = [] if PEER in checkers else [f"{PEER} is not installed, so it is left out"]
    report = {"counts": total, "sets": counts, "cases": cases}
    return lane.Outcome("corpus", criterion, passed, report, [scoring.table(counts)], notes)


def share(text: str) -> float:
    if not 0 <= (value := float(text)) <= 1:
        raise argparse.ArgumentTypeError(f"{text} is not between 0 and 1")
    return value


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("corpus", type=Path, nargs="?", metavar="CORPUS_FOLDER")
    source.add_argument("--cases", type=Path, metavar="FILE", help="one set, in place of a folder")
    parser.add_argument("--set", action="append", dest="sets", metavar="NAME", help="default: every set")
    parser.add_argument(
        "--max-flagged", type=share, default=MOST_FLAGGED, help="share of sound texts (default: %(default)s)"
    )
    parser.add_argument(
        "--min-caught",
        type=share,
        default=LEAST_CAUGHT,
        help="share of planted errors (default: %(default)s)",
    )
    lane.add_report_option(parser, Path(__file__).parent)
    args = parser.parse_args(argv)
    path = args.corpus or args.cases
    return lane.run(
        lambda: evaluate(read_sets(path, args.sets), args.max_flagged, args.min_caught),
        args.report,
        [path, *path.glob("*.jsonl")],
    )


if __name__ == "__main__":
    sys.exit(main())
