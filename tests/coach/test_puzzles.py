import random
from collections import Counter
from pathlib import Path
from zlib import crc32

import pytest

from coached_games import game_of
from crownhead import Engine, Rules
from crownhead.coach.exercises import kinds
from crownhead.coach.exercises.puzzles import THEMES, VARIANTS, Puzzle, daily_puzzle, mined_puzzles, puzzles_of
from crownhead.coach.exercises.solutions import (
    CONFIRMING_NODES,
    confirm,
    fingerprints,
    pieces_given,
    real_choices,
    with_shot,
)
from crownhead.coach.explain.shots import shots_of
from crownhead.coach.explain.stories import Continuation
from crownhead.coach.judge import finish
from crownhead.store.practice import date_of
from training.coach.composing import compose, could_arise
from training.coach.truth import Hearing


@pytest.mark.parametrize("variant", VARIANTS)
def test_there_are_enough_and_half_need_two_real_choices(variant):
    counts = [real_choices(puzzle) for puzzle in puzzles_of(variant)]
    assert (len(counts) >= 1000, min(counts)) == (True, 1)
    assert 2 * sum(count > 1 for count in counts) >= len(counts)


@pytest.mark.parametrize("variant", ["international", "russian"])
def test_a_fifth_give_up_three_pieces_or_more(variant):
    given = [pieces_given(puzzle) for puzzle in puzzles_of(variant)]
    assert 5 * sum(count >= 3 for count in given) >= len(given) > 0


def test_each_theme_has_50_english_puzzles():
    themes = Counter(puzzle.theme for puzzle in puzzles_of("english"))
    assert min(themes[theme] for theme in THEMES) >= 50


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_named_shot_has_a_dozen_puzzles_and_no_other_has_its_name(variant):
    puzzles = puzzles_of(variant)
    assert tuple(map(with_shot, puzzles)) == puzzles
    counts = Counter(puzzle.shot for puzzle in puzzles)
    assert [shot for shot in shots_of(Rules(variant)) if counts[shot] < 12] == []


@pytest.mark.parametrize("variant", ["english", "international", "russian", "brazilian"])
def test_composed_puzzles_could_arise_and_a_sample_is_confirmed_and_truly_told(variant):
    composed, hearing = [puzzle for puzzle in puzzles_of(variant) if puzzle.composed], Hearing()
    assert all(could_arise(puzzle.game().rules, puzzle.game().position) for puzzle in composed)
    sacrifices = [puzzle for puzzle in composed if puzzle.theme == "sacrifice"]
    for puzzle in random.Random(1).choice(composed), *sacrifices[:1]:
        assert confirm(Engine(), puzzle, CONFIRMING_NODES)
        hearing.hear_puzzle(puzzle)
    assert hearing.faults == []


def test_a_walk_composes_the_same_new_puzzle_from_the_same_seed():
    mined = mined_puzzles("english")
    seed, puzzle = next((seed, each) for seed in range(9) if (each := compose("english", "rebound", seed, mined)))
    assert (puzzle.shot, puzzle.composed) == ("rebound", True)
    assert puzzle == compose("english", "rebound", seed, mined)


# The digests are of the mined puzzles alone.
@pytest.mark.parametrize(
    ("variant", "digest"),
    [("english", 293562129), ("international", 3001075733), ("russian", 3745358301), ("brazilian", 4287803410)],
)
def test_the_daily_puzzles_of_a_year_stay_the_same(variant, digest):
    keys = (daily_puzzle(variant, date_of(day)).key for day in range(20_820, 21_185))
    assert crc32(" ".join(keys).encode()) == digest


@pytest.mark.parametrize("variant", VARIANTS)
def test_no_two_share_a_solution_a_position_or_a_key(variant):
    seen = Counter(mark for puzzle in puzzles_of(variant) for mark in {*fingerprints(puzzle), puzzle.key})
    assert max(seen.values()) == 1


@pytest.mark.parametrize(("theme", "swap"), [("two_for_one", (2, 1)), ("three_for_two", (3, 2))])
def test_a_swap_is_what_its_theme_says(theme, swap):
    for puzzle in (puzzle for variant in VARIANTS for puzzle in puzzles_of(variant) if puzzle.theme == theme):
        game = puzzle.game()
        start = game.position
        story = Continuation(game.rules, start, [game.play(move) for move in puzzle.moves]).story(
            start.turn, len(puzzle.moves)
        )
        assert (story.taken.pieces, story.given.pieces) == swap


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_search_of_another_size_plays_a_samples_solutions(variant):
    for puzzle in random.Random(5).sample(puzzles_of(variant), 4):
        game = puzzle.game()
        for ply, move in enumerate(puzzle.moves):
            found = Engine().search(game, nodes=150_000).move if ply % 2 == 0 else None
            played = game.play(move)
            assert found is None or found.effect == played.effect, puzzle


def test_a_position_with_two_winning_moves_is_not_confirmed():
    assert not confirm(Engine(), Puzzle("english", "B:W32:B1-6", ("5-9",), "ending", 0), 20_000)


def test_what_is_said_of_a_puzzle_is_true_of_its_solution():
    hearing = Hearing()
    for variant in VARIANTS:
        for puzzle in random.Random(1).sample(puzzles_of(variant), 15):
            hearing.hear_puzzle(puzzle)
    assert hearing.faults == []


@pytest.mark.parametrize(
    ("moves", "right", "text"),
    [("22-18 11-7 18-14", True, "That wins too."), ("22-17", False, "That lets the win go. After ")],
)
def test_a_move_that_is_not_the_solutions_is_judged_by_its_result(moves, right, text):
    game = game_of(moves, "B:WK11,K31:BK22,K24")
    move = game.undo()
    reaction = finish(kinds.puzzle(Puzzle("english", game.fen, (), "ending", 0)).judge(Engine(), game, move))
    assert (reaction.right, reaction.words()[: len(text)]) == (right, text)


def test_every_released_puzzle_is_still_there():
    released = (Path(__file__).parents[1] / "data" / "stored" / "puzzle-keys-1.txt").read_text(encoding="utf-8").split()
    assert {puzzle.key for variant in VARIANTS for puzzle in puzzles_of(variant)} >= set(released) != set()


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_combination_takes_more_than_it_gives(variant):
    for puzzle in puzzles_of(variant):
        if puzzle.theme == "combination":
            taken = [len(move.captured) for move in map(puzzle.game().play, puzzle.moves)]
            assert sum(taken[::2]) > sum(taken[1::2]), puzzle.fen
