from crownhead import Game, Rules
from crownhead.openings import deck, opening_name


def after(moves, rules=None):
    game = Game(rules)
    for move in moves.split():
        game.play(move)
    return game


def test_the_deck_has_156_legal_ballots():
    assert len(deck()) == 156
    assert {len(after(" ".join(ballot.moves)).moves) for ballot in deck().values()} == {3}


def test_the_name_follows_the_game_and_stays_after_it_leaves_the_list():
    lines = ["", "11-15", "11-15 23-18", "11-15 23-18 9-14"]
    assert [opening_name(after(line)) for line in lines] == [None, "Old Faithful", "Cross", "Cross"]


def test_a_name_is_found_by_position_whatever_the_order_of_moves():
    assert opening_name(after("9-14 23-19 11-15 27-23")) == "Defiance"


def test_other_rules_have_no_opening_names():
    assert opening_name(after("11-15", Rules.named("pool"))) is None
