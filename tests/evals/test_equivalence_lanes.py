import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from evals.kernels import built_kernels
from evals.math_symbolic_equivalence.scoring import read_cases
from evals.math_symbolic_equivalence.v1.runner import main as v1
from evals.math_symbolic_equivalence.v2 import oracle
from evals.math_symbolic_equivalence.v2.runner import main as v2

CHECKOUT = Path(__file__).parents[2]
LANES = CHECKOUT / "evals" / "math_symbolic_equivalence"


def case(case_id="c", a="x + x", b="2*x", expected="equivalent"):
    return {"case_id": case_id, "expression_a": a, "expression_b": b, "expected": expected, "category": "own"}


@pytest.mark.parametrize(("lane", "least"), [("v1", 30), ("v2", 500)])
def test_every_backend_gets_all_right_and_writes_the_same_bytes(lane, least, tmp_path):
    reports = set()
    for seed, kernel in enumerate(built_kernels() * 2):
        path = tmp_path / f"{seed}.json"
        command = [sys.executable, "-m", f"evals.math_symbolic_equivalence.{lane}.runner", "--report", path]
        environment = os.environ | {"MATHTYPOS_BACKEND": kernel.name, "PYTHONHASHSEED": str(seed)}
        subprocess.run(command, cwd=CHECKOUT, env=environment, check=True, capture_output=True)
        reports.add(path.read_bytes())
    (report,) = map(json.loads, reports)
    assert [it for it in report["cases"] if it["outcome"] == "refused"] == [], "lost coverage"
    assert report["counts"]["correct"] == report["counts"]["total"] >= least


def test_the_make_up_of_v1():
    labels = Counter(it.expected for it in read_cases(LANES / "v1" / "cases.jsonl"))
    assert labels == {"equivalent": 20, "not_equivalent": 8, "refused": 2}


def test_sympy_agrees_with_a_sample_of_the_labels():
    cases = read_cases(LANES / "v1" / "cases.jsonl")[:28] + read_cases(LANES / "v2" / "cases.jsonl")[::9]
    assert [it for it in cases if it.category != "latex" and oracle.label(*it.inputs) != it.expected] == []


@pytest.mark.parametrize(
    ("odd_one", "status", "counts"),
    [
        (case(expected="not_equivalent"), 1, (19, 1, 0)),
        (case(expected="refused"), 1, (19, 1, 0)),
        (case(a="x + y"), 0, (19, 0, 1)),
        (case(a="x + y", expected="refused"), 0, (20, 0, 0)),
    ],
)
def test_only_a_definite_answer_is_wrong(run, jsonl, odd_one, status, counts):
    found, report, _ = run(v1, "--cases", jsonl(odd_one, *map(case, range(19))))
    assert (found, report["passed"]) == (status, not status)
    assert tuple(report["counts"][name] for name in ("correct", "wrong", "refused")) == counts


def test_too_many_refusals_fail_and_are_named(run, jsonl):
    path = jsonl(case("first"), case("two\x1b[31m", a="x + y - y + x"))
    status, _, printed = run(v1, "--cases", path)
    assert status == 1 and "refused: two\\x1b[31m" in printed
    assert run(v2, "--cases", path)[0] == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{oops", "not valid JSON"),
        ("[1]", "not a JSON object"),
        ("[" * 100_000, "nested"),
        ({"case_id": "d", "expression_a": "x"}, '"expression_b" is missing'),
        (case("d", a=["x"]), '"expression_a" must be a string'),
        (case("d", expected="same"), '"expected" must be one of'),
        (case("c"), "repeats that of line 1"),
    ],
    ids=range(7),
)
def test_a_malformed_line_is_named(run, jsonl, line, cause):
    status, report, printed = run(v2, "--cases", jsonl(case(), "", line))
    assert (status, report) == (2, None)
    assert "line 3" in printed and cause in printed


def test_no_cases_is_no_pass(run, jsonl, tmp_path):
    assert run(v1, "--cases", jsonl(""))[0] == 2
    assert "cannot read" in run(v1, "--cases", tmp_path / "absent.jsonl")[2]


def test_the_report_never_replaces_the_cases(jsonl):
    path = jsonl(case())
    before = path.read_bytes()
    assert v1(["--cases", str(path), "--report", str(path)]) == 2
    assert path.read_bytes() == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_cases_as_people_save_them(run, tmp_path, encoding, line_end):
    lines = [json.dumps(it, ensure_ascii=False) for it in (case("é", b="2\xa0×\xa0x"), case(2, "x - x", 0))]
    path = tmp_path / "saved.jsonl"
    path.write_bytes(line_end.join([*lines, "", " "]).encode(encoding))
    status, report, _ = run(v1, "--cases", path)
    assert (status, [it["case_id"] for it in report["cases"]]) == (0, ["é", "2"])
