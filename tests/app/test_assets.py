"""What is fetched after the first download, in what order, and what is said about it."""

import sys
from types import ModuleType

import pytest

from crownhead import Engine, Game, Rules
from fake_page import FakePage
from scratch_packs import ScratchPacks

BOOK, WEIGHTS, SMALL, LARGE = ORDER = [
    "english/book.bin",
    "russian/weights.bin",
    "english/tables/0K1m-0K1m.bin",
    "english/tables/0K3m-2K0m.bin",
]
SIX = {"english/tables/six/a.bin": b"a", "english/tables/six/b.bin": b"bb"}
READY, FAILED = "The six-piece endings are ready.", "Some of the six-piece endings could not be downloaded."


@pytest.fixture
def site(tmp_path, monkeypatch):
    return ScratchPacks(tmp_path, monkeypatch, *ORDER, made_up={**SIX, "extras": b""})


def switch(page, on):
    return page.tell("setting", name="six_pieces", value=on)


def test_nothing_is_fetched_until_the_app_is_cached_and_then_the_tables_come_last(site):
    page = FakePage().wait(10)
    assert (list(page.fetches), page.kept) == ([], None)
    assert (Engine().lacks_book(Rules()), Engine().lacks_book(Rules.named("pool"))) == (True, False)
    assert not Engine().has_weights(Rules.named("pool"))
    assert site.serve(page.tell("prefetch"), most=3) == ORDER[:3]
    assert page.cached is None
    assert (site.serve(page), page.cached, page.kept) == ([LARGE], "fetched", ORDER)
    assert (Engine().lacks_book(Rules()), Engine().has_weights(Rules.named("pool"))) == (False, True)
    assert Engine().book_moves(Game())
    assert not page.tell("prefetch").wait(1000).fetches


@pytest.mark.parametrize(("outcome", "cached"), [("kept", "kept"), ("uncached", "missing"), ("failed", "missing")])
def test_offline_play_is_promised_only_if_every_file_is_in_the_cache(site, outcome, cached):
    page = FakePage().tell("prefetch")
    site.serve(page, "kept", most=3)
    site.serve(page, outcome)
    assert page.cached == cached
    assert list(page.wait(6).fetches) == [LARGE] * (outcome == "failed")


def test_a_download_that_was_cut_off_and_finished_later_counts_as_fetched(site):
    page = FakePage().tell("prefetch")
    site.serve(page, "kept", most=3)
    assert (site.serve(page), page.cached) == ([LARGE], "fetched")


def test_what_the_worker_started_with_is_not_fetched_again(site):
    site.serve(FakePage().tell("prefetch"), most=2)
    assert site.serve(FakePage().tell("prefetch")) == [SMALL, LARGE]


def test_failures_are_tried_again_ever_less_often_and_at_once_when_the_network_is_back(site):
    page = FakePage().tell("prefetch")
    for delay in (5, 10, 20, 40, 80, 160, 300, 300):
        assert site.serve(page, "failed") == ORDER
        assert not page.wait(delay - 0.5).fetches
        page.wait(0.5)
    site.serve(page, "failed")
    assert (site.serve(page.tell("prefetch")), page.cached) == (ORDER, "fetched")


def test_what_the_computer_waits_for_does_not_queue_behind_another_download(site):
    page = FakePage().tell("prefetch").wait(0).new_game(level=4, variant="pool", side="second").wait(1)
    assert list(page.fetches) == [BOOK, WEIGHTS]
    page.fetches.popleft()
    assert site.serve(page) == [WEIGHTS]
    assert len(page.wait(1).moves) == 1


def test_the_extras_come_when_they_are_needed_and_each_need_is_a_new_try(site, monkeypatch):
    monkeypatch.setitem(sys.modules, "_extras_paths", ModuleType("_extras_paths"))
    page, results = FakePage(), []

    def need():
        results.append((yield from page.shell.host.assets.fetched("extras")))

    for outcome in ("failed", "fetched"):
        work = need()
        next(work)
        assert site.serve(page.tell("tick"), outcome) == ["extras"]
        assert list(work) == []
    assert (list(need()), results) == ([], [False, True, True])


def test_the_six_piece_tables_come_when_asked_for_and_go_when_no_longer_wanted(site):
    page = FakePage()
    site.serve(page.tell("prefetch"))
    assert (site.serve(switch(page, on=True)), page.notices, page.kept) == ([*SIX], [READY], [*ORDER, *SIX])
    assert switch(page, on=False).wait(0).kept == ORDER
    assert not any((site.folder / name).exists() for name in SIX)

    later = switch(page, on=True).reload().tell("prefetch")
    assert (site.serve(later, "kept"), later.notices) == ([*SIX], [])


def test_a_six_piece_table_that_lands_after_the_switch_is_off_is_dropped(site):
    page = FakePage()
    site.serve(page.tell("prefetch"))
    [name] = site.serve(switch(switch(page, on=True).wait(0), on=False))
    assert (page.kept, page.notices, (site.folder / name).exists()) == (ORDER, [], False)


def test_a_failed_six_piece_download_is_told_once_and_the_app_is_still_ready_offline(site):
    page = FakePage()
    site.serve(page.tell("prefetch"))
    site.serve(switch(page, on=True), "failed")
    assert site.serve(page.wait(5), "failed") == [*SIX]
    assert ([text.startswith(FAILED) for text in page.notices], page.cached) == ([True], "fetched")


def test_an_embedded_board_drops_nothing_that_the_player_has_downloaded(site):
    page = FakePage("embed.html#analyse").tell("prefetch")
    assert (site.serve(page), page.kept) == (ORDER, None)
