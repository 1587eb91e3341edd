"""Check the diagnosis: plant one habit at a time in a strong player, and see what is named after twelve games."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from crownhead import Engine, Game, Rules, Side, diagnose, review_game
from crownhead.coach.review.kept import read_review, write_review
from crownhead.coach.review.report import Review
from crownhead.packs import pack_of
from sitebuild.sources import read_sources
from training.coach.planted import a_man_short, level_opening, play_out, won_ending
from training.runs import RUNS, work_name, write_whole

TRIALS, GAMES = 10, 12
NONE = "none"


class Match(NamedTuple):
    """One review serves both players. A strong one is seldom behind, or in a close ending, so some start there."""

    habit: str
    opponent: str = NONE
    start: Callable[[Rules, Side, Random], Game] = level_opening


MATCHES = (
    Match("hanging"),
    Match("allowed_shot", "missed_shot"),
    Match("back_row"),
    Match("exchange_behind", start=a_man_short),
    Match("spoiled_ending", start=won_ending),
    Match(NONE, start=won_ending),
)


def _reviewed(rules: Rules, match: Match, trial: int, folder: str) -> Iterator[tuple[Review, Side]]:
    """A match's games, each with the side of its first player."""
    for number, side in enumerate([*Side] * (GAMES // 2)):
        seed = f"{pack_of(rules)} {match.habit} {trial} {number}"
        path = RUNS / "diagnoses" / folder / f"{seed}.json"
        if not path.exists():
            game = match.start(rules, side, random := Random(seed))
            play_out(game, {side: match.habit, side.other: match.opponent}, random)
            kept = game.start_fen, list(map(str, game.moves)), write_review(review_game(game))
            write_whole(path, json.dumps(kept).encode())
        fen, moves, review = json.loads(path.read_bytes())
        game = Game(rules, fen)
        for move in moves:
            game.play(move)
        yield read_review(review, Engine(), game), side


def check_diagnoses(rules: Rules) -> None:
    """Print how often each habit is named first, and how often to a player who has another or none."""
    sources = read_sources("crownhead") | read_sources("training")
    makers = "crownhead/coach/review/", "crownhead/coach/explain/", "training/coach/planted"
    folder = work_name([code for name, code in sorted(sources.items()) if name.startswith(makers)]).partition(".")[0]
    told: dict[str, list[list[str]]] = defaultdict(list)  # by habit, what each of its players is told
    for trial in range(TRIALS):
        for match in MATCHES:
            games = list(_reviewed(rules, match, trial, folder))
            for habit, pairs in (match.habit, games), (match.opponent, [(game, side.other) for game, side in games]):
                told[habit].append([weakness.theme for weakness in diagnose(pairs)])
    for habit, lists in told.items():
        first = f"named first to {sum(each[:1] == [habit] for each in lists)} of " if habit != NONE else ""
        others = Counter(str(theme) for each in lists for theme in each if theme != habit)
        print(f"{pack_of(rules)}, {habit}: {first}{len(lists)} players. Also told of: {dict(others) or 'nothing'}")
