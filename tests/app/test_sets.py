"""A teacher's set stays true on its way: its order, its range, its answers and its link."""

import json
import re
from random import Random

import pytest

from crownhead import read_pdn
from crownhead.coach.exercises.puzzles import puzzles_of
from crownhead.links.games import LinkError
from crownhead.links.records import packed
from crownhead.links.sets import ExerciseSet, exercise_of, read_set, write_set_link
from crownhead.text import ENGLISH, speaking
from fake_page import FakePage
from library import link, titles, upload
from practice import REPERTOIRE, SHOT, imported, play, title

PROBLEM = '[Result "1-0"] [FEN "B:W13,K15,28:BK1,5,20"]'
CUT = "That link could not be opened. It has been cut short"


def book(names):
    return "".join(SHOT.replace("Shot", name) for name in names)


def set_link(pdn, mode="problem", screen="exercise"):
    return write_set_link(screen, ExerciseSet("Set", [exercise_of("One", pdn, mode)]))


def answer(pdn, mode="problem"):
    return FakePage(set_link(pdn, mode, "worksheet")).wait(9).view["pages"][0][0]["answer"]


def tiles(page):
    (row,) = page.go("#practise").wait(1).view["sets"]
    return "".join(name for name, _ in page.send("open", source=row["source"]).view["dialog"]["tiles"])


# The order


@pytest.mark.parametrize(
    ("again", "order"), [("ABCD", "ABCD"), ("DAEBC", "DAEBC"), ("CBA", "CBA"), ("AXC", "AXCB"), ("ABAD", "ABDC")]
)
def test_a_book_that_is_imported_again_takes_the_order_of_its_file(again, order):
    page = upload(imported(book("ABC")), book(again).encode(), "book.pdn")
    assert ("".join(titles(page)), tiles(page.reload())) == (order, order)


def test_a_text_that_has_grown_and_is_pasted_again_is_one_set():
    page = FakePage("#games").send("paste", text=book("ABC")).wait(1)
    assert tiles(page.send("paste", text=book("ADBCE")).wait(1)) == "ADBCE"


def test_an_import_changes_no_other_book_and_the_same_file_changes_nothing():
    page = imported(book("ABC")).send("paste", text=book("DEF")).wait(1)
    before = dict(page.stores["imported"])
    upload(upload(page, book("ABC").encode(), "book.pdn"), book("CXA").encode(), "other.pdn")
    page.send("paste", text=book("YFZ")).wait(1)
    assert {key: page.stores["imported"][key] for key in before} == before


def test_progress_and_a_second_tab_follow_a_book_that_has_grown():
    page = play(imported(book("AB")).send("practise_report", index=0).send("start"), "5-9", "1x19")
    beside = page.new_tab("#games").wait(1)
    upload(page.go("#games"), book("CAB").encode(), "book.pdn").send("practise_report", index=0)
    assert (page.view["dialog"]["tiles"], titles(beside)) == ([["C", None], ["A", True], ["B", None]], list("CAB"))


def test_a_grown_book_keeps_its_order_under_another_name_and_through_a_backup():
    renamed = upload(imported(book("ABC")), book("ADBC").encode(), "new.pdn").send("practise_report", index=1)
    assert [title for title, _ in renamed.view["dialog"]["tiles"]] == list("ADBC")
    older, grown = imported(book("ABC")), upload(imported(book("ABC")), book("ADBC").encode(), "book.pdn")
    assert titles(upload(older, grown.send("back_up").wait(1).download.encode(), "backup.jsonl")) == list("ADBC")


# The range


def with_range(first, last):
    page = imported(book("ABCD")).send("practise_report", index=0)
    return page.send("span", name="first", text=first).send("span", name="last", text=last)


@pytest.mark.parametrize(
    ("first", "last", "names"), [("2", "3", "BC"), ("", "2", "AB"), ("3", "", "CD"), ("04", "99", "D")]
)
def test_the_link_and_the_worksheet_hold_the_range_that_is_typed(first, last, names):
    page = with_range(first, last)
    dialog = page.view["dialog"]
    assert (dialog["first"], dialog["last"], dialog["fault"]) == (first, last, "")
    for each in dialog["links"]:
        assert [exercise.title for exercise in FakePage(each["address"]).controller.sitting.chosen.exercises] == list(
            names
        )
    sheet = page.go(page.send("worksheet").reply["go"]).wait(9).view
    assert [item["title"] for item in sheet["pages"][0]] == list(names)


@pytest.mark.parametrize(("first", "last"), [("3", "2"), ("5", "9"), ("0", "2"), ("-1", "2"), ("1.5", "3"), ("1", "x")])
def test_a_range_that_names_nothing_gives_no_link_and_says_why(first, last):
    page = with_range(first, last)
    assert page.view["dialog"]["fault"] == "Choose numbers from 1 to 4, the lower one first."
    assert [each["address"] for each in page.view["dialog"]["links"]] == ["", ""]
    assert "go" not in page.send("worksheet").reply


def test_a_fen_is_taken_as_it_is_typed_and_play_on_a_faulty_one_does_nothing_later():
    page, fen = FakePage("#analyse").send("edit"), "w:wk32:b2,1"
    for end in range(len(fen) + 1):
        assert page.send("choose", name="fen", value=fen[:end]).desk["values"]["fen"] == fen[:end]
        if page.desk["fault"]:
            page.send("form", kind="opponent")
    assert page.view["dialog"] is None
    assert page.send("accept").board["pieces"] == {"32": "light-king", "1": "dark-man", "2": "dark-man"}


# The answers


@pytest.mark.parametrize("mark", ["?", "??", " $2", " $4", "! $2"])
def test_a_worksheet_leaves_out_a_move_that_is_marked_as_a_mistake(mark):
    assert answer(f"{PROBLEM} 1. 20-24{mark} (1. 5-9 13x6 2. 1x19) 28x19 *") == "5-9, 13x6, 1x19"
    assert answer(f"{PROBLEM} 1. 20-24{mark} 28x19 *").startswith("The engine’s line begins 5-9")
    lines = f"1. 11-15 22-18{mark} (1... 23-19 2. 9-13{mark} (2. 8-11)) 2. 15x22 *"
    assert answer(lines, "dark") == "1. 11-15 22-18 (1... 23-19 2. 8-11) 2. 15x22"
    assert answer(lines, "light") == "1. 11-15 23-19 2. 9-13 (2. 8-11)"


def test_a_worksheet_says_so_where_the_exercise_has_no_move_to_find():
    assert answer("1. 11-15? *", "dark") == "This line has no move for Dark."
    assert answer("1. 11-15 22-18? *", "light") == "This line has no move for Light."


def test_a_worksheet_stops_where_the_exercise_stops():
    assert answer('1. 11-15 /FEN "B:W32:B1"/ 2. 1-5 *', "dark") == "1. 11-15"


def marked_tree(chance):
    marks = ["", "", "", "!", "!?", "?!", "?", "??", " $1", " $2", " $4", " $6"]
    moves = "1. 11-15 (1. 9-14 22-17 (1... 22-18) 2. 11-15) 22-18 (1... 23-19 2. 8-11 (2. 9-13) 22-17) 2. 15x22 25x18 *"
    return re.sub(r"\d+[-x]\d+", lambda move: move[0] + chance.choice(marks), moves)


@pytest.mark.parametrize("mode", ["dark", "light", "book_dark", "problem"])
def test_every_line_of_an_answer_solves_the_exercise(mode):
    chance, solved = Random(1), 0
    for pdn in (marked_tree(chance) for _ in range(12)):
        if not (text := answer(pdn, mode))[0].isdigit():
            continue
        page, node = FakePage(set_link(pdn, mode)).wait(3), read_pdn(f"{text.replace(',', '')} *")[0].root
        for _ in range(4):
            game = page.controller.board.game
            node = next(each for each in node.walk() if each.position == game.position)
            if not node.children:
                break
            play(page, chance.choice(node.children).text)
        assert title(page) == "Solved!" or "has no move" in page.status, pdn
        solved += title(page) == "Solved!"
    assert solved > 5


# Links that are cut short


def cuts(address):
    return [address[:end] for end in range(address.index("?") + 2, len(address))]


def after_a_set():
    return play(FakePage(set_link(SHOT)), "5-9", "1x19").press("Finish")


def test_a_set_link_that_is_cut_anywhere_says_so_and_shows_nothing_of_the_last():
    page, whole = after_a_set(), set_link(REPERTOIRE, "dark")
    for address in cuts(whole):
        assert page.go(set_link(SHOT)).view["board"]
        for each in (page.go(address), FakePage(f"embed.html{address}")):
            assert (each.status[: len(CUT)], each.view["board"], each.view["result"]) == (CUT, None, ""), address
        sheet = page.go(set_link(SHOT, screen="worksheet")).wait(9).go(address.replace("exercise", "worksheet", 1))
        assert (sheet.wait(9).view["fault"][: len(CUT)], sheet.view["pages"]) == (CUT, [])
    assert title(page.go(whole)) == "Play Dark’s moves"


def test_a_cut_link_stays_in_the_address_for_a_reload_and_loses_nothing():
    page = after_a_set().go(set_link(REPERTOIRE)[:-9])
    assert "used_link" not in page.reply
    assert page.send("typed", text="11-15").wait(3).status.startswith(CUT)
    assert page.reload("#exercise").wait(1).view["result"] == "Set: 1 of 1 right at the first try."


def test_a_set_of_which_nothing_can_be_read_shows_nothing_of_the_last():
    page = after_a_set().go(set_link("1. 11-20 *"))
    assert (page.view["board"], page.view["result"], "not legal" in page.notices[0]) == (None, "", True)


@pytest.mark.parametrize("name", ["game", "position", "puzzle"])
def test_any_other_link_that_is_cut_says_so_in_place_of_the_board(name):
    page = FakePage("#analyse").click(11, 15)
    whole = f"#puzzles?id={puzzles_of('english')[3].key}" if name == "puzzle" else link(page, name)
    for address in cuts(whole):
        dialog, embedded = page.go(address).view["dialog"], FakePage(f"embed.html{address}").view
        assert (dialog["kind"], dialog["text"][: len(CUT)]) == ("refusal", CUT), address
        assert (embedded["board"], CUT in str(embedded)) == (None, True), address
    assert page.send("close").view["dialog"] is None
    assert page.go(address).go(whole).view["dialog"] is None


@pytest.mark.parametrize("screen", ["exercise", "worksheet"])
def test_a_change_of_language_says_it_again(screen):
    with speaking(ENGLISH):
        page = FakePage(set_link(SHOT, screen=screen)[:-9]).tell("language", tag="nl").wait(0)
    assert (page.view.get("fault") or page.status).startswith("Die link")


@pytest.mark.parametrize(
    "row", [["Shot", SHOT, "blindfold", ""], ["Shot", SHOT, "problem"], ["Shot", 1, "problem", ""]]
)
def test_a_set_with_a_row_that_is_no_exercise_is_refused(row):
    assert read_set(packed(json.dumps(["Set", ["Shot", SHOT, "problem", ""]]))).name == "Set"
    with pytest.raises(LinkError):
        read_set(packed(json.dumps(["Set", row])))
