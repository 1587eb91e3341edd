"""A whole game in another site's page."""

import pytest

from crownhead import Engine
from crownhead.rules.variants import VARIANTS
from fake_page import FakePage
from positions import ALL_RULES, rules_id


def embedded(query):
    """No store ever answers."""
    return FakePage(f"embed.html#play?{query}", slow=True)


@pytest.mark.parametrize("rules", ALL_RULES, ids=rules_id)
def test_share_gives_the_code_of_a_game_by_the_same_rules_against_the_same_opponent(rules):
    mine = FakePage().new_game(variant=rules.variant, level=3, **dict.fromkeys(rules.house_rules, True))
    links = {link["name"]: link["address"] for link in mine.send("share").view["dialog"]["links"]}
    page = FakePage(links["embed_play"], slow=True)
    assert len(page.click(*page.controller.played.game.legal_moves[0].path).wait(15).moves) == 2
    for _ in range(2):
        assert (page.controller.played.game.rules, page.view["top"]["name"]) == (rules, "Puddle the Frog")
        page.new_game()
    assert page.notices == []


def test_a_game_is_played_to_its_end_and_leads_nowhere_else():
    page = embedded("opponent=1")
    game = page.controller.played.game
    while not game.outcome:
        assert not page.view["status"].get("invitation")
        page.click(*Engine().search(game, nodes=5_000).move.path).wait(15)
    ending = page.view["ending"]
    assert (ending["title"], ending["badges"], page.view["status"]["review"]) == ("You won!", [], False)
    assert page.send("rematch").click(11, 15).resign().wait(5).view["ending"]["lapse"] is None
    dialog = page.send("setup").view["dialog"]
    assert ([each["value"] for each in dialog["opponents"]], dialog["ballots"]) == (["computer", "friend"], [])


def test_the_link_chooses_the_side_a_position_or_two_players():
    assert len(embedded("opponent=2&side=second").wait(5).moves) == 1
    echo = embedded("opponent=pace").click(11, 15).wait(5)
    assert (echo.view["top"]["name"].startswith("Echo"), len(echo.moves)) == (True, 2)
    assert sorted(embedded("opponent=2&fen=W:W22:B11").board["pieces"]) == ["11", "22"]
    assert embedded("opponent=friend&variant=russian").status == f"{VARIANTS['russian'].first.label} to move."


def test_a_mistake_in_the_link_is_named():
    assert "“12”" in embedded("opponent=12").status
    assert embedded("side=white").notices == ["The link’s side is “white”. It can be one of: first, second, random."]


@pytest.mark.parametrize("query", ["opponent=far", "resume=1", "far=x"])
def test_it_takes_up_nobodys_own_game(query):
    assert embedded(query).screen == "viewer"
