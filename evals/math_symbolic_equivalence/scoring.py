"""Scores `check_equivalence` on labelled pairs of expressions."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from evals import lane
from evals.cases import Case, Schema, parse_cases
from evals.lines import objects_in, read_bytes
from mathtypos.equivalence import Scope, check_equivalence

SCHEMA = Schema(("expression_a", "expression_b"), ("equivalent", "not_equivalent", "refused"))
LEAST_CORRECT_RATE = 0.95
CRITERION = f"correct_rate >= {LEAST_CORRECT_RATE} and wrong == 0"
_OUTCOMES = ("correct", "wrong", "refused")


def read_cases(path: Path) -> list[Case]:
    return parse_cases(objects_in(read_bytes(path), str(path)), SCHEMA, str(path))


def judge(case: Case, scope: Scope) -> dict[str, Any]:
    """Only a definite answer can be wrong. A refusal that was not expected is lost coverage."""
    first, second = case.inputs
    result = check_equivalence(first, second, scope=scope)
    missed = "refused" if result.verdict == "refused" else "wrong"
    return {
        "case_id": case.case_id,
        "category": case.category,
        "expected": case.expected,
        "verdict": result.verdict,
        "outcome": "correct" if result.verdict == case.expected else missed,
        "reason": result.reason,
    }


def count(verdicts: list[dict[str, Any]]) -> dict[str, Any]:
    tally = Counter(verdict["outcome"] for verdict in verdicts)
    counts: dict[str, Any] = {"total": len(verdicts)} | {outcome: tally[outcome] for outcome in _OUTCOMES}
    return counts | {"correct_rate": lane.rate(tally["correct"], len(verdicts))}


def meets_criterion(counts: dict[str, Any]) -> bool:
    return bool(counts["correct"] / counts["total"] >= LEAST_CORRECT_RATE and counts["wrong"] == 0)


def table(rows: Sequence[tuple[str, dict[str, Any]]]) -> lane.Table:
    return [["category", *rows[0][1]], *([name, *counts.values()] for name, counts in rows)]


def evaluate(cases: list[Case], scope: Scope) -> lane.Outcome:
    verdicts = [judge(case, scope) for case in cases]
    grouped = defaultdict(list)
    for verdict in verdicts:
        grouped[verdict["category"]].append(verdict)
    counts, categories = count(verdicts), {name: count(group) for name, group in grouped.items()}
    notes = [
        f"{it['outcome']}: {it['case_id']}: expected {it['expected']}, got {it['verdict']}"
        + (f" ({it['reason']})" if it["reason"] else "")
        for it in verdicts
        if it["outcome"] != "correct"
    ]
    report = {"counts": counts, "categories": categories, "cases": verdicts}
    tables = [table([*categories.items(), ("all", counts)])]
    return lane.Outcome(
        f"math_symbolic_equivalence/{scope}", CRITERION, meets_criterion(counts), report, tables, notes
    )


def run_scope(scope: Scope, description: str | None, argv: Sequence[str] | None) -> int:
    args = lane.parser_with_cases(description, Path(__file__).parent / scope).parse_args(argv)
    return lane.run(lambda: evaluate(read_cases(args.cases), scope), args.report, [args.cases])
