"""The test files of the PDN standard (wiegerw/pdn), which are not kept in this repository."""

import os
from pathlib import Path

import pytest

from crownhead import read_pdn, write_pdn
from trees import shape

DATA = os.environ.get("CROWNHEAD_TEST_DATA")
pytestmark = pytest.mark.skipif(not DATA, reason="CROWNHEAD_TEST_DATA is not set")

# How many games each file has, by the rules that it is in.
VALID = {
    "english": {
        "OCA_2.0": 43,
        "inferno": 68,
        "Principles of Strategy": 16,
        "Tricks traps and shots": 91,
        "beginner": 58,
        "borderclassics": 183,
        "bridges": 267,
        "gem": 162,
        "goulds": 262,
        "lpc": 100,
    },
    "international": {
        "090417ronde12": 7,
        "Cat.B1": 37,
        "Cat.D1": 19,
        "DUTCH96H": 13,
        "PROF2": 16,
        "PWCP 2a": 59,
        "PWCP_2": 51,
        "candidate95": 8,
        "gameterminator": 1,
        "kurnik": 4,
        "linecomment": 1,
        "movestrength": 1,
        "string": 1,
        "nk ronde 01": 7,
        "nk ronde 02": 7,
        "nk2003-amsterdam": 33,
        "rk ronde 12": 7,
        "schildpad": 34,
        "unicode": 1,
        "variation": 1,
        "windragon": 1,
        "wk2003": 23,
    },
    "italian": {"Campionato Assoluto 2005": 53},
    "russian": {"alphanumeric": 1, "ussr1947": 153},
}
# Flaws in those files' own content, which cost no move.
FLAWS = {
    "Campionato Assoluto 2005": "game 46, move 13: 3x26 is ambiguous",
    "beginner": "crowning row",
    "bridges": "game 14: The position cannot be set up. There are no pieces on the board.",
    "candidate95": "game 8: The Result tag says 0-1",
    "goulds": "crowning row",
    "lpc": "crowning row",
}


def read(folder, name):
    return read_pdn((Path(DATA) / "pdn" / f"standard-{folder}" / f"{name}.pdn").read_bytes())


@pytest.mark.parametrize(
    ("variant", "name", "count"), [(variant, *file) for variant, files in VALID.items() for file in files.items()]
)
def test_valid_files_replay_in_full_and_survive_writing(variant, name, count):
    records = read("succeed", name)
    assert [record.rules.variant for record in records] == [variant] * count
    problems = [problem for record in records for problem in record.problems]
    assert bool(problems) == (name in FLAWS), problems
    assert all(FLAWS[name] in problem for problem in problems)
    assert list(map(shape, read_pdn(write_pdn(records)))) == list(map(shape, records))


def test_positions_on_both_boards():
    assert [record.rules.size for record in read("succeed", "fen")] == [8, 8, 10]


@pytest.mark.parametrize(
    ("folder", "name", "count"),
    [
        ("succeed", "mrcd2000kval", 40),
        ("succeed", "mrcd2006", 44),
        ("succeed", "mrcd2007", 102),
        ("fail", "mrdrcd07", 72),
        ("fail", "mrdrcd08", 40),
    ],
)
def test_czech_files_replay_without_being_told(folder, name, count):
    records = read(folder, name)
    assert [record.rules.variant for record in records] == ["czech"] * count
    assert [problem for record in records for problem in record.problems] == []
    assert list(map(shape, read_pdn(write_pdn(records)))) == list(map(shape, records))


@pytest.mark.parametrize(
    ("name", "sound", "reported"),
    [
        ("40Camp.DamaInternazionaleAssoluto", 44, ["game 1: The Result tag says 0-1"]),
        ("Cat.A1", 35, []),
        ("Cat.C1", 45, ["Line 611, game 46, move 1: 36x27 is not legal here"]),
        ("abatsiev", 55, ["Line 595, game 36: “- -” is not a move"]),
        ("delfts", 2, []),
        ("nested_comment", 0, ["“}” is not a move"]),
    ],
)
def test_flawed_files_give_their_sound_games_and_report_the_rest(name, sound, reported):
    records = read("fail", name)
    assert sum(not record.problems for record in records) == sound
    problems = [problem for record in records for problem in record.problems]
    assert all(part in problem for part, problem in zip(reported, problems, strict=True))
