"""A book and puzzles are made for any game by one command, and are in use as soon as their files are in its pack."""

import pytest

from crownhead import Engine, Game, Rules, packs
from crownhead.coach.exercises.puzzles import puzzles_of
from crownhead.engine.book import Book, BookMove
from crownhead.openings import named_positions, opening_name
from scratch_packs import ScratchPacks
from training import book, train
from training.coach import mining
from training.formats import write_book


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    for module in (book, mining):
        monkeypatch.setattr(module, "RUNS", tmp_path / "runs")
    bare = (
        "russian/openings",
        *(f"{name}/{part}" for name in ("international", "russian") for part in ("book", "puzzles")),
    )
    named_positions.cache_clear()
    yield ScratchPacks(tmp_path, monkeypatch, *bare).folder
    named_positions.cache_clear()


@pytest.mark.parametrize("variant", ["international", "russian", "english-flying_kings"])
def test_a_tiny_book_is_built_and_played_from(variant, monkeypatch):
    monkeypatch.setattr(book.Builder, "doubtful", lambda _: [])  # checks would add positions
    game = Game(packs.rules_of(variant))
    assert Engine().book_moves(game) == []
    train.main(["book", "--variant", variant, "--positions", "14", "--nodes", "400"])
    packs.refresh()
    searched = book.Builder(game.rules, 400).scored()
    assert len(searched) == 14
    for _ in range(2):
        assert set(Engine().book_moves(game)) == set(searched[game.position])
        found = Engine().think(game, level=10, seed=1).finish()
        assert found.nodes == 0
        assert found.move in [move for move, _ in searched[game.position]]
        game.play(found.move)


def test_a_book_holds_the_farthest_squares_of_the_large_board_and_leaves_out_kings():
    rules = Rules.named("international")
    games = [Game(rules, fen) for fen in ("W:W6,50:B1,45", "B:W6,50:B1,45", "W:W6,49:B1,45", "W:WK7,50:B1,45")]
    entries = {game.position: {BookMove(game.legal_moves[-1], 1000 - 700 * at): at} for at, game in enumerate(games)}
    written = Book(rules, write_book(rules, entries))
    assert {position: written.prospects(position) for position in entries} == entries | {games[-1].position: {}}
    assert written.prospects(games[-1].position._replace(kings=0)) == {}


@pytest.mark.parametrize("variant", ["russian", "english-men_capture_backwards"])
def test_puzzles_are_mined_for_a_game_that_has_none(variant, monkeypatch):
    monkeypatch.setattr(mining, "QUOTAS", {})
    monkeypatch.setattr(mining, "USUAL_QUOTA", mining.Quota(1, 0, 0))
    monkeypatch.setattr(mining, "CONFIRMING_NODES", 20_000)
    train.main(["puzzles", "--variant", variant])
    packs.refresh()
    [puzzle] = puzzles_of(variant)
    game = puzzle.game()
    assert game.rules == packs.rules_of(variant)
    assert [str(game.play(move)) for move in puzzle.moves] == list(puzzle.moves)


def test_a_game_has_opening_names_once_its_pack_has_the_file(folder):
    (folder / "russian/openings.json").write_text('{"named": [{"name": "Made up", "moves": "c3-d4"}]}')
    named_positions.cache_clear()
    game = Game(Rules.named("russian"))
    game.play("c3-d4")
    assert opening_name(game) == "Made up"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [("book --variant chess", "chess"), ("book --variant pool-flying", "flying"), ("weights --variant pool", "alone")],
)
def test_a_wrong_variant_is_refused_with_the_cause(arguments, cause, capsys):
    with pytest.raises(SystemExit):
        train.main(arguments.split())
    assert cause in capsys.readouterr().err.splitlines()[-1]
