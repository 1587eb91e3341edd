"""The computer's character: its habit, its reactions, and its offers."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from crownhead import Engine, Game, Rules, Side
from crownhead.app.play import reactions
from crownhead.app.play.reactions import Event, reaction_to
from crownhead.engine.habits import Habit
from crownhead.engine.levels import LEVELS
from crownhead.store.played_game import PACE, PlayedGame
from crownhead.store.saved_game import write_game
from crownhead.text import area_of, languages, say, speaking
from fake_page import FakePage

EVENTS = [each for each in (*vars(reactions).values(), *reactions.ENDINGS.values()) if isinstance(each, Event)]
LOST = "B:WK32,28:BK1,K2,K3,K4,5,6,7"
DEAD = "B:WK32,K28:BK1,K5"


def played_from(fen, moves, seed=1, rules=None):
    played = PlayedGame(Game(rules or Rules(), fen), key="a", started=0, seed=seed, computer=Side.LIGHT, level=3)
    for move in moves.split():
        played.play(move)
    return played


def lines_of(event):
    return {say(f"reactions.{event.name}.{number}") for number in range(1, event.lines + 1)}


@pytest.mark.parametrize(
    ("fen", "moves", "event"),
    [
        ("B:W14,22,32:B1,10", "10x26", reactions.YOUR_DOUBLE),
        ("B:W6,15,23,32:B1,4", "1x26", reactions.YOUR_SWEEP),
        ("B:W21:B1,27", "27-32", reactions.YOUR_KING),
        ("B:W14,32:B1,10", "10x17", reactions.YOUR_GAIN),
        ("B:W22:B1,14", "14-17 22x13", None),
        ("B:W18,22:B1,15", "15-19", reactions.YOUR_ESCAPE),
        ("B:W22,23,32:B1,5,9,14,7", "14-18 23x14 9x25", reactions.YOUR_SHOT),
        ("W:W27,24,19,32:B1,11,10", "19-15 10x28", reactions.YOUR_DOUBLE),
        ("B:W14,32:B1,10", "10x17 32-27", reactions.YOUR_GAIN),
        ("W:W19,24,28,32:B1,2,10,11", "19-15 10x19 24x8", reactions.MY_TRAP),
        ("W:W23:B4,9,18", "23x5", reactions.MY_JUMPS),
        ("W:W5:B4", "5-1", reactions.MY_KING),
        ("W:W18:B11,15", "18-14", reactions.MY_ESCAPE),
        ("B:W18,25,29:B1,15", "15x22 25x18", reactions.TRADE),
    ],
)
def test_it_reacts_to_what_happened(fen, moves, event):
    shown = {reaction_to(played_from(fen, moves, seed)) for seed in range(100)}
    cheer = {say("levels.cheer_3")} if event and event.cheers else set()
    assert {each.mood for each in shown} == {event.mood if event else ""}
    assert {each.line for each in shown} - {""} == (lines_of(event) | cheer if event else set())


@cache
def whole_game(seed, variant="english"):
    """Its last state, and the reaction after each ply."""
    played, engine, shown = played_from(None, "", seed, Rules(variant)), Engine(), []
    while not played.game.outcome:
        played.play(engine.choose(played.game, 2, seed + played.ply))
        shown.append(reaction_to(played))
    return played, shown


@pytest.mark.parametrize("variant", ["english", "russian"])
def test_lines_come_now_and_then_and_never_twice_in_a_game(variant):
    counts = []
    for seed in range(6):
        lines = [each.line for each in whole_game(seed, variant)[1]]
        fresh = Counter(line for before, line in zip(["", *lines], lines, strict=False) if line and line != before)
        assert set(fresh.values()) == {1}
        counts.append(len(fresh))
    assert 2 <= sum(counts) / len(counts) <= 7


def test_a_blunder_that_is_yet_to_be_punished_shows_on_no_face():
    """The player can win two for one in the first, and has just hung a piece in the second."""
    for fen, moves in ("W:W22,26,31,32:B6,9,14", "26-23"), ("B:W22:B1,14", "14-18"):
        assert {reaction_to(played_from(fen, moves, seed)) for seed in range(20)} == {("", "")}


def test_a_reload_shows_the_same_and_the_setting_silences_it():
    played, shown = whole_game(0)
    ply = next(ply for ply, each in enumerate(shown, 1) if each.line and each.mood and ply % 2 == 0)
    stores = {"state": {"game": write_game(played_from(None, " ".join(map(str, played.game.moves[:ply])), 0))}}
    page = FakePage(stores=stores)

    def faces():
        return [(page.view[place]["mood"], page.view[place]["says"]) for place in ("top", "bottom")]

    assert faces() == [shown[ply - 1], ("", "")]
    page.send("step", plies=-1)
    assert faces() == [("", "")] * 2
    page = page.tell("setting", name="reactions", value=False).reload()
    assert faces() == [("", "")] * 2


@pytest.mark.parametrize("tag", languages())
def test_every_line_is_in_the_catalogue_and_short(tag):
    with speaking(tag):
        lines = [line for event in EVENTS for line in lines_of(event)]
        assert len(set(lines)) == sum(not key.startswith("offer") for key in area_of(tag, "reactions"))
        lines += [say(f"levels.cheer_{number}") for number in range(1, PACE + 1)]
    assert max(map(len, lines)) <= 32
    assert {f"{kind}.{habit}" for habit in Habit for kind in ("habit", "tip")} <= area_of(tag, "levels").keys()


def test_each_card_tells_the_habit():
    cards = FakePage().send("setup").view["dialog"]["ladder"]
    for level in LEVELS[:-1]:
        assert cards[level.number - 1]["about"].startswith(say(f"levels.habit.{level.habit}"))


def test_after_two_losses_the_coach_says_how_to_use_it():
    def lose(page):
        return page.click(11, 15).resign().press("Rematch")

    page = lose(FakePage().new_game(level=3))
    assert "coach" not in page.view["status"]
    tip = say(f"levels.tip.{LEVELS[2].habit}", name="Puddle")
    assert lose(page).view["status"]["coach"] == page.reload().view["status"]["coach"] == tip
    assert "coach" not in page.reload().click(11, 15).view["status"]
    assert "coach" not in page.reload().new_game(level=4).view["status"]
    assert "coach" not in page.tell("setting", name="coach", value="off").view["status"]


def offer(page):
    return page.view["status"].get("coach", "")


def play_on(page, moves):
    """Kings shuffle, and nothing is given away."""
    random, engine = Random(1), Engine()
    for _ in range(moves):
        game = page.controller.played.game
        if game.outcome:
            return
        page.click(*engine.choose(game, 7, random.getrandbits(32)).path).wait(3)
        yield offer(page)


def test_a_hopeless_opponent_offers_to_resign_once():
    page = FakePage(f"#play?opponent=5&fen={LOST}").wait(1)
    assert offer(page) == ""
    page = page.click(7, 11).wait(3).reload()
    assert (offer(page), page.buttons) == ("Mittens offers to resign.", ["Accept", "Play on"])
    assert page.reload().press("Accept").status == "Dark wins: Light resigned."
    assert set(play_on(page.reload(), 2)) == {""}
    page = page.press("Play on").reload().wait(1)
    assert (offer(page), page.send("answer", accept=True).view["ended"]) == ("", False)
    assert set(play_on(page, 2)) == {""}


def test_an_offer_goes_with_the_move_that_is_taken_back():
    page = FakePage(f"#play?opponent=5&fen={LOST}").click(7, 11).wait(3).send("undo").wait(1)
    assert (offer(page), page.controller.played.offers) == ("", {})


def test_in_a_dead_draw_it_offers_one():
    page = FakePage(f"#play?opponent=6&fen={DEAD}")
    moves = next(number for number, said in enumerate(play_on(page, 12), 1) if said)
    assert (offer(page), moves >= 5) == ("Rusty offers a draw.", True)
    assert page.reload().press("Accept").status == "A draw, agreed by both players."


@pytest.mark.parametrize(
    "query",
    [
        f"opponent=4&fen={LOST}",
        f"opponent=4&fen={DEAD}",
        "opponent=8&fen=B:WK32,K28,K31,K30:BK1,K5",  # it is winning
        "opponent=8&variant=russian&fen=W:WKc1,Ke1,Kg1:BKh8",  # three kings do not catch one on the long diagonal
    ],
)
def test_otherwise_it_does_not_resign(query):
    said = set(play_on(FakePage(f"#play?{query}"), 4 if "russian" in query else 6))
    assert said == {""}
