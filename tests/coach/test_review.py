import pytest

from crownhead import Engine, Game, Side, read_pdn, write_pdn
from crownhead.coach.annotate import annotated
from crownhead.coach.chances import Mark, mark_for
from crownhead.coach.judge import Judge, finish
from crownhead.coach.review import Review
from crownhead.rules.variants import VARIANTS
from training.coach.claims import false_claims
from training.coach.sparring import sparring_game


def review_of(game, nodes=5000):
    review = Review(Judge(Engine(), game.rules, nodes), game.positions, game.moves)
    finish(review.work())
    return review


@pytest.fixture(scope="module")
def review():
    """Dark walks into a two-for-one."""
    game = Game(fen="B:W17,22,25:B1,6,11")
    for move in ["6-9", "17-14", "9x18", "22x8"]:
        game.play(move)
    return review_of(game)


@pytest.mark.parametrize(
    ("drop", "mark"), [(0.074, None), (0.075, "inaccuracy"), (0.15, "mistake"), (0.299, "mistake"), (0.3, "blunder")]
)
def test_the_marks(drop, mark):
    assert mark_for(drop) == mark


def test_the_blunder_is_marked_and_the_forced_moves_after_it_are_not(review):
    assert [each.mark for each in review.judgements] == [Mark.BLUNDER, None, None, None]
    assert review.explanations[0].text == "This lets Light give one man with 17-14 and take two men."
    assert review.turning_point() == 0
    assert review.accuracy(Side.DARK) == 0


def test_the_graph_is_one_sides_chances_throughout(review):
    dark = review.graph(Side.DARK)
    assert (len(dark), dark[0] > -0.3, max(dark[1:]) < -0.4) == (5, True, True)
    assert review.graph(Side.LIGHT) == [-value for value in dark]


def test_the_export_keeps_the_game_and_adds_the_marks(review):
    (record,) = read_pdn(write_pdn([annotated(review, {"Event": "Club night"})]))
    blunder, better = record.root.children
    assert (record.game.moves, record.tags["Event"], record.problems) == (review.moves, "Club night", [])
    assert (blunder.mark, blunder.comment) == ("??", review.explanations[0].text)
    assert better.move == review.judgements[0].best.line[0]


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_sentence_survives_an_independent_replay_and_no_forced_move_is_blamed(variant):
    explained = 0
    for seed in range(3):
        game, _ = sparring_game(variant, seed, 300)
        review, replay = review_of(game, 500), Game(game.rules)
        for index, move in enumerate(game.moves):
            if explanation := review.explanations.get(index):
                assert len({each.effect for each in replay.legal_moves}) > 1
                assert false_claims(replay, explanation.text, list(map(str, explanation.line))) == [], explanation
                explained += 1
            replay.play(move)
    assert explained


def test_trying_again_never_accepts_the_move_that_was_marked():
    judgements = []
    for seed in range(4):
        review = review_of(sparring_game("english", seed, 300)[0], 500)
        marked = [each for each in review.judgements if each.mark]
        judgements += [finish(review.judge.judge_closely(each.position, each.move)) for each in marked]
    assert {each.as_good_as_best for each in judgements} == {False}
