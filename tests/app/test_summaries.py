"""Summaries spare a visit from reading the games, and come right by themselves whatever has happened to them."""

import json
import random
from functools import cache
from pathlib import Path

import pytest

import fake_page
from crownhead import Game, Rules, Side
from crownhead.app import summaries as keeper
from crownhead.app.games.screen import WINDOW
from crownhead.app.library import Library
from crownhead.app.replica import RETRY_SECONDS
from crownhead.store.played_game import PlayedGame
from crownhead.store.saved_game import write_game
from crownhead.store.stored import LIBRARY
from crownhead.store.summaries import CARRYING, HEAD, VERSION
from fake_page import FakePage, copied, place
from fake_stores import answer, kept
from library import backup_of, many, said, titles, upload
from released import SECOND, recorded
from won_game import NOON

COUNT = 90
FRIEND = "#play?opponent=friend"
FIXTURE = Path(__file__).parents[1] / "data" / "stored" / f"summaries-{VERSION}.json"


@pytest.fixture(autouse=True)
def small_steps(monkeypatch):
    """So that a small library is loaded, rebuilt and stored in many steps, as a large one is."""
    monkeypatch.setattr(keeper, "AT_ONCE", 20)
    monkeypatch.setattr(keeper, "WORTH_SAVING", 10)


@pytest.fixture
def fetched(monkeypatch):
    """The games whose keys or values the page has handed to Python."""
    found = []

    def watched(request, stores, put):
        given = answer(request, stores, put)
        found.extend((store, key, value) for store, key, value in given if store in LIBRARY)
        return given

    monkeypatch.setattr(fake_page, "answer", watched)
    return found


def values_in(fetched):
    return sorted(key for _, key, value in fetched if value)


def game(number, loser=Side.DARK):
    rules = Rules("russian" if number % 3 == 0 else "english")
    played = PlayedGame(Game(rules), key=f"g{number:03}", started=NOON + number, computer=Side.LIGHT, level=2)
    for _ in range(2):
        played.play(played.game.legal_moves[0])
    played.game.resign(loser)
    return write_game(played)


@cache
def _summarised():
    games = {each["key"]: each for each in map(game, range(COUNT))}
    return FakePage("#games", {"games": games}).send("paste", text=many(5)).wait(1).stores


def summarised():
    return copied(_summarised())


def shown(stores):
    page = FakePage("#games", stores)
    rows, total = page.view["rows"], page.view["total"]
    return total, rows, page.controller.library.newest_first(), page.go("#progress").wait(1).view["results"]


def assert_right(stores):
    """And the visit leaves summaries that the next can use as they are."""
    assert shown(stores) == shown(kept(stores))
    mended = FakePage("#games", stores).stores
    assert [mended.get(store) for store in LIBRARY] == [stores.get(store) for store in LIBRARY]
    assert [name for name in mended["summaries"] if name.startswith("log/")] == [HEAD]
    assert FakePage("#games", mended).stores == mended


def steps(page):
    while page.step():
        yield page.view


def test_a_later_visit_reads_no_game(fetched):
    stores = summarised()
    fetched.clear()
    page = FakePage("#progress", stores).wait(1)
    assert page.view["results"][1] == "Won 0 · drawn 0 · lost 60"
    assert page.go("#games").send("search", name="words", value="russian you lost").view["count"] == "30 of 95"
    assert page.go("#analyse").send("tab", library=True).desk["explorer"]["rows"][0]["games"] == 60
    assert values_in(fetched) == []


def test_the_first_view_needs_only_the_head_and_the_games_played_since(fetched):
    played = FakePage("#play?opponent=2", summarised()).click(11, 15).resign()
    assert len(played.stores["summaries"]) == len(summarised()["summaries"]) + 1  # one note for all its moves
    page = FakePage("#games", played.stores, slow=True)
    fetched.clear()
    first = next(view for view in steps(page) if not view["loading"])
    assert page.controller.library.loading
    assert {key for _, key, _ in fetched} == {played.controller.played.key}
    assert (first["total"], first["rows"]) == shown(kept(played.stores))[:2]
    assert page.controller.library.results()["english", (), 2, "lost"] == 61


def test_the_start_and_a_whole_game_touch_no_other_game_and_hold_none(fetched):
    stores = summarised()
    fetched.clear()
    page = FakePage(FRIEND, stores, persisted=False)
    for _ in range(3):
        page.click(11, 15).resign().wait(1).send("rematch").click(11, 15).go(FRIEND)
    assert len(fetched) < 15
    assert len(page.shell.host.storage.values["games"]) <= 1


def test_the_network_coming_back_reads_only_the_far_games(fetched):
    page = FakePage("#games", recorded(SECOND, "ann")["database"]).wait(1)
    fetched.clear()
    page.tell("woken", screen="outbox").tell("prefetch")
    assert {key[:4] for _, key, _ in fetched} == {"far-"}


def a_page(stores):
    return next(name for name in stores["summaries"] if name.startswith("games/"))


def edit_text(value):
    value["text"] = value["text"].replace("lost", "won", 1)


DAMAGE = {
    "no summaries": lambda stores: stores.pop("summaries"),
    "no head": lambda stores: stores["summaries"].pop(HEAD),
    "junk for a head": lambda stores: stores["summaries"].update({HEAD: [1]}),
    "a changed head": lambda stores: edit_text(stores["summaries"][HEAD]),
    "an older version": lambda stores: stores["summaries"][HEAD].update(version=0),
    "no page": lambda stores: stores["summaries"].pop(a_page(stores)),
    "junk for a page": lambda stores: stores["summaries"].update({a_page(stores): "junk"}),
    "a changed page": lambda stores: edit_text(stores["summaries"][a_page(stores)]),
    "another's page": lambda stores: stores["summaries"].update({a_page(stores): stores["summaries"][HEAD]}),
    "a game with no note": lambda stores: stores["games"].update(g999=game(999)),
    "a deletion with no note": lambda stores: stores["games"].pop("g089"),
    "no games": lambda stores: stores["games"].clear(),
    "a junk note": lambda stores: (
        stores["games"].update(g001=game(1, Side.LIGHT)),
        stores["summaries"].update({"log/x": [["games"]]}),
    ),
    "an earlier release's note": lambda stores: (
        stores["games"].update(g001=game(1, Side.LIGHT)),
        stores["summaries"].update({"log/carried-1": [["games", "g001"]]}),
    ),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_summaries_come_right(damage):
    DAMAGE[damage](stores := summarised())
    assert_right(stores)


def test_a_later_releases_summaries_are_neither_used_nor_replaced():
    stores = summarised()
    stores["summaries"][HEAD]["version"] += 1
    stores["games"]["g001"] = game(1, Side.LIGHT)
    assert (shown(stores), FakePage("#games", stores).stores) == (shown(kept(stores)), stores)


@pytest.mark.parametrize(("screen", "busy"), [("games", "loading"), ("progress", "counting")])
def test_the_screen_says_so_until_its_figures_are_right(screen, busy):
    views = list(steps(FakePage(f"#{screen}", kept(summarised()), slow=True).wait(0)))
    figures = {str(view.get("total") or view.get("results")) for view in views if not view[busy]}
    assert (views[0][busy], len(figures)) == (True, 1)


def test_a_crash_at_any_moment_of_a_rebuild_loses_little_and_miscounts_nothing(fetched):
    page, left = FakePage("#games", kept(summarised()), slow=True), []
    for _ in steps(page):
        left += [copied(page.stores)] * (page.stores not in left)
    truth, read = shown(page.stores)[:3], []
    for stores in left:
        fetched.clear()
        again = FakePage("#games", stores)
        assert (again.view["total"], again.view["rows"], again.controller.library.newest_first()) == truth
        read.append(len(values_in(fetched)))
    assert read == sorted(set(read), reverse=True)
    assert len(read) > 5


@pytest.mark.parametrize("seed", range(4))
def test_tabs_that_race_crash_and_find_the_store_full_leave_it_right(seed):
    chance = random.Random(seed)
    first = FakePage("#games", summarised() if seed % 2 else kept(summarised()), slow=True)
    tabs, stores = first.tabs, first.stores
    first.new_tab("#progress", slow=True)

    def delete(tab):
        if rows := tab.go("#games").view.get("rows"):
            tab.send("delete", **place(chance.choice(rows)))

    def crash(tab):
        tabs.remove(tab)
        tab.new_tab("#games", slow=True)

    def sleep(tab):
        """It hears no news."""
        news = [message for message in tab.inbox if message["type"] == "elsewhere"]
        for message in news:
            tab.inbox.remove(message)

    def run(tab):
        return tab.step(deliver=chance.random() < 0.6) or tab.step() or (tab.due <= tab.time and tab.tell("tick"))

    acts = [delete, delete, crash, sleep, lambda tab: tab.go("#games").send("undelete")]
    acts += [lambda tab: tab.go("#play?opponent=2").click(11, 15).resign(), lambda tab: tab.go("#progress")]
    acts += [lambda tab: setattr(tab, "full", not tab.full), lambda tab: tab.go("#games").send("paste", text=many(9))]
    for _ in range(40):
        chance.choice(acts)(chance.choice(tabs))
        for _ in range(chance.choice([0, 2, 8, 40])):
            run(chance.choice(tabs))
    assert_right(copied(stores))
    for tab in tabs:
        tab.full, tab.slow = False, False
    for tab in tabs * 2:
        tab.go("#games").wait(2 * RETRY_SECONDS)
    truth = shown(kept(stores))[2]
    assert [tab.controller.library.newest_first() for tab in tabs] == [truth, truth]


def test_summaries_that_cannot_be_stored_raise_no_alarm():
    page = FakePage(stores=kept(summarised()))
    page.full = True
    assert (page.go("#games").view["count"], page.notices) == ("95 games", [])


def test_a_library_that_could_not_be_read_comes_when_it_can():
    page = FakePage("#games", summarised(), blocked=True)
    assert (page.view["total"], page.view["loading"]) == (0, False)
    page.blocked = False
    assert page.wait(RETRY_SECONDS).view["count"] == "95 games"


def test_no_file_is_passed_off_as_whole_when_the_games_could_not_be_read():
    page = FakePage("#games", summarised())
    page.blocked = True
    assert page.send("export").wait(1).download is None
    assert page.send("open", **place(page.view["rows"][0])).screen == "games"
    assert sum("could not be read. Try again." in notice for notice in page.notices) == 2
    backup_of(page)
    assert "holds only what this tab has" in page.notices[-1]


def test_a_backup_has_every_game_and_no_summary_and_restoring_it_is_counted():
    backup = backup_of(FakePage("#games", summarised()))
    assert {json.loads(line)["store"] for line in backup.splitlines()[1:]} <= {*LIBRARY, "state"}
    page = upload(FakePage("#games"), backup)
    assert (said(page), shown(page.stores)) == ("95 games were restored.", shown(summarised()))
    assert not any(page.shell.host.storage.values[store] for store in LIBRARY)


def test_restoring_a_rival_version_again_reports_nothing_new():
    here = FakePage(FRIEND).click(11, 15)
    backup = backup_of(here.reload().click(22, 18))
    here = upload(here.click(23, 19).go("#games"), backup).reload("#games")
    assert (said(upload(here, backup))[:21], here.view["total"]) == ("One was already here.", 2)


def test_what_is_done_to_the_whole_list_waits_for_all_of_it():
    page = FakePage("#games", summarised(), slow=True)
    next(view for view in steps(page) if not view["loading"])
    assert page.send("scroll", row=COUNT).view["rows"] == []
    page.send("export").slow = False
    assert page.send("scroll", row=COUNT).wait(1).download.count("[Event ") == COUNT + 5
    assert len(titles(page)) == WINDOW


def test_a_game_that_turns_out_to_be_damaged_is_reported_and_kept():
    stores = summarised()
    stores["games"]["g089"]["moves"] = ["1-32"]
    page = FakePage("#games", stores).send("open", store="games", key="g089")
    assert (page.view["total"], page.view["unreadable"], kept(page.stores)) == (94, 1, kept(stores))
    assert "cannot be read" in page.notices[-1]


def test_stored_summaries_of_this_version_say_what_their_games_do(fetched):
    """If this fails, games are summarised otherwise than they were: raise VERSION, and store a new fixture."""
    games = recorded(SECOND, "ann")["database"]
    stores = {store: games[store] for store in LIBRARY} | {"summaries": json.loads(FIXTURE.read_bytes())}
    stored = FakePage("#games", stores).controller.library
    assert [key for store, key, value in fetched if value and store != "studies" and key[:4] != "far-"] == []
    fresh = FakePage("#games", kept(stores)).controller.library
    # Dates and days depend on the time zone.
    entries = [[each._replace(tags=each.tags | {"Date": ""}) for each in one.newest_first()] for one in (stored, fresh)]
    earned = [one.summaries.earned()._replace(days=None) for one in (stored, fresh)]
    assert (entries[0], earned[0]) == (entries[1], earned[1])


def test_another_tabs_moves_are_followed_with_no_flicker_and_no_rewriting():
    page = FakePage("#games", summarised())
    head, page.slow = page.stores["summaries"][HEAD], True
    page.new_tab(FRIEND).click(11, 15, 23, 19)
    assert not any(view["loading"] for view in steps(page))
    assert (page.view["total"], page.stores["summaries"][HEAD]) == (96, head)


def test_nothing_is_called_counted_while_an_earlier_releases_games_are_on_their_way():
    stores = summarised()
    stores["summaries"][CARRYING] = True
    page = FakePage("#games", stores)
    assert page.view["loading"]
    page.stores["games"]["g999"] = game(999)
    del page.stores["summaries"][CARRYING]
    assert page.tell("elsewhere", keys=[["summaries", CARRYING]], focused=True).view["count"] == "96 games"
    assert not page.view["loading"]


def test_a_set_is_offered_only_at_its_true_size_and_outlasts_the_opening_of_another():
    page = FakePage("#practise", summarised(), slow=True)
    assert {row["about"] for view in steps(page) for row in view["sets"]} <= {"5 games"}
    page.slow = False
    (collection,) = page.wait(1).view["sets"]
    library = page.send("open", source=collection["source"]).shell.host.service(Library)
    library.hold(library.at([("games", "g001")]), lambda: None)
    assert len(page.wait(1).send("mode", mode="dark").send("mode", mode="light").view["dialog"]["tiles"]) == 5
