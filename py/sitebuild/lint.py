"""The linters, formatters and type checkers."""

import subprocess
import sys

from sitebuild.paths import ROOT
from sitebuild.shell import BuildError, say
from sitebuild.tools import node_tool


def lint(*, fix: bool = False) -> None:
    """Run every check, even after one fails. With `fix`, the tools first repair what they can."""
    python = [sys.executable, "-P", "-m"]
    if fix:
        subprocess.run([*python, "ruff", "check", "--silent", "--fix-only"], cwd=ROOT)
    checks = {
        "Ruff's formatter": [*python, "ruff", "format", "--quiet", *([] if fix else ["--diff"])],
        "Ruff": [*python, "ruff", "check", "--quiet"],
        "Biome": [node_tool("biome"), "check", "--error-on-warnings", *(["--write"] if fix else [])],
        "mypy": [*python, "mypy"],
        "tsc": [node_tool("tsc")],
    }
    failed = [name for name, command in checks.items() if subprocess.run(command, cwd=ROOT).returncode]
    if failed:
        raise BuildError(f"Problems found by: {', '.join(failed)}.")
    say("Linters and type checkers pass.")
