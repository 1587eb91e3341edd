"""A site that offers the six-piece tables, with one made-up table in which three kings always beat three."""

import pytest
from playwright.sync_api import expect

from crownhead import Rules
from crownhead.engine.tablebase.blocks import BLOCK_BYTES, blocks_in
from crownhead.engine.tablebase.material import Material
from player import press, ready, visit
from sitebuild.site import site_files
from toy_site import expect_flag
from training.formats import write_blocks

pytestmark = pytest.mark.tables


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    folder, material = tmp_path_factory.mktemp("six"), Material(0, 3, 0, 3)
    (folder / material.file_name).write_bytes(
        write_blocks([b"\xff" * BLOCK_BYTES] * blocks_in(material, Rules().board))
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CROWNHEAD_SIX_PIECES", str(folder))
        return site_files()


def test_they_are_fetched_when_asked_for_kept_for_offline_use_and_dropped_again(page, site):
    def switch():
        press(page, "Settings")
        page.get_by_text("It downloads 1 MB").click()
        page.keyboard.press("Escape")

    verdict = page.get_by_text("Endgame tables: Dark wins.")
    visit(page, "#games")  # where no analysis runs between one download and the next
    expect_flag(page, "offline", "ready")
    page.goto("./#analyse?fen=B:WK30,K31,K32:BK1,K2,K3")
    expect(page.locator(".lines button")).to_have_count(3)
    assert not [name for name, _ in site.sent if "/tables/six/" in name]
    switch()
    expect(page.locator("#notices")).to_contain_text("larger endgame tables are ready")
    expect(verdict).to_be_visible()

    site.stop()
    page.reload()
    ready(page)
    expect(verdict).to_be_visible()
    switch()
    expect(verdict).to_be_hidden()
