"""`python -m mathtypos` is the `mathtypos` command."""

import sys

from mathtypos.cli import main

if __name__ == "__main__":
    sys.exit(main())
