"""`eval_arithmetic` on each kernel: the same bits, and how much sooner."""

from __future__ import annotations

import struct
import time
from random import Random

import mathtypos
from evals.kernels import using
from mathtypos.kernel.backend import Kernel

EDGES = (
    *("-0", "0 * -1", "-(0)", "007 + 08", "0.1 + 0.2", ".5 + 5.", "1,234.5 × $2", "9 ÷ 4 · 2", "--+-3"),
    *("1 / 0", "0 / 0", "", "1 +", "(1", "2 ^ 3", "1e3", "x", "1.2.3", "٣ + 1", "\ud800"),
    *("9007199254740993", "9" * 308, "9" * 400, "0." + "0" * 323 + "5", "(" * 5000 + "1" + ")" * 5000),
)


def typical_expressions(count: int = 500) -> list[str]:
    random = Random(0)

    def expression(depth: int) -> str:
        if not depth:
            return str(random.choice((random.randint(0, 999), random.randint(1, 99_999) / 100)))
        left, right = expression(depth - 1), expression(random.randrange(depth))
        return random.choice(("{} {} {}", "({} {} {})")).format(left, random.choice("+-*/×÷"), right)

    return [expression(random.randint(1, 3)) for _ in range(count)]


def bits(kernel: Kernel, expressions: list[str]) -> list[bytes]:
    """Bits tell -0.0 from 0.0, and let NaN equal NaN."""
    with using(kernel):
        return [struct.pack(">d", mathtypos.eval_arithmetic(expression)) for expression in expressions]


def speed_up(fast: Kernel, slow: Kernel, rounds: int = 7) -> float:
    expressions, evaluate = typical_expressions(), mathtypos.eval_arithmetic

    def seconds(kernel: Kernel) -> float:
        with using(kernel):
            started = time.perf_counter()
            for expression in expressions:
                evaluate(expression)
            return time.perf_counter() - started

    fast_times, slow_times = zip(*((seconds(fast), seconds(slow)) for _ in range(rounds)), strict=True)
    return float(min(slow_times) / min(fast_times))
