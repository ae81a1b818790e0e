"""Starts the bundled server. The extension runs this with `-I -S`, so only the bundle is imported."""

import os
import sys

sys.path.insert(0, os.path.join(os.path.dirname(os.path.abspath(__file__)), "libs"))

from mathtypos_ls.__main__ import main

main()
