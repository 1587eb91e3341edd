"""The evaluation: a network's where there is one, otherwise written by hand for any rules. A hot module.

The hand-written terms are part of the frozen baseline, so their numbers stay as they are.
"""

from crownhead.engine import bits, scores
from crownhead.engine.evaluation.network import Network
from crownhead.rules.board import board_of
from crownhead.rules.variants import Rules

# Copies, so that they are C integers here.
DECISIVE = scores.DECISIVE
DRAWISH = scores.DRAWISH


class Evaluator:
    """Judges a position in which the side to move has no capture to make."""

    def __init__(self, rules: Rules, network: Network | None = None) -> None:
        self.learned = network is not None
        if network is not None:
            self.network = network
        board = board_of(rules.size, False)
        last = rules.size - 1

        rows, columns = [0] * rules.size, [0] * rules.size
        row_of, column_of = [0] * 64, [0] * 64
        for square, (row, column) in board.place.items():
            bit = board.bit[square]
            rows[row] |= bit
            columns[column] |= bit
            row_of[bits.first(bit)], column_of[bits.first(bit)] = row, column
        self.row, self.column = row_of, column_of
        self.board = board.all
        self.centre = sum(rows[2 : last - 1]) & sum(columns[2 : last - 1])
        self.edge = rows[0] | rows[last] | columns[0] | columns[last]
        self.left = sum(columns[: last // 2])
        self.right = sum(columns[last // 2 + 2 :])
        self.double_corners = (rows[0] | rows[1]) & (columns[0] | columns[1])
        self.double_corners |= (rows[last] | rows[last - 1]) & (columns[last] | columns[last - 1])
        self.long_diagonal = board.long_diagonal
        self.dark_back_row = board.dark_back_row
        self.light_back_row = board.light_back_row
        # The squares whose row number has each binary digit set: four counts then add up the rows of any men.
        self.row_digits = [sum([rows[row] for row in range(rules.size) if row >> digit & 1]) for digit in range(4)]
        self.last_row = last
        self.full_board = 2 * board.men_a_side
        self.flying_kings = rules.flying_kings
        self.king = 280 if rules.flying_kings else 135
        self.memory = [0] * 4096  # a larger one remembers more, but slower than the network can work it out again

    def recall(self, key: int, own: int, enemy: int, kings: int, light: bool) -> int:
        """`evaluate`, remembered by the position's hash, whose lowest bits pick a word, and make way for the score."""
        entry = self.memory[key & 4095]
        if (entry ^ key) >> 16:
            entry = key >> 16 << 16 | (self.evaluate(own, enemy, kings, light) + 32768)
            self.memory[key & 4095] = entry
        score = entry & 65535
        return score - 32768

    def evaluate(self, own: int, enemy: int, kings: int, light: bool) -> int:
        """The score for `own`, who is to move."""
        if not self.learned:
            return self.by_hand(own, enemy, kings, light)
        if kings == own | enemy and self.can_hunt(own, enemy):
            return self.hunt(own, enemy)
        if kings == own | enemy and self.can_hunt(enemy, own):
            return -self.hunt(enemy, own)
        score = self.network.evaluate(own, enemy, kings, light)
        if self.is_dead_draw(own, enemy, kings):
            return self.drawish(score)
        size = abs(score)
        if size <= DECISIVE:
            return score
        # Results teach nothing about the way from won to more won, so the hand-written terms lead from here on.
        plain = self.by_hand(own, enemy, kings, light)
        plain = max((plain if score > 0 else -plain) - 100, 0)
        size = DECISIVE + ((size - DECISIVE) >> 2) + (plain * min(size - DECISIVE, 128) >> 7)
        return size if score > 0 else -size

    def drawish(self, score: int) -> int:
        """A known draw in which the opponent has to be careful is a little better than one in which we do."""
        return max(-DRAWISH, min((score + 4) >> 3, DRAWISH))

    def is_dead_draw(self, own: int, enemy: int, kings: int) -> bool:
        """Whether flying kings cannot be caught but by a tactic. The network has learned from games with slips."""
        if not (self.flying_kings and own & kings and enemy & kings):
            return False
        leader = own if bits.count(own) > bits.count(enemy) else enemy
        trailer = (own | enemy) ^ leader
        pieces, large = bits.count(leader), self.last_row > 7
        if bits.count(trailer) > 1:
            return kings == own | enemy and pieces <= 3 + large
        # On the small board, men can help to drive a king off the long diagonal.
        return pieces < (self.needed(trailer) if large or kings == own | enemy else 3)

    def can_hunt(self, leader: int, trailer: int) -> bool:
        """Whether these kings are enough to catch those. Quick games seldom show it, so no network has learned it."""
        if not self.flying_kings:
            return bits.count(leader) > bits.count(trailer)
        return bits.count(trailer) == 1 and bits.count(leader) >= self.needed(trailer)

    def hunt(self, leader: int, trailer: int) -> int:
        """The leader's score: exchange, close in, and drive the prey out of the double corners."""
        lead, left = bits.count(leader) - bits.count(trailer), bits.count(trailer)
        score = DECISIVE + (self.king + 40) * lead + 180 // left
        if self.flying_kings:
            return score + 8 * bits.count(leader & self.centre) + (30 if leader & self.long_diagonal else 0)
        guarded = leader << 5 | leader << 6 | leader >> 5 | leader >> 6
        room = (trailer << 5 | trailer << 6 | trailer >> 5 | trailer >> 6) & self.board & ~(leader | guarded)
        score -= 16 * bits.count(trailer & self.double_corners) + 3 * bits.count(room)
        return score + self.pursuit(leader, trailer, leader)

    def needed(self, trailer_kings: int) -> int:
        """Three pieces catch a flying king only on the small board, and only if they hold the long diagonal."""
        return 4 if self.last_row > 7 or trailer_kings & self.long_diagonal else 3

    def by_hand(self, own: int, enemy: int, kings: int, light: bool) -> int:
        pieces = bits.count(own | enemy)
        lead = 100 * (bits.count(own & ~kings) - bits.count(enemy & ~kings))
        lead += self.king * (bits.count(own & kings) - bits.count(enemy & kings))
        score = self.placement(own, enemy, kings, light, pieces) - self.placement(enemy, own, kings, not light, pieces)
        if lead == 0:
            return score
        leader = own if lead > 0 else enemy
        trailer = enemy if lead > 0 else own
        # From here on the score is the leader's. A lead counts for more as pieces come off.
        score = (score if lead > 0 else -score) + abs(lead) + min(abs(lead), 300) * 6 // (pieces + 2)
        if not self.flying_kings:
            if pieces <= 10 and bits.count(leader) > bits.count(trailer):
                score += self.pursuit(leader, trailer, kings)
        elif trailer & kings and bits.count(leader) < self.needed(trailer & kings):
            score >>= 3
        return score if lead > 0 else -score

    def placement(self, own: int, enemy: int, kings: int, light: bool, pieces: int) -> int:
        """How well one side's pieces stand."""
        men = own & ~kings
        empty = self.board & ~(own | enemy)
        rows = 0
        for digit in range(4):
            rows += bits.count(men & self.row_digits[digit]) << digit
        if light:
            rows = self.last_row * bits.count(men) - rows
            guards = men & self.light_back_row
            steps = bits.count(men >> 5 & empty) + bits.count(men >> 6 & empty)
        else:
            guards = men & self.dark_back_row
            steps = bits.count(men << 5 & empty) + bits.count(men << 6 & empty)
        backed = bits.count(men & men << 5) + bits.count(men & men << 6)
        tilt = abs(bits.count(men & self.left) - bits.count(men & self.right))
        # Advancing gains nothing on a full board, and the back row matters only while there are men to keep out.
        score = rows * 5 * max(self.full_board - pieces, 0) // self.full_board
        score += bits.count(guards) * min(2 * bits.count(enemy & ~kings), 12)
        score += 4 * bits.count(men & self.centre) + steps + backed - 2 * tilt
        if self.flying_kings:
            return score + (20 if own & kings & self.long_diagonal else 0)
        return score + 6 * bits.count(own & kings & self.centre) - 6 * bits.count(own & kings & self.edge)

    def pursuit(self, leader: int, trailer: int, kings: int) -> int:
        """A penalty for the leader's kings that are far from any prey."""
        hunters = leader & kings
        total = 0
        while hunters:
            at = bits.first(hunters)
            hunters &= hunters - 1
            nearest = self.last_row
            prey = trailer
            while prey:
                to = bits.first(prey)
                prey &= prey - 1
                rows = abs(self.row[at] - self.row[to])
                columns = abs(self.column[at] - self.column[to])
                nearest = min(nearest, max(rows, columns))
            total -= 4 * max(nearest - 2, 0)
        return total
