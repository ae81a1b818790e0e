"""Memory and speed of `mathtypos review` on a large JSONL file, against a bare loop over the same file.

Run: python -m evals.benchmarks.review CORPUS_FOLDER [--megabytes 1000]
"""

from __future__ import annotations

import argparse
import hashlib
import json
import os
import platform
import random
import subprocess
import sys
import tempfile
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

RESULTS = Path(__file__).parents[1] / "results" / "review.json"
# The sets that are answers to questions.
SETS = ("gsm8k", "processbench", "math500", "bigbench-mistake", "chat")

BARE_LOOP = """
import json, sys
from mathtypos import check
for line in open(sys.argv[1], encoding="utf-8"):
    record = json.loads(line)
    findings = check(record["messages"][-1]["content"]).findings
    sys.stdout.write(json.dumps({"id": record["id"], "findings": [it._asdict() for it in findings]}) + "\\n")
"""
# A child's peak memory starts at that of its parent, so the parent has to be small.
STOPWATCH = """
import resource, subprocess, sys, time
with open(sys.argv[1], "wb") as output:
    started = time.perf_counter()
    status = subprocess.call(sys.argv[2:], stdout=output)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(status, time.perf_counter() - started, peak)
"""


class Measurement(NamedTuple):
    seconds: float
    # Of the largest process, workers included.
    peak_megabytes: float
    output_digest: str


def chats(corpus: Path) -> list[list[dict[str, str]]]:
    """A text's first paragraph is its question, except in the set that has only answers."""
    conversations = []
    for name in SETS:
        with (corpus / f"{name}.jsonl").open(encoding="utf-8") as lines:
            for line in lines:
                text = json.loads(line)["text"]
                question, _, answer = ("Please help.", "", text) if name == "chat" else text.partition("\n\n")
                messages = [{"role": "user", "content": question}, {"role": "assistant", "content": answer}]
                conversations.append(messages)
    random.Random(0).shuffle(conversations)
    return conversations


def write_transcripts(path: Path, conversations: list[list[dict[str, str]]], megabytes: float) -> int:
    size = records = 0
    with path.open("w", encoding="ascii") as file:
        for records, messages in enumerate(cycle(conversations), 1):
            size += file.write(json.dumps({"id": f"r{records}", "messages": messages}) + "\n")
            if size >= megabytes * 1e6:
                break
    return records


def measure(arguments: list[str], transcripts: Path, records: int) -> Measurement:
    output = transcripts.with_name("output")
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    command = [sys.executable, "-c", STOPWATCH, str(output), sys.executable, *arguments, str(transcripts)]
    status, seconds, peak = subprocess.check_output(command, env=environment, text=True).split()
    digest, lines = hashlib.sha256(), 0
    with output.open("rb") as file:
        while block := file.read(1 << 20):
            digest.update(block)
            lines += block.count(b"\n")
    if status not in ("0", "1") or lines != records:
        raise SystemExit(f"exit code {status}, and {lines} results for {records} records")
    return Measurement(round(float(seconds), 2), round(int(peak) / 1e6, 1), digest.hexdigest())


def review(jobs: int) -> list[str]:
    return ["-m", "mathtypos", "review", "--format", "jsonl", "--jobs", str(jobs)]


def compare(corpus: Path, megabytes: float) -> dict[str, Any]:
    conversations = chats(corpus)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "transcripts.jsonl")
        records = write_transcripts(path, conversations, megabytes / 10)
        small = [measure(review(jobs), path, records) for jobs in (1, 2)]
        records = write_transcripts(path, conversations, megabytes)
        bare = measure(["-c", BARE_LOOP], path, records)
        one, two = large = [measure(review(jobs), path, records) for jobs in (1, 2)]
    if one.output_digest != two.output_digest:
        raise SystemExit("two jobs gave other results than one")
    peak = max(run.peak_megabytes for run in large)
    growth = max(it.peak_megabytes / tenth.peak_megabytes for it, tenth in zip(large, small, strict=True))
    speed, speed_up = bare.seconds / one.seconds, one.seconds / two.seconds
    names = ("bare loop", "one job", "two jobs", "one job, a tenth", "two jobs, a tenth")
    return {
        "megabytes": megabytes,
        "records": records,
        "runs": {
            name: {"seconds": run.seconds, "peak_megabytes": run.peak_megabytes}
            for name, run in zip(names, (bare, *large, *small), strict=True)
        },
        "targets": {
            "megabytes a process, under 200": {"value": peak, "met": peak < 200},
            "memory against a tenth of the input, at most 1.1": {
                "value": round(growth, 2),
                "met": growth <= 1.1,
            },
            "two jobs against one, at least 1.7": {"value": round(speed_up, 2), "met": speed_up >= 1.7},
            "one job against the bare loop, at least 0.7": {"value": round(speed, 2), "met": speed >= 0.7},
        },
    }


def main() -> None:
    import mathtypos

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, metavar="CORPUS_FOLDER")
    parser.add_argument("--megabytes", type=float, default=1000, help="size of the input (default: 1000)")
    parser.add_argument("--output", type=Path, default=RESULTS, help="default: evals/results/review.json")
    args = parser.parse_args()
    machine = {"backend": mathtypos.BACKEND, "python": platform.python_version(), "cores": os.cpu_count()}
    result: dict[str, Any] = machine | compare(args.corpus, args.megabytes)
    for name, run in result["runs"].items():
        print(f"{name:50} {run['seconds']:8.2f} s {run['peak_megabytes']:7.1f} MB")
    for name, target in result["targets"].items():
        print(f"{name:50} {target['value']:8} {'met' if target['met'] else 'MISSED'}")
    args.output.parent.mkdir(exist_ok=True)
    args.output.write_text(json.dumps(result, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
