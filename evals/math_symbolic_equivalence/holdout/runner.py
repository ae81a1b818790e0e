"""Makes a key, seals a cases file, or runs a sealed one and reports its counts only."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from evals import lane
from evals.math_symbolic_equivalence import scoring
from evals.math_symbolic_equivalence.holdout import sealing
from mathtypos.equivalence import Scope
from mathtypos.project.terminal import printable


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True, dest="command")
    keygen = commands.add_parser("keygen", help="write a private key, and print its public key")
    keygen.add_argument("key", type=Path, metavar="KEY_FILE", help="a new file outside the checkout")
    keygen.set_defaults(job=_keygen)
    seal = commands.add_parser("seal", help="check a cases file and encrypt it")
    seal.add_argument("cases", type=Path, metavar="CASES_FILE")
    seal.add_argument("sealed", type=Path, metavar="SEALED_FILE", help="a new file")
    seal.add_argument("--recipient", action="append", required=True, metavar="PUBLIC_KEY", help="repeatable")
    seal.add_argument("--scope", choices=get_args(Scope), default="v2", help="default: v2")
    seal.set_defaults(job=_seal)
    run = commands.add_parser("run", help="score a sealed file")
    run.add_argument("sealed", type=Path, metavar="SEALED_FILE")
    run.add_argument(
        "--key", type=Path, metavar="KEY_FILE", help=f"default: the key in {sealing.KEY_VARIABLE}"
    )
    lane.add_report_option(run, Path(__file__).parent)
    run.set_defaults(job=_run)
    return parser


def _keygen(args: argparse.Namespace) -> int:
    print(sealing.make_key(args.key))
    return lane.PASSED


def _seal(args: argparse.Namespace) -> int:
    cases = scoring.read_cases(args.cases)
    sealing.write_new(args.sealed, sealing.seal(cases, args.scope, args.recipient), 0o644)
    print(f"sealed {len(cases)} cases in {printable(str(args.sealed))}")
    return lane.PASSED


def _run(args: argparse.Namespace) -> int:
    def evaluate() -> lane.Outcome:
        cases, scope = sealing.unseal(args.sealed, sealing.read_keys(args.key))
        counts = scoring.count([scoring.judge(case, scope) for case in cases])
        report, tables = {"scope": scope, "counts": counts}, [scoring.table([("all", counts)])]
        passed = scoring.meets_criterion(counts)
        return lane.Outcome("math_symbolic_equivalence/holdout", scoring.CRITERION, passed, report, tables)

    return lane.run(evaluate, args.report, [args.sealed, args.key or args.sealed])


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    return lane.guarded(lambda: args.job(args))


if __name__ == "__main__":
    sys.exit(main())
