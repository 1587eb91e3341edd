"""A book's prospects: what its moves can expect against an opponent who sometimes errs."""

from crownhead import Game, Rules
from crownhead.engine.book import BookMove
from crownhead.engine.scores import MAN
from training import traps


def entries(game, **scores):
    """As `m11_15=3`."""
    moves = {f"m{move.start}_{move.end}": move for move in game.legal_moves}
    return [BookMove(moves[name], score) for name, score in scores.items()]


def after(move):
    game = Game()
    game.play(move)
    return game


def test_a_worse_move_has_the_better_prospect_if_the_reply_is_easily_missed():
    start, plain, trappy = Game(), after("11-15"), after("9-14")
    book = {
        start.position: entries(start, m11_15=4, m9_14=0),
        plain.position: entries(plain, m23_19=-4),
        trappy.position: entries(trappy, m22_18=0),
    }
    glances = book | {trappy.position: entries(trappy, m22_18=0, m21_17=-40)}
    assert list(traps.prospects_of(Rules(), book, glances)[start.position].values()) == [4, 20 * traps.FALLIBLE]


def test_a_glance_keeps_a_sound_moves_score_and_prices_a_mistake():
    game = Game(fen="B:W17,19,28,29:B2,3,7,11")
    shot = entries(game, m11_15=400)
    hasty, deep = (traps.glance_at(game, shot, nodes) for nodes in (1, 100_000))
    assert deep[-1] == shot[0]
    assert all(each == shot[0] or each.score == 400 - MAN for each in hasty)


def test_glances_are_kept(tmp_path, monkeypatch):
    book = {Game().position: entries(Game(), m11_15=4)}
    first = traps.glances_at(Rules(), book, 2000, tmp_path)
    monkeypatch.delattr(traps, "glance_at")
    assert traps.glances_at(Rules(), book, 2000, tmp_path) == first
