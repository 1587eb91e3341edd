"""pydraughts, an independent library, understands the Hub engine and our PDN."""

import shlex
from random import Random

import pytest
from draughts import Board, Move
from draughts.engine import HubEngine, Limit
from draughts.PDN import PDNReader

from crownhead import Game, Rules, read_pdn, write_pdn
from fake_page import FakePage
from sitebuild.builds import python_command


@pytest.fixture(scope="module")
def engine():
    program, *arguments = python_command(
        "native", "from crownhead.cli.main import main; sys.argv[1:] = ['hub']; main()"
    )
    engine = HubEngine([program, *map(shlex.quote, arguments)])
    yield engine
    engine.quit()
    engine.p.communicate()


def set_up(engine, variant, strength=10):
    name = "normal" if variant == "international" else variant
    engine.configure({"variant": name, "numbering": "pydraughts", "strength": strength})
    engine.init()


@pytest.mark.parametrize("variant", ["international", "english", "russian", "brazilian", "italian"])
def test_a_whole_game_is_played_through_the_client(engine, variant):
    board, rules = Board("standard" if variant == "international" else variant), Rules.named(variant)
    while not board.is_over():
        set_up(engine, variant, strength=1 if len(board.move_stack) % 2 else 7)
        board.push(engine.play(board, Limit(time=60, inc=1), ponder=False).move)
    [record] = read_pdn(" ".join(move.pdn_move for move in board.move_stack), rules)
    assert (record.problems, record.game.position) == ([], Game(rules, board.fen).position)
    assert len(record.game.moves) > 10


def score(engine, variant, fen, limit):
    set_up(engine, variant)
    engine.play(Board("standard" if variant == "international" else variant, fen), Limit(**limit), ponder=False)
    return engine.info["score"]


@pytest.mark.parametrize(
    ("variant", "fen", "moves"),
    [
        ("international", "W:W32,33,38:B28", 1),
        ("international", "B:W23:B13,18,19", 1),
        ("international", "B:W16,17,21:B6", -1),
        ("international", "W:W45:B30,34,35", -1),
        ("russian", "W:Wb6:Bc7,f6", 1),
    ],
)
def test_a_win_or_a_loss_is_read_with_its_length(engine, variant, fen, moves):
    assert score(engine, variant, fen, {"depth": 8}) == {"win": moves}


@pytest.mark.parametrize("limit", [{"depth": 4}, {"movetime": 0.05}], ids=["depth", "time"])
@pytest.mark.parametrize(
    ("fen", "sign"),
    [
        ("W:WK29,K30,K31:BK1,K5", 1),
        ("B:WK29,K30,K31:BK1,K5", -1),
        ("B:WK28,K32:BK2,K3,K4", 1),
        ("W:WK28,K32:BK2,K3,K4", -1),
    ],
)
def test_a_win_from_the_tables_is_above_every_estimate_and_promises_no_length(engine, fen, sign, limit):
    assert score(engine, "english", fen, limit) == {"cp": sign * 8900}


def test_an_estimate_is_in_hundredths_of_a_man(engine):
    assert 50 < score(engine, "international", "W:W31-50:B1-19", {"depth": 4})["cp"] < 500


def replayed(pdn):
    [read] = PDNReader(pdn_text=pdn).games
    board = Board(read.variant)
    for text in read.moves:
        board.push(Move(board, pdn_move=text))
    return Game(Rules.named(read.variant), board.fen).position


@pytest.mark.parametrize("variant", ["russian", "brazilian"])
@pytest.mark.parametrize("seed", range(3))
def test_a_written_game_is_replayed_to_the_same_position(variant, seed):
    game, random = Game(Rules.named(variant)), Random(seed)
    while not game.outcome:
        game.play(random.choice(game.legal_moves))
    assert replayed(write_pdn(game)) == game.position


def test_the_page_shares_and_exports_russian_games_that_it_reads():
    page = FakePage("#play?variant=russian&opponent=friend&moves=c3-d4.f6-e5.d4xf6").click(8, 15)
    position = page.controller.played.game.position
    assert replayed(page.send("share").view["dialog"]["pdn"]) == position
    assert replayed(page.go("#games").send("export").wait(1).download) == position
