"""The analysis board and the position editor."""

import json
import random
from pathlib import Path

import pytest

from crownhead import Game, read_pdn
from crownhead.app.analyse.opinion import score_view
from crownhead.engine.scores import KNOWN, WIN
from crownhead.rules.position import Side
from fake_page import FakePage, place
from training.bench.collection import repertoire

STORED = Path(__file__).parents[1] / "data" / "stored"
ANNOTATED = '[Event "Notes"] 1. 11-15 {Best [%clk 0:01:00]} (1. 9-13 $2 22-18) (1. 10-14) 23-19 2. 8-11 1-0'


def opened(pdn):
    page = FakePage("#games").send("paste", text=pdn).wait(1)
    return page.send("open", **place(page.view["rows"][0]))


def written(parts):
    """The tree as the page shows it."""
    return " ".join(
        f"({written(part['variation'])})"
        if "variation" in part
        else part.get("comment") or part.get("label") or part["number"] + part["text"]
        for part in parts
    )


def tree(page):
    return written(page.desk["tree"])


def think(page):
    """Until the engine has something to say. The test's clock moves only when it is told to."""
    while not page.desk["engine"]["lines"]:
        page.time += 1
        page.tell("tick")
    return page.desk["engine"]


def test_a_record_shows_its_variations_comments_and_glyphs():
    assert tree(opened(ANNOTATED)) == "1.11-15 Best (1.9-13? 22-18) (1.10-14) 1...23-19 2.8-11"


def test_moving_about_the_tree():
    page = opened(ANNOTATED)
    visited = [
        page.send(kind, **fields).board.get("last", {}).get("path")
        for kind, fields in [
            ("step", {"plies": 99}),
            ("switch", {"direction": 1}),
            ("step", {"plies": 1}),
            ("switch", {"direction": 1}),
            ("switch", {"direction": 1}),
            ("step", {"plies": -99}),
            ("go", {"node": 5}),
        ]
    ]
    assert visited == [[8, 11], [9, 13], [22, 18], [10, 14], [11, 15], None, [22, 18]]


def test_following_a_game_changes_nothing_and_the_first_change_makes_a_study():
    page = opened(ANNOTATED)
    imported = json.dumps(page.stores["imported"])
    assert "studies" not in page.click(11, 15).stores
    page.click(22, 18, 15, 22)
    assert tree(page).endswith("1...23-19 (1...22-18 2.15x22) 2.8-11")
    assert (len(page.stores["studies"]), json.dumps(page.stores["imported"])) == (1, imported)


def test_a_study_is_changed_in_place_and_outlives_a_new_board():
    page = FakePage("#analyse").click(11, 15).send("new").go("#games")
    page.send("open", **place(page.view["rows"][0])).click(9, 13)
    assert (tree(page), len(page.stores["studies"])) == ("1.11-15 (1.9-13)", 1)


def test_notes_promotion_deletion_and_undo():
    page = opened(ANNOTATED).send("go", node=5)
    page.send("form", kind="note").send("enter", name="comment", value='a "}" <b>\n*')
    page.send("enter", name="mark", value="!").send("close")
    assert tree(page.send("promote")) == '1.9-13? (1.11-15 Best 1...23-19 2.8-11) (1.10-14) 1...22-18! a "}" <b> *'
    assert tree(page.reload("#analyse")) == (before := tree(page))
    assert tree(page.send("step", plies=-1).send("prune")).startswith("1.11-15 Best (1.10-14)")
    assert (tree(page.send("undo")), page.board["last"]["path"]) == (before, [9, 13])


def test_details_become_tags():
    page = FakePage("#analyse?variant=international").send("form", kind="details")
    page.send("enter", name="White", value='A "B"').send("enter", name="result", value="1-0").press("Done")
    [record] = read_pdn(page.send("share").view["dialog"]["pdn"])
    assert (page.desk["title"], record.tags["White"], record.tags["Result"]) == ('A "B" – Dark', 'A "B"', "2-0")


def test_a_refused_move_says_why():
    page = FakePage("#analyse?fen=B:W18,32:B15,1").click(1, 5)
    assert page.desk["fault"]
    assert page.status.startswith("You must jump")


def test_version_1_opens_whole_and_a_damaged_one_is_set_aside():
    stored = json.loads((STORED / "analysis-1.json").read_text())
    page = FakePage("#analyse", {"state": {"analysis": stored}})
    assert (tree(page), page.board["last"]["path"], page.desk["bottom"]) == (
        "1.11-15 (1.9-13 Edinburgh)",
        [9, 13],
        "light",
    )
    damaged = {**stored, "pdn": "1. 1-2 *"}
    assert list(FakePage("#analyse", {"state": {"analysis": damaged}}).stores["unreadable"].values()) == [damaged]


def test_the_engine_shows_its_best_lines_with_arrows():
    page = FakePage("#analyse?fen=B:W17,26:B10,13")
    engine = think(page)
    assert [line["move"] for line in engine["lines"]] == ["13x22x31"]
    assert (engine["lines"][0]["meaning"], engine["share"]) == ("Dark wins in one move", 1)
    assert page.board["advice"] == [[13, 22, 31]]
    assert page.send("move", text="13x22x31").status.startswith("Dark wins")


def test_the_engine_s_opinion_goes_with_its_position_and_can_be_switched_off():
    page = FakePage("#analyse")
    assert think(page)["depth"].startswith("Depth")
    assert (page.click(11, 15).desk["engine"]["lines"], page.board["advice"]) == ([], [])
    assert think(page)["lines"][0]["text"].startswith("1...")
    assert "wake" not in page.send("engine").reply
    assert "wake" not in page.reload("#analyse").reply


@pytest.mark.parametrize(
    ("score", "turn", "side", "text"),
    [
        (0, "dark", None, "0.00"),
        (-35, "dark", "light", "+0.35"),
        (120, "light", "light", "+1.20"),
        (KNOWN + 5, "dark", "dark", "wins"),
        (WIN - 5, "dark", "dark", "in 3"),
        (4 - WIN, "dark", "light", "in 2"),
    ],
)
def test_scores_say_whose_advantage_it_is(score, turn, side, text):
    view = score_view(score, Side(turn))
    assert (view["side"], view["score"]) == (side, text)


def test_book_moves_opening_names_and_table_verdicts():
    page = FakePage("#analyse")
    assert "11-15" in [move["move"] for move in page.desk["engine"]["book"]]
    assert page.click(11, 15, 22, 18).desk["opening"] == "Opening: Single Corner"
    assert page.go("#analyse?fen=W:WK32:BK1,K2").desk["engine"]["verdict"] == "Endgame tables: Dark wins."
    assert page.go("#analyse?fen=W:WK32:BK1").desk["engine"]["verdict"] == "Endgame tables: a draw."


def test_the_library_s_moves_from_a_position_count_transpositions_and_not_studies():
    games = [
        "1. 11-15 24-20 2. 9-13 22-18 1-0",
        "1. 9-13 24-20 2. 11-15 22-18 0-1",
        "1. 9-13 24-20 2. 11-15 28-24 1/2-1/2",
        "1. 9-13 24-20 2. 11-15 *",
        "1. 10-14 1-0",
        '[GameType "23"] 1. 9-13 24-20 2. 11-15 28-24 1-0',
    ]
    page = opened("\n".join(games)).send("step", plies=3).click(21, 17).send("step", plies=-1)
    rows = page.send("tab", library=True).desk["explorer"]["rows"]
    assert [(row["move"], row["games"], row["scores"]) for row in rows] == [
        ("22-18", 2, [1, 0, 1]),
        ("28-24", 1, [0, 1, 0]),
    ]
    assert (page.send("games").screen, page.view["count"]) == ("games", "4 of 7")
    assert page.send("open", **place(page.view["rows"][1])).board["last"]["path"] == [11, 15]


def test_from_play_to_analysis_and_on_against_any_level():
    page = FakePage("#play?opponent=friend").click(11, 15, 23, 19).send("browse", ply=1).send("analyse")
    assert (page.screen, tree(page), page.board["last"]["path"]) == ("analyse", "1.11-15 23-19", [11, 15])
    page.send("form", kind="opponent").send("enter", name="level", value="4").send("enter", name="side", value="dark")
    page.press("Play").wait(2)
    assert (page.screen, page.view["top"]["role"][-1], len(page.moves)) == ("play", "4", 1)
    assert len(page.stores["games"]) == 2


def test_a_record_can_be_analysed_past_an_automatic_draw():
    page = opened('[GameType "21"][FEN "B:WK32:BK1"] ' + "1-5 32-28 5-1 28-32 " * 21).send("step", plies=99)
    assert page.click(1, 6).board["last"]["path"] == [1, 6]


SHUFFLE = '[GameType "21"][FEN "B:WK32,K31:BK1,K2"] ' + "1-5 32-28 5-1 28-32 " * 750


def test_a_long_game_is_shown_a_stretch_at_a_time():
    page = opened(SHUFFLE)
    assert tree(page).startswith("1.1-5 32-28")
    page.send("go", node=page.desk["tree"][-1]["hidden"])
    assert (page.desk["node"], tree(page)[:20], tree(page)[-11:]) == (81, "Earlier moves 21.1-5", "Later moves")
    assert tree(page.send("step", plies=10**6).send("step", plies=-2)).endswith("1500.5-1 28-32")
    again = page.send("flip").reload("#analyse")
    assert (again.desk["node"], again.desk["bottom"], again.board["pieces"]) == (2998, "light", page.board["pieces"])


def test_a_step_in_a_large_tree_sends_and_stores_no_more_than_in_a_game():
    def cost(page):
        page.send("engine").send("step", plies=8)
        return len(json.dumps(page.send("step", plies=1).reply))

    assert cost(opened(repertoire(5000))) < 1.5 * cost(opened(repertoire(150)))


def test_every_move_of_a_large_tree_can_be_reached_from_what_is_shown():
    def nodes(parts):
        for part in parts:
            yield from nodes(part["variation"]) if "variation" in part else [part.get("node", part.get("hidden"))]

    page, seen, waiting = opened(repertoire(700)).send("engine"), {0}, [0]
    while waiting:
        page.send("go", node=(node := waiting.pop()))
        shown = set(nodes(page.desk["tree"]))
        assert node in shown | {0}
        waiting += shown - seen
        seen |= shown
    assert len(seen) == 701


def test_the_draw_count_is_kept_far_into_a_long_game():
    moves = "1-5 32-28 5-1 28-32 " * 100 + "4-8 " + "32-28 1-5 28-32 5-1 " * 20
    page = opened(f'[GameType "21"][FEN "B:WK32:BK1,4"] {moves}').send("step", plies=480)
    assert page.status == "Dark to move."
    assert page.send("step", plies=1).status.startswith("A draw")


def editor():
    return FakePage("#analyse").send("edit").send("choose", name="fill", value=False)


def test_setting_up_a_position():
    page = editor().click(1, 5, 5)
    for name, value in [("tool", "light-king"), ("turn", "light"), ("flying_kings", True)]:
        page.send("choose", name=name, value=value)
    page.click(32, 9).send("choose", name="tool", value="erase").click(9, None).send("accept")
    assert (page.board["pieces"], page.status) == ({"1": "dark-man", "32": "light-king"}, "Light to move.")
    assert page.desk["game"]["label"].endswith("Flying kings")
    assert [study["fen"] for study in page.stores["studies"].values()] == ["W:WK32:B1"]


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        ("B:W:B", "no pieces on the board"),
        ("B:W:B1", "Light has no pieces"),
        ("B:W20:B30", "man on 30 is on its crowning row"),
        ("B:W32:B1-13", "13 pieces"),
        ("B:W32:B28", "would be over"),
        ("B:W51:B1", "no square 51"),
    ],
)
def test_an_impossible_position_says_what_is_wrong_and_goes_nowhere(fen, cause):
    page = editor().send("choose", name="fen", value=fen).send("accept").send("form", kind="opponent").send("play")
    assert page.desk["fault"]
    assert cause in page.status


def test_another_board_size_starts_from_its_own_position_and_cancel_changes_nothing():
    page = editor().send("choose", name="variant", value="international")
    assert len(page.board["pieces"]) == 40
    assert len(page.send("cancel").board["pieces"]) == 24


def test_random_use_keeps_the_board_the_tree_and_the_store_in_step():
    chance, page = random.Random(1), opened(ANNOTATED)
    for _ in range(300):
        fen = page.send("share").view["dialog"]["fen"]
        page.send("close")
        moves = [("move", {"text": str(move)}) for move in Game(fen=fen).legal_moves]
        others = [("step", {"plies": -3}), ("switch", {"direction": 1}), ("promote", {}), ("prune", {}), ("undo", {})]
        kind, fields = chance.choice(moves + others)
        page.send(kind, **fields)
    again = page.reload("#analyse")
    assert (again.board["pieces"], again.desk["node"]) == (page.board["pieces"], page.desk["node"])
    assert tree(again).count("-") == tree(page).count("-") > 20
