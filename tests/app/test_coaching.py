import pytest

from fake_page import FakePage

TRAP = "#play?fen=B:W17,22,25:B1,6,11"
SHOT = "#play?opponent=5&fen=B:W17,19,28,29:B2,3,7,11"


def test_a_hint_comes_in_steps_and_goes_with_the_move():
    page = FakePage(SHOT).send("hint").wait(0)
    assert (page.board["hinted"], page.board["routes"]) == (11, [])
    assert page.send("hint").board["routes"] == [[11, 15]]
    assert "Play 11-15. It is a shot: you let Light jump" in page.send("hint").view["status"]["coach"]
    shown = page.press("Show me").wait(3.5).board
    assert ("21" in shown["pieces"], shown["numbered"], page.moves) == (True, True, [])
    assert page.click(11, 15).view["status"].get("coach") is None


def test_a_blunder_is_played_out_without_touching_the_game_and_can_be_taken_back():
    page = FakePage(TRAP).click(6, 9).wait(0)
    assert page.view["status"]["coach"].startswith("This allows a shot. Starting with the arrow, Light gives 1")
    assert (page.board["routes"], page.board["numbered"]) == ([[17, 14]], False)
    board = page.wait(5).board
    assert ("8" in board["pieces"], sorted(board["actual"]), page.moves) == (
        True,
        sorted(["1", "9", "11", "17", "22", "25"]),
        ["6-9"],
    )
    assert (page.send("undo").moves, page.view["status"].get("coach")) == ([], None)


def test_the_game_goes_on_by_itself_and_the_offer_stands_for_one_turn():
    page = FakePage(TRAP).click(6, 9).wait(10)
    assert (len(page.moves), page.buttons) == (2, ["Take it back"])
    assert page.view["status"]["coach"] == "You had a better move than your last one. You can still take it back."
    start = next(int(square) for square, found in page.board["destinations"].items() if found)
    assert page.click(start, page.board["destinations"][str(start)][0]["square"]).view["status"].get("coach") is None


def test_a_sound_move_draws_no_comment():
    assert FakePage().click(11, 15).wait(0).view["status"].get("coach") is None


@pytest.mark.parametrize(
    ("opponent", "setting", "on"),
    [(3, "auto", True), (4, "auto", False), (9, "on", True), (1, "off", False), ("friend", "on", False)],
)
def test_when_the_coach_marks_pieces_in_danger(opponent, setting, on):
    page = FakePage(f"#play?opponent={opponent}&fen=B:W19,24:B15,6")
    assert page.tell("setting", name="coach", value=setting).board.get("danger") == ([6, 15] if on else None)


def test_a_hint_is_still_offered_after_a_refused_move():
    page = FakePage().click(1)
    assert (page.view["status"]["refused"], page.view["can_hint"]) == ("blocked", True)


def test_at_the_first_levels_a_hint_points_at_the_board_and_names_no_square():
    page = FakePage("#play?opponent=1&fen=B:W19,24,29,30,31:B15,7,1,2,4")
    said = [page.send("hint").wait(0).view["status"]["coach"] for _ in range(3)]
    assert (any(map(str.isdigit, "".join(said))), page.board["numbered"]) == (False, False)
    assert ("was about to" in said[-1], page.board["pointed"]) == (True, [15])


def test_a_giveaway_in_a_won_game_draws_a_warning_and_the_offer_then_promises_no_result():
    page = FakePage("#play?opponent=5&fen=B:WK8:BK7,12,14,18,26,K32").tell("setting", name="coach", value="on")
    assert "3 pieces" in page.click(7, 11).wait(0).view["status"]["coach"]
    offer = page.wait(10).view["status"]["coach"]
    assert (offer.startswith("You played 7-11. This lets Light jump"), "win" in offer) == (True, False)
