"""Building an opening book."""

import pytest

from crownhead import Game, Rules
from crownhead.engine.book import Book, BookMove, book_moves
from crownhead.openings import deck, named_positions
from scratch_packs import ScratchPacks
from training import book

# All is level, but 11-16 loses a man.
BAIT = "B:W19,22,23,26,27,30,31:B1,2,3,5,6,10,11"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Packs without an English book."""
    monkeypatch.setattr(book, "RUNS", tmp_path)
    return ScratchPacks(tmp_path, monkeypatch, "english/book").folder


def test_a_whole_book_has_the_named_openings_and_each_ballots_main_line(folder, monkeypatch):
    monkeypatch.setattr(book, "MAIN_LINE", 3)
    book.build_book(Rules(), 3 * len(deck()), 50)
    built = Book(Rules(), (folder / "english/book.bin").read_bytes())
    assert all(built.prospects(book.next_choice(Rules(), position)) for position in named_positions())
    for ballot in deck().values():
        game = Game()
        for move in ballot.moves:
            game.play(move)
        for _ in range(3):
            if len(game.legal_moves) > 1:
                known = list(built.prospects(game.position))
                onward = [move for move, score in known if score == known[0].score]
                assert onward
            if len(game.legal_moves) > 1 and len(onward) > 1:
                break  # either may be the main line
            game.play(onward[0] if len(game.legal_moves) > 1 else game.legal_moves[0])


def test_the_book_grows_resumes_and_backs_up_its_scores(folder, monkeypatch):
    monkeypatch.setattr(book.Builder, "doubtful", lambda _: [])  # checks would add positions
    book.build_book(Rules(), 20, 300)
    assert len(Book(Rules(), (folder / "english/book.bin").read_bytes()).prospects(Game().position)) > 1
    builder, game = book.Builder(Rules(), 300), Game()
    assert len(builder.searched) == 20
    # A refutation found later takes a first move out of the book.
    best = game.play(builder.scored()[game.position][0].move)
    builder.searched = {Game().position: builder.searched[Game().position]}
    builder.searched[game.position] = [BookMove(game.legal_moves[0], 200)]
    assert best not in [move for move, _ in builder.scored()[Game().position]]


def test_without_saved_work_the_book_goes_on_from_the_shipped_one(tmp_path, monkeypatch):
    monkeypatch.setattr(book, "RUNS", tmp_path)
    rules = Rules.named("czech")
    searched = book.Builder(rules, 300).searched
    assert len(searched) > 1000
    assert all(moves == book_moves(rules, position) for position, moves in searched.items())


def test_a_check_finds_that_a_risky_move_loses_and_looks_for_another(folder):
    game, builder = Game(fen=BAIT), book.Builder(Rules(), 2000)
    blunder = game.copy().play("11-16")
    builder.searched = {game.position: [BookMove(blunder, book.RISKY + 1)]}
    assert builder.doubtful() == []
    builder.searched = {game.position: [BookMove(blunder, book.RISKY)]}
    builder.grow(1)
    kept = builder.scored()[game.position]
    assert blunder not in dict(kept)
    assert kept[0].score > -50
    assert builder.doubtful() == []
    assert book.Builder(Rules(), 2000).checked == builder.checked
