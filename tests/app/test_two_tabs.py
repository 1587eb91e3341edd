from crownhead.text import say
from fake_page import FakePage

PASTED = say("games.pasted")


def tell(listener, speaker, focused=False):
    state = {write["key"]: write["value"] for write in speaker.reply["writes"] if write["store"] == "state"}
    return listener.post({"type": "elsewhere", "state": state, "focused": focused})


def test_a_second_tab_follows_the_same_game_and_leaves_the_computer_to_the_first():
    first = FakePage("#play?opponent=5")
    second = tell(first.reload(), first.click(11, 15))
    assert (second.wait(5).moves, "writes" in second.reply) == (["11-15"], False)
    assert len(second.send("cancel").wait(5).moves) == 2


def test_a_different_game_in_another_tab_is_left_to_it():
    first = FakePage("#play?opponent=friend").click(11, 15)
    second = first.reload("#play?opponent=friend").click(9, 13)
    assert tell(first, second).moves == ["11-15"]


def test_settings_are_shared_but_for_the_way_round_of_the_board():
    first = FakePage()
    second = first.reload().send("flip").post({"type": "setting", "name": "theme", "value": "dark"})
    settings = tell(first, second).reply["settings"]
    assert (settings["theme"], settings["flipped"]) == ("dark", False)


def test_one_tabs_puzzles_do_not_undo_the_others():
    first, second = FakePage("#puzzles"), FakePage("#puzzles", seed=2)
    tell(second, first.send("hint")).send("next").send("hint")
    assert second.stores["state"]["puzzles"]["tries"] == 2


def test_state_that_could_not_be_read_is_not_written_over():
    page = FakePage().post({"type": "hello", "state": {}, "address": "", "hidden": False, "complete": False})
    assert list(page.click(11, 15).stores) == ["games"]


def test_two_tabs_add_to_one_study():
    first = FakePage("#analyse").click(11, 15)
    second = first.reload("#analyse")
    tell(second, first.click(22, 18)).click(23, 19)
    (study,) = second.stores["studies"].values()
    assert "11-15 22-18 (1... 23-19)" in study["pdn"]


def test_an_import_in_another_tab_is_not_taken_for_one_that_was_cut_off():
    importing = FakePage("#games").send("paste", text='[Event "Club night"] 1. 11-15 *')
    other = importing.reload("#games")
    assert (len(other.view["reports"]), other.stores["state"]) == (1, {})
    tell(other, importing.post({"type": "elsewhere", "state": {"import": None}, "focused": False}))
    assert other.view["reports"] == []
    assert importing.reply["writes"] == [{"store": "state", "key": "import", "value": {"version": 1, "name": PASTED}}]
