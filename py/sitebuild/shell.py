"""Running other programs, and failing in words that a person can act on."""

import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from sitebuild.paths import ROOT


class BuildError(Exception):
    """A step failed. The message says why, so no traceback is shown."""


def say(text: str) -> None:
    """Report progress, leaving standard output to results."""
    print(text, file=sys.stderr, flush=True)


def run(
    what: str, *command: str | Path, cwd: Path = ROOT, env: Mapping[str, str] | None = None, stdin: str = ""
) -> str:
    """Run a command quietly and return its output. `what` names the step if it fails."""
    done = subprocess.run(
        command, cwd=cwd, env={**os.environ, **(env or {})}, input=stdin, capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        raise BuildError(f"{done.stdout}{done.stderr}\n{what} failed.".lstrip())
    return done.stdout
