"""What a later release adds to a stored value outlasts this one's writes, merges and backups."""

import json
from pathlib import Path

import pytest

from crownhead.app.far.outbox import Outbox
from crownhead.store.merging import merged
from crownhead.store.saved_game import GAME, read_game, write_game
from crownhead.store.slot import all_slots
from fake_page import FakePage, copied, place
from far_page import Network
from guide import Reader
from library import backup_of, upload

STORED = Path(__file__).parents[1] / "data" / "stored"
FRIEND = "#play?opponent=friend"
ADDING_UP = [key for key, slot in all_slots().items() if slot.merge]
NEW = {"later": {"deep": [1, None]}}
# The records inside each value that adds up.
NESTED = {
    "progress": lambda value: value["bouts"].values(),
    "practice": lambda value: value["missed"].values(),
    "reviews": lambda value: [*value["reviews"], *(row for each in value["reviews"] for row in each.get("moves", ()))],
}


def fixture(name):
    return json.loads((STORED / f"{name}-{all_slots()[name].version}.json").read_bytes())


def records(name, value):
    return [value, *NESTED.get(name, lambda _: ())(value)]


def later(name):
    value = fixture(name)
    for record in records(name, value):
        record |= NEW
    return value


def has_new(*found):
    return bool(found) and all(record.get("later") == NEW["later"] for record in found)


def only_game(page):
    (game,) = page.stores["games"].values()
    return game


def timed_game():
    stores = FakePage().new_game(clock="5+3", level=1).click(11, 15).wait(5).stores
    for game in stores["state"]["game"], *stores["games"].values():
        for record in game, game["clock"], game["computer"]:
            record |= NEW
    return stores


def move(page):
    return page.click(*page.controller.played.game.legal_moves[0].path).wait(5)


@pytest.mark.parametrize("way", ["board", "board alone", "library", "backup"])
def test_a_game_keeps_them_however_it_comes_to_the_board(way):
    stores = timed_game()
    if way != "board":
        del stores["games" if way == "board alone" else "state"]
    page = FakePage("#games", stores)
    if way == "backup":
        page = upload(FakePage("#games"), backup_of(page))
    page = page.go("#play") if "board" in way else page.send("open", **place(page.view["rows"][0]))
    game = only_game(move(page))
    assert (len(game["moves"]), has_new(game, game["clock"], game["computer"])) == (4, True)
    assert page.stores["state"]["game"] == game
    assert has_new(only_game(move(page.reload())))


def test_the_next_game_does_not_inherit_them():
    page = FakePage("", timed_game()).new_game(clock="5+3").click(11, 15)
    assert "later" not in json.dumps(page.stores["state"]["game"])
    assert sorted(has_new(game) for game in page.stores["games"].values()) == [False, True]


def test_a_study_a_setting_and_a_lesson_keep_them():
    stores = FakePage("#analyse").send("engine").click(11, 15).stores
    stores["state"]["guide"] = {"version": 1, "done": {}}
    del stores["state"]["bookmark"]  # a changed study has a new one
    for value in *stores["studies"].values(), *stores["state"].values():
        value |= NEW
    page = FakePage("#analyse", stores).click(22, 18).tell("setting", name="theme", value="dark")
    Reader("kings", page.go("#learn")).click(31, 27)
    for before, after in [(stores[store], page.stores[store]) for store in ("state", "studies")]:
        changed = [after[key] for key in before.keys() & after.keys() if after[key] != before[key]]
        assert has_new(*changed)
    assert (page.stores["state"]["guide"]["done"]["kings"], page.stores["state"]["settings"]["theme"]) == (1, "dark")


def test_a_result_keeps_them_while_it_is_listed():
    results = fixture("results")
    results["results"][1] |= NEW
    page = FakePage("", {"state": {"results": results}}).click(11, 15).resign()
    assert list(map(has_new, page.stores["state"]["results"]["results"])) == [False, True, False]


@pytest.mark.parametrize("name", ADDING_UP)
def test_a_merge_keeps_those_of_either_side(name):
    for ours, theirs in (later(name), fixture(name)), (fixture(name), later(name)):
        kept = merged("state", name, None, ours, theirs)[name]
        assert has_new(*records(name, kept))
        assert merged("state", name, None, ours, kept) == {name: kept}


@pytest.mark.parametrize("name", ADDING_UP)
@pytest.mark.parametrize("empty", [True, False])
def test_they_go_through_a_backup(name, empty):
    backup = backup_of(FakePage("#games", {"state": {name: later(name)}}))
    page = upload(FakePage("#games", {"state": {} if empty else {name: fixture(name)}}), backup)
    assert has_new(*records(name, page.stores["state"][name]))


def test_what_a_later_release_has_just_changed_is_not_put_back():
    page = FakePage("", {"state": {"settings": later("settings")}})
    page.stores["state"]["settings"]["later"] = "changed"
    settings = page.tell("setting", name="seconds", value=30).stores["state"]["settings"]
    assert (settings["later"], settings["seconds"]) == ("changed", 30)


def test_what_this_release_takes_out_stays_out():
    game = only_game(FakePage().new_game(opponent="friend", first_friend="Ann").click(11, 15))
    played = read_game(game)
    played.friends = {}
    assert "friends" in game
    assert GAME.with_unknown(write_game(played), game) == write_game(played)
    for name, table in ("practice", "missed"), ("puzzles", "missed"), ("sets", "sets"):
        assert all_slots()[name].with_unknown(fixture(name) | {table: {}}, later(name))[table] == {}
    assert all_slots()["guide"].with_unknown({"version": 2}, fixture("guide")) == {"version": 2}


def test_a_far_game_keeps_them_and_goes_on_when_an_older_release_has_erased_the_setting():
    ann, ben = Network().pair()
    ann.click(11, 15).close()
    stores = copied(ann.stores)
    del stores["state"]["settings"]["far_games"], stores["state"]["game"]
    next(iter(stores["games"].values()))["far"] |= NEW
    ben.click(23, 19)
    ann = ann.network.page("#learn", stores=stores)
    assert (only_game(ann)["moves"], ann.awaiting[0], has_new(only_game(ann)["far"])) == (["11-15", "23-19"], 1, True)


def test_other_games_open_no_connection():
    page = Network().page(stores=FakePage(FRIEND).click(11, 15).stores)
    assert (page.orders, Outbox in page.shell.host._services) == ([], False)
