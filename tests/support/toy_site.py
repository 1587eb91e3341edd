"""The real worker, bridge and service worker around a toy app, which can misbehave on request."""

from functools import cache
from pathlib import Path

from playwright.sync_api import expect

from sitebuild.runtime import Library, trimmed_stdlib
from sitebuild.site import Site
from sitebuild.wheels import browser_sources

PACKAGE = "/lib/python3.14/site-packages/crownhead"


@cache
def toy_site(version="one"):
    app = (Path(__file__).parent / "toy/app.py").read_bytes() + f"VERSION = {version!r}\n".encode()
    tables = {f"{PACKAGE}/data/tables/small": b"s", f"{PACKAGE}/data/tables/large": f"large {version}".encode()}
    site = Site()
    worker = site.add_worker(trimmed_stdlib(browser_sources()), Library({f"{PACKAGE}/app.py": app}, tables))
    site.add_languages({tag: {"pack": {"words": version}} for tag in ("pt-BR", "ru")})
    script = site.add_bundle("tests/support/toy/main.js", WORKER_URL=worker)
    head = f'<title>{version}</title><link rel="icon" href="icon.svg">'
    return site.finish(f'<!doctype html>{head}<script type="module" src="{script}"></script>')


def expect_flag(page, name, value):
    expect(page.locator("html")).to_have_attribute(f"data-{name}", value)


def ask(page, code):
    """The value of a Python expression in the toy app."""
    before = page.evaluate("heard.replies.length")
    page.evaluate("reply => bridge.send({type: 'ask', reply})", f"{{'answer': {code}}}")
    found = page.wait_for_function("before => heard.replies.slice(before).find(reply => 'answer' in reply)", arg=before)
    return found.json_value()["answer"]
