"""The corpus lane's counts, and how many chains of thought each checker rejects, for the docs to quote.

Run: python -m evals.benchmarks.accuracy CORPUS_FOLDER
"""

from __future__ import annotations

import argparse
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from evals.corpus.checkers import OURS, PEER
from evals.corpus.runner import evaluate
from evals.corpus.texts import Text, read_sets
from evals.lane import format_table
from evals.lines import InputError
from evals.results_file import RESULTS, write_json
from mathtypos import verify_reasoning_chain

# The sets whose texts are worked solutions.
SOLUTIONS = ("bigbench-mistake", "gsm8k", "math500", "processbench")


def chain_checkers() -> dict[str, Callable[[str], Any]]:
    checkers: dict[str, Callable[[str], Any]] = {OURS: verify_reasoning_chain}
    with suppress(ImportError):
        from director_ai.core.verification import reasoning_verifier

        checkers[PEER] = reasoning_verifier.verify_reasoning_chain
    return checkers


def rejections(verify: Callable[[str], Any], texts: list[Text]) -> dict[str, int]:
    counts = dict.fromkeys(("sound", "sound_rejected", "wrong", "wrong_rejected"), 0)
    for text in texts:
        label = "wrong" if text.wrong_step else "sound"
        counts[label] += 1
        counts[f"{label}_rejected"] += not verify(text.text).chain_valid
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, metavar="CORPUS_FOLDER")
    parser.add_argument("--output", type=Path, default=RESULTS / "accuracy.json", help="default: %(default)s")
    args = parser.parse_args()
    try:
        sets = read_sets(args.corpus)
    except InputError as error:
        parser.error(str(error))
    outcome = evaluate(sets)
    chains = {
        name: {who: rejections(verify, sets[name]) for who, verify in chain_checkers().items()}
        for name in SOLUTIONS
        if name in sets
    }
    rows = [[name, who, *counts.values()] for name, found in chains.items() for who, counts in found.items()]
    heading = ["set", "verify_reasoning_chain", "sound", "rejected", "wrong", "rejected"]
    print(*map(format_table, outcome.tables), format_table([heading, *rows]), *outcome.notes, sep="\n\n")
    write_json(
        args.output, {"counts": outcome.report["counts"], "sets": outcome.report["sets"], "chains": chains}
    )


if __name__ == "__main__":
    main()
