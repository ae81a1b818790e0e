"""Time and memory for ten times the input, and hostile inputs under a memory cap, on both kernels.

Run: python -m evals.benchmarks.scaling [--kernel rust] [--only NAME]

Each measurement has a process of its own. Every text ends in a slip, which must be found.
"""

from __future__ import annotations

import argparse
import json
import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import mathtypos
from evals.benchmarks.scaling_inputs import GROWING, HOSTILE, SLIP
from evals.kernels import built_kernels
from evals.results_file import RESULTS, machine, write_json

MEMORY_CAP = 1 << 30
MOST_GROWTH = 12
SMALLER_SIZE = {"rust": 500_000, "python": 100_000}
MOST_SECONDS = {"rust": 2, "python": 6}
GIVE_UP_SECONDS = 120
ROUNDS = 2


def _megabytes(field: str) -> float:
    """VmRSS is the memory in use and VmHWM its peak. Outside Linux only the peak is known."""
    if sys.platform == "linux":
        return int(Path("/proc/self/status").read_text().partition(f"{field}:")[2].split()[0]) * 1024 / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def measure_here(name: str, size: int) -> dict[str, Any]:
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    # Loading the rules is a fixed cost, which would flatter the ratios.
    mathtypos.check(f"{GROWING[name](3000) if size else ''}\n\n{SLIP}")
    before = _megabytes("VmRSS")
    text = f"{GROWING[name](size) if size else HOSTILE[name]()}\n\n{SLIP}\n"
    started = time.process_time()
    found = any(text[it.start : it.end] == SLIP for it in mathtypos.check(text).findings)
    seconds, megabytes = time.process_time() - started, _megabytes("VmHWM") - before
    return {"seconds": round(seconds, 4), "megabytes": round(megabytes, 2), "slip_found": found}


def measure(kernel: str, name: str, size: int = 0) -> dict[str, Any]:
    command = [sys.executable, "-m", "evals.benchmarks.scaling", "--measure", name, str(size)]
    environment = os.environ | {"MATHTYPOS_BACKEND": kernel}
    try:
        run = subprocess.run(
            command, env=environment, capture_output=True, text=True, timeout=GIVE_UP_SECONDS
        )
    except subprocess.TimeoutExpired:
        return {"error": f"no answer in {GIVE_UP_SECONDS} s"}
    if run.returncode:
        return {"error": f"exit code {run.returncode}: {run.stderr.strip().rpartition(chr(10))[2]}"}
    return dict(json.loads(run.stdout))


def growth(kernel: str, name: str) -> dict[str, Any]:
    # Plain text needs so little memory that it takes more of it to measure any.
    size = SMALLER_SIZE[kernel] * (5 if name == "text" else 1)
    # A second round in one process would reuse memory for the small text, but not for the large one.
    runs = [measure(kernel, name, scale * size) for _ in range(ROUNDS) for scale in (1, 10)]
    if failed := next((run for run in runs if "error" in run), None):
        return failed | {"met": False}
    small, large = (min(runs[first::2], key=lambda run: run["seconds"]) for first in (0, 1))
    # Memory is handed out in large pieces, so less than a megabyte cannot be measured.
    ratios = {
        "time_ratio": round(large["seconds"] / small["seconds"], 1),
        "memory_ratio": round(large["megabytes"] / max(small["megabytes"], 1), 1),
    }
    met = max(ratios.values()) <= MOST_GROWTH and small["slip_found"] and large["slip_found"]
    return ratios | {"characters": [size, 10 * size], "runs": [small, large], "met": met}


def survival(kernel: str, name: str) -> dict[str, Any]:
    run = measure(kernel, name)
    return run | {"met": "error" not in run and run["slip_found"] and run["seconds"] <= MOST_SECONDS[kernel]}


def show(kernel: str, name: str, figures: dict[str, Any]) -> None:
    last = figures.get("runs", [figures])[-1]
    line = figures.get("error") or f"{last['seconds']:7.3f} s {last['megabytes']:7.1f} MB"
    if "time_ratio" in figures:
        line += f"  time {figures['time_ratio']}x, memory {figures['memory_ratio']}x"
    verdict = "met" if figures["met"] else "MISSED" if last.get("slip_found", True) else "MISSED the slip"
    print(f"{kernel:7} {name:26} {line}  {verdict}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="?", help="not needed; accepted as by the other benchmarks")
    parser.add_argument("--kernel", choices=list(SMALLER_SIZE), help="default: both")
    parser.add_argument("--only", action="append", choices=[*GROWING, *HOSTILE], metavar="NAME")
    parser.add_argument("--output", type=Path, help="default: evals/results/scaling.json, for a full run")
    parser.add_argument("--measure", nargs=2, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.measure:
        print(json.dumps(measure_here(args.measure[0], int(args.measure[1]))))
        return
    kernels: dict[str, dict[str, Any]] = {}
    for kernel in [args.kernel] if args.kernel else [it.name for it in built_kernels()]:
        kernels[kernel] = {}
        for name in args.only or [*GROWING, *HOSTILE]:
            kernels[kernel][name] = (growth if name in GROWING else survival)(kernel, name)
            show(kernel, name, kernels[kernel][name])
    if args.output or not (args.kernel or args.only):
        cap = MEMORY_CAP if sys.platform == "linux" else None
        targets = {"most_growth": MOST_GROWTH, "most_seconds": MOST_SECONDS, "memory_cap_bytes": cap}
        write_json(args.output or RESULTS / "scaling.json", machine() | targets | {"kernels": kernels})


if __name__ == "__main__":
    main()
