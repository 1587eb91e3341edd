"""A Brazilian game keeps the draws that it began under. The fixture's values are those of versions 1 and 2."""

import json
from pathlib import Path

import pytest

from crownhead import Game, Rules, Side
from crownhead.app.wording import outcome_text
from crownhead.correspondence.game import FarGame, new_pairing
from crownhead.correspondence.links import read_far_link, write_far_link
from crownhead.links.games import LinkError, read_position_link, write_game_link, write_position_link
from crownhead.links.records import read_record_link
from crownhead.store.library import read_entry
from crownhead.store.saved_game import read_game, write_game
from crownhead.store.stored import NewerDataError, check_version
from fake_page import FakePage

STORED = Path(__file__).parents[1] / "data" / "stored"
EARLIER = json.loads((STORED / "brazilian-2.json").read_text())
BRAZILIAN = Rules.named("brazilian")
TWO_KINGS_EACH = "W:WKc1,Ke1:BKb8,Kd8"
FIVE_MOVES = "c1-a3 b8-a7 a3-c1 a7-b8 c1-h6 b8-a7 h6-c1 a7-b8 c1-a3 b8-a7"
each_earlier_game = pytest.mark.parametrize("case", EARLIER["games"], ids=lambda case: case["name"])


def query(link):
    return link.partition("?")[2]


def standing(game):
    return {"outcome": game.outcome and list(game.outcome), "plies_left": game.countdowns[0].plies_left}


@each_earlier_game
@pytest.mark.parametrize("kind", ["game", "far"])
def test_a_stored_game_stands_as_it_did_and_is_written_back_the_same(case, kind):
    played = read_game(case[kind])
    assert standing(played.game).items() <= case.items()
    assert write_game(played) == case[kind]


@each_earlier_game
def test_a_link_stands_as_it_did_and_is_written_back_the_same(case):
    game = read_position_link(query(case["link"])).game
    assert standing(game).items() <= case.items()
    assert write_game_link(game, "abc") == case["link"]
    assert read_record_link(query(case["link"])).game.moves == game.moves


@each_earlier_game
def test_the_page_resumes_it_and_a_friends_link_joins_it(case):
    page = FakePage(stores={"state": {"game": case["game"]}, "games": {"abc": case["game"]}}).go(case["link"])
    assert standing(page.controller.played.game).items() <= case.items()
    assert (page.notices, list(page.stores["games"])) == ([], ["abc"])


def test_a_new_game_has_brazils_draws_after_a_reload_and_by_link():
    page = FakePage(write_position_link("play", BRAZILIAN, TWO_KINGS_EACH) + "&opponent=friend")
    game = Game(BRAZILIAN, TWO_KINGS_EACH)
    for move in FIVE_MOVES.split():
        page = page.click(*game.play(move).path).reload()
    said = "A draw: an ending with so few pieces must be won in 5 moves."
    assert outcome_text(page.controller.played.game) == said
    assert outcome_text(read_position_link(query(write_game_link(game, "abc"))).game) == said


def test_version_3_opens_whole_and_an_earlier_release_leaves_it_alone():
    stored = json.loads((STORED / "game-3.json").read_text())
    played = read_game(stored)
    assert (played.game.outcome, write_game(played)) == ((None, "ending_limit"), stored)
    with pytest.raises(NewerDataError):
        check_version(stored, 2)


def test_a_link_cannot_lose_its_draws_unnoticed():
    link = write_game_link(Game(BRAZILIAN), "abc")
    with pytest.raises(LinkError):
        read_position_link(query(link).replace("&rules=cbd_draws", ""))


def test_both_ends_of_an_invitation_count_alike():
    pairing = new_pairing("Ana")._replace(public="33" * 32)
    new = write_far_link(FarGame(Game(BRAZILIAN), Side.LIGHT, pairing, 0))
    guests = [read_far_link(query(link)).invitation.start.rules for link in (EARLIER["invitation"], new)]
    assert guests == [Rules.named("brazilian", fmjd_draws=True), BRAZILIAN]


@each_earlier_game
def test_it_is_listed_with_other_brazilian_games_and_its_own_result(case):
    entry = read_entry("games", "abc", case["game"])
    result = {None: "1/2-1/2", "dark": "0-1"}[case["outcome"][0]] if case["outcome"] else "*"
    assert (entry.rules, entry.result, entry.record().result) == (BRAZILIAN, result, result)


def test_a_rematch_has_brazils_draws():
    page = FakePage(stores={"state": {"game": EARLIER["games"][0]["game"] | {"updated": 2**42}}}).send("rematch")
    assert (page.controller.played.game.rules, page.moves) == (BRAZILIAN, [])
