"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
from pathlib import Path

import pytest

from sitebuild.reference import reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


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
    for script in re.findall(r"```python\n(from.*?)```", text_of(path), re.DOTALL):
        assert "assert " in script
        exec(script, {})


def test_the_reference_is_that_of_the_docstrings():
    assert text_of(ROOT / "docs/reference.md") == reference(), "run: python3 build.py lint --fix"


def test_the_links_lead_somewhere():
    targets = [path.parent / target for path in PAGES for target in re.findall(r"\]\(([^)#:]+)[)#]", text_of(path))]
    assert [target for target in targets if not target.exists()] == []
