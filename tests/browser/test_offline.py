"""The real app after one visit, with the server gone."""

import json

import pytest
from playwright.sync_api import expect

from player import click
from toy_site import expect_flag

pytestmark = pytest.mark.tables

MEASURE = """async src => {
    const picture = Object.assign(new Image(), {src});
    await picture.decode();
    return `${picture.width}x${picture.height}`;
}"""


def test_a_game_goes_on_after_a_reload_with_no_server(page, site):
    page.goto("./#play?opponent=3")
    expect_flag(page, "offline", "ready")
    expect(page.locator("#notices")).to_contain_text("offline")
    site.stop()

    page.reload()
    expect_flag(page, "engine", "ready")
    click(page, 9, 13)
    # Whatever the computer answers, one of its front four has left.
    front_row = page.locator(", ".join(f"[data-square='{square}'][data-piece]" for square in range(21, 25)))
    expect(front_row).to_have_count(3)

    page.reload()
    expect_flag(page, "offline", "ready")
    expect(page.locator("[data-square='13']")).to_have_attribute("data-piece", "dark-man")

    page.goto("notices.html")
    for part in ("Pyodide", "Python", "lit-html", "idb", "lucide-static", "workbox-precaching"):
        expect(page.locator("summary", has_text=part).first).to_be_visible()


def test_the_manifest_has_what_installing_needs(page, site):
    page.goto("./")
    report = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert report["errors"] == []
    assert report["manifest"]["startUrl"] == report["manifest"]["scope"] == site.url
    pictures = [icon for icon in json.loads(report["data"])["icons"] if icon["type"] == "image/png"]
    assert {"192x192", "512x512"} <= {icon["sizes"] for icon in pictures}
    for icon in pictures:
        assert page.evaluate(MEASURE, icon["src"]) == icon["sizes"]
