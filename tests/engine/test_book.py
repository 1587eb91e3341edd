from itertools import count
from pathlib import Path
from random import Random
from statistics import fmean

import pytest

from crownhead import Engine, Game, Rules
from crownhead.engine import player
from crownhead.engine.book import SHARP, Book, BookMove, book_moves, book_prospects, pick
from crownhead.engine.search.move_index import moves_by_index
from crownhead.openings import deck, named_positions
from crownhead.packs import find
from crownhead.rules.variants import VARIANTS
from training.book import RISKY, SOUND, next_choice
from training.formats import write_book
from training.players import BASELINE


def after(*moves):
    game = Game()
    for move in moves:
        game.play(move)
    return game


def test_a_version_3_book_is_read_and_written():
    start, reply = Game(), after("11-15")
    expected = {
        start.position: {BookMove(after("11-15").moves[0], 3): 4, BookMove(after("9-14").moves[0], -2): 9},
        reply.position: {BookMove(after("11-15", "22-18").moves[1], -3): -3},
    }
    for data in (
        (Path(__file__).parents[1] / "data" / "stored" / "book-3.bin").read_bytes(),
        write_book(Rules(), expected),
    ):
        assert {position: Book(Rules(), data).prospects(position) for position in expected} == expected
        assert Book(Rules(), data).prospects(after("11-15", "22-18").position) == {}
        assert Book(Rules(), data).prospects(start.position._replace(kings=1)) == {}


def test_every_ballot_has_sound_book_moves():
    for ballot in deck().values():
        game = after(*ballot.moves)
        while len(game.legal_moves) == 1:
            game.play(game.legal_moves[0])
        moves, scores = zip(*Engine().book_moves(game), strict=True)
        assert set(moves) <= set(game.legal_moves)
        assert scores[0] == max(scores) <= min(scores) + SOUND


def longest_main_line(game, most):
    """Moves of equal score are all main lines."""
    known = Engine().book_moves(game)
    moves = game.legal_moves if len(game.legal_moves) == 1 else [move for move, score in known if score == known[0][1]]
    if most == 0 or not moves:
        return most if game.position.kings else 0  # no book has kings
    return 1 + max(longest_main_line(after(*game.moves, move), most - 1) for move in moves)


def test_the_book_reaches_twelve_plies_past_each_ballot():
    assert {longest_main_line(after(*ballot.moves), 12) for ballot in deck().values()} == {12}


def test_after_the_ballot_a_choice_from_the_book_gives_little_away():
    random, gifts = Random(1), []
    for ballot in deck().values():
        game = after(*ballot.moves)
        while known := Engine().book_moves(game):
            move, score = pick(game, random)
            gifts.append(known[0].score - score)
            game.play(move)
    assert 0 < fmean(gifts) < 1


@pytest.mark.parametrize("rules", [each for each in VARIANTS.values() if find(each, "book.bin")], ids=repr)
def test_each_games_book_has_its_named_openings_and_many_lines(rules):
    def line(seed):
        game, random = Game(rules), Random(seed)
        while known := pick(game, random):
            game.play(known.move)
        return tuple(game.moves)

    assert all(book_moves(rules, next_choice(rules, position)) for position in named_positions(rules))
    assert len(set(map(line, range(30)))) >= 20


def test_the_book_is_for_standard_rules_and_the_strong_levels():
    assert Engine().book_moves(Game(Rules.named(captures_optional=True))) == []
    from_book = [Engine().think(Game(), level=level, seed=1).finish().nodes == 0 for level in range(1, 11)]
    assert from_book == [False] * 8 + [True] * 2


def top_level(game, seed, ticks):
    """A tick is a step of the search, so that time is the same on every machine."""
    return Engine(clock=count().__next__).think(game, level=10, seed=seed, seconds=ticks).finish()


def test_with_time_to_check_the_top_level_leaves_the_book_for_a_move_that_is_plainly_better(monkeypatch):
    game, giveaway = after("11-15", "23-19", "8-11"), after("11-15", "23-19", "8-11", "19-16").moves[-1]
    assert Engine().analyse(game, nodes=20_000, among=[giveaway]).finish().score < -50
    monkeypatch.setattr(player, "pick", lambda *_: BookMove(giveaway, 0))
    assert top_level(game, 1, 20).move != giveaway
    for unchecked in {"level": 9}, {"seconds": 0.1}, {"deadline": 0.1}:
        assert Engine().think(game, **unchecked).finish().move == giveaway


def test_the_check_of_a_sharp_line_takes_all_of_the_time(monkeypatch):
    game = after("11-15", "23-19", "8-11")

    def nodes(score):
        monkeypatch.setattr(player, "pick", lambda *_: BookMove(Engine().book_moves(game)[0].move, score))
        return top_level(game, 1, 200).nodes

    assert nodes(-20) == nodes(20) > 1.3 * nodes(0)


@pytest.mark.property
def test_a_favoured_move_gives_way_only_to_one_that_is_better_by_its_head_start():
    kept = set()
    for ballot in list(deck().values())[::8]:
        game, engine = after(*ballot.moves), Engine(BASELINE)
        scores = [
            engine.analyse(game, depth=3, among=[move]).finish().score
            for move in moves_by_index(game.rules, game.position)
        ]
        for index, score in enumerate(scores):
            deepening = engine._prepare(game, 1000, None)
            deepening.search.favour(index, 5)
            list(deepening.run(3))
            assert deepening.lines[0].score == max(score, max(scores) - 5)
            if score != max(scores) - 5:
                assert (deepening.lines[0].indexes[0] == index) == (score > max(scores) - 5)
                kept.add((score == max(scores), score > max(scores) - 5))
    assert len(kept) == 3


def test_twenty_games_against_one_first_move_show_many_openings():
    def opening(seed):
        game = after("11-15")
        for ply in range(7):
            # The opponent always gives the same answer.
            game.play(top_level(game, 0 if ply % 2 else 10 * seed + ply, 20).move)
        return game.fen

    counts = [len({opening(seed) for seed in range(first, first + 20)}) for first in range(0, 100, 20)]
    assert fmean(counts) >= 8


def test_a_sound_move_that_sets_a_trap_is_preferred_to_the_best_scoring_one():
    random, trappy = Random(1), []
    for ballot in deck().values():
        game = after(*ballot.moves)
        if prospects := book_prospects(game.rules, game.position):
            best, *_ = prospects
            if prospects[trap := max(prospects, key=prospects.get)] >= prospects[best] + 3 and best.score > -SHARP:
                chosen = [pick(game, random) for _ in range(50)]
                trappy.append(chosen.count(trap) > chosen.count(best))
    assert len(trappy) >= 3
    assert all(trappy)


def test_in_trouble_the_book_gives_nothing_away_for_variety():
    game = after("9-13", "22-18", "11-16", "18-14", "10x17", "21x14")
    best, second, *_ = Engine().book_moves(game)
    assert second.score < best.score <= -SHARP
    assert {pick(game, Random(seed)) for seed in range(200)} == {best}


def test_a_risky_move_is_in_the_book_only_with_the_answer_that_checked_it():
    for rules in VARIANTS.values():
        waiting, seen = [rules.start, *(after(*each.moves).position for each in deck(rules).values())], set()
        while waiting:
            position = next_choice(rules, waiting.pop())
            for move, score in [] if position in seen else book_moves(rules, position):
                waiting.append(reached := next_choice(rules, position, move))
                assert score > RISKY or reached.kings or book_moves(rules, reached)
            seen.add(position)


def test_the_top_level_varies_its_first_move():
    assert len({Engine().choose(Game(), level=10, seed=seed) for seed in range(30)}) >= 4
