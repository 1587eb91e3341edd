import json
import os
from io import BytesIO
from pathlib import Path
from random import Random

import pytest

from crownhead import Game, read_pdn, write_pdn
from crownhead.cli import parts
from crownhead.pdn.reader import PdnReader

CLUB = """
[Event "a"][Black "Müller, Jan"][White "Ng"] 1. 11-15 22-18 2. 15x22 25x18 1-0
[Event "b"][Black "Ng"][White "Jan Muller"] 1. 9-13 24-20 2. 11-15 1-0
[Event "c"][Black "Mullers"][White "Ng"] 1. 11-15 24-20 2. 9-13 1/2-1/2
[Event "d"][White "Müller"][GameType "20"] 1. 32-28 19-23 2-0
"""


def events(text):
    return "".join(record.tags["Event"] for record in read_pdn(text))


def random_games(count):
    random = Random(1)
    for _ in range(count):
        game = Game()
        for _ in range(12):
            game.play(random.choice(game.legal_moves))
        yield list(map(str, game.moves))


@pytest.mark.parametrize(
    ("filters", "found"),
    [
        ("", "abcd"),
        ("--player|muller", "abd"),
        ("--player|JAN MÜLLER|--side|light", "b"),
        ("--player|muller|--result|won", "ad"),
        ("--player|muller|--result|lost|--side|dark", ""),
        ("--player|ng|--result|lost", "a"),
        ("--result|dark", "ab"),
        ("--result|2-0", "abd"),
        ("--result|draw", "c"),
        ("--opening|single corner", "a"),
        ("--opening|1. 11-15 24-20 2. 9-13", "bc"),
        ("--position|B:W28,31,33-50:B1-20", "d"),
        ("--position|11-15|--player|Mullers", "c"),
    ],
)
def test_filters(crownhead, filters, found):
    Path("club.pdn").write_bytes(CLUB.encode("cp1252"))
    done = crownhead("convert", "club.pdn", *filter(None, filters.split("|")))
    assert (done.status, events(done.out), done.err) == (0, found, "" if found else "No game matches.\n")


@pytest.mark.parametrize(
    ("filters", "said"),
    [
        (["--opening", "Ruy Lopez"], "Single Corner"),
        (["--position", "11-19"], "neither a FEN"),
        (["--side", "dark"], "needs --player"),
        (["--variant", "frisian"], "english"),
    ],
)
def test_a_filter_that_nothing_could_pass_is_a_mistake(crownhead, filters, said):
    Path("club.pdn").write_text(CLUB, encoding="utf-8")
    done = crownhead("convert", "club.pdn", *filters)
    assert (done.status, done.out, said in done.err) == (2, "", True)


def test_duplicates_are_dropped_across_files(crownhead):
    Path("one").write_text('[Event "a"][Site "x"] 1. 11-15 *\n[Event "b"] 1. 11-15 *\n[Event "c"] *\n[Event "d"] *')
    Path("two").write_text('[Site "x"]\n[Event "a"]\n11x15\n\n[Event "e"] 1. 9-13 *')
    assert events(crownhead("convert", "one", "two").out) == "abcdae"
    assert events(crownhead("convert", "one", "two", "--unique").out) == "abcde"
    assert events(crownhead("convert", "one", "two", "--unique-moves").out) == "acde"


@pytest.mark.parametrize(
    ("bad", "said", "kept"),
    [
        ("1. 11-15 1-2 *", "Line 302, game 301, move 1: 1-2 is not legal here", True),
        ('[GameType "40"] 1. 32-28 *', "Line 302, game 301: Crownhead does not play", True),
        ("1. 11-15 " + "(" * 300, "Line 302: variations are nested", False),
    ],
    ids=["illegal", "frisian", "nested"],
)
def test_a_bad_game_is_reported_with_its_place_and_the_others_go_on(crownhead, monkeypatch, bad, said, kept):
    monkeypatch.setattr(parts, "PART", 2000)
    good = '[Event "g"] 1. 11-15 23-19 *\n' * 300
    Path("in.pdn").write_text(f'\n{good}[Event "b"] {bad}\n{good}')
    done = crownhead("convert", "in.pdn", "in.pdn")
    assert (done.status, events(done.out)) == (1, ("g" * 300 + "b" * kept + "g" * 300) * 2)
    assert [line.startswith(f"in.pdn: {said}") for line in done.err.splitlines()] == [True, True]


def test_a_title_is_noted_and_is_no_failure(crownhead):
    Path("in.pdn").write_text('Our club\n\n[Event "a"] 1. 11-15 23-19 *\nThe end of the list.\n')
    done = crownhead("convert", "in.pdn", "--language", "nl")
    assert (done.status, events(done.out), done.err.startswith("in.pdn: Regel")) == (0, "a", True)


def test_json(crownhead):
    Path("in.pdn").write_text('[Event "é"] 1. c3-d4 f6-e5 2. d4:f6 a1-b2 0-1', encoding="utf-8")
    [game] = map(json.loads, crownhead("convert", "in.pdn", "--json", "--variant", "brazilian").out.splitlines())
    assert (game["tags"]["Event"], game["variant"], game["result"]) == ("é", "brazilian", "0-1")
    assert (game["moves"], game["problems"][0]["move"]) == (["c3-d4", "f6-e5", "d4xf6"], 2)


LAYOUTS = {
    "tags": lambda moves: f'[Event "Zoë Müller"]\n[Site "Köln"]\n\n1. {" ".join(moves)} *\n\n',
    "comments": lambda moves: f'[Event "é"]\n1. {moves[0]} {{{"1. 11-15 23-19 * " * 60}}} {" ".join(moves[1:])} *\n',
    "one line": lambda moves: f"1. {' '.join(moves)} 1-0 ",
    "a line each": lambda moves: " ".join(moves) + "\n",
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("encoding", "end"), [("utf-8-sig", "\r\n"), ("utf-16", "\n"), ("cp1252", "\r")])
def test_a_file_in_parts_reads_as_it_does_whole(monkeypatch, layout, encoding, end):
    monkeypatch.setattr(parts, "PART", 3001)
    data = "".join(map(LAYOUTS[layout], random_games(250))).replace("\n", end).encode(encoding)
    pieces = list(parts.parts_of(BytesIO(data), None))
    assert (len(pieces) > 2, sum(size for _, size in pieces)) == (True, len(data))
    assert max(len(part.text) for part, _ in pieces) < 13_000
    records = [record for part, _ in pieces for record in PdnReader(part) if record]
    assert (len(records), write_pdn(records)) == (250, write_pdn(read_pdn(data)))


def test_an_accent_late_in_a_long_file_decides_its_encoding(crownhead, monkeypatch):
    monkeypatch.setattr(parts, "PART", 1000)
    Path("in.pdn").write_bytes(('[Event "g"] 1. 11-15 *\n' * 500 + '[Event "Чемпионат СССР"] *').encode("cp1251"))
    assert events(crownhead("convert", "in.pdn").out).endswith("gЧемпионат СССР")


def test_the_standards_collections_come_out_as_the_library_writes_them(crownhead):
    files = sorted(Path(os.environ.get("CROWNHEAD_TEST_DATA", "missing")).glob("pdn/*/*.pdn"))[::4]
    if not files:
        pytest.skip("CROWNHEAD_TEST_DATA is not set")
    assert crownhead("convert", *files).out == write_pdn(record for file in files for record in read_pdn(file))
