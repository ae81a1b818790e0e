import sys

from evals.math_consistency.runner import main

sys.exit(main())
