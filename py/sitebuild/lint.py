"""The linters, formatters and type checkers."""

import subprocess
import sys

from sitebuild.builds import run_python
from sitebuild.paths import ROOT, SOURCE
from sitebuild.shell import BuildError, say
from sitebuild.tools import node_tool


def write_protocol() -> None:
    """Give tsc the types of all that Python sends and takes."""
    script = SOURCE / "sitebuild/protocol_types.py"
    types = run_python("interpreted", f"import runpy; print(runpy.run_path({str(script)!r})['declarations']())")
    (ROOT / "js/protocol.d.ts").write_text(types, encoding="utf-8")


def lint(*, fix: bool = False) -> None:
    """Run every check, even after one fails. With `fix`, the tools first repair what they can."""
    python = [sys.executable, "-P", "-m"]
    if fix:
        subprocess.run([*python, "ruff", "check", "--silent", "--fix-only"], cwd=ROOT)
    write_protocol()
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
