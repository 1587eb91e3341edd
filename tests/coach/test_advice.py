"""The advice itself: no needless sacrifice, one opinion, repetitions, and a bound on the work."""

from random import Random

import pytest

from coached_games import game_of
from crownhead import Engine, Game, Rules, Side, hint, review_game
from crownhead.coach.advice import find_hint, find_punishment
from crownhead.coach.exercises.kinds import improves
from crownhead.coach.explain import tactics
from crownhead.coach.explain.merits import explain_best
from crownhead.coach.judge import Effort, Judge, Look, finish
from crownhead.coach.review.kept import read_review, write_review
from crownhead.coach.review.report import Review
from crownhead.engine.scores import TABLE_WIN
from crownhead.store.stored import StoredDataError
from positions import ALL_RULES, fen_of, rules_id
from training.coach.games import won_ending
from training.coach.truth import Hearing

# In each, throwing this man or king away reaches a win in the tables.
SHEDDING = {"B:WK3,21:B6,13,20,24,26": "13-17", "B:WK4,9:B3,12,13,27,K30": "3-8", "B:WK5,21,22:B2,3,4,K23,K30": "23-18"}
SACRIFICE = "B:W13,17,19,20,21,24,32:B1,6,9,10,11,12,23"  # 23-27 wins two for one
# Dark is two kings up, and the position after Light's fourth move is the start for the third time.
SHUFFLE = "1-5 32-28 5-1 28-32 1-5 32-28 5-1 28-32", "B:WK32:BK1,K2,K3"


def warning(game):
    return finish(find_punishment(Judge(Engine(), game.rules), game))


def test_a_hint_takes_the_free_king():
    text = hint(Game(fen="B:WK3,21:B6,13,20,24,26")).text
    assert text in [f"Play 26-{end}. It makes a king. With best play, you can force a win." for end in (30, 31)]


@pytest.mark.parametrize(("fen", "shed"), SHEDDING.items())
def test_nobody_advises_shedding_pieces_in_a_won_game(fen, shed):
    game = Game(fen=fen)
    advised = hint(game).move
    assert not tactics.gives_away(game.rules, game.position, advised)
    reviews = {str(move): review_game(game_of(str(move), fen)).moves[0] for move in game.legal_moves}
    assert (reviews[shed].mark, reviews[shed].better[0], warning(game_of(shed, fen)).kind) == (
        "mistake",
        advised,
        "hangs",
    )
    assert [move for move, each in reviews.items() if shed in each.text] == []
    assert (reviews[str(advised)].mark, warning(game_of(str(advised), fen))) == (None, None)


@pytest.mark.parametrize(("variant", "seed"), [("english", 0), ("english", 1), ("russian", 3), ("international", 4)])
def test_the_hints_win_a_won_ending_and_all_the_voices_agree(variant, seed):
    hearing = Hearing()
    hearing.hear_ending(won_ending(Rules.named(variant), seed), Random(seed))
    assert (hearing.faults, hearing.tally["endings won"]) == ([], 1)


@pytest.mark.parametrize(
    ("fen", "saving", "losing"),
    [
        ("W:W8,K21,23:BK12", "8-3", "21-17"),
        ("W:W6,8,K20,25:B21", "25-22", "20-24"),
        ("W:W16,K19,26:B23", "26-22", "16-11"),
    ],
)
def test_a_distant_end_is_no_reason_to_leave_a_man_hanging(fen, saving, losing):
    assert str(hint(Game(fen=fen)).move) == saving
    (reviewed,) = review_game(game_of(losing, fen)).moves
    assert (reviewed.mark, str(reviewed.better[0]), bool(warning(game_of(losing, fen)))) == ("mistake", saving, True)


def test_trying_again_accepts_a_slower_win_that_keeps_the_man():
    game, review = Game(fen="W:W8,K21,23:BK12"), review_game(game_of("21-17", "W:W8,K21,23:BK12"))
    verdicts = {str(move): finish(improves(review.judge, review.moves[0], game, move)) for move in game.legal_moves}
    assert [move for move in verdicts if verdicts[move].right] == ["8-3", "8-4"]


def test_a_known_draw_is_called_one_and_is_no_place_to_throw_kings_away():
    game = Game(Rules.named("russian"), "W:WKa3,Ke3,Kf2:BKe5")
    assert all(hint(each).text.endswith("With best play, this is a draw.") for each in (game, Game(fen="B:WK32:BK1")))
    game.play("e3-f4")
    assert warning(game).text.endswith("take 2 pieces for nothing. The pieces that Light loses are kings.")


def test_a_win_that_beats_the_count_is_promised():
    assert "It wins the game within 2 moves" in hint(Game(Rules.named("russian"), "W:WKd2,Kc1:BKh6")).text


def test_the_hints_win_first_position():
    hearing = Hearing()
    hearing.hear_ending(Game(fen="W:WK19,K23:B12,K28"), Random(0))
    assert (hearing.faults, hearing.tally["endings won"]) == ([], 1)


def test_a_king_that_was_free_is_not_the_reason_for_a_sacrifice():
    game = Game(fen="B:WK3,21:B6,13,20,24,26")
    line = game_of("13-17 21x14 6-10 14x7 24-27 7-2 27-31", game.fen).moves
    assert "king" not in finish(explain_best(game.rules, game.position, Look(400, tuple(line)))).text


def test_a_lost_king_is_called_a_king():
    game = game_of("23-18", "B:WK5,21,22:B2,3,4,K23,K30")
    for text in warning(game).text, review_game(game).moves[0].text:
        assert "take a piece for nothing. The piece that Dark loses is a king." in text
    assert "It gives up a piece. The piece that you lose is a king." in hint(Game(fen="B:W10,13,17,30,32:B28,K29")).text


def test_trying_again_explains_a_sacrifice_and_names_a_hung_man():
    game, review = Game(fen=SACRIFICE), review_game(game_of("23-26", SACRIFICE))
    texts = {
        str(move): finish(improves(review.judge, review.moves[0], game, move)).words() for move in game.legal_moves
    }
    assert texts["23-27"].endswith("It gives up a piece. In the best play found, you soon win more back.")
    assert texts["12-16"] == "This lets Light jump 19x12 and take a piece for nothing."
    assert [text for text in texts.values() if " 1 moves" in text] == []


def test_the_review_sees_a_win_repeated_away():
    review = review_game(game_of(*SHUFFLE))
    assert (review.marked(), review.turning_point, review.loser, review.graph(Side.DARK)[-1]) == ([6], 6, None, 0)
    assert (review.moves[6].mark, review.moves[6].text) == (
        "blunder",
        "This lets Light play 28-32, repeat the position a third time and claim a draw.",
    )


def test_a_draw_by_repetition_is_hinted_at_and_missed():
    game = game_of(*SHUFFLE)
    game.undo()
    assert hint(game).text == "Play 28-32. It repeats the position a third time, so you can claim a draw."
    game.play("28-24")
    assert review_game(game).moves[7].text.startswith("Light could have played 28-32, repeated the position a third")


def test_a_game_drawn_by_the_count_ends_level_and_blames_no_move_for_it():
    game = Game(Rules.named("international"), "W:WK46,K47:BK3")
    while not game.outcome:
        game.play(Engine().search(game, nodes=2000).move)
    review = review_game(game)
    assert (review.marked(), max(map(abs, review.graph(Side.LIGHT))) < 0.06) == ([], True)


def test_a_kept_review_that_went_by_the_tables_scores_is_made_again():
    game = game_of("6-10", "B:WK3,21:B6,13,20,24,26")
    stored = write_review(review_game(game))
    stored["moves"][0]["before"] = TABLE_WIN + 322
    with pytest.raises(StoredDataError):
        read_review(stored, Engine(), game)


def most_moves_in_a_slice(work, monkeypatch):
    """How many moves the counting of pieces lists without giving way."""
    listed, legal_moves = [0], tactics.legal_moves

    def counted(rules, position):
        moves = legal_moves(rules, position)
        listed[-1] += len(moves)
        assert listed[-1] < 100_000, "it does not give way"
        return moves

    with monkeypatch.context() as patch:
        patch.setattr(tactics, "legal_moves", counted)
        for _ in work:
            listed.append(0)
    return max(listed)


def crowded(rules, random):
    board = rules.board
    while True:
        squares = random.sample(board.squares, 2 * board.men_a_side)
        edges = board.dark_back_row | board.light_back_row
        pieces = {
            square: (("dark", "light")[index % 2], bool(board.bit[square] & edges) or random.random() < 0.8)
            for index, square in enumerate(squares)
        }
        if not (game := Game(rules, fen_of(pieces, "dark"))).outcome:
            return game


@pytest.mark.parametrize("rules", ALL_RULES, ids=rules_id)
def test_the_coach_gives_way_on_a_crowded_board_of_kings(rules, monkeypatch):
    random, judge = Random(rules_id(rules)), Judge(Engine(), rules, Effort(1000, 3000, 3000))
    for _ in range(2):
        game = crowded(rules, random)
        works = [find_hint(judge, game.copy())]
        while len(game.moves) < 3 and not game.outcome:
            game.play(random.choice(game.legal_moves))
        works += [review.work() for review in [Review(judge, game)]] + [find_punishment(judge, game)]
        assert all(most_moves_in_a_slice(work, monkeypatch) < 2 * tactics.PROOF_MOVES for work in works)


@pytest.mark.parametrize(
    ("rules", "fen"),
    [
        (
            Rules.named("russian"),
            "W:WK16,K4,20,K18,K31,K3,K21,K22,K29,13,K14,K28:B9,K10,K24,K15,K25,K1,K26,K30,K27,K7,K12,K32",
        ),
        (
            Rules.named(captures_optional=True, men_capture_backwards=True, flying_kings=True),
            "B:WK2,10,11,14,16,17,19,20,21,22,23,29:B5,6,7,8,9,12,13,15,18,K27",
        ),
    ],
)
def test_where_the_jumps_cannot_be_counted_the_coach_says_so(rules, fen, monkeypatch):
    game = Game(rules, fen)
    assert most_moves_in_a_slice(find_hint(Judge(Engine(), rules), game), monkeypatch) < tactics.PROOF_MOVES
    found = hint(game)
    assert found.text == f"Play {found.move}. There are too many jumps here to count them all. This move looks best."
    game.play(game.legal_moves[-1])
    assert [(each.mark, each.explanation.kind) for each in review_game(game).moves] == [(None, "tangled")]


def test_a_move_is_not_praised_for_attacking_a_piece_that_could_already_be_taken():
    game = Game(Rules(captures_optional=True), "B:WK1,K5,K6,14,20,21:B7,10,11,12,13,15,K23")
    assert "attacks" not in hint(game).text
