"""The checks against the oldest browsers can fail."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from sitebuild.bundler import bundle, oldest_browsers
from sitebuild.lint import browser_checks
from sitebuild.paths import ROOT


@pytest.fixture
def folder():
    """Inside the checkout, where the tools find its browserslist."""
    (ROOT / "build").mkdir(exist_ok=True)
    path = Path(tempfile.mkdtemp(dir=ROOT / "build"))
    yield path
    shutil.rmtree(path)


def test_what_a_stated_browser_lacks_is_named(folder):
    (folder / "new.js").write_text("requestIdleCallback(() => navigator.wakeLock.request());")
    (folder / "new.css").write_text("a:has(b) { color: red } p { grid-template-rows: subgrid; field-sizing: content }")
    found = {
        name: subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
        for name, command in browser_checks(folder, folder).items()
    }
    eslint, doiuse = found["ESLint"], found["doiuse"]
    assert (eslint.returncode, doiuse.returncode) == (1, 1)
    assert "requestIdleCallback is not supported in Safari 16.4" in eslint.stdout
    assert "navigator.wakeLock() is not supported in Firefox 121" in eslint.stdout
    assert "'field-sizing' is not" in eslint.stdout
    assert "Subgrid not supported by: Chrome (112-116)" in doiuse.stderr
    assert ":has" not in doiuse.stderr


def test_newer_syntax_is_rewritten(tmp_path):
    (tmp_path / "new.js").write_text("{ using file = open(); }")
    (tmp_path / "new.css").write_text("a { b { color: red } }")
    assert b"using " not in bundle(tmp_path / "new.js").code
    assert bundle(tmp_path / "new.css").code == b"a b{color:red}\n"


@pytest.mark.parametrize("pattern", ["README.md", "index.html", "py/crownhead/text/*/page.json"])
def test_players_are_told_the_versions_in_the_browserslist(pattern):
    stated = [
        re.findall(r"(Chrome|Firefox|Safari)\s(\d+(?:\.\d+)?)", path.read_text("utf-8")) for path in ROOT.glob(pattern)
    ]
    oldest = oldest_browsers()
    assert {frozenset(each) for each in stated} == {
        frozenset((name, oldest[name.lower()]) for name in ("Chrome", "Firefox", "Safari"))
    }
