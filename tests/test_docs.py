"""The manual's examples run, and its links lead somewhere."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from sitebuild.reference import reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SCRIPT = re.compile(r"```python\n(from.*?)```", re.DOTALL)


def text_of(path):
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize("path", [path for path in PAGES if ">>> " in text_of(path)], ids=lambda path: path.name)
def test_the_examples_run(path):
    results = doctest.testfile(str(path), module_relative=False, encoding="utf-8")
    assert (results.failed, results.attempted > 0) == (0, True)


@pytest.mark.parametrize(
    "path", [path for path in PAGES if "```python\nfrom" in text_of(path)], ids=lambda path: path.name
)
def test_the_scripts_run(path):
    for script in re.findall(SCRIPT, text_of(path)):
        assert "assert " in script
        exec(script, {})


def test_the_examples_pass_a_users_strict_mypy(tmp_path):
    for path in PAGES:
        session = "".join(example.source for example in doctest.DocTestParser().get_examples(text_of(path)))
        for at, script in enumerate(filter(None, [session, *re.findall(SCRIPT, text_of(path))])):
            (tmp_path / f"{path.stem}_{at}.py").write_text(script, encoding="utf-8")
    (tmp_path / "slip.py").write_text("from crownhead import Gaem")
    command = [sys.executable, "-m", "mypy", "--strict", "--config-file=", "--no-error-summary", "."]
    # On the import path it counts as installed, so it needs its py.typed.
    environment = os.environ | {"PYTHONPATH": str(ROOT / "py")}
    errors = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True).stdout.splitlines()
    assert [error.partition(":")[0] for error in errors] == ["slip.py"], errors


def test_the_reference_is_that_of_the_docstrings():
    assert text_of(ROOT / "docs/reference.md") == reference(), "run: python3 build.py lint --fix"


def test_the_links_lead_somewhere():
    targets = [path.parent / target for path in PAGES for target in re.findall(r"\]\(([^)#:]+)[)#]", text_of(path))]
    assert [target for target in targets if not target.exists()] == []
