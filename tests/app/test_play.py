import random

import pytest

from crownhead.openings import deck
from fake_page import FakePage
from positions import ALL_RULES, pieces_of, rules_id

FRIEND = "#play?opponent=friend"
STATES = ("can_undo", "can_claim", "ended")
SHUFFLE = (1, 5, 32, 28, 5, 1, 28, 32)


def test_a_first_visit_is_a_gentle_game_ready_for_its_first_move():
    page = FakePage()
    assert (page.status, page.view["dialog"], page.stores) == ("Your turn, Dark.", None, {})
    assert (page.view["top"]["name"], page.view["top"]["role"]) == ("Clover the Rabbit", "Light · level 2")
    assert [square for square, found in page.board["destinations"].items() if found] == ["9", "10", "11", "12"]


def test_the_computer_takes_a_moment_and_less_when_forced():
    page = FakePage().click(11, 15).wait(0.5)
    assert (page.status, page.moves) == ("Light is thinking…", ["11-15"])
    assert len(page.wait(0.6).moves) == 2
    assert FakePage("#play?opponent=5&fen=B:W22,32:B15,1").click(15, 18).wait(0.4).moves == ["15-18", "22x15"]


def test_the_computer_moves_first_when_the_player_takes_the_second_side():
    page = FakePage().new_game(side="second").wait(2)
    assert (len(page.moves), page.view["bottom"]["side"], page.view["can_undo"]) == (1, "light", False)


def test_a_click_while_the_computer_thinks_says_so():
    assert FakePage().click(11, 15, 9).status.startswith("It is Light’s turn")


def test_move_now_answers_at_once():
    page = FakePage("#play?opponent=10").click(11, 15).send("move_now").wait(0)
    assert (len(page.moves), page.time) == (2, 0)


@pytest.mark.parametrize("interrupt", [lambda page: page.send("undo"), FakePage.new_game])
def test_a_stale_answer_is_never_played(interrupt):
    page = FakePage("#play?opponent=9").click(11, 15).tell("tick")
    interrupt(page).time += 5
    page.tell("tick").send("move_now").wait(0)
    assert (page.moves, page.status) == ([], "Your turn, Dark.")


def test_the_computer_rests_while_the_tab_is_hidden():
    page = FakePage().click(11, 15).tell("visibility", hidden=True).wait(5)
    assert page.moves == ["11-15"]
    assert len(page.tell("visibility", hidden=False).wait(2).moves) == 2


def test_undo_and_redo_go_by_the_players_turns_and_survive_a_reload():
    page = FakePage().click(11, 15).wait(2)
    played = page.moves
    page = page.send("undo").reload()
    assert (page.moves, page.buttons) == ([], ["Redo"])
    assert page.send("redo").moves == played
    assert "Redo" not in page.send("undo").click(9, 13).wait(2).buttons


def test_undo_and_redo_work_after_the_end():
    page = FakePage("#play?fen=B:W17:B14").click(14, 21)
    assert (page.status, page.view["status"]["title"]) == ("Dark wins: Light has no pieces left.", "You won!")
    assert page.send("undo").view["ended"] is False
    assert page.send("redo").view["status"]["title"] == "You won!"


def test_resigning_asks_first_and_can_be_undone():
    page = FakePage(FRIEND).click(11, 15).send("resign")
    assert page.view["dialog"]["title"] == "Who resigns?"
    assert page.send("close").send("resign_as", side="dark").view["ended"] is False
    assert page.resign().reload().status == "Dark wins: Light resigned."
    assert (page.send("undo").status, page.moves) == ("Light to move.", ["11-15"])
    assert page.reload().send("redo").status == "Dark wins: Light resigned."


def test_a_friend_is_asked_about_a_draw_and_the_computer_judges_it():
    assert FakePage(FRIEND).send("draw").press("Accept").status == "A draw, agreed by both players."
    assert FakePage().send("draw").wait(0).status == "Light declines the draw and plays on. Your turn, Dark."
    assert FakePage("#play?fen=B:W32:B1-6").send("draw").wait(0).status == "A draw, agreed by both players."


def test_a_third_repetition_can_be_claimed():
    page = FakePage(FRIEND + "&fen=B:WK32:BK1").click(*SHUFFLE)
    assert not page.view["can_claim"]
    assert page.click(*SHUFFLE).buttons == ["Claim a draw"]
    assert page.send("draw").status == "A draw: the same position came up three times."


@pytest.mark.parametrize(("fen", "claims"), [("B:WK32:BK1", True), ("B:WK32,K30,K29:BK1", False)])
def test_the_computer_claims_a_repetition_unless_it_is_winning(fen, claims):
    stores = FakePage(f"{FRIEND}&fen={fen}").click(*SHUFFLE * 2).stores
    for game in (stores["state"]["game"], *stores["games"].values()):
        game["computer"] = {"side": "light", "level": 3}
    page = FakePage(stores=stores).click(1, 5).wait(0)
    assert (page.view["ended"]) == claims
    assert page.send("undo").status.startswith("Your turn")


def test_the_countdown_shows_for_the_last_ten_moves():
    page = FakePage(FRIEND + "&fen=B:WK32:BK1").click(*SHUFFLE * 14, 1, 5, 32, 28, 5, 1)
    assert page.view["countdown"] == ""
    assert page.click(28, 32).view["countdown"].startswith("Drawn in 10 moves")
    assert page.click(*SHUFFLE * 5).status == "A draw: 40 moves each with no capture and no man moved."


def test_the_view_marks_forced_pieces_a_half_entered_jump_and_what_was_taken():
    page = FakePage(FRIEND + "&fen=B:W14,K23,32:B9,1")
    assert (page.status, page.board["forced"]) == ("Dark to move. You must jump.", [9])
    board = page.click(9, 18).board
    assert (board["pieces"]["18"], board["pieces"]["14"], board["jumped"]) == ("dark-man", "light-man", [14])
    assert "18" not in page.send("cancel").board["pieces"]
    assert page.click(9, 27).board["last"] == {"path": [9, 18, 27], "taken": {"14": "light-man", "23": "light-king"}}
    assert page.view["bottom"]["taken"] == ["light-king", "light-man"]


def test_no_piece_is_marked_as_forced_when_captures_are_optional():
    page = FakePage(FRIEND + "&rules=captures_optional&fen=B:W14:B9")
    assert (page.status, page.board["forced"]) == ("Dark to move.", [])
    assert page.view["game"]["label"] == "English draughts · Optional captures"


def test_stepping_through_the_moves_leaves_the_game_alone():
    page = FakePage(FRIEND).click(11, 15, 23, 19).send("step", plies=-1)
    assert ("23" in page.board["pieces"], "destinations" in page.board, len(page.moves)) == (True, False, 2)
    assert page.send("step", plies=-5).view["ply"] == 0
    assert page.click(9, 13).moves == ["11-15", "23-19", "9-13"]


def test_a_link_is_used_once_and_the_game_that_it_displaced_is_kept():
    page = FakePage().click(11, 15).reload("#play?variant=russian&opponent=7&fen=B%3AWa1%3ABKb8")
    assert page.reply["used_link"][1] == "#play"
    assert (page.status, page.view["top"]["role"][-7:]) == ("Your turn, Dark.", "level 7")
    assert sorted(game["moves"] for game in page.stores["games"].values()) == [[], ["11-15"]]
    assert page.reload().view == page.view


def test_a_bad_link_says_why_and_leaves_the_game():
    page = FakePage(FRIEND).click(11, 15).reload("#play?fen=B:W40:B1")
    assert "no square 40" in page.status
    assert page.moves == ["11-15"]


def test_the_dialog_offers_only_what_applies_and_remembers_what_was_started():
    page = FakePage().send("setup").send("choose", name="flying_kings", value=True)
    assert page.view["dialog"]["ballots"] == []
    assert page.send("choose", name="variant", value="italian").view["dialog"]["house_rules"] == []
    assert page.send("start").view["game"]["label"] == "Italian draughts"
    page.send("setup").send("choose", name="variant", value="pool").send("close")
    assert page.reload().send("setup").view["dialog"]["choices"]["variant"] == "italian"


def test_a_ballot_is_played_for_both_sides_and_cannot_be_undone():
    page = FakePage().new_game(ballot="1", side="second")
    assert (page.moves, page.view["can_undo"]) == (["9-13", "21-17", "5-9"], False)
    assert page.view["opening"] == "Ballot 1 · Opening: Edinburgh"
    assert page.send("rematch").view["bottom"]["side"] == "dark"


def test_random_ballots_come_from_the_deck():
    page = FakePage()
    drawn = {page.new_game(ballot="random").stores["state"]["game"]["ballot"] for _ in range(10)}
    assert len(drawn) > 5
    assert drawn <= set(deck())


def test_three_losses_suggest_the_level_below_and_one_game_counts_once():
    page = FakePage().click(11, 15)
    for _ in range(3):
        assert page.resign().buttons == ["Rematch"]
        page.send("undo")
    page.send("redo")
    for _ in range(2):
        page.send("rematch").click(11, 15).resign()
    assert page.reload().buttons == ["Rematch", "Try Pip"]
    assert page.press("Try Pip").view["top"]["face"] == 1


def test_a_muted_game_makes_no_sound():
    assert FakePage().resign().reply["sound"] == "end"
    assert "sound" not in FakePage().tell("setting", name="sound", value=False).resign().reply


@pytest.mark.parametrize("rules", ALL_RULES, ids=rules_id)
def test_random_input_keeps_the_board_the_game_and_the_store_in_step(rules):
    chance = random.Random(4)
    page = FakePage().new_game(variant=rules.variant, clock="1+1", **dict.fromkeys(rules.house_rules, True))
    assert page.send("rules").view["dialog"]["title"] == page.view["game"]["label"]
    buttons = ["undo", "redo", "redo", "cancel", "move_now", "flip", "draw", "resign", "agree", "close"]
    for _ in range(300):
        hinted = page.board.get("destinations", {})
        squares = [found["square"] for found in hinted.get(str((page.board.get("trail") or [0])[-1]), [])]
        squares = squares or [int(square) for square, found in hinted.items() if found]
        if squares and chance.random() < 0.8:
            page.click(chance.choice([*squares, *squares, chance.choice(rules.board.squares)]))
        else:
            page.send(chance.choice(buttons)).wait(chance.choice([0, 2]))
        if len(page.board.get("trail", [])) < 2:
            pieces = pieces_of(page.controller.played.game)
            assert page.board["pieces"] == {
                str(square): f"{side}-{'king' if king else 'man'}" for square, (side, king) in pieces.items()
            }
    reloaded = page.reload()
    assert (reloaded.moves, reloaded.notices) == (page.moves, [])
    assert [reloaded.view[name] for name in STATES] == [page.view[name] for name in STATES]
    assert reloaded.controller.played.can_redo == page.controller.played.can_redo


@pytest.mark.parametrize(("address", "opener"), [("#play", "setup"), ("#play", "resign"), ("#puzzles", "share")])
def test_a_dialog_closes_when_its_screen_is_left_but_not_when_the_tab_is_hidden(address, opener):
    page = FakePage(address).send(opener)
    page.tell("visibility", hidden=True)
    page.tell("visibility", hidden=False)
    assert page.view["dialog"]
    assert page.go("#learn").go(address).view["dialog"] is None
