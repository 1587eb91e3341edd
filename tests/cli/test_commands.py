import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from command import SHOT
from crownhead import Engine, Game, diagnose, read_pdn, review_game, write_pdn
from fake_page import FakePage
from library import upload

NOTED = """[Annotator "Ann"][FEN "B:W17,22,25:B1,6,11"]
{Before.} 1. 6-9!? {Mine.} $14 (1. 1-5 {Aside.} 17-13 (1... 25-21)) 17-14 2. 9x18 22x8 0-1"""


def objects(done):
    return [json.loads(line) for line in done.out.splitlines()]


def test_a_review_keeps_tags_comments_and_variations(crownhead):
    Path("in.pdn").write_text(NOTED)
    assert crownhead("review", "in.pdn", "-o", "out.pdn") == (0, "", "")
    [record], [before] = read_pdn(Path("out.pdn")), read_pdn(NOTED)
    played, aside, *_ = record.root.children
    assert (record.tags["Annotator"], record.tags["Result"], record.game.moves) == ("Ann", "0-1", before.game.moves)
    assert record.root.comment.startswith("Before. Dark’s accuracy")
    assert (played.mark, played.nags, played.comment[:25]) == ("!?", (14,), "Mine. This allows a shot.")
    assert (aside.comment, [node.text for node in aside.children]) == ("Aside.", ["17-13", "25-21"])
    assert crownhead("review", "out.pdn").out == Path("out.pdn").read_text(encoding="utf-8")


def test_a_review_is_the_librarys(crownhead):
    Path("in.pdn").write_text(SHOT + '[Event "Forfeit"] 1-0')
    record, forfeit = read_pdn(SHOT + '[Event "Forfeit"] 1-0')
    assert crownhead("review", "in.pdn").out == write_pdn([review_game(record.game).annotated(record), forfeit])
    first, second = objects(crownhead("review", "in.pdn", "--json", "--language", "nl"))
    assert (first["review"]["turning_point"], first["review"]["moves"][0]["mark"]) == (0, "blunder")
    assert ("Wit" in first["review"]["moves"][0]["text"], second["review"]) == (True, None)


def test_a_players_diagnosis_ends_the_review_and_leaves_it_pdn(crownhead):
    Path("in.pdn").write_text('[Black "Elm"] 1. 11-15 *\n' + SHOT * 5)
    done = crownhead("review", "in.pdn", "--player", "ann ash", "-o", "out.pdn")
    [expected] = diagnose([(read_pdn(SHOT)[0].game, "dark")] * 5)
    assert done.err.splitlines()[:2] == ["Diagnosis of Ash, Ann (games: 5)", f"1. {expected.text}"]
    assert "in.pdn: Game 6, move 1: 6-9." in done.err
    assert "\n% Diagnosis of Ash, Ann" in Path("out.pdn").read_text(encoding="utf-8")
    assert crownhead("convert", "out.pdn") == crownhead("review", "in.pdn")
    [weakness] = objects(crownhead("review", "in.pdn", "--player", "ash", "--json"))[-1]["diagnosis"]
    assert (weakness["theme"], weakness["count"], weakness["examples"][0]["game"]) == ("allowed_shot", 5, 6)


@pytest.mark.parametrize(("name", "status"), [("Ash", 0), ("Nobody", 1)])
def test_too_few_games_give_no_diagnosis(crownhead, name, status):
    Path("in.pdn").write_text(SHOT)
    done = crownhead("review", "in.pdn", "--player", name)
    assert (done.status, "% Too few games" in done.out) == (status, True)


def test_the_cores_share_one_deep_review(crownhead):
    Path("in.pdn").write_text("1. 9-13 22-18 2. 10-15 25-22 3. 6-10 *")
    alone = crownhead("review", "in.pdn", "--deep", "--json")
    assert (alone.status, len(objects(alone)[0]["review"]["moves"])) == (0, 5)
    assert crownhead("review", "in.pdn", "--deep", "--json", "-j", 2) == alone


def test_analysis_deepens_to_the_engines_own_answer(crownhead):
    *earlier, last = objects(crownhead("analyse", "11-15 23-19", "--depth", 12, "--lines", 2, "--json"))
    depths = [each["depth"] for each in (*earlier, last)]
    assert (depths, len(depths) > 2, depths[-1]) == (sorted(set(depths)), True, 12)
    assert [each["final"] for each in (*earlier, last)] == [False] * len(earlier) + [True]
    thought = Engine().analyse(read_pdn("11-15 23-19")[0].game, lines=2, depth=12)
    thought.finish()
    assert [(line["score"], line["moves"][0]) for line in last["lines"]] == [
        (f.score, str(f.move)) for f in thought.lines
    ]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["W:WK19,K23:B12,K28"], "Endgame tables: Light wins."),
        (["W:W:B5"], "Dark wins"),
        (["W:W31-50:B1-19", "--nodes", 3000], "Light is ahead by"),
        (["start", "--variant", "russian", "--language", "ru", "--seconds", 0.01], "Русские шашки"),
    ],
)
def test_analysis_in_words(crownhead, arguments, said):
    done = crownhead("analyse", *arguments)
    assert (done.status, said in done.out, done.err) == (0, True, "")


def test_several_positions_are_analysed_and_a_bad_one_is_reported(crownhead):
    done = crownhead("analyse", "W:Wb6:Bc7,f6\nW:W99:B1\nW:W31-50:B1-20", "--depth", 2, "--json")
    assert [each["variant"] for each in objects(done)] == ["russian", "international"]
    assert (done.status, done.err[:14]) == (1, "Line 2, game 2")


@pytest.mark.parametrize("command", ["analyse", "diagram"])
@pytest.mark.parametrize(
    ("position", "said"), [("hello", "neither a FEN"), ("B:W21:B21", "two pieces"), ("11-15 1-2", "not legal")]
)
def test_a_bad_position_is_named(crownhead, command, position, said):
    done = crownhead(command, position)
    assert (done.status, done.out, said in done.err) == (2, "", True)


def test_a_diagram(crownhead):
    picture = ElementTree.fromstring(crownhead("diagram", "W:Wc3:BKh8", "--numbers", "--language", "nl").out)
    texts = [each.text for each in picture if each.text]
    assert (texts[0], texts[1], texts[-1]) == ("W:Wc3:BKh8", "b8", "Wit aan zet")
    assert crownhead("diagram", "start", "--bottom", "light").out != crownhead("diagram", "start").out


def test_puzzles_are_found_once_and_practise_takes_them(crownhead):
    Path("in.pdn").write_text(SHOT * 2)
    done = crownhead("puzzles", "in.pdn")
    [problem] = read_pdn(done.out)
    assert (problem.tags["Event"], problem.result) == ("Ash, Ann – Birch, move 1", "0-1")
    page = upload(FakePage("#games"), done.out.encode())
    [row] = page.view["rows"]
    page.send("open", store=row["store"], key=row["key"]).wait(1)
    assert (row["verdict"], page.screen) == ("Problem", "exercise")
    assert list(map(str, problem.game.moves)) == ["17-14", "9x18", "22x15x8"]


def test_traps_are_one_move_away_from_the_game(crownhead):
    Path("in.pdn").write_text('[FEN "B:W17,22,25:B1,6,11"] *')
    assert "--traps" in crownhead("puzzles", "in.pdn").err
    trap = Game(fen="B:W17,22,25:B1,6,11")
    trap.play("6-9")
    assert trap.fen in [each["fen"] for each in objects(crownhead("puzzles", "in.pdn", "--traps", "--json"))]
