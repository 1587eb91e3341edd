"""What is fetched after the first download, in what order, and what is said about it."""

import sys
from types import ModuleType

import pytest

from crownhead import Engine, Game, Rules
from crownhead.coach.exercises.puzzles import puzzles_of
from fake_page import FakePage
from scratch_packs import ScratchPacks

ORDER = ["english/puzzles.tsv", "english/book.bin", "russian/weights.bin", "english/tables"]
PUZZLES, BOOK, WEIGHTS, LARGE = ORDER
OTHER_PUZZLES = "international/puzzles.tsv"
OTHERS = {"italian/book.bin": b"", "italian/tables": b"", "czech/tables": b""}
LOADING, NOT_YET = "Loading…", "This has not been downloaded yet. It comes when you are online."
KEYS = {variant: puzzles_of(variant)[3].key for variant in ("english", "international")}
SIX = {"english/tables/six/a.bin": b"a", "english/tables/six/b.bin": b"bb"}
FIVE = {"international/tables/five/a.bin": b"a"}
READY, FAILED = "The larger endgame tables are ready.", "Some of the larger endgame tables could not be downloaded."


@pytest.fixture
def site(tmp_path, monkeypatch):
    return ScratchPacks(tmp_path, monkeypatch, *ORDER, OTHER_PUZZLES, made_up={**SIX, **OTHERS, "extras": b""})


def six_kept(page):
    return [name for name in page.kept if name in SIX]


def switch(page, on):
    return page.tell("setting", name="six_pieces", value=on)


def test_nothing_is_fetched_until_the_app_is_cached_and_then_the_tables_come_last(site):
    page = FakePage().wait(10)
    assert (list(page.fetches), page.kept) == ([], None)
    assert (Engine().lacks_book(Rules()), Engine().lacks_book(Rules.named("pool"))) == (True, False)
    assert not Engine().has_weights(Rules.named("pool"))
    assert site.serve(page.tell("prefetch"), most=3) == ORDER[:3]
    assert page.cached is None
    assert (site.serve(page), page.cached) == ([LARGE], "fetched")
    assert set(page.kept) == site.late.keys() - SIX.keys()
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
    assert site.serve(FakePage().tell("prefetch")) == [WEIGHTS, LARGE]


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
    assert list(page.fetches) == [PUZZLES, WEIGHTS]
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
    assert (site.serve(switch(page, on=True)), page.notices, six_kept(page)) == ([*SIX], [READY], [*SIX])
    assert not six_kept(switch(page, on=False).wait(0))
    assert not any((site.folder / name).exists() for name in SIX)

    later = switch(page, on=True).reload().tell("prefetch")
    assert (site.serve(later, "kept"), later.notices) == ([*SIX], [])


def test_only_the_large_tables_of_the_players_own_game_are_fetched(tmp_path, monkeypatch):
    site, page = ScratchPacks(tmp_path, monkeypatch, made_up={**SIX, **FIVE}), FakePage()
    assert site.serve(switch(page.tell("prefetch"), on=True)) == [*SIX]
    assert site.serve(page.tell("setting", name="variant", value="international")) == [*FIVE]


def test_a_six_piece_table_that_lands_after_the_switch_is_off_is_dropped(site):
    page = FakePage()
    site.serve(page.tell("prefetch"))
    [name] = site.serve(switch(switch(page, on=True).wait(0), on=False))
    assert (six_kept(page), page.notices, (site.folder / name).exists()) == ([], [], False)


def test_a_failed_six_piece_download_is_told_once_and_the_app_is_still_ready_offline(site):
    page = FakePage()
    site.serve(page.tell("prefetch"))
    site.serve(switch(page, on=True), "failed")
    assert site.serve(page.wait(5), "failed") == [*SIX]
    assert ([text.startswith(FAILED) for text in page.notices], page.cached) == ([True], "fetched")


def test_an_embedded_board_drops_nothing_that_the_player_has_downloaded(site):
    page = FakePage("embed.html#analyse").tell("prefetch")
    assert (site.serve(page), page.kept) == (ORDER, None)


def asked_for(page):
    """The made-up files cannot be read, so they are said to have come and are not put in place."""
    names = []
    while page.wait(0).fetches:
        names.append(page.fetches.popleft())
        page.tell("fetched", name=names[-1], outcome="fetched")
    return [name for name in names if name in OTHERS]


def test_another_games_files_come_when_it_is_chosen_and_stay_when_it_is_left(site):
    page = FakePage()
    site.serve(page.tell("prefetch"))
    assert asked_for(page.tell("setting", name="variant", value="italian")) == [*OTHERS][:2]
    assert not page.tell("setting", name="variant", value="english").wait(0).fetches
    assert set(page.kept) >= OTHERS.keys()


def test_a_player_of_another_game_gets_every_games_weights_and_nothing_else_of_them(site):
    page = FakePage().new_game(variant="international").tell("setting", name="variant", value="international")
    assert (site.serve(page.tell("prefetch")), page.cached) == ([OTHER_PUZZLES, WEIGHTS], "fetched")


def test_a_link_in_another_game_brings_its_tables(site):
    page = FakePage()
    site.serve(page.tell("prefetch"))
    page.go("#analyse?variant=czech&fen=W:WK1:BK29")
    for _ in range(8):  # the analysis never rests
        page.tell("tick")
    assert list(page.fetches) == ["czech/tables"]


def test_an_analysis_begins_again_with_the_tables_when_they_arrive(tmp_path, monkeypatch):
    site = ScratchPacks(tmp_path, monkeypatch, "russian/tables")
    page = FakePage("#analyse?variant=russian&fen=B:WKh4:Ba5,c3,h2").tell("tick").tell("tick")
    assert page.desk["engine"]["verdict"] == ""
    for path, content in site.late["russian/tables"].items():
        site._place(path).write_bytes(content)
    page.tell("fetched", name="russian/tables", outcome="fetched")
    for _ in range(300):
        page.time += 0.3  # the analysis never rests, and is drawn only now and then
        if page.tell("tick").desk["engine"]["verdict"]:
            break
    assert page.desk["engine"]["verdict"] == "Endgame tables: Dark wins."


def test_the_puzzles_screen_waits_for_its_puzzles_through_a_failure(site):
    page = FakePage("#puzzles").tell("prefetch").send("hint").click(11)
    assert (page.status, page.board["pieces"]) == (LOADING, {})
    site.serve(page, "failed")
    assert page.status == NOT_YET
    site.serve(page.wait(5))
    assert page.board["pieces"]


def test_another_games_puzzles_that_failed_are_tried_again_and_can_be_turned_from(site):
    page = FakePage("#puzzles")
    site.serve(page.tell("prefetch"))
    assert site.serve(page.go(f"#puzzles?id={KEYS['international']}"), "failed")[0] == OTHER_PUZZLES
    assert (page.status, page.board["size"]) == (NOT_YET, 10)
    assert OTHER_PUZZLES in site.serve(page.wait(5), "failed")
    assert page.send("game", variant="english").board["pieces"]
    assert (site.serve(page.wait(60)), page.board["size"]) == ([], 8)


@pytest.mark.parametrize("start", ["", "embed.html"])
@pytest.mark.parametrize(("variant", "size"), [("english", 8), ("international", 10)])
def test_a_link_to_a_puzzle_is_not_refused_for_being_early(site, start, variant, size):
    page = FakePage(f"{start}#puzzles?id={KEYS[variant]}")
    assert page.status == LOADING
    site.serve(page)
    assert (page.board["size"], bool(page.board["pieces"]), page.view["dialog"]) == (size, True, None)


@pytest.mark.parametrize("screen", ["exercise", "worksheet"])
def test_homework_waits_for_its_puzzles_and_says_if_they_fail_to_come(site, screen):
    page = FakePage(f"#{screen}?v=1&variant=international&count=1&puzzles={KEYS['international']}").wait(0)
    site.serve(page, "failed")
    assert (page.view.get("fault") or page.status) == NOT_YET
    view = (site.serve(page.wait(5)) and page.wait(6)).view
    assert ((view.get("board") or view["pages"][0][0]["board"])["size"], view.get("fault", "")) == (10, "")


def test_a_run_begins_once_the_puzzles_are_here(site):
    page = FakePage("#practise").send("run")
    assert (page.status, page.view["board"]) == (LOADING, None)
    page.shell.screens["practise"]._fetching.stop()  # the extras are made up
    site.serve(page)
    assert page.board["pieces"]


@pytest.fixture
def bare(tmp_path, monkeypatch):
    """A first visit, which has only the code of Play."""
    return ScratchPacks(tmp_path, monkeypatch, made_up={"screens": b""})


@pytest.mark.parametrize(("address", "screen"), [("#games", "games"), ("embed.html#analyse", "viewer")])
def test_a_first_visit_to_another_screen_waits_for_its_code(bare, address, screen):
    page = FakePage(address)
    assert not page.shell.screens.made
    assert (bare.serve(page), page.screen) == (["screens"], screen)


def test_a_link_and_the_messages_after_it_are_taken_in_order_when_the_code_comes(bare):
    page = FakePage().go("#analyse?fen=B:W32:B1").tell("click", screen="analyse", square=1)
    page.tell("click", screen="analyse", square=5)
    assert (list(page.shell.screens.made), page.shell.screens["play"].active) == (["play"], False)
    page.wait(0).fetches.popleft()
    page.tell("fetched", name="screens", outcome="fetched").tell("tick")
    assert page.shell.screens["analyse"].board.game.fen == "W:W32:B5"


def test_a_player_who_has_gone_back_to_play_is_left_there(bare):
    page = FakePage("#games").go("#play")
    assert (bare.serve(page), page.screen) == (["screens"], "play")


def test_a_button_whose_screen_did_not_arrive_says_so_and_does_not_act_later(bare):
    page = FakePage().tell("prefetch").send("analyse")
    bare.serve(page, "failed")
    assert page.notices == [NOT_YET]
    assert (bare.serve(page.wait(5)), page.screen, page.notices[-1]) == (["screens"], "play", "")


@pytest.mark.parametrize(("waited", "plies"), [(0, 1), (3000, 2)])
def test_the_computer_does_not_pause_over_a_move_that_waited_for_python(waited, plies):
    page = FakePage().click(11)
    page.send("click", square=15, queued_at=page.shell.host.now() - waited)
    assert len(page.wait(0.1).moves) == plies
