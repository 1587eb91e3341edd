import re
from random import Random

import pytest

from crownhead import Engine, Game, Rules
from crownhead.coach.course.lessons import Drill
from crownhead.coach.exercises import kinds
from crownhead.coach.judge import finish
from crownhead.rules.variants import VARIANTS
from fake_page import FakePage
from guide import Reader, dark_to_move, lessons_of, perfect_move
from scratch_packs import ScratchPacks
from training.coach.truth import Hearing

DRILLS = {f"{game}-{name}": each for game in VARIANTS for name, each in lessons_of(game).items() if each.drill}
each_drill = pytest.mark.parametrize("lesson", DRILLS.values(), ids=DRILLS)


def reader_of(lesson):
    return Reader(lesson.name, FakePage(f"#learn?variant={lesson.rules.variant}")).alone()


def move(reader, *squares):
    reader.click(*squares).page.wait(5)
    return reader.view


def judged(game, must_win=True):
    """What is said against the last move."""
    before = game.copy()
    move, drill = before.undo(), Drill(game.rules, game.start_fen, "", "", None if must_win else 99)
    verdict = finish(kinds.drill(drill).judge(Engine(), before, move))
    return None if verdict.right else verdict.said.partition(".")[0]


@each_drill
def test_following_the_hints_completes_a_drill(lesson):
    reader, moves = reader_of(lesson), 0
    while reader.view["state"] == "asking":
        reader.act().page.wait(1)
        move(reader, *reader.view["board"]["routes"][0])
        moves += 1
    assert (reader.view["state"], reader.view["text"]) == ("right", lesson.drill.say)
    if lesson.drill.hold:
        assert moves == lesson.drill.hold
    else:
        assert reader.view["board"]["winner"] == lesson.rules.first
        promised = re.search(r"in (\w+) moves", lesson.drill.ask)
        assert not promised or moves == {"two": 2, "four": 4, "ten": 10}[promised[1]]
    view = reader.page.reload("#learn").view
    assert (view["lessons"][lesson.name]["finished"], view["done"]) == (True, 0)


def test_light_holds_out_for_as_long_as_the_lesson_says():
    reader, texts = Reader("two-kings-against-one"), []
    while reader.view["state"] == "asking":
        texts.append(move(reader, *perfect_move(reader.view["board"]["pieces"]).path)["text"])
    assert len(texts) == 10
    assert set(texts[:-1]) == {"You are getting closer."}


@each_drill
def test_a_first_move_is_stopped_exactly_when_the_tables_say_that_it_throws_the_result_away(lesson):
    reader = reader_of(lesson)
    moves = lesson.drill.start().legal_moves
    for first in Random(1).sample(moves, 3) if lesson.rules.flying_kings else moves:  # those kings have dozens
        game = lesson.drill.start()
        game.play(first)
        keeps = Engine().probe(game).result == ("draw" if lesson.drill.hold else "loss")
        assert move(reader, *first.path)["state"] == ("asking" if keeps else "wrong")
        reader.page.send("restart", lesson=lesson.name)


def test_a_losing_move_is_named_before_light_replies_and_can_be_taken_back():
    reader = Reader("first-position")
    start = reader.view["board"]["pieces"]
    reader.click(14, 17).page.wait(0)
    assert reader.view["text"] == "That loses. Light can now force a win. The arrow shows Light’s best reply."
    assert reader.view["board"]["routes"] == [[21, 14, 7]]
    assert (reader.act().view["state"], reader.view["board"]["pieces"]) == ("asking", start)
    assert "guide" not in reader.page.stores["state"]


def test_giving_up_the_extra_king_lets_the_win_go():
    game = Game(fen="B:WK32:BK14,K23")
    game.play("23-27")
    assert (judged(game), judged(game, must_win=False)) == ("That lets the win go", None)


def test_dawdling_is_stopped_while_the_win_can_still_be_had():
    reader, texts = Reader("two-kings-against-one"), []
    while reader.view["state"] == "asking":
        pieces = reader.view["board"]["pieces"]
        texts.append(move(reader, *((15, 10) if "15" in pieces else (10, 15)))["text"])
    assert "You can still win, but that brought you no closer." in texts
    assert "You are getting closer." not in texts[2:]
    assert texts[-1].startswith("That is too slow")
    reader.act()
    moves = len(texts) - 1
    while reader.view["state"] == "asking":
        move(reader, *perfect_move(reader.view["board"]["pieces"]).path)
        moves += 1
    assert reader.view["state"] == "right"
    assert moves in (39, 40)


@pytest.mark.parametrize(
    ("fen", "first_moves", "slip"),
    [("W:WK25:BK4,K18", ["25-21"], None), ("B:WK25:BK8,K18", ["8-4", "25-21"], "That is too slow")],
    ids=["capture on ply 80", "capture on ply 81"],
)
def test_the_last_of_the_forty_moves_may_be_the_capture(fen, first_moves, slip):
    game = Game(fen=fen)
    for text in [*first_moves, *["4-8", "21-25", "8-4", "25-21"] * 19, "18-22"]:
        game.play(text)
    assert judged(game) == slip


def test_a_drill_waits_for_the_tables_and_says_so(monkeypatch, tmp_path):
    site = ScratchPacks(tmp_path, monkeypatch, "english/tables")
    reader = Reader("two-kings-against-one")
    assert (move(reader, 15, 19)["state"], reader.act().view["action"]) == ("unavailable", None)
    assert "loading" in reader.view["text"]
    site.serve(reader.page, "failed")
    assert "have not arrived yet" in reader.view["text"]
    site.serve(reader.page.tell("prefetch"))
    assert reader.view["state"] == "asking"
    assert dark_to_move(reader.view["board"]["pieces"]).fen == "B:WK32:BK15,K18"


def test_a_drill_for_light_names_dark_as_the_other_side():
    drill = Drill(Game().rules, "W:WK10,K19:BK1", "", "")
    game = drill.start()
    verdict = finish(kinds.drill(drill).judge(Engine(), game, game.copy().play("10-6")))
    assert verdict.said == "That lets the win go. Dark can now hold a draw."


def test_the_sentence_checker_reads_every_verdict_and_finds_it_true():
    hearing = Hearing()
    hearing.hear_drills(Rules(), Random(1))
    assert (hearing.faults, hearing.tally["drills' verdicts"] > 0) == ([], True)
