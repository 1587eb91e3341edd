"""The large tables. Six pieces take too long to solve here, so four stand in for them wherever they can."""

import shutil
from random import Random

import numpy as np
import pytest

from crownhead import Engine, Game, Rules, packs
from crownhead.engine.scores import KNOWN, NOT_LOADED
from crownhead.engine.tablebase.blocks import BLOCK_BYTES, BlockCache, blocks_in
from crownhead.engine.tablebase.distances import result_of
from crownhead.engine.tablebase.endgame import tables_for
from crownhead.engine.tablebase.material import Material, materials, materials_of
from crownhead.engine.tablebase.wdl import Tablebase
from crownhead.packs import path_of
from crownhead.rules.moves import legal_moves
from training import selfplay
from training.conversion import random_position
from training.endings import build_large_tables
from training.formats import write_blocks
from training.shards import LAST, SEARCHED

RULES = Rules()
SHIPPED = path_of(RULES, "tables")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("four")
    build_large_tables(RULES, folder, 4)
    return folder


def reading(folder, capacity):
    tables, large = Tablebase(RULES, SHIPPED), BlockCache(RULES.board, folder, 4, capacity)
    tables.look_for_files()
    large.look_for_files()
    tables.use_large(large)
    return tables, large


def calm_positions(material, count):
    random = Random(1)
    positions = [random_position(RULES, material, random) for _ in range(count)]
    return [each for each in positions if not any(move.captured for move in legal_moves(Rules(), each))]


@pytest.mark.property
def test_a_tiny_cache_gives_the_shipped_results(built):
    (tables, large), shipped = reading(built, 3), tables_for(Rules())
    for material in materials_of(4):
        for position in calm_positions(material, 100):
            assert result_of(tables, position) == result_of(shipped, position)
    assert large.reads > 1000
    assert len(large.cells) == 3 * BLOCK_BYTES


def test_building_goes_on_where_it_stopped(built, tmp_path, capsys):
    shutil.copytree(built, tmp_path, dirs_exist_ok=True)
    (tmp_path / "1K1m-0K2m.bin").unlink()
    build_large_tables(RULES, tmp_path, 4)
    assert len(capsys.readouterr().out.splitlines()) == 1
    assert (tmp_path / "1K1m-0K2m.bin").read_bytes() == (built / "1K1m-0K2m.bin").read_bytes()


@pytest.mark.parametrize(
    "damage", [None, lambda data: b"", lambda data: b"<html>Not found</html>", lambda data: data[:-9000] + bytes(9000)]
)
def test_a_missing_or_damaged_table_is_not_loaded_until_it_is_mended(built, tmp_path, damage):
    material = Material(1, 1, 1, 1)
    good, positions = (built / material.file_name).read_bytes(), calm_positions(material, 100)
    if damage:
        (tmp_path / material.file_name).write_bytes(damage(good))
    tables, large = reading(tmp_path, 100)
    expected, found = ([result_of(each, position) for position in positions] for each in (tables_for(Rules()), tables))
    assert NOT_LOADED in found
    assert all(ours in (true, NOT_LOADED) for ours, true in zip(found, expected, strict=True))
    (tmp_path / material.file_name).write_bytes(good)
    large.look_for_files()
    assert [result_of(tables, position) for position in positions] == expected


@pytest.mark.property
def test_the_engine_uses_the_six_piece_tables_that_are_there(tmp_path, monkeypatch, request):
    covered, others = Game(fen="B:WK28,K32:BK1,K2,K3,K4"), ["B:WK28,K31,K32:BK1,K2,K3", "B:WK32:BK1,K2,K3,K4,K5"]
    without = [Engine().search(Game(fen=fen), depth=5) for fen in others]
    monkeypatch.setenv("CROWNHEAD_SIX_PIECES", str(tmp_path))
    packs.refresh()
    request.addfinalizer(packs.refresh)
    assert Engine().probe(covered) is None
    # Made-up tables, in which four kings always beat two.
    for material, cells in ((Material(0, 4, 0, 2), 0xFF), (Material(0, 2, 0, 4), 0x55)):
        blocks = [bytes([cells]) * BLOCK_BYTES] * blocks_in(material, RULES.board)
        (tmp_path / material.file_name).write_bytes(write_blocks(blocks))
    packs.refresh()
    assert Engine().probe(covered).result == "win"
    assert Engine().search(covered, depth=3).score > KNOWN
    assert [Engine().probe(Game(fen=fen)) for fen in others] == [None, None]
    assert [Engine().search(Game(fen=fen), depth=5) for fen in others] == without
    shutil.rmtree(tmp_path)
    packs.refresh()
    assert Engine().probe(covered) is None


def test_self_play_ends_with_the_results_of_the_large_tables(built, tmp_path, monkeypatch):
    monkeypatch.setattr(selfplay, "WITHOUT_TABLES", 0)
    for material in materials(3):
        shutil.copy(SHIPPED / material.file_name, tmp_path)
    tables, shipped = Tablebase(RULES, tmp_path), tables_for(Rules())
    tables.look_for_files()
    tables.use_large(reading(built, 100)[1])
    rows = selfplay.play_shard(Rules(), None, selfplay.Syllabus(200, 30, endings=1, solved=50), "large", tables)
    pieces = np.bitwise_count(rows["own"] | rows["enemy"])
    assert pieces[rows["kind"] == SEARCHED].min() == 5
    assert pieces[np.flatnonzero(rows["kind"] == LAST)[199:-1] + 1].tolist() == [4] * 50
    solved = rows[pieces == 4].tolist()
    assert {score for *_, score, _ in solved} == {-300, 0, 300}
    assert all(300 * shipped.result(*position) == score for *position, _, score, _ in solved)
