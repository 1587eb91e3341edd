#!/usr/bin/env python3
"""Build, serve, test and measure Crownhead. Run `python3 build.py --help` for the commands."""

import sys
from pathlib import Path

if __name__ == "__main__":
    if sys.hexversion < 0x030B0000:
        sys.exit("Crownhead needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ".")
    sys.path[0] = str(Path(__file__).resolve().parent / "py")

    from sitebuild.cli import main

    sys.exit(main(sys.argv[1:]))
