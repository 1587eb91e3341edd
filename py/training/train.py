"""Make the engine's data. Work is kept in runs/, so a command that is stopped goes on where it left off."""

import argparse
import os
from collections.abc import Sequence

# One thread is as quick for matrices this small, and gives the same sums on every run.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

from crownhead import Rules
from crownhead.engine import book, endgame, weights
from training.book import build_book
from training.coach.audit import audit_reviews, audit_sentences
from training.coach.curves import fit_curves
from training.coach.mining import mine_puzzles
from training.endings import build_tables
from training.generations import RECIPES, learn
from training.match import play_match, report, tally_of
from training.runs import write_whole

BOOK_POSITIONS, BOOK_NODES = 3400, 3_000_000
REVIEWED_GAMES, DEEP_REVIEWS, CHECKED_POSITIONS = 100, 20, 5000
TRIAL_PAIRS, TRIAL_NODES = 200, 4000


def train_weights(name: str) -> None:
    """Learn a set, and ship it if it beats the one that is shipped."""
    path, shipped = learn(name, RECIPES[name]), weights.FOLDER / f"{name}.bin"
    if shipped.exists() and shipped.read_bytes() == path.read_bytes():
        print(f"{name}: these are the shipped weights.")
        return
    players = [f"crownhead:nodes={TRIAL_NODES},weights={each}" for each in (path, name if shipped.exists() else "none")]
    games = play_match(players, Rules.named(RECIPES[name].variants[0]), TRIAL_PAIRS)
    print(report(players, games))
    if tally_of(games).score > 0.5:
        write_whole(shipped, path.read_bytes())
        print(f"{name}: wrote {shipped}.")


def main(arguments: Sequence[str] | None = None) -> None:
    every = ("tables", *RECIPES, "book", "chances", "puzzles", "sentences", "reviews")
    parser = argparse.ArgumentParser("build.py train", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(every)}; by default, all")
    parser.add_argument("--positions", type=int, default=BOOK_POSITIONS, help="in the book")
    parser.add_argument("--nodes", type=int, default=BOOK_NODES, help="for each position in the book")
    parser.add_argument("--games", type=int, default=REVIEWED_GAMES, help="to review, in the check on the coach")
    parser.add_argument("--deep", type=int, default=DEEP_REVIEWS, help="of those games, to review deeply")
    options = parser.parse_args(arguments)
    if unknown := [part for part in options.parts if part not in every]:
        parser.error(f"there is no part called {unknown[0]}: choose from {', '.join(every)}")
    if options.positions < 1 or options.nodes < 1:
        parser.error("--positions and --nodes must be 1 or more")
    for part in options.parts or every:
        if part == "tables":
            build_tables(endgame.FOLDER)
        elif part == "book":
            build_book(book.FILE, options.positions, options.nodes)
        elif part == "chances":
            fit_curves()
        elif part == "puzzles":
            mine_puzzles()
        elif part == "sentences":
            audit_sentences(CHECKED_POSITIONS)
        elif part == "reviews":
            audit_reviews(options.games, options.deep)
        else:
            train_weights(part)


if __name__ == "__main__":
    main()
