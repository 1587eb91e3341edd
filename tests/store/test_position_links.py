from random import Random

import pytest

from crownhead import Game, Rules
from crownhead.links.games import FRIEND, LinkError, read_position_link, write_position_link
from positions import ALL_RULES, random_game, rules_id


@pytest.mark.parametrize("rules", ["flying_kings,captures_optional", "flying_kings+captures_optional"])
@pytest.mark.parametrize("fen", ["W:WK30:B1-2", "W%3AWK30%3AB1%2C2"])
def test_version_1_opens_whole(rules, fen):
    game, level, _ = read_position_link(f"v=1&variant=english&rules={rules}&fen={fen}&opponent=friend")
    assert game.rules == Rules.named("english", flying_kings=True, captures_optional=True)
    assert (game.fen, level) == ("W:WK30:B1,2", FRIEND)


@pytest.mark.parametrize("query", ["v=1", "rules=&fen=&from=newsletter"])
def test_every_parameter_is_optional(query):
    game, level, _ = read_position_link(query)
    assert (game.fen, game.rules, level) == (Game().fen, Rules(), None)


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("v=99", "format 99"),
        ("opponent=11", "no opponent called “11”"),
        ("variant=chess", "no variant called “chess”"),
        ("rules=variant", "no house rule called “variant”"),
        ("fen=%ff%", "a turn and two lists"),
    ],
)
def test_a_bad_link_says_why(query, reason):
    with pytest.raises(LinkError, match=reason):
        read_position_link(query)


@pytest.mark.parametrize("rules", ALL_RULES, ids=rules_id)
def test_a_position_link_opens_whole_or_not_at_all(rules):
    fen = random_game(rules, Random(1)).fen
    query = write_position_link("play", rules, fen).removeprefix("#play?")
    game = read_position_link(f"{query}&opponent=3").game
    assert (game.rules, game.fen) == (rules, fen)
    for end in range(1, len(query)):
        with pytest.raises(LinkError, match="cut short"):
            read_position_link(query[:end])
