"""Where things are in a checkout."""

import os
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SOURCE = ROOT / "py"
DIST = ROOT / "dist"
TOOLS = ROOT / ".tools"
NODE_MODULES = ROOT / "node_modules"
PYODIDE = NODE_MODULES / "pyodide"

# Scratch space of this checkout alone. It is apart from the cache, so that their locks cannot share a name.
WORK = ROOT / ".cache" / "checkout"
# Results keyed by their inputs, which checkouts may share.
CACHE = Path(os.environ.get("CROWNHEAD_CACHE") or ROOT / ".cache").resolve()
