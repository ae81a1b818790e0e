"""`check_equivalence`, from text to verdict, beside SymEngine, SymPy and python-flint.

python-flint has no parser, so Python's `eval` reads its text. "flint, arithmetic" is the limit: before the
clock starts, the first expression is compiled and the second is already a polynomial.

Run: python -m evals.benchmarks.equivalence [--quick]
"""

from __future__ import annotations

import argparse
import re
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import flint
import symengine
import sympy

from evals.benchmarks.timing import median_seconds
from evals.kernels import built_kernels, using
from evals.results_file import RESULTS, machine, write_json
from mathtypos import check_equivalence
from mathtypos.kernel.backend import Kernel

# The least speed of the Rust kernel, as a multiple of the peer's.
TARGETS = {"symengine": 1, "sympy": 30}
_RING = flint.fmpz_mpoly_ctx.get(tuple("abcdxyz"), "deglex")
_GENERATORS = dict(zip(_RING.names(), _RING.gens(), strict=True))


class Pair(NamedTuple):
    a: str
    b: str
    equivalent: bool = True


Decider = Callable[[str, str], bool]

SMALL = [
    Pair("(x+1)**2", "x**2+2*x+1"),
    Pair("(x+1)**2", "x**2+1", False),
    Pair("(x-y)*(x+y)", "x**2-y**2"),
    Pair("3*(x+2)-2*(x-1)", "x+8"),
    Pair("(2*x-3)*(x+4)", "2*x**2+5*x+12", False),
    Pair("(a+b)**3", "a**3+3*a**2*b+3*a*b**2+b**3"),
    Pair("(a+b+c)**2", "a**2+b**2+c**2+2*a*b+2*a*c+2*b*c"),
    Pair("-x**2", "x**2", False),
]
LARGE = {
    "power of three terms": "(x+y+z)**62",
    "power of six terms": "(a+b+c+d+x+1)**10",
    "power of two terms": "(x+y)**1000",
    "product of powers": "(1+x+y+z)**10*(2+x-y+z)**10",
    "product of factors": "*".join(f"(x+{n}*y-z+{n + 1})" for n in range(1, 21)),
}


def written_out(text: str) -> Pair:
    return Pair(text, str(eval(text, {}, _GENERATORS)).replace("^", "**").replace(" ", ""))


def in_balanced_brackets(text: str) -> str:
    """Python's compiler, which SymPy uses too, cannot take a flat sum of thousands of terms."""
    if "(" in text:
        return text
    terms = re.findall(r"[-+]?[^-+]+", text)
    while len(terms) > 40:
        terms = [f"+({''.join(terms[first : first + 40])})" for first in range(0, len(terms), 40)]
    return "".join(terms)


def ours(a: str, b: str) -> bool:
    verdict = check_equivalence(a, b).verdict
    if verdict == "refused":
        raise SystemExit(f"refused: {a[:60]}")
    return verdict == "equivalent"


def by_symengine(a: str, b: str) -> bool:
    return bool(symengine.expand(symengine.sympify(a) - symengine.sympify(b)) == 0)


def by_sympy(a: str, b: str) -> bool:
    return bool(sympy.expand(sympy.sympify(a) - sympy.sympify(b)) == 0)


def by_flint(a: str, b: str) -> bool:
    return bool(eval(a, {}, _GENERATORS) == eval(b, {}, _GENERATORS))


def flint_arithmetic(pairs: list[Pair]) -> Callable[[], object]:
    ready = [(compile(a, "<expression>", "eval"), eval(b, {}, _GENERATORS)) for a, b, _ in pairs]
    return lambda: [eval(a, {}, _GENERATORS) == b for a, b in ready]


def decide_all(decide: Decider, pairs: list[Pair]) -> None:
    if any(decide(a, b) != equivalent for a, b, equivalent in pairs):
        raise SystemExit(f"a wrong verdict from {decide}")


def on_kernel(kernel: Kernel, pairs: list[Pair]) -> None:
    with using(kernel):
        decide_all(ours, pairs)


def sympy_afresh(pairs: list[Pair]) -> None:
    """Its cache would otherwise answer every round after the first."""
    sympy.core.cache.clear_cache()
    decide_all(by_sympy, pairs)


def measure(pairs: list[Pair], rounds: int, with_sympy: bool) -> dict[str, Any]:
    bracketed = [pair._replace(b=in_balanced_brackets(pair.b)) for pair in pairs]
    contenders: dict[str, Callable[[], object]] = {
        kernel.name: partial(on_kernel, kernel, pairs) for kernel in built_kernels()
    }
    contenders["symengine"] = partial(decide_all, by_symengine, pairs)
    contenders["flint"] = partial(decide_all, by_flint, bracketed)
    contenders["flint, arithmetic"] = flint_arithmetic(bracketed)
    seconds = median_seconds(contenders, rounds)
    if with_sympy:
        seconds |= median_seconds(
            {"sympy": partial(sympy_afresh, bracketed)}, rounds if len(pairs) > 1 else 1
        )
    best = seconds.get("rust", seconds["python"])
    return {
        "terms": max(len(re.findall(r"[^-+]+", pair.b)) for pair in pairs),
        "microseconds_per_pair": {who: round(time / len(pairs) * 1e6, 1) for who, time in seconds.items()},
        "speed_against": {who: round(time / best, 2) for who, time in seconds.items()},
        "targets_met": {
            who: seconds[who] / best >= least for who, least in TARGETS.items() if who in seconds
        },
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", nargs="?", help="not used: the inputs are fixed")
    parser.add_argument("--quick", action="store_true", help="no SymPy on large pairs, and no results file")
    args = parser.parse_args()
    inputs = {"small pairs": SMALL} | {name: [written_out(text)] for name, text in LARGE.items()}
    sets = {}
    for name, pairs in inputs.items():
        sets[name] = figures = measure(pairs, 5, with_sympy=pairs is SMALL or not args.quick)
        print(f"{name} (up to {figures['terms']} terms)")
        for who, microseconds in figures["microseconds_per_pair"].items():
            met = {True: "  target met", False: "  target MISSED", None: ""}[figures["targets_met"].get(who)]
            print(
                f"  {who:18} {microseconds:12.1f} us {figures['speed_against'][who]:9.2f}x{met}", flush=True
            )
    if not args.quick:
        write_json(RESULTS / "equivalence.json", machine() | {"targets": TARGETS, "sets": sets})


if __name__ == "__main__":
    main()
