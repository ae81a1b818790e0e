"""Scores `verify_arithmetic` on labelled snippets, and compares the Rust kernel with the Python one."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from evals import lane
from evals.cases import Case, Schema, parse_cases
from evals.kernels import using
from evals.lines import InputError, objects_in, read_bytes
from evals.math_consistency import evaluator
from mathtypos.arithmetic import verify_arithmetic
from mathtypos.kernel import backend

SCHEMA = Schema(("text",), ("valid", "invalid"))
LEAST_RECALL = 0.95
CRITERION = f"false_alarms == 0 and error_recall >= {LEAST_RECALL}"


def judge(case: Case) -> dict[str, Any]:
    result = verify_arithmetic(case.inputs[0])
    return {
        "case_id": case.case_id,
        "category": case.category,
        "expected": case.expected,
        "verdict": "valid" if result.valid else "invalid",
        "equations_found": result.equations_found,
        "not_checked": result.not_checked,
    }


def count(verdicts: list[dict[str, Any]]) -> dict[str, Any]:
    tally = Counter((verdict["expected"], verdict["verdict"]) for verdict in verdicts)
    caught, missed, false_alarms = (
        tally["invalid", "invalid"],
        tally["invalid", "valid"],
        tally["valid", "invalid"],
    )
    return {
        "total": len(verdicts),
        "caught": caught,
        "missed": missed,
        "false_alarms": false_alarms,
        "accuracy": lane.rate(len(verdicts) - missed - false_alarms, len(verdicts)),
        "error_precision": lane.rate(caught, caught + false_alarms),
        "error_recall": lane.rate(caught, caught + missed),
    }


def parity(kernels: Sequence[backend.Kernel], cases: list[Case]) -> dict[str, int]:
    expressions = [*evaluator.EDGES, *evaluator.typical_expressions()]
    answers = []
    for kernel in kernels:
        with using(kernel):
            # As text, in which NaN equals NaN.
            results = [repr(verify_arithmetic(case.inputs[0])) for case in cases]
        answers.append([*results, *evaluator.bits(kernel, expressions)])
    differences = sum(first != second for first, second in zip(*answers, strict=True))
    return {
        "snippets_compared": len(cases),
        "expressions_compared": len(expressions),
        "differences": differences,
    }


def _both_kernels() -> tuple[backend.Kernel, backend.Kernel]:
    try:
        return backend.rust_kernel(), backend.python_kernel()
    except ImportError as error:
        raise InputError(f"parity needs the Rust kernel ({error}); build it, or use --no-parity") from None


def evaluate(path: Path, with_parity: bool) -> lane.Outcome:
    cases = parse_cases(objects_in(read_bytes(path), str(path)), SCHEMA, str(path))
    verdicts = [judge(case) for case in cases]
    counts = count(verdicts)
    errors = counts["caught"] + counts["missed"]
    passed = not counts["false_alarms"] and counts["caught"] >= LEAST_RECALL * errors
    notes = [
        f"{it['case_id']}: expected {it['expected']}, got {it['verdict']}"
        for it in verdicts
        if it["expected"] != it["verdict"]
    ]
    criterion, compared = CRITERION, None
    if with_parity:
        kernels = _both_kernels()
        compared = parity(kernels, cases)
        criterion, passed = f"{CRITERION} and differences == 0", passed and not compared["differences"]
        notes.append(
            f"eval_arithmetic is {evaluator.speed_up(*kernels):.1f} times as fast in Rust as in Python"
        )
    table = [("measure", "value"), *counts.items(), *(compared or {}).items()]
    report = {"counts": counts, "parity": compared, "cases": verdicts}
    return lane.Outcome("math_consistency", criterion, passed, report, [table], notes)


def main(argv: Sequence[str] | None = None) -> int:
    parser = lane.parser_with_cases(__doc__, Path(__file__).parent)
    parser.add_argument("--no-parity", action="store_true", help="for an install without the Rust kernel")
    args = parser.parse_args(argv)
    return lane.run(lambda: evaluate(args.cases, not args.no_parity), args.report, [args.cases])


if __name__ == "__main__":
    sys.exit(main())
