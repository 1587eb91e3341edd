"""The linters, formatters and type checkers."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from sitebuild.builds import run_python
from sitebuild.paths import HERE, ROOT, SOURCE
from sitebuild.shell import BuildError, say
from sitebuild.tools import node_tool, program


def _generate(path: str, module: str, function: str) -> None:
    """Write a file from the library's source, which this process does not import."""
    code = f"import sys; sys.path.append({str(SOURCE)!r}); from sitebuild.{module} import {function}"
    code += f"; print({function}(), end='')"
    (ROOT / path).write_text(run_python("interpreted", code), encoding="utf-8")


def write_protocol() -> None:
    """Give tsc the types of all that Python sends and takes."""
    _generate("js/protocol.d.ts", "protocol_types", "declarations")


def browser_checks(scripts: Path, styles: Path) -> dict[str, list[str]]:
    """The commands that hold two folders to the browserslist. Newer syntax is for esbuild to rewrite or refuse."""
    eslint = [node_tool("eslint"), "--config", str(HERE / "eslint.config.js"), "--max-warnings=0"]
    return {
        "ESLint": [*eslint, str(scripts), str(styles)],
        "doiuse": [program("node"), str(HERE / "run-doiuse.js"), *map(str, sorted(styles.rglob("*.css")))],
    }


def _passes(command: list[str]) -> bool:
    """What the check says is printed in one piece, since others run beside it."""
    done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    sys.stdout.buffer.write(done.stdout)
    sys.stdout.flush()
    return done.returncode == 0


def lint(*, fix: bool = False) -> None:
    """Run every check, even after one fails. With `fix`, the tools first repair what they can."""
    python = [sys.executable, "-P", "-m"]
    if fix:
        subprocess.run([*python, "ruff", "check", "--silent", "--fix-only"], cwd=ROOT)
        _generate("docs/reference.md", "reference", "reference")
        _generate("docs/formats.md", "stored_values", "formats_page")
    write_protocol()
    checks = {
        "mypy": [*python, "mypy"],  # the longest goes first
        "Ruff's formatter": [*python, "ruff", "format", "--quiet", *([] if fix else ["--diff"])],
        "Ruff": [*python, "ruff", "check", "--quiet"],
        "Biome": [node_tool("biome"), "check", "--error-on-warnings", *(["--write"] if fix else [])],
        **browser_checks(ROOT / "js", ROOT / "css"),
        "tsc": [node_tool("tsc")],
    }
    # A tool must not read a file that another is repairing.
    with ThreadPoolExecutor(1 if fix else os.cpu_count()) as pool:
        failed = [name for name, passed in zip(checks, pool.map(_passes, checks.values()), strict=True) if not passed]
    if failed:
        raise BuildError(f"Problems found by: {', '.join(failed)}.")
    say("Linters and type checkers pass.")
