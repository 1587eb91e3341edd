"""What is said once, by name, and kept in its place."""

from base64 import b64encode

import pytest

from crownhead.text import speaking
from fake_page import FakePage
from won_game import about_to_win

LAST_JUMP = "fen=B:W14:B10"


def ending(page):
    return page.view["ending"]["title"], page.view["ending"]["why"]


def test_the_ending_says_who_won_and_why_by_name():
    assert ending(FakePage(f"#play?opponent=2&{LAST_JUMP}").click(10, 17)) == ("You won!", "Clover has no pieces left.")
    assert ending(FakePage().resign()) == ("Clover wins", "You resigned.")
    timed = FakePage().new_game(clock="1+1").click(11, 15).wait(100)
    assert ending(timed) == ("Clover wins", "You ran out of time.")
    friends = FakePage().new_game(opponent="friend", first_friend="Ann: 7", second_friend="Ben")
    assert ending(friends.resign()) == ("Ben wins", "Ann: 7 resigned.")
    nameless = FakePage(f"#play?opponent=friend&{LAST_JUMP}").click(10, 17)
    assert ending(nameless) == ("Dark wins", "Light has no pieces left.")
    drawn = FakePage("#play?opponent=friend").send("draw").press("Accept")
    assert ending(drawn) == ("It’s a draw", "Both players agreed.")


def test_the_ending_counts_the_moves_that_the_review_marks():
    page = FakePage().new_game(level=6).tell("setting", name="coach", value="off")
    game = page.controller.played.game
    while not game.outcome and len(game.moves) < 30:
        page.click(*game.legal_moves[0].path).wait(3)
    text = (page if game.outcome else page.resign()).wait(5).view["ending"]["lapse"]["text"]
    count = int(text.removesuffix(" moves are worth another look."))
    assert f"{count} " in page.send("review").wait(5).view["card"]["text"]


def test_a_winner_is_not_asked_whether_they_are_new_to_the_game():
    stores, path = about_to_win()
    page = FakePage(stores=stores)
    page.shell.host.returning = False  # as on a first visit
    assert "invitation" in page.resign().send("rematch").view["status"]
    page = FakePage(stores=stores)
    page.shell.host.returning = False
    assert "invitation" not in page.click(*path).send("rematch").view["status"]


def test_a_forced_jumps_hint_says_so_once():
    page = FakePage("#play?opponent=5&fen=B:W14,32:B9,1")
    for _ in range(3):
        status = page.send("hint").wait(0).view["status"]
        assert f"{status['text']} {status['coach']}".count("must jump") == 1


def test_new_game_says_what_is_folded_away():
    page = FakePage().send("setup")
    assert [page.view["dialog"][name] for name in ("house_rules_chosen", "options_chosen")] == [
        "None",
        "Dark · No clock",
    ]
    for name, value in {"side": "second", "clock": "3+2", "ballot": "68"}.items():
        page.send("choose", name=name, value=value)
    assert page.view["dialog"]["options_chosen"] == "Light · 3 + 2 · Ballot 68"
    dialog = page.send("choose", name="flying_kings", value=True).view["dialog"]
    assert (dialog["house_rules_chosen"], dialog["options_chosen"]) == ("Flying kings", "Light · 3 + 2")


def place(page):
    return page.view["game"]["chosen"], page.view["number"], page.view["words"]


def test_the_browser_of_openings_keeps_its_place_over_a_reload():
    page = FakePage("#openings?ballot=5")
    assert page.reply["used_link"] == ["#openings?ballot=5", "#openings"]
    assert place(page.reload("#openings")) == ("english", 5, "")
    assert place(page.send("search", words="doctor").send("pick", number=68).reload("#openings")) == (
        "english",
        68,
        "doctor",
    )
    assert place(page.send("game", variant="russian").send("step", places=2).reload("#openings")) == ("russian", 3, "")
    elsewhere = page.reload("#play").send("game", variant="international")
    assert place(elsewhere.reload("#openings")) == ("international", 1, "")


@pytest.mark.parametrize(
    ("name", "data", "said"),
    [
        ("IMG_0042.JPG", b"\xff\xd8\xff\xe0\0\x10JFIF\0" + bytes(range(256)), "cannot read pictures"),
        ("diagram.svg", b'<svg xmlns="http://www.w3.org/2000/svg"></svg>', "cannot read pictures"),
        ("misnamed.png", b'[GameType "21"] 1. 11-15 *', "imported"),
    ],
    ids=["photo", "svg", "misnamed"],
)
def test_a_picture_is_refused_as_a_picture(name, data, said):
    page = FakePage("#games").send("file", name=name, size=len(data), offset=0, data=b64encode(data).decode())
    assert said in page.wait(5).view["reports"][0]["text"].lower()


def test_an_opening_is_called_one_once():
    page = FakePage("#play?opponent=friend&variant=international&moves=32-28.18-23")
    assert page.view["opening"] == "Chefneux Opening"
    with speaking("ru"):
        assert page.send("cancel").view["opening"] == "Дебют Шефнё"
    assert FakePage().click(11, 15).view["opening"] == "Opening: Old Faithful"
