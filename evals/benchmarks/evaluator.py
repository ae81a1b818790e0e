"""`eval_arithmetic` on the Rust kernel against the Python one.

Run: python -m evals.benchmarks.evaluator
"""

from __future__ import annotations

import argparse
from functools import partial
from random import Random

from evals.benchmarks.timing import median_seconds
from evals.kernels import using
from evals.results_file import RESULTS, machine, write_json
from mathtypos import eval_arithmetic
from mathtypos.kernel import backend

OPERANDS = {"short": 2, "typical": 5, "long": 40}
_TEXTS = 500


def expression(random: Random, operands: int) -> str:
    if operands == 1:
        value = random.uniform(1, 5000)
        return random.choice([f"{value % 99 + 1:.0f}", f"{value:.0f}", f"{value:.2f}", f"${value:,.2f}"])
    split = random.randrange(1, operands)
    left, right = expression(random, split), expression(random, operands - split)
    form = "({} {} {})" if random.random() < 0.3 else "{} {} {}"
    return form.format(left, random.choice("+-*/×"), right)


def evaluate_all(kernel: backend.Kernel, texts: list[str]) -> list[float]:
    with using(kernel):
        return list(map(eval_arithmetic, texts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="?", help="not used: the inputs are fixed")
    parser.parse_args()
    try:
        kernels = backend.rust_kernel(), backend.python_kernel()
    except ImportError as error:
        parser.error(f"the Rust kernel is not built: {error}")
    sets = {}
    for name, operands in OPERANDS.items():
        random = Random(0)
        texts = [expression(random, operands) for _ in range(_TEXTS)]
        contenders = {kernel.name: partial(evaluate_all, kernel, texts) for kernel in kernels}
        if len({tuple(map(float.hex, run())) for run in contenders.values()}) > 1:
            parser.exit(1, f"the kernels disagree on the {name} expressions\n")
        seconds = median_seconds(contenders, rounds=9)
        each = {who: round(time / _TEXTS * 1e6, 3) for who, time in seconds.items()}
        ratio = round(seconds["python"] / seconds["rust"], 1)
        sets[name] = {"operands": operands, "microseconds": each, "rust_against_python": ratio}
        print(f"{name:8} rust {each['rust']:7.3f} us  python {each['python']:7.3f} us  {ratio:5}x")
    write_json(RESULTS / "evaluator.json", machine() | {"sets": sets})


if __name__ == "__main__":
    main()
