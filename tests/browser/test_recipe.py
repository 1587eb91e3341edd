"""The manual's page that uses the wheel in stock Pyodide."""

import re

import pytest
from playwright.sync_api import expect

from sitebuild.cache import read_files
from sitebuild.paths import PYODIDE, ROOT


@pytest.fixture
def dist(dist):
    [recipe] = re.findall(r"```html\n(.*?)```", (ROOT / "docs/python.md").read_text(encoding="utf-8"), re.DOTALL)
    files = {name: content for name, content in dist.items() if name.endswith(".whl")}
    files |= {f"pyodide/{name}": content for name, content in read_files(PYODIDE).items()}
    return files | {"index.html": f'<!doctype html><link rel="icon" href="data:,">{recipe}'.encode()}


def test_another_page_draws_the_engines_move(page):
    page.goto("")
    expect(page.locator("svg")).to_contain_text("Light to move", timeout=120_000)
