"""Put all that the coach says in seeded games, puzzles and drills before the independent reader."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import count
from random import Random

from crownhead import Engine, Game, Move, Rules, Side
from crownhead.coach.advice import Advice, find_hint, find_punishment
from crownhead.coach.course.lessons import chapters
from crownhead.coach.exercises import kinds
from crownhead.coach.exercises.puzzles import Puzzle, puzzles_of
from crownhead.coach.explain.remarks import Explanation
from crownhead.coach.judge import QUICK, Effort, Judge, finish, tables_covering
from crownhead.coach.review.marking import LOSSES, MISSES, RESULTS, UNEXPLAINED, ReviewedMove
from crownhead.coach.review.report import Review
from crownhead.packs import pack_of
from crownhead.text import say
from training.coach.claims import bad_advice, false_claims, false_summary
from training.coach.games import PAIRINGS, learners_game, won_ending
from training.coach.witness import Witness

REPETITIONS = frozenset(("repeats", "allows_repeat", "missed_repeat"))
DEEPER = 20
NOTHING = 50  # points: a giveaway that costs less than half a man is taken to cost nothing
DRILL_MOVES = 15
DEFENCE_NODES = 50_000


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
        false += bad_advice(game, text, move, said.line)
        if re.search(r"\d[-x]\w|\bon [a-h]?\d", plain) or ("arrow" in plain and len(said.line) <= said.shown):
            false.append("the plain words do not go with the board")
        self.note(speaker, game, f"{move}: {text} ({' '.join(map(str, said.line))})", false)

    def note(self, speaker: str, game: Game, text: str, false: list[str]) -> None:
        self.tally[speaker] += 1
        if false:
            self.faults.append(f"{speaker} in {pack_of(game.rules)} {game.fen}, {text} is false on {false}")

    def hear_game(self, game: Game, random: Random) -> None:
        review = self._review(game)
        for player in (None, *Side):
            text = review.summary(player)
            self.note("summaries", game, text, false_summary(game, text, player, len(review.marked(player))))
        for before, reviewed in zip(review.games, review.moves, strict=False):
            self.tally["positions"] += 1
            self._hear_move(before, reviewed, self._hear_hint(before), random)

    def hear_ending(self, game: Game, random: Random) -> None:
        """Try the hint and one other move in a won position. Then follow the hints to the end, against the engine."""
        found = self._hear_hint(game)
        for move in found.move, random.choice(game.legal_moves):
            self._hear_move(game, self._review(_after(game, move)).moves[0], found, random)
        side, played = game.turn, game.copy()
        while not (played.outcome or played.can_claim_draw):
            own_turn = played.turn is side
            played.play((self._hear_hint(played) if own_turn else self.engine.search(played, nodes=DEFENCE_NODES)).move)
        self.tally["endings"] += 1
        if played.outcome and played.outcome.winner is side:
            self.tally["endings won"] += 1
        else:
            print(f"The hints do not win {game.rules.variant} {game.fen}: they end in {played.fen}")

    def _judge(self, game: Game) -> Judge:
        return Judge(self.engine, game.rules, self.effort)

    def _review(self, game: Game) -> Review:
        review = Review(self._judge(game), game)
        finish(review.work())
        return review

    def _hear_hint(self, game: Game) -> Advice:
        found = finish(find_hint(self._judge(game), game))
        self.hear("hints", game, found.move, found.explanation, (f"Play {found.move}.", "Follow the arrow."))
        return found

    def _warning(self, game: Game, move: Move) -> Explanation | None:
        after = _after(game, move)
        return None if after.outcome else finish(find_punishment(self._judge(game), after))

    def _hear_move(self, game: Game, reviewed: ReviewedMove, hint: Advice, random: Random) -> None:
        """All that is said of one move, and whether the hint, the warning, the review and Try again agree on it."""
        move, text = reviewed.move, reviewed.text
        self.hear("reviewed moves", game, move, reviewed.explanation)
        self._check_giveaway(game, move, bool(reviewed.mark))
        if warning := self._warning(game, move):
            self.hear("warnings", game, move, warning)
        faulted = reviewed.mark or not reviewed.explanation.shown
        clashes: dict[str, object] = {
            "the review faults the hint": faulted and move.effect == hint.move.effect and "a hint gives" not in text,
            "the warning is against the hint": warning and move.effect == hint.move.effect,
            "the review passes what the warning faults": warning and not reviewed.mark,
        }
        if reviewed.mark:
            self._count_mark(game, reviewed)
            clashes["the better move draws a warning"] = self._warning(game, reviewed.better[0])
            clashes["the better move is a needless sacrifice"] = bad_advice(game, "", move, reviewed.better)
            for tried in dict.fromkeys((hint.move, random.choice(game.legal_moves))):
                verdict = finish(kinds.retry(self._judge(game), game, reviewed).judge(self.engine, game, tried))
                right = bool(verdict.right)
                self.hear("second tries", game, tried, verdict.why)
                clashes[f"Try again refuses the hint {tried}"] = tried == hint.move != move and not right
                clashes[f"Try again accepts {tried}, which draws a warning"] = right and self._warning(game, tried)
        self.note("agreements", game, f"{move}: {text}", [clash for clash in clashes if clashes[clash]])

    def hear_marks(self, review: Review) -> None:
        """Only what is said of the marked moves, which costs few searches."""
        for before, reviewed in zip(review.games, review.moves, strict=False):
            if reviewed.mark:
                self.hear("reviewed moves", before, reviewed.move, reviewed.explanation)
                self._count_mark(before, reviewed)

    def _count_mark(self, game: Game, reviewed: ReviewedMove) -> None:
        kind = reviewed.explanation.kind
        self.tally["marks"] += 1
        self.tally["marks with a reason"] += kind not in UNEXPLAINED
        self.tally["marks with a proof"] += kind in LOSSES | MISSES | RESULTS | REPETITIONS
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
        for text in (kinds.puzzle(puzzle).reason(), kinds.idea(puzzle)):
            false = false_claims(game, text, puzzle.moves[0], puzzle.moves, solves=True)
            self.note("puzzles' ideas", game, text, false)

    def hear_try(self, puzzle: Puzzle, random: Random) -> None:
        game = puzzle.game()
        for text in puzzle.moves[: random.randrange(0, len(puzzle.moves), 2)]:
            game.play(text)
        if others := [move for move in game.legal_moves if str(move) != puzzle.moves[len(game.moves)]]:
            move, challenge = random.choice(others), kinds.puzzle(puzzle)
            self.hear("tries at puzzles", game, move, finish(challenge.judge(self.engine, game, move)).why)

    def hear_drills(self, rules: Rules, random: Random) -> None:
        """The reader moves at random, and takes back each slip."""
        for drill in (lesson.drill for chapter in chapters(rules) for lesson in chapter.lessons if lesson.drill):
            game, challenge = drill.start(), kinds.drill(drill)
            assert tables_covering(game)
            for _ in range(DRILL_MOVES):
                before = game.copy()
                move = game.play(random.choice(game.legal_moves))
                verdict = finish(challenge.judge(self.engine, before, move))
                text = verdict.said or (say("learn.holding", count=drill.hold) if drill.hold else say("learn.winning"))
                self.note("drills' verdicts", before, f"{move}: {text}", false_claims(before, text, move, [move]))
                if not verdict.right or game.outcome:
                    game.undo()
                else:
                    game.play(self.engine.search(game, nodes=2000).move)
                if game.outcome:
                    break


def _after(game: Game, move: Move) -> Game:
    after = game.copy()
    after.play(move)
    return after


def _games(rules: Rules, positions: int) -> Iterator[Game]:
    """Every pairing in turn, until there are enough positions."""
    for seed in count():
        for game in (learners_game(rules, kind, seed) for kind in PAIRINGS):
            yield game
            positions -= len(game.moves)
            if positions <= 0:
                return


def check_sentences(rules: Rules, positions: int) -> Hearing:
    """For every 1,000 positions, 20 won endings are played, 1,000 puzzles' ideas are read, and 20 puzzles are tried."""
    hearing, random = Hearing(), Random("sentences")
    for game in _games(rules, positions):
        hearing.hear_game(game, random)
    for seed in range(positions // 50):
        hearing.hear_ending(won_ending(rules, seed), random)
    puzzles = puzzles_of(pack_of(rules))
    for puzzle in random.sample(puzzles, min(positions, len(puzzles))):
        hearing.hear_puzzle(puzzle)
    for puzzle in random.sample(puzzles, min(positions // 50, len(puzzles))):
        hearing.hear_try(puzzle, random)
    for _ in range(1 + positions // 1000):
        hearing.hear_drills(rules, random)
    return hearing
