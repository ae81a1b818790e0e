import sys

from evals.corpus.runner import main

sys.exit(main())
