import sys

from evals.math_symbolic_equivalence.holdout.runner import main

sys.exit(main())
