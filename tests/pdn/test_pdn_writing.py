import subprocess
import sys
from hashlib import sha256
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crownhead import Game, PdnError, Record, Rules, read_pdn, write_pdn
from crownhead.pdn import limits, scanner, writer
from crownhead.pdn.tree import Node
from crownhead.store.library import fingerprint
from positions import ALL_RULES, random_game, rules_id
from trees import random_record, shape

PIECES = [
    *['[Event "', '[FEN "', '[GameType "', '"]', "W:W", ":B", "K", "21", "25", "20", "23,W", '/FEN "', '"/', "B::"],
    *["1.", "...", "11-15", "22-18", "15x22", "c3-d4", "32-28", "x", "-", "0", "5", "99", "1-0", "*", "!", "$", "²"],
    *["{", "}", "(", ")", "[", "]", "%", "\\", ",", " ", " ", "\n", "\n\n"],
    *["(A)", "A)", "Note B", "Black: ", "White men on ", "king", "Better was ", "cd4", "10 15", ". ", "   ", "to play"],
]


@pytest.mark.property
@pytest.mark.parametrize("rules", ALL_RULES, ids=rules_id)
def test_a_game_is_written_as_the_tree_of_its_moves_is(rules):
    random = Random(2)
    for game in [Game(rules), *(random_game(rules, random) for _ in range(8))]:
        while moves := game.legal_moves:
            game.play(random.choice(moves))
        record = Record(rules, game.start, Record.of_game(game).tags)
        node = record.root
        for move in game.moves:
            node = node.play(move, rules)
        assert write_pdn(game) == write_pdn(record)
        assert shape(Record.of_game(game)) == shape(record) == shape(read_pdn(write_pdn(game))[0])


def test_the_written_form():
    [record] = read_pdn('[Event "a"][FEN "B:W 06,7,14,15,32:B2,4."] 01. 02x09x18! {b} (2x11x18 $2) 32-27 18-22 1-0')
    assert write_pdn([record]) == (
        '[Event "a"]\n[FEN "B:W6,7,14,15,32:B2,4"]\n[Result "1-0"]\n[GameType "21,B,8,8,N1,0"]\n\n'
        "1. 2x9x18! {b} (1. 2x11x18 $2) 1... 32-27 2. 18-22 *\n"
    )


def test_a_capture_is_short_unless_that_is_ambiguous():
    assert "1. 2x18 *" in write_pdn(read_pdn('[FEN "B:W6,14,32:B2"] 1. 2x9x18'))


def test_a_full_route_lands_just_behind_a_piece_where_it_goes_straight_on():
    [record] = read_pdn('[GameType "20"][FEN "W:WK47:B42,29,19,14,31"] 1. 47x33x24x13x36')
    assert (record.problems, record.root.children[0].text) == ([], "47x38x24x13x36")


@pytest.mark.parametrize(("variant", "result"), [("english", "0-1"), ("russian", "0-1"), ("international", "0-2")])
def test_a_game_is_written_with_its_result(variant, result):
    game = Game(Rules.named(variant))
    game.resign()
    assert f'[Result "{result}"]' in write_pdn([game])


def test_line_breaks_in_a_tag_cannot_start_another_game():
    record = Record(Rules(), tags={"Event": 'a"]\n\n[Event "b', "Odd name]": "c"})
    [again] = read_pdn(write_pdn([record]))
    assert again.tags == {"Event": 'a"]  [Event "b', "Odd_name_": "c", "GameType": "21,B,8,8,N1,0"}


@pytest.mark.property
@pytest.mark.parametrize("rules", ALL_RULES, ids=rules_id)
@settings(max_examples=25, derandomize=True, deadline=None)
@given(random=st.randoms(use_true_random=True))
def test_writing_and_then_reading_gives_the_same_trees(rules, random):
    records = [random_record(rules, random) for _ in range(2)]
    text = write_pdn(records)
    again = read_pdn(text.encode())
    assert list(map(shape, again)) == list(map(shape, records))
    assert all(record.tags.items() <= read.tags.items() for record, read in zip(records, again, strict=True))
    assert [record.problems for record in again] == [[], []]
    assert write_pdn(again) == text


def check_reads_or_refuses(data):
    try:
        records = read_pdn(data)
    except PdnError:
        return
    playable = [record for record in records if record.unread is None]
    assert [record.game.position for record in playable] == [record.root.line()[-1].position for record in playable]
    assert list(map(shape, read_pdn(write_pdn(playable)))) == list(map(shape, playable))


@pytest.mark.property
@settings(max_examples=600, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.text() | st.binary())
def test_any_input_is_read_or_refused(data):
    check_reads_or_refuses(data)


@pytest.mark.property
@settings(max_examples=300, derandomize=True, deadline=None)
@given(rules=st.sampled_from(ALL_RULES), random=st.randoms(use_true_random=True))
def test_a_damaged_game_is_read_or_refused(rules, random):
    text = write_pdn([random_record(rules, random)])
    for _ in range(random.randint(1, 5)):
        at = random.randrange(len(text) + 1)
        text = text[:at] + random.choice(["", *PIECES]) + text[at + random.randint(0, 8) :]
    check_reads_or_refuses(text)


def test_importing_the_library_does_not_load_the_reader():
    code = f"import sys; sys.path = {sys.path!r}; import crownhead; print([m for m in sys.modules if 'pdn' in m])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "[]\n"


def test_russian_captures_are_written_with_x():
    moves = "1. c3-d4 f6-e5 2. d4:f6 {d4:f6} *"
    text = write_pdn(read_pdn(f'[Event "a \\" c3:e5"] [GameType "25"] {moves}'))
    assert "2. d4xf6 {d4:f6} *" in text
    assert 'c3:e5"]' in text


def test_a_russian_game_keeps_the_key_that_version_1_gave_it():
    version_1 = '[GameType "25"]\n\n1. c3-d4 f6-e5 2. d4xf6 {or d4:f6} *\n'
    key = sha256(version_1.replace("\n\n", "\n").encode()).hexdigest()[:24]
    assert fingerprint(write_pdn(read_pdn(version_1))) == fingerprint(version_1) == key


@pytest.mark.parametrize(
    "terse", ["1-5 32-28 5-1 28-32 ", "1-5(1-6)32-28(32-27)5-1 28-32 "], ids=["line", "variations"]
)
def test_a_game_at_the_limit_can_be_written_and_read_again(terse, monkeypatch):
    for module in (scanner, writer):
        monkeypatch.setattr(module, "LONGEST_GAME", 5000)
    text = '[FEN "B:WK32:BK1"]' + terse * (4980 // len(terse))
    records = read_pdn(f"{text}*\n11-15 *\n{text}")
    written = write_pdn(records)
    assert len(written) > 13_000
    assert list(map(shape, read_pdn(written))) == list(map(shape, records))
    with pytest.raises(PdnError, match="too long"):
        read_pdn(text + terse * 2)


def test_a_file_at_the_limit_can_be_written_and_read_again(monkeypatch):
    for module in (limits, writer):
        monkeypatch.setattr(module, "LARGEST_FILE", 1000)
    assert len(read_pdn(write_pdn(read_pdn("11-15 * " * 125)).encode())) == 125


def test_variations_nested_past_the_limit_by_editing_are_read_again():
    [record] = read_pdn('[FEN "B:WK32:BK1"]' + "1-5 32-28 5-1 28-32 " * 300)
    for node in record.root.line()[:-1]:
        node.children.insert(0, Node(node.children[0].position, node.children[0].move, node.children[0].text))
    assert shape(read_pdn(write_pdn(record))[0]) == shape(record)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: read_pdn("11-15", "english"), "must come from Rules.named"),
        (lambda: read_pdn(None), "or an open file, not NoneType"),
        (lambda: write_pdn("abc"), "a Game or a Review can be written as PDN, not str"),
        (lambda: write_pdn([Game(), 3]), "not int"),
        (lambda: write_pdn(None), "not NoneType"),
    ],
)
def test_a_wrong_argument_is_named(call, cause):
    with pytest.raises(TypeError, match=cause):
        call()
