"""Scores `check_equivalence` under scope v1."""

from __future__ import annotations

import sys
from collections.abc import Sequence

from evals.math_symbolic_equivalence.scoring import run_scope


def main(argv: Sequence[str] | None = None) -> int:
    return run_scope("v1", __doc__, argv)


if __name__ == "__main__":
    sys.exit(main())
