import json
from pathlib import Path

import pytest

from crownhead.store.saved_game import read_game, write_game
from crownhead.store.stored import StoredDataError
from fake_page import FakePage

STORED = Path(__file__).parents[1] / "data" / "stored"
GAME = json.loads((STORED / "game-1.json").read_text())
FAR_GAME = json.loads((STORED / "game-2.json").read_text())


def test_version_1_opens_whole():
    played = read_game(GAME)
    assert [str(move) for move in played.game.moves] == ["9-13", "21-17", "5-9", "25-21", "11-15"]
    assert (played.computer, played.level, played.ballot) == ("dark", 4, 1)
    assert [str(move) for move in played.redo()] == ["29-25", "9-14"]
    played.redo()
    assert played.game.outcome == ("dark", "resignation")
    assert played.clock.readings[-1] == {"dark": 182_500, "light": 175_000}


def test_what_is_read_is_written_back_the_same():
    written = write_game(read_game(GAME))
    assert {name: written[name] for name in GAME} == GAME


@pytest.mark.parametrize("name", sorted(GAME))
@pytest.mark.parametrize("damage", [-1.5, [[]], {"side": []}, True])
def test_any_damaged_field_is_a_stored_data_error(name, damage):
    with pytest.raises(StoredDataError):
        read_game({**GAME, name: damage})


def test_version_2_opens_whole_and_is_written_back_the_same():
    played = read_game(FAR_GAME)
    assert [str(move) for move in played.game.moves] == ["9-13", "22-18"]
    assert (played.names, played.score, played.awaits_player) == ({"light": "Ann", "dark": "Ben"}, (2, 0), True)
    assert write_game(played) == FAR_GAME


@pytest.mark.parametrize("name", sorted(FAR_GAME["far"].keys() - {"settled"}))
@pytest.mark.parametrize("damage", [-1.5, [[]], {"side": []}, None])
def test_any_damaged_field_of_a_far_game_is_a_stored_data_error(name, damage):
    with pytest.raises(StoredDataError):
        read_game({**FAR_GAME, "far": {**FAR_GAME["far"], name: damage}})


def test_a_game_of_version_1_can_follow_one_of_version_2_on_the_board():
    first = FakePage(stores={"state": {"game": FAR_GAME}})
    second = first.new_tab("#play?opponent=friend").click(11, 15)
    assert (second.stores["state"]["game"]["moves"], second.notices[1:]) == (["11-15"], [])


def test_an_unreadable_game_is_set_aside_and_reported():
    damaged = {**GAME, "moves": ["9-13", "1-30"]}
    page = FakePage(stores={"state": {"game": damaged}})
    assert list(page.stores["unreadable"].values()) == [damaged]
    assert "1-30 is not legal" in page.notices[0]
    assert page.click(11, 15).reload().notices == []


def test_a_game_from_a_newer_version_is_left_alone():
    newer = {**GAME, "version": 99}
    page = FakePage(stores={"state": {"game": newer}}).click(11, 15)
    assert page.stores["state"]["game"] == newer
    assert "newer version" in page.notices[0]
