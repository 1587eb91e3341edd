"""What makes the library at home in Python: pictures, files, trees, copies and processes."""

import copy
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor
from xml.etree import ElementTree

import pytest

from crownhead import Engine, Game, IllegalMoveError, Piece, Record, Rules, Side, read_pdn, review_game, write_pdn

COPIES = [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]


def test_a_piece_is_found_by_number_or_by_name():
    game = Game(Rules.named("russian"), "W:WKc3:Bb8")
    assert [game.piece_at(each) for each in ("c3", 1, "1", 2)] == [
        Piece(Side.LIGHT, True),
        *[(Side.DARK, False)] * 2,
        None,
    ]
    with pytest.raises(ValueError, match="no square 33"):
        game.piece_at(33)


def test_a_game_prints_as_a_board():
    rows = str(Game(Rules.named("russian"), "B:WKa1:Bb8")).splitlines()
    assert (rows[0], *rows[-3:]) == (
        " 8 |   b   .   .   . |",
        " 1 | W   .   .   .   |",
        "     a b c d e f g h",
        "Dark to move",
    )
    rows = str(Game(fen="W:W:BK1")).splitlines()
    assert rows[-2:] == [" 4 | .   .   .   B   | 1", "Dark won"]


def test_a_notebooks_picture_shows_the_last_move():
    def squares(game):
        return {
            (each.get("x"), each.get("y"), each.get("fill"))
            for each in ElementTree.fromstring(game._repr_svg_())
            if each.tag.endswith("rect")
        }

    game = Game()
    game.play("11-15")
    assert {square[:2] for square in squares(game) - squares(Game())} == {("200", "500"), ("300", "400")}


def test_pdn_is_read_from_a_path_or_an_open_file(tmp_path):
    (path := tmp_path / "games.pdn").write_bytes('[White "Müller"] 1. 11-15 *'.encode("cp1252"))
    with path.open("rb") as binary, path.open(encoding="cp1252") as text:
        assert [read_pdn(source)[0].tags["White"] for source in (path, binary, text)] == ["Müller"] * 3


def test_a_review_is_written_as_pdn_and_only_into_its_own_record():
    review = review_game(read_pdn('[FEN "B:W17,22,25:B1,6,11"] 1. 6-9 17-14 *')[0].game)
    assert "1. 6-9?? {This allows a shot." in " ".join(write_pdn(review).split())
    with pytest.raises(ValueError, match="not of the game"):
        review.annotated(Record())


def test_a_tree_is_built_and_edited():
    record = Record()
    first, reply = record.play("11-15"), record.play("22-18")
    other = record.play("23-19", first)
    assert (record.play(Game().play("11-15"), record.root), record.game_at(other).piece_at(19).side) == (first, "light")
    with pytest.raises(IllegalMoveError, match="must jump"):
        record.play("9-13")
    record.promote(record.play("8-11", other))
    assert write_pdn(record).endswith("1. 11-15 23-19 (1... 22-18) 2. 8-11 *\n")
    record.remove(reply)
    assert write_pdn(record).endswith("1. 11-15 23-19 2. 8-11 *\n")
    with pytest.raises(ValueError, match="not in this record"):
        record.promote(reply)


@pytest.mark.parametrize("twin_of", COPIES)
def test_a_copy_of_a_record_is_independent(twin_of):
    [record] = read_pdn('[Event "a"] 1. 11-15 {b} (1. 9-13) 1-2 *')
    text, twin = write_pdn(record), twin_of(record)
    assert (write_pdn(twin), twin.problems) == (text, record.problems)
    twin.tags.clear()
    twin.play("23-19")
    assert write_pdn(record) == text


@pytest.mark.parametrize("twin_of", COPIES)
def test_an_engine_is_copied_after_a_timed_search(twin_of):
    engine = Engine()
    engine.search(Game(), seconds=0.01)
    twin = twin_of(engine)
    assert twin.search(Game(), depth=5) == engine.search(Game(), depth=5)
    assert twin.search(Game(), seconds=0.01).move in Game().legal_moves


@pytest.mark.parametrize("method", sorted(set(multiprocessing.get_all_start_methods()) - {"fork"}))
def test_games_records_engines_and_reviews_cross_between_processes(method):
    engine, [record] = Engine(), read_pdn("1. c3-d4 f6-e5 *")
    engine.search(record.game, seconds=0.01)
    with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
        assert pool.submit(engine.choose, record.game, 3, 1).result() == engine.choose(record.game, 3, 1)
        assert pool.submit(write_pdn, record).result() == write_pdn(record)
        assert write_pdn(pool.submit(review_game, record.game).result()) == write_pdn(review_game(record.game))
