"""Quick games, played without leaving compiled code: to learn from, and to compare two networks. A hot module."""

from array import array

from crownhead.engine import bits, scores
from crownhead.engine.search import searcher as search
from crownhead.engine.search.searcher import Searcher
from crownhead.rules.movegen import MoveGenerator
from crownhead.rules.variants import Rules
from training import shards

# Copies, so that they are C integers here.
WIN = scores.WIN
KNOWN = scores.KNOWN
NOT_LOADED = scores.NOT_LOADED
SEARCHED = shards.SEARCHED
STRAYED = shards.STRAYED
FORCED = shards.FORCED
LAST = shards.LAST
WORD = 0xFFFFFFFFFFFFFFFF

STRAY_PERCENT = 4  # of the moves are random
HOPELESS = 400  # most games stop at this lead
QUIET_DRAW = 24  # plies without progress that end a game
SOLVED_PLIES, SOLVED_SCORE = 6, 300  # how far a game goes into the endgame tables, and what a win there is called
LONGEST = 512  # rows in a game
ENDING = 11  # pieces


class Playout:
    """Call `set_up`, perhaps `wander`, and then `teach` or `contest`."""

    def __init__(self, rules: Rules, seed: int, games: int) -> None:
        """Make room for the rows of this many games."""
        self.moves = MoveGenerator(rules)
        self.state = seed
        self.own = self.enemy = self.kings = self.quiet = self.choice = self.score = self.rows = 0
        self.light = False
        self.seen = [0] * 64  # the keys of the positions since the last capture or man's move
        self.words = array("Q", [0]) * (4 * LONGEST * games)  # four for each row: see `shards.rows_from`

    def below(self, outcomes: int) -> int:
        """A random number. The constants are those of Knuth's MMIX."""
        state = (self.state * 6364136223846793005 + 1442695040888963407) & WORD
        self.state = state
        return (state >> 32) * outcomes >> 32

    def set_up(self, own: int, enemy: int, kings: int, light: bool) -> None:
        self.own, self.enemy, self.kings, self.light = own, enemy, kings, light
        self.quiet = 0
        self.seen[0] = search.position_key(self.own, self.enemy, self.kings, self.light)

    def wander(self, plies: int) -> None:
        """Play random moves."""
        for _ in range(plies):
            count = self.count_moves()
            if count and not self.is_stalled():
                self.play(self.below(count))

    def count_moves(self) -> int:
        self.moves.top = 0
        self.moves.generate(self.own, self.enemy, self.kings, self.light)
        return self.moves.top

    def play(self, move: int) -> None:
        start, taken, own = self.moves.start[move], self.moves.taken[move], self.own
        self.quiet = self.quiet + 1 if start & self.kings and not taken else 0
        self.own, self.enemy = self.enemy ^ taken, own ^ start ^ self.moves.end[move]
        self.kings, self.light = self.moves.kings[move], not self.light
        self.seen[self.quiet] = search.position_key(self.own, self.enemy, self.kings, self.light)

    def is_stalled(self) -> bool:
        key = self.seen[self.quiet]
        back = 4
        while back <= self.quiet:
            if self.seen[self.quiet - back] == key:
                return True
            back += 2
        return self.quiet >= QUIET_DRAW

    def solved(self, searcher: Searcher) -> int:
        """The result by a searcher's endgame tables, or NOT_LOADED."""
        if bits.count(self.own | self.enemy) > searcher.ending_pieces:
            return NOT_LOADED
        return searcher.endings.result(self.own, self.enemy, self.kings, self.light)

    def think(self, searcher: Searcher, nodes: int) -> int:
        """Search one ply deeper each time, until this many nodes are spent. Set `choice`, and return its score."""
        searcher.own[0], searcher.enemy[0], searcher.kings[0] = self.own, self.enemy, self.kings
        searcher.root_light, searcher.quiet[0], searcher.ending_left[0] = self.light, self.quiet, search.NO_LIMIT
        for back in range(self.quiet + 1):
            searcher.keys[search.PAST - back] = self.seen[self.quiet - back]
        searcher.nodes = 0
        self.choice, self.score = -1, 0
        for depth in range(1, 64):
            searcher.begin(depth, -WIN, WIN, self.choice)
            # A pass is let finish, since half of one is worth little, unless it runs away.
            over = searcher.run(16 * nodes if depth > 1 else 1 << 30)
            if over:
                self.choice, self.score = searcher.lines[0], searcher.score
            if not over or searcher.nodes >= nodes or abs(self.score) >= KNOWN:
                break
        return self.score

    def record(self, calm: bool, score: int, kind: int) -> None:
        at = 4 * self.rows
        self.words[at], self.words[at + 1], self.words[at + 2] = self.own, self.enemy, self.kings
        word = (kind << 16 | score + 32768) << 2
        self.words[at + 3] = word | calm << 1 | self.light
        self.rows += 1

    def teach(self, searcher: Searcher, nodes: int, ending_nodes: int, balanced: int, thorough: bool) -> None:
        """Play a game into `words`. Unless `thorough`, it stops if it starts beyond `balanced` or becomes hopeless."""
        first, lead = self.rows, balanced
        while True:
            count = self.count_moves()
            if count == 0 or self.is_stalled() or self.rows - first >= LONGEST - SOLVED_PLIES:
                self.record(False, 0 if count else -WIN, LAST)
                return
            if self.solved(searcher) != NOT_LOADED:
                self.read_tables(searcher)
                return
            if count == 1:
                self.record(False, 0, FORCED)
                self.play(0)
                continue
            score = self.think(searcher, ending_nodes if bits.count(self.own | self.enemy) <= ENDING else nodes)
            # Where a capture may be declined, the evaluation stands for the best of the other moves.
            calm = not self.moves.taken[self.choice]
            if abs(score) >= KNOWN or (abs(score) > lead and not thorough):
                self.record(calm, score, LAST)
                return
            lead = HOPELESS
            strays = self.below(100) < STRAY_PERCENT
            self.record(calm, score, STRAYED if strays else SEARCHED)
            self.play(self.below(count) if strays else self.choice)

    def read_tables(self, searcher: Searcher) -> None:
        """End a game with a few random moves and their true results, for the network to use without tables."""
        for ply in range(SOLVED_PLIES):
            count = self.count_moves()
            result = self.solved(searcher)
            calm = count > 0 and not self.moves.taken[0]
            if ply == SOLVED_PLIES - 1 or count == 0:
                self.record(calm, SOLVED_SCORE * result, LAST)
                return
            self.record(calm, SOLVED_SCORE * result, STRAYED)
            self.play(self.below(count))

    def contest(self, first: Searcher, second: Searcher, nodes: int) -> int:
        """Play a game, and return 1, 0 or -1 for `first`, who is to move. It ends when both agree on the winner."""
        before = 0
        for ply in range(LONGEST):
            count, sign = self.count_moves(), -1 if ply & 1 else 1
            if count == 0:
                return -sign
            if self.is_stalled():
                break
            if self.solved(first) != NOT_LOADED:
                return sign * self.solved(first)
            self.choice = 0
            if count > 1:
                score = sign * self.think(second if ply & 1 else first, nodes)
                if min(score, before) > HOPELESS or max(score, before) < -HOPELESS:
                    return 1 if score > 0 else -1
                before = score
            self.play(self.choice)
        return 0
