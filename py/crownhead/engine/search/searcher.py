"""One pass of principal-variation search, which can stop at any node and go on later. A hot module.

The search keeps its own stack, one column for each local variable, instead of recursing. So a pause costs nothing and
changes nothing: however it is sliced, it visits the same nodes. `enter` starts on a node and `receive` hands it the
score of a move. Each returns the node's score, or OPEN once it has set up a child at the next ply.

A move is known by its index among the moves that the generator pushes for its position.
"""

from array import array
from collections.abc import Sequence
from functools import cache
from math import log

from crownhead.engine import bits, scores
from crownhead.engine.evaluation.evaluator import Evaluator
from crownhead.engine.search.transpositions import Transpositions
from crownhead.engine.settings import EngineSettings, Pruning
from crownhead.engine.tablebase.counts import EndingCounts
from crownhead.engine.tablebase.wdl import Tablebase
from crownhead.rules.movegen import MoveGenerator
from crownhead.rules.variants import Rules

# Copies, so that they are C integers here.
WIN = scores.WIN
PROVEN = scores.PROVEN
KNOWN = scores.KNOWN
TABLE_WIN = scores.TABLE_WIN
LARGE_TABLE_WIN = scores.LARGE_TABLE_WIN
DECISIVE = scores.DECISIVE
DRAWISH = scores.DRAWISH
NOT_LOADED = scores.NOT_LOADED
MOST_PLIES = scores.MOST_PLIES
NO_LIMIT = scores.NO_LIMIT
SMALL_ENDING = scores.SMALL_ENDING

OPEN = 32000
PAST = 128  # room for the positions before the root, in `keys` and in `drawn`
# Ranks of moves that are not to be picked.
TRIED = -1
BARRED = -2
UNLIKELY = 12000  # the rank of a step that is best about one time in eight
USUAL_DEFICIT, LEAST_DEFICIT, MOST_DEFICIT = 15, -20, 40  # how far a late step leaves the evaluation below alpha
FUTILE_DEPTH = 8  # the deepest search that the evaluation alone may stand in for
SHALLOWER = 2  # the most plies by which a stored search may fall short, and still decide by a margin

WORD = 0xFFFFFFFFFFFFFFFF
MIX_A = 0x9E3779B97F4A7C15
MIX_B = 0xBF58476D1CE4E5B9
MIX_C = 0x94D049BB133111EB


def position_key(own: int, enemy: int, kings: int, light: bool) -> int:
    """A 64-bit hash. The multipliers are SplitMix64's."""
    key = (own * MIX_A + light) & WORD
    key = (key ^ key >> 32 ^ enemy) * MIX_B & WORD
    key = (key ^ key >> 29 ^ kings) * MIX_C & WORD
    return key ^ key >> 32


@cache
def _reductions(strength: int) -> "array[int]":
    """Hundredths of a ply to take off, by depth and by the number of moves tried before, each up to 31."""
    logs = [round(100 * log(n or 1)) for n in range(32)]
    return array("H", [50 + strength * depth * tried // 10_000 for depth in logs for tried in logs])


class Searcher:
    """Call `set_root`, then for each pass `begin`, and `run` until it returns True."""

    def __init__(
        self, rules: Rules, settings: EngineSettings, pruning: Pruning, evaluator: Evaluator, table: Transpositions
    ) -> None:
        self.moves = MoveGenerator(rules)
        self.evaluator = evaluator
        self.table = table
        self.quiet_limit = 2 * rules.quiet_moves
        self.use_history, self.use_context = settings.history, settings.context
        self.reductions = _reductions(pruning.reductions)
        self.deficit_reductions, self.unreduced = pruning.deficit_reductions, pruning.unreduced
        self.probcut_margin, self.probcut_base = pruning.probcut_margin, pruning.probcut_base
        self.probcut_capture = pruning.probcut_capture
        self.futility_margin, self.table_margin = pruning.futility_margin, pruning.table_margin
        self.lmp_margin, self.lmp_depth = pruning.lmp_margin, pruning.lmp_depth
        self.extend_forced = settings.extend_forced
        self.extend_threats = settings.extend_threats
        self.history = table.history
        self.king_worth = 3 if rules.flying_kings else 1  # beyond a man's, which is 3
        self.noise = self.oversight = self.carelessness = self.seed = self.ending_pieces = 0
        self.nodes = self.score = self.ply = self.root_hint = self.favourite = self.head_start = 0
        self.first_move_nodes = 0  # `nodes` as it stood when the root last turned to its second move
        self.root_light = self.root_in_endings = self.practical = False
        self.barred: list[int] = []
        self.counts = EndingCounts(rules) if rules.ending_limits else None

        column = [0] * 128
        # The position: its pieces, its key in the table, and the two counts towards a draw.
        self.own, self.enemy, self.kings, self.slot = column[:], column[:], column[:], column[:]
        self.quiet, self.ending_left = column[:], column[:]
        self.keys = column + column
        self.drawn, self.drawn_count = column[:], 0
        # Whether neither side has a capture, outside a small ending, and the evaluation or OPEN.
        self.calm, self.standing = column[:], column[:]
        # The question: `floor` is alpha as it was given, and `full_depth` is set while a ProbCut search runs.
        self.depth, self.alpha, self.beta = column[:], column[:], column[:]
        self.floor, self.full_depth = column[:], column[:]
        # The moves: where they lie on the generator's stack, and the one that is being searched.
        self.first, self.last, self.captures, self.hint = column[:], column[:], column[:], column[:]
        self.current, self.tried, self.next_depth, self.scouting = column[:], column[:], column[:], column[:]
        # The answer so far.
        self.best, self.best_move, self.line_length = column[:], column[:], column[:]
        self.lines = array("i", [0]) * (128 * 128)

    def use_endings(self, endings: Tablebase, practical: bool = False) -> None:
        """Consult the endgame tables, from the next `set_root` on.

        A `practical` search rates their wins as it does any decisive lead, so it sheds no pieces to reach them.
        """
        self.endings, self.practical = endings, practical
        self.ending_pieces = max(endings.most_pieces, endings.large_pieces)

    def set_root(self, positions: Sequence[tuple[int, int, int]], light: bool) -> int:
        """Take (own, enemy, kings) since the last capture or man move, the root last. Return how many moves it has."""
        positions = positions[-PAST:]
        self.drawn_count = 0
        for back, (own, enemy, kings) in enumerate(reversed(positions)):
            # The way to a win may lead back through an earlier position, so only a third visit to one is a draw.
            if positions.count((own, enemy, kings)) > 1:
                self.draw_at(own, enemy, kings, light ^ (back & 1 == 1))
        self.own[0], self.enemy[0], self.kings[0] = positions[len(positions) - 1]
        self.root_light = light
        self.quiet[0] = len(positions) - 1
        self.ending_left[0] = NO_LIMIT
        self.root_in_endings = (
            bits.count(self.own[0] | self.enemy[0]) <= self.ending_pieces
            and self.endings.result(self.own[0], self.enemy[0], self.kings[0], light) != NOT_LOADED
        )
        self.nodes = self.moves.top = 0
        self.moves.generate(self.own[0], self.enemy[0], self.kings[0], light)
        return self.moves.top

    def draw_at(self, own: int, enemy: int, kings: int, light: bool) -> None:
        """Score a position as a draw, because the game has been in it twice."""
        if self.drawn_count < PAST:
            self.drawn[self.drawn_count] = position_key(own, enemy, kings, light)
            self.drawn_count += 1

    def blur(self, seed: int, noise: int, oversight: int, carelessness: int) -> None:
        """Misjudge each position by up to `noise`, and miss some of the captures past the horizon: see `Level`."""
        self.seed = seed
        self.noise = noise
        self.oversight = oversight
        self.carelessness = carelessness

    def favour(self, move: int, head_start: int) -> None:
        """Score the root's other moves so much lower, so that one replaces this only if it is plainly better."""
        self.favourite, self.head_start = move, head_start

    def begin(self, depth: int, alpha: int, beta: int, hint: int) -> None:
        """Start a pass that tries the move `hint` first, and leaves out the moves in `barred`."""
        self.ply = self.moves.top = self.line_length[0] = 0
        self.depth[0] = depth
        self.alpha[0] = alpha
        self.beta[0] = beta
        self.root_hint = hint

    def run(self, limit: int) -> bool:
        """Search until `nodes` reaches the limit. Say whether the pass is over."""
        ply = self.ply
        while self.nodes < limit:
            score = self.enter(ply)
            while score != OPEN:
                if ply == 0:
                    self.score = score
                    return True
                ply -= 1
                score = self.receive(ply, -score - self.handicap(ply))
            ply += 1
        self.ply = ply
        return False

    def line(self) -> list[int]:
        """The best line of this pass so far, whose score is `score`. It is empty until a move beats alpha."""
        return [self.lines[i] for i in range(self.line_length[0])]

    def enter(self, ply: int) -> int:
        self.nodes += 1
        self.line_length[ply] = 0
        self.hint[ply] = -1
        self.calm[ply], self.standing[ply] = False, OPEN
        own, enemy, kings, light = self.own[ply], self.enemy[ply], self.kings[ply], self.is_light(ply)
        if not own:
            return self.final_score(ply, True)
        key = position_key(own, enemy, kings, light)
        self.keys[PAST + ply] = self.slot[ply] = key
        if ply == 0:
            self.hint[0] = self.root_hint
            return self.expand(0)

        back = 4
        while back <= self.quiet[ply]:
            if self.keys[PAST + ply - back] == key:
                return self.final_score(ply, False)
            back += 2
        if self.quiet[ply] >= ply:
            for i in range(self.drawn_count):
                if self.drawn[i] == key:
                    return self.final_score(ply, False)
        left = min(self.quiet_limit - self.quiet[ply], self.ending_left[ply])
        if left <= 0:
            return self.final_score(ply, not self.moves.can_move(own, enemy, kings, light))
        if self.alpha[ply] >= WIN - ply - 1:
            return self.alpha[ply]  # a quicker win is known
        if ply >= MOST_PLIES:
            return self.estimate(ply)
        depth = self.depth[ply]
        if bits.count(own | enemy) <= self.ending_pieces:
            score = self.look_up(ply)
            if score != OPEN:
                return score
        if depth <= 0:
            return self.settle(ply)

        if left <= depth:
            # With the draw in sight, the same pieces with another count are another position.
            self.slot[ply] = key ^ (left * MIX_A & WORD)
        if self.table.find(self.slot[ply]):
            self.hint[ply] = self.table.move
            score = self.stored_score(ply)
            if score != OPEN:
                return score
        if bits.count(own | enemy) > SMALL_ENDING and self.is_calm(ply):
            self.calm[ply] = True
            if self.futility_margin and depth <= FUTILE_DEPTH and self.may_prune(ply):
                score = self.standing_score(ply) - self.futility_margin * (depth + 1)
                if score >= self.beta[ply] and self.moves.can_move(own, enemy, kings, light):
                    return score
        return self.expand(ply)

    def stored_score(self, ply: int) -> int:
        """The score of the entry just found, or OPEN if it does not answer the node's question."""
        score, lack = self.table.score, self.depth[ply] - self.table.depth
        if lack > 0:
            if not (self.table_margin and lack <= SHALLOWER and abs(score) < KNOWN and self.may_prune(ply)):
                return OPEN
            score -= self.table_margin * (lack + 1)
            return score if self.table.at_least and score >= self.beta[ply] else OPEN
        if self.is_too_slow(ply, score):
            return OPEN
        if abs(score) >= KNOWN:
            score += -ply if score > 0 else ply
        # A score inside the window is searched again, for the sake of its line.
        if self.table.at_least if score >= self.beta[ply] else self.table.at_most and score <= self.alpha[ply]:
            return score
        return OPEN

    def is_too_slow(self, ply: int, score: int) -> bool:
        """Whether a stored win, which may have been found under other counts, outlasts the nearest ending limit."""
        return self.counts is not None and abs(score) > PROVEN and WIN - abs(score) > self.ending_left[ply]

    def final_score(self, ply: int, stuck: bool) -> int:
        """The score of a finished game. A side with no move has lost, and any other end is a draw."""
        return ply - WIN if stuck else 0

    def may_prune(self, ply: int) -> bool:
        """Whether a node asks only about a bound, in an undecided game that is no small ending."""
        is_scout = self.beta[ply] - self.alpha[ply] == 1
        pieces = bits.count(self.own[ply] | self.enemy[ply])
        return is_scout and abs(self.beta[ply]) < KNOWN // 2 and pieces > SMALL_ENDING

    def is_calm(self, ply: int) -> bool:
        """Whether neither side has a capture, so that the evaluation can be trusted for a ply or two."""
        own, enemy, kings, light = self.own[ply], self.enemy[ply], self.kings[ply], self.is_light(ply)
        return not (
            self.moves.capturers(own, enemy, kings, light) or self.moves.capturers(enemy, own, kings, not light)
        )

    def is_promising(self, ply: int) -> bool:
        """Whether ProbCut has a fair chance to win by its margin."""
        return (
            self.captures[ply] != 0 or self.standing_score(ply) > self.beta[ply] + self.probcut_margin * self.depth[ply]
        )

    def probcut_lead(self, ply: int, depth: int) -> int:
        """The lead that a shallow search must find. A piece that is there for the taking may be bait."""
        return self.probcut_base + depth * (self.probcut_capture if self.captures[ply] else self.probcut_margin)

    def prunes_late_move(self, ply: int, late: bool) -> bool:
        """Whether the step just played can be skipped: it offers no piece, and is late or too slow to catch up."""
        own, enemy, kings, light = self.enemy[ply + 1], self.own[ply + 1], self.kings[ply + 1], self.is_light(ply)
        if not (self.lmp_margin and self.best[ply] > -KNOWN and self.may_prune(ply)):
            return False
        if late:
            return not self.moves.capturers(enemy, own, kings, not light)
        hope = self.standing_score(ply) + self.lmp_margin * self.depth[ply]
        if hope > self.alpha[ply] or not self.is_calm(ply + 1):
            return False
        self.best[ply] = max(self.best[ply], hope)
        return True

    def look_up(self, ply: int) -> int:
        """The tables' score, or OPEN where the search must go on to find the way to the win."""
        own, enemy, kings, light = self.own[ply], self.enemy[ply], self.kings[ply], self.is_light(ply)
        result = self.endings.result(own, enemy, kings, light)
        if result == NOT_LOADED or (result and self.depth[ply] > 0 and (self.root_in_endings or not self.endings.sure)):
            return OPEN
        must_capture = not self.moves.captures_optional and self.moves.capturers(own, enemy, kings, light) != 0
        if must_capture or not self.moves.can_move(own, enemy, kings, light):
            return OPEN if result else 0
        score = self.estimate(ply)
        if not result:
            return self.evaluator.drawish(score)
        if not self.endings.sure:  # a count may draw it, so it is only better than a known draw: see tablebase/proof.py
            return result * max(result * score, DRAWISH + 1)
        if self.practical:
            score = max(result * score, 0)
            return result * max(score, DECISIVE + (score >> 2))
        win = LARGE_TABLE_WIN if bits.count(own | enemy) == self.endings.large_pieces else TABLE_WIN
        return result * (win - ply) + score

    def settle(self, ply: int) -> int:
        """Past the horizon: play out the captures, and judge the position once there are none."""
        own, enemy, kings, light = self.own[ply], self.enemy[ply], self.kings[ply], self.is_light(ply)
        self.first[ply] = self.moves.top
        if not self.moves.push_captures(own, enemy, kings, light):
            if not self.moves.can_move(own, enemy, kings, light):
                return self.final_score(ply, True)
            if self.extend_threats and self.depth[ply] == 0 and self.moves.capturers(enemy, own, kings, not light):
                return self.expand(ply)
            return self.estimate(ply)
        self.last[ply] = self.moves.top
        if self.oversight and self.overlooks(ply):
            self.moves.top = self.first[ply]
            return self.estimate(ply)
        self.captures[ply] = True
        self.full_depth[ply] = 0
        self.rank_moves(ply)
        if self.moves.captures_optional:
            score = self.estimate(ply)
            self.best[ply] = score
            if score >= self.beta[ply]:
                return self.leave(ply)
            self.alpha[ply] = max(self.alpha[ply], score)
        return self.next_move(ply)

    def overlooks(self, ply: int) -> bool:
        """Whether a weak level fails to foresee the captures here."""
        moved = self.moves.end[self.current[ply - 1]]
        facing = moved << 5 | moved << 6 if self.is_light(ply) else moved >> 5 | moved >> 6
        rate = self.oversight
        for i in range(self.first[ply], self.last[ply]):
            if self.moves.start[i] & facing and self.moves.taken[i] & moved:
                rate = self.carelessness
        return self.chance(ply, MIX_C, 100) < rate

    def expand(self, ply: int) -> int:
        """Generate a node's moves and start on the first. A scout may first try to win by a margin at less depth."""
        own, enemy, kings, light = self.own[ply], self.enemy[ply], self.kings[ply], self.is_light(ply)
        depth = self.depth[ply]
        self.first[ply] = self.moves.top
        if self.calm[ply]:
            self.captures[ply] = False
            self.moves.push_steps(own, enemy, kings, light)
        else:
            self.captures[ply] = self.moves.generate(own, enemy, kings, light)
        self.last[ply] = self.moves.top
        if self.last[ply] == self.first[ply]:
            return self.final_score(ply, True)
        self.full_depth[ply] = 0
        if self.probcut_margin and ply > 0 and depth >= 3 and self.may_prune(ply) and self.is_promising(ply):
            self.full_depth[ply] = depth
            self.depth[ply] = depth * 2 // 5
            self.beta[ply] += self.probcut_lead(ply, depth)
            self.alpha[ply] = self.beta[ply] - 1
        self.rank_moves(ply)
        if ply == 0:
            self.bar_root_moves()
        return self.next_move(ply)

    def rank_moves(self, ply: int) -> None:
        """Get ready to go through a node's moves: the hint, then the largest captures, then steps by history."""
        self.floor[ply] = self.alpha[ply]
        self.best[ply] = -WIN
        self.best_move[ply] = -1
        self.tried[ply] = 0
        for i in range(self.first[ply], self.last[ply]):
            taken = self.moves.taken[i]
            if taken:
                rank = (2 * bits.count(taken) + bits.count(taken & self.kings[ply])) << 16
            else:
                rank = self.history[self.history_index(ply, i)]
                if self.use_context:
                    rank = (rank + 2 * self.history[self.context_index(ply, i)]) >> 1
            self.moves.order[i] = rank
        hint = self.first[ply] + self.hint[ply]
        if self.first[ply] <= hint < self.last[ply]:
            self.moves.order[hint] = 1 << 30

    def bar_root_moves(self) -> None:
        for move in self.barred:
            self.moves.order[move] = BARRED

    def next_move(self, ply: int) -> int:
        choice = -1
        top = TRIED
        for i in range(self.first[ply], self.last[ply]):
            rank = self.moves.order[i]
            if rank > top:
                top = rank
                choice = i
        if choice < 0:
            return self.leave(ply)
        self.moves.order[choice] = TRIED
        self.current[ply] = choice
        tried = self.tried[ply]
        self.tried[ply] = tried + 1
        if ply == 0 and tried == 1:
            self.first_move_nodes = self.nodes
        self.play(ply, choice)

        depth = self.depth[ply] - 1
        if self.extend_forced and depth >= 0 and ply and self.last[ply] - self.first[ply] == 1:
            depth += 1
        self.next_depth[ply] = depth
        late = tried >= 3 + 2 * depth and top < UNLIKELY
        if tried and self.calm[ply] and depth <= self.lmp_depth and self.prunes_late_move(ply, late):
            return self.next_move(ply)
        if tried and depth > self.unreduced and not self.moves.taken[choice]:
            return self.descend(ply, max(depth - self.reduction(ply), self.unreduced), True)
        return self.descend(ply, depth, tried > 0 and depth >= 0)

    def reduction(self, ply: int) -> int:
        """The plies to take off the search of the late step just played."""
        size = self.reductions[min(self.next_depth[ply] + 1, 31) * 32 + min(self.tried[ply], 31)]
        if self.beta[ply] - self.alpha[ply] > 1:
            size -= 100
        child = ply + 1
        if self.deficit_reductions and abs(self.alpha[ply]) < KNOWN // 2 and self.is_calm(child):
            key = position_key(self.own[child], self.enemy[child], self.kings[child], self.is_light(child))
            self.keys[PAST + child] = key
            deficit = self.alpha[ply] + self.estimate(child) - USUAL_DEFICIT
            size += self.deficit_reductions * max(LEAST_DEFICIT, min(deficit, MOST_DEFICIT))
        return max(size, 0) // 100

    def play(self, ply: int, move: int) -> None:
        start, end, taken = self.moves.start[move], self.moves.end[move], self.moves.taken[move]
        self.own[ply + 1] = self.enemy[ply] ^ taken
        self.enemy[ply + 1] = self.own[ply] ^ start ^ end
        self.kings[ply + 1] = self.moves.kings[move]
        was_king = start & self.kings[ply] != 0
        self.quiet[ply + 1] = self.quiet[ply] + 1 if was_king and not taken else 0
        self.ending_left[ply + 1] = NO_LIMIT
        # A count needs a king on both sides, so it neither runs in a position with none nor starts straight after one.
        if self.kings[ply + 1] and self.counts is not None:
            dark = self.own[ply + 1] if self.is_light(ply) else self.enemy[ply + 1]
            light = (self.own[ply + 1] | self.enemy[ply + 1]) ^ dark
            self.ending_left[ply + 1] = self.counts.enter(ply + 1, dark, light, self.kings[ply + 1])

    def descend(self, ply: int, depth: int, scouting: bool) -> int:
        """Set the child's question. A scout asks only whether the move beats alpha."""
        self.scouting[ply] = scouting
        self.depth[ply + 1] = depth
        self.beta[ply + 1] = -self.alpha[ply] - self.handicap(ply)
        self.alpha[ply + 1] = self.beta[ply + 1] - (1 if scouting else self.beta[ply] - self.alpha[ply])
        return OPEN

    def handicap(self, ply: int) -> int:
        """What is taken off the score of the move that is being searched: see `favour`."""
        return self.head_start if ply == 0 and self.current[0] != self.favourite else 0

    def receive(self, ply: int, score: int) -> int:
        if score > self.alpha[ply]:
            if self.depth[ply + 1] < self.next_depth[ply]:
                return self.descend(ply, self.next_depth[ply], True)
            if self.scouting[ply] and score < self.beta[ply]:
                return self.descend(ply, self.next_depth[ply], False)
            move = self.current[ply] - self.first[ply]
            self.best[ply] = score
            self.best_move[ply] = move
            if ply == 0:
                self.score = score
            if ply == 0 or self.beta[ply] - self.floor[ply] > 1:
                self.extend_line(ply, move)
            if score >= self.beta[ply]:
                return self.leave(ply)
            self.alpha[ply] = score
        elif score > self.best[ply]:
            self.best[ply] = score
        return self.next_move(ply)

    def leave(self, ply: int) -> int:
        """Finish a node, or go on from its failed ProbCut to the search that was asked for."""
        best, depth = self.best[ply], self.depth[ply]
        improved = self.best_move[ply] >= 0
        if depth > 0:
            if improved and self.use_history and not self.captures[ply]:
                self.learn(ply)
            if ply:
                # The table counts a win's length from this position, not from the root.
                stored = best if abs(best) < KNOWN else best + ply if best > 0 else best - ply
                self.table.store(self.slot[ply], self.best_move[ply], depth, stored, improved, best < self.beta[ply])
        if self.full_depth[ply]:
            margin = self.probcut_lead(ply, self.full_depth[ply])
            self.depth[ply] = self.full_depth[ply]
            self.full_depth[ply] = 0
            if not improved:
                self.beta[ply] -= margin
                self.alpha[ply] = self.beta[ply] - 1
                self.rank_moves(ply)
                return self.next_move(ply)
            if best < KNOWN:
                best -= margin
        self.moves.top = self.first[ply]
        return best

    def learn(self, ply: int) -> None:
        """A step's history is a running average of how often it was the best of those tried."""
        for i in range(self.first[ply], self.last[ply]):
            if self.moves.order[i] == TRIED:
                best = i == self.first[ply] + self.best_move[ply]
                self.average(self.history_index(ply, i), best, 5)
                self.average(self.context_index(ply, i), best, 3)

    def average(self, at: int, best: bool, rate: int) -> None:
        """The newest result counts for 1 in 2 ** rate."""
        if best:
            self.history[at] += (65535 - self.history[at]) >> rate
        else:
            self.history[at] -= self.history[at] >> rate

    def context_index(self, ply: int, move: int) -> int:
        """A hash of a step and of the pieces next to its two squares."""
        start = self.moves.start[move]
        near = start | self.moves.end[move]
        near = near << 5 | near << 6 | near >> 5 | near >> 6
        key = (self.own[ply] & near) * MIX_A + (self.enemy[ply] & near) * MIX_B + (near + start) * MIX_C
        return 2 * 64 * 64 + ((key & WORD) >> 50)

    def history_index(self, ply: int, move: int) -> int:
        return (self.is_light(ply) * 64 + bits.first(self.moves.start[move])) * 64 + bits.first(self.moves.end[move])

    def extend_line(self, ply: int, move: int) -> None:
        length = self.line_length[ply + 1]
        self.lines[128 * ply] = move
        for i in range(length):
            self.lines[128 * ply + 1 + i] = self.lines[128 * (ply + 1) + i]
        self.line_length[ply] = length + 1

    def standing_score(self, ply: int) -> int:
        """A node's `estimate`, which is not made until it is needed, and then only once."""
        if self.standing[ply] == OPEN:
            self.standing[ply] = self.estimate(ply)
        return self.standing[ply]

    def estimate(self, ply: int) -> int:
        """The evaluation, blurred for the level, and faded in a line that lets the count of quiet moves run on."""
        key = self.keys[PAST + ply]
        score = self.evaluator.recall(key, self.own[ply], self.enemy[ply], self.kings[ply], self.is_light(ply))
        if self.noise:
            score += self.misjudgement(ply)
        size = min(abs(score), KNOWN // 2)
        # By the root's count: the node's own would make lines that were searched to different depths incomparable.
        if self.quiet[ply] >= ply:
            spread = 2 * self.quiet_limit
            size = size * (spread - self.quiet[0]) // spread
        return size if score > 0 else -size

    def misjudgement(self, ply: int) -> int:
        """Noise, with more weight on the count of pieces than any noise can undo: a person knows who has more."""
        own, enemy, kings = self.own[ply], self.enemy[ply], self.kings[ply]
        lead = 3 * (bits.count(own) - bits.count(enemy))
        lead += self.king_worth * (bits.count(own & kings) - bits.count(enemy & kings))
        return self.chance(ply, MIX_B, 2 * self.noise + 1) + self.noise * (lead - 1)

    def chance(self, ply: int, mix: int, outcomes: int) -> int:
        """A number below `outcomes` that depends only on the position, the seed and the multiplier."""
        return (((self.keys[PAST + ply] ^ self.seed) * mix & WORD) >> 48) * outcomes >> 16

    def is_light(self, ply: int) -> bool:
        return self.root_light != (ply & 1)
