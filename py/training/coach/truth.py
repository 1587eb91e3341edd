"""Put all that the coach says in seeded games, puzzles and drills before the independent reader."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import count
from random import Random

from crownhead import Engine, Game, Move, Rules, Side
from crownhead.coach.advice import find_hint, find_punishment
from crownhead.coach.drill import rule_on, ruling_text, tables_covering
from crownhead.coach.judge import QUICK, Effort, Judge, finish
from crownhead.coach.lessons import chapters
from crownhead.coach.marking import LOSSES, MISSES, RESULTS, UNEXPLAINED, ReviewedMove
from crownhead.coach.puzzles import Puzzle, puzzles_of
from crownhead.coach.remarks import Explanation
from crownhead.coach.review import Review
from crownhead.coach.second_try import judge_second_try
from crownhead.coach.solving import idea, judge_try, theme_hint
from training.coach.claims import false_claims, false_summary
from training.coach.games import PAIRINGS, learners_game
from training.coach.witness import Witness

VARIANTS = ("english", "international")
DEEPER = 20
NOTHING = 50  # points: a giveaway that costs less than half a man is taken to cost nothing
DRILL_MOVES = 15


class Hearing:
    """It counts what has been said, and keeps what was false."""

    def __init__(self, effort: Effort = QUICK) -> None:
        self.effort = effort
        self.engine = Engine()
        self.tally: Counter[str] = Counter()
        self.kinds: Counter[str] = Counter()
        self.faults: list[str] = []

    def hear(
        self, speaker: str, game: Game, move: Move, said: Explanation, opening: tuple[str, str] = ("", "")
    ) -> None:
        """Both wordings are read. `opening` is what comes before each."""
        self.kinds.update(each.kind for each in said.remarks)
        text, plain = (f"{opening[plain]} {said.words(bool(plain))}".strip() for plain in (0, 1))
        marked = next(iter(said.squares), None)
        false = false_claims(game, text, move, said.line) + false_claims(game, plain, move, said.line, marked)
        if re.search(r"\d[-x]\w|\bon [a-h]?\d", plain) or ("arrow" in plain and len(said.line) <= said.shown):
            false.append("the plain words do not go with the board")
        self.note(speaker, game, f"{move}: {text} ({' '.join(map(str, said.line))})", false)

    def note(self, speaker: str, game: Game, text: str, false: list[str]) -> None:
        self.tally[speaker] += 1
        if false:
            self.faults.append(f"{speaker} in {game.rules.variant} {game.fen}, {text} is false on {false}")

    def hear_game(self, game: Game, random: Random, hints: bool = True) -> None:
        review = Review(Judge(self.engine, game.rules, self.effort), game)
        finish(review.work())
        for player in (None, *Side):
            text = review.summary(player)
            self.note("summaries", game, text, false_summary(game, text, player, len(review.marked(player))))
        replay = Game(game.rules, game.start_fen)
        for reviewed in review.moves:
            before = replay.copy()
            replay.play(reviewed.move)
            self.tally["positions"] += 1
            self.hear("reviewed moves", before, reviewed.move, reviewed.explanation)
            if hints:
                found = finish(find_hint(self.engine, before))
                self.hear("hints", before, found.move, found.explanation, (f"Play {found.move}.", "Follow the arrow."))
            self._check_giveaway(before, reviewed.move, bool(reviewed.mark))
            if reviewed.mark:
                self._count_mark(before, reviewed)
                if not replay.outcome and (warning := finish(find_punishment(self.engine, replay))):
                    self.hear("warnings", before, reviewed.move, warning)
                tried = random.choice(before.legal_moves)
                reaction = finish(judge_second_try(review.judge, before.position, reviewed, tried))
                self.hear("second tries", before, tried, reaction.explanation)

    def hear_marks(self, review: Review) -> None:
        """Only what is said of the marked moves, which costs few searches."""
        replay = Game(review.game.rules, review.game.start_fen)
        for reviewed in review.moves:
            if reviewed.mark:
                self.hear("reviewed moves", replay, reviewed.move, reviewed.explanation)
                self._count_mark(replay, reviewed)
            replay.play(reviewed.move, past_draw=True)

    def _count_mark(self, game: Game, reviewed: ReviewedMove) -> None:
        kind = reviewed.explanation.kind
        self.tally["marks"] += 1
        self.tally["marks with a reason"] += kind not in UNEXPLAINED
        self.tally["marks with a proof"] += kind in LOSSES | MISSES | RESULTS
        if len(game.legal_moves) == 1:
            self.note("reviewed moves", game, reviewed.text, ["a forced move is blamed"])

    def _check_giveaway(self, game: Game, move: Move, marked: bool) -> None:
        witness, start, side = Witness(game, []), game.position, game.turn
        nets = {each: witness.nets(start, each) for each in game.legal_moves}
        if nets[move] >= min(0, max(nets.values())):
            return
        self.tally["giveaways"] += 1
        self.tally["giveaways marked"] += marked
        if not marked:
            safer = [each for each in nets if nets[each] > nets[move]]
            for nodes in (DEEPER * self.effort.first, DEEPER * self.effort.closer):
                kept = self.engine.analyse(Game(game.rules, game.fen), lines=1, nodes=nodes, among=safer).finish().score
                if kept - witness.score(witness.after(start, move), side, nodes) < NOTHING:
                    self.tally["giveaways that cost nothing"] += 1
                    return
            print(f"{move} in {game.rules.variant} {game.fen} gives pieces away, and has no mark")

    def hear_puzzle(self, puzzle: Puzzle) -> None:
        game = puzzle.game()
        for text in (theme_hint(puzzle), idea(puzzle)):
            self.note("puzzles' ideas", game, text, false_claims(game, text, puzzle.moves[0], puzzle.moves))

    def hear_try(self, puzzle: Puzzle, random: Random) -> None:
        game = puzzle.game()
        for text in puzzle.moves[: random.randrange(0, len(puzzle.moves), 2)]:
            game.play(text)
        if others := [move for move in game.legal_moves if str(move) != puzzle.moves[len(game.moves)]]:
            move = random.choice(others)
            self.hear("tries at puzzles", game, move, finish(judge_try(self.engine, game, move)).explanation)

    def hear_drills(self, random: Random) -> None:
        """The reader moves at random, and takes back each slip."""
        for drill in (lesson.drill for chapter in chapters() for lesson in chapter.lessons if lesson.drill):
            game = drill.start()
            tables = tables_covering(game)
            assert tables
            for _ in range(DRILL_MOVES):
                before = game.copy()
                move = game.play(random.choice(game.legal_moves))
                ruling = finish(rule_on(game, tables, must_win=not drill.hold))
                text = ruling_text(ruling, drill.hold)
                self.note("drills' verdicts", before, f"{move}: {text}", false_claims(before, text, move, [move]))
                if ruling.slip or game.outcome:
                    game.undo()
                else:
                    game.play(self.engine.search(game, nodes=2000).move)


def _games(positions: int) -> Iterator[Game]:
    """Every pairing in both variants, in turn, until there are enough positions."""
    for seed in count():
        for game in (learners_game(Rules.named(variant), kind, seed) for kind in PAIRINGS for variant in VARIANTS):
            yield game
            positions -= len(game.moves)
            if positions <= 0:
                return


def check_sentences(positions: int) -> Hearing:
    """For every 5,000 positions, every puzzle's idea is read, and a move is tried in 100 puzzles."""
    hearing, random = Hearing(), Random("sentences")
    for game in _games(positions):
        hearing.hear_game(game, random)
    puzzles = [puzzle for variant in VARIANTS for puzzle in puzzles_of(variant)]
    for puzzle in random.sample(puzzles, len(puzzles) * min(positions, 5000) // 5000):
        hearing.hear_puzzle(puzzle)
    for puzzle in random.sample(puzzles, min(positions // 50, len(puzzles))):
        hearing.hear_try(puzzle, random)
    for _ in range(1 + positions // 1000):
        hearing.hear_drills(random)
    return hearing
