"""Playing without sight or without a pointer."""

import pytest

from fake_page import FakePage
from practice import solution

FRIEND = "#play?opponent=friend"


def typed(page, text):
    return page.send("typed", text=text)


@pytest.mark.parametrize(
    ("link", "text", "words"),
    [
        ("", "11-15", "11 to 15."),
        ("&fen=W:W18:B7,15,1", "18x2", "18 jumps to 2, taking 15 and 7. Crowned."),
        ("&fen=B:W14,15,22,23,32:BK10", "10x19x26x17x10", "10 jumps to 10, taking 15, 23, 22 and 14."),
        ("&variant=russian", "c3d4", "c3 to d4."),
    ],
)
def test_a_typed_move_is_played_and_announced(link, text, words):
    page = typed(FakePage(FRIEND + link), text)
    assert (len(page.moves), page.reply["announcements"]) == (1, [words])


def test_a_typed_move_replaces_a_selection_of_the_same_piece():
    assert typed(FakePage(FRIEND).click(11), "11-15").moves == ["11-15"]


def test_a_bad_typed_move_says_why():
    assert typed(FakePage(), "11-18").status == "A man moves one square at a time, unless it jumps."
    assert typed(FakePage(), "99").status == "“99” is not a move. Write one like 9-13."
    assert typed(FakePage("#play?fen=B:W14:B9,1"), "1-5").board["routes"] == [[9, 18]]
    assert typed(FakePage().click(11, 15), "22-18").notices == ["There is no move for you to make right now."]


def test_the_computers_move_is_announced_even_with_the_sound_off():
    page = FakePage("#play?opponent=5&fen=B:W22,32:B15,1").tell("setting", name="sound", value=False)
    assert page.click(15, 18).send("move_now").wait(0).announcements[1:] == ["22 jumps to 15, taking 18."]


def test_moves_can_be_typed_in_analysis_and_in_a_puzzle():
    assert typed(FakePage("#analyse"), "11-15").board["pieces"]["15"] == "dark-man"
    page = FakePage("#puzzles")
    move = solution(page)[0]
    assert typed(page, str(move)).board["last"]["path"] == list(move.path)


@pytest.mark.parametrize("screen", ["play", "analyse", "review"])
def test_stepping_through_a_game_is_announced_and_shown(screen):
    page = FakePage(FRIEND).click(11, 15, 23, 19)
    if screen != "play":
        page.send(screen).send("step", plies=2)
    assert page.send("step", plies=-1).reply["announcements"] == ["Back, to before 23 to 19."]
    assert page.board["motions"] == [{"path": [19, 23], "taken": []}]
    assert page.send("step", plies=1).reply["announcements"] == ["23 to 19."]


def test_the_position_is_read_out():
    assert FakePage(FRIEND + "&fen=B:WK5,K9:B1,2,3,K30").send("read_position").reply["announcements"] == [
        "Dark has men on 1, 2 and 3. Dark has a king on 30. Light has kings on 5 and 9."
    ]


def test_hints_name_what_they_point_at():
    page = FakePage("#play?opponent=5&fen=B:W17,19,28,29:B2,3,7,11").send("hint").wait(0)
    assert page.view["status"]["coach"] == "Look at the piece on 11, the glowing square."
    page = FakePage("#puzzles")
    move = solution(page)[0]
    assert f" on {move.start}," in page.send("hint").announcements[-1]
    assert page.send("hint").announcements[-1] == f"The arrow shows: {move.start} to {move.end}."


def test_a_hint_that_names_no_squares_is_spoken_with_them():
    page = FakePage("#play?opponent=2&fen=B:W13,15,18,21,28:B1,2,14,20,23").send("hint").wait(0)
    assert " on 1," in page.announcements[-1]
    assert "the marked piece" in page.send("hint").send("hint").view["status"]["coach"]
    assert page.announcements[-2:] == ["The arrow shows: 1 to 5.", "The marked square is 14."]


def test_the_coachs_demonstration_is_not_announced_as_the_game():
    page = FakePage("#play?fen=B:W17,22,25:B1,6,11").click(6, 9).wait(10)
    assert page.announcements[:5] == [
        "6 to 9.",
        "Suppose: 17 to 14.",
        "Suppose: 9 jumps to 18, taking 14.",
        "Suppose: 22 jumps to 8, taking 18 and 11.",
        "That was only to show you. The pieces are back where they were.",
    ]


def test_squares_may_be_typed_with_spaces():
    assert typed(FakePage(FRIEND), "11 15").moves == typed(FakePage(FRIEND), "11 - 15").moves == ["11-15"]


def test_a_drill_can_be_typed_read_out_and_hinted_by_ear():
    name = "two-kings-against-one"
    page = FakePage("#learn").send("focus", lesson=name)
    assert page.send("read_position").reply["announcements"][0].startswith("Dark has kings on ")
    assert typed(page, "99").view["lessons"][name]["text"].startswith("“99” is not a move.")
    hint = page.send("act", lesson=name).wait(1).view["lessons"][name]["board"]["routes"][0]
    assert page.announcements[-1] == "The arrow shows: {} to {}.".format(*hint)
    assert typed(page, "{}-{}".format(*hint)).view["lessons"][name]["board"]["last"]["path"] == hint
