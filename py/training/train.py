"""Make the engine's data. Work is kept in runs/, so a command that is stopped goes on where it left off."""

import argparse
import os
from collections.abc import Sequence
from math import inf

# One thread is as quick for matrices this small, and gives the same sums on every run.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

from crownhead import Rules, packs
from training.book import build_book
from training.coach.audit import audit_reviews, audit_sentences
from training.coach.composing import compose_shots
from training.coach.curves import fit_curve
from training.coach.diagnoses import check_diagnoses
from training.coach.mining import mine_puzzles
from training.course.mining import mine_course
from training.endings import build_pack_tables, build_six_pieces
from training.generations import PLANS, run_queue
from training.habits import count_habits
from training.ladder import rate_levels
from training.pace import TRIALS, report_pace

PACK = "tables", "book", "ladder", "chances", "puzzles", "shots", "course"  # all a game's data but its weights
FOR_ANY_GAME = *PACK, "sentences", "habits", "pace", "diagnoses"
ENGLISH_BOOK, OTHER_BOOKS, BOOK_NODES = 27_000, 2_000, 700_000
ENGLISH_CHECK, OTHER_CHECKS = 2_500, 1_000  # positions
REVIEWED_GAMES, DEEP_REVIEWS = 100, 20
HABIT_GAMES = 200


def main(arguments: Sequence[str] | None = None) -> None:
    usual = "tables", "weights", *PACK[1:], "sentences", "habits", "reviews"
    every = *usual, *PLANS, "pace", "diagnoses", "six-pieces"
    parser = argparse.ArgumentParser("build.py train", description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"any of {', '.join(every)}; by default, up to reviews"
    )
    parser.add_argument("--variant", help="such as pool or english-flying_kings; with no PART, make its whole pack")
    parser.add_argument("--minutes", type=float, default=inf, help="of one core, after which no generation is begun")
    parser.add_argument("--pieces", type=int, help="in the tables; by default 5 in English, and otherwise 4")
    parser.add_argument("--positions", type=int, help="in the book, or in the check on sentences")
    parser.add_argument("--nodes", type=int, default=BOOK_NODES, help="for each position in the book")
    parser.add_argument("--games", type=int, default=REVIEWED_GAMES, help="to review, in the check on the coach")
    parser.add_argument("--deep", type=int, default=DEEP_REVIEWS, help="of those games, to review deeply")
    parser.add_argument("--trials", type=int, default=TRIALS, choices=range(2, 1000), metavar="N", help="in pace")
    options = parser.parse_args(arguments)
    if unknown := [part for part in options.parts if part not in every]:
        parser.error(f"there is no part called {unknown[0]}: choose from {', '.join(every)}")
    if (options.positions is not None and options.positions < 1) or options.nodes < 1:
        parser.error("--positions and --nodes must be 1 or more")
    if options.variant and not {*options.parts} <= {*FOR_ANY_GAME}:
        parser.error(f"--variant goes with these parts alone: {', '.join(FOR_ANY_GAME)}")
    try:
        rules = packs.rules_of(options.variant or "english")
    except ValueError as error:
        parser.error(str(error))
    english = rules == Rules()
    for part in options.parts or (PACK if options.variant else usual):
        packs.refresh()  # the part before may have added a file
        if part == "tables":
            build_pack_tables(rules, options.pieces or (5 if english else 4))
        elif part == "six-pieces":
            build_six_pieces()
        elif part == "book":
            build_book(rules, options.positions or (ENGLISH_BOOK if english else OTHER_BOOKS), options.nodes)
        elif part == "ladder":
            rate_levels(rules)
        elif part == "pace":
            report_pace(rules, options.trials)
        elif part == "chances":
            fit_curve(rules)
        elif part == "puzzles":
            mine_puzzles(packs.pack_of(rules))
        elif part == "shots":
            compose_shots(packs.pack_of(rules))
        elif part == "course":
            mine_course(rules)
        elif part == "sentences":
            audit_sentences(rules, options.positions or (ENGLISH_CHECK if english else OTHER_CHECKS))
        elif part == "habits":
            count_habits(rules, HABIT_GAMES)
        elif part == "diagnoses":
            check_diagnoses(rules)
        elif part == "reviews":
            audit_reviews(options.games, options.deep)
        else:
            run_queue(PLANS if part == "weights" else [part], options.minutes)


if __name__ == "__main__":
    main()
