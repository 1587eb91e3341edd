"""The transposition table: what the search has learned about positions that it may meet again. A hot module."""

from array import array


class Transpositions:
    """Buckets of four one-word entries. From the top bit down, an entry holds:

    28 bits of the key, 3 of age, 7 of depth, 8 for the best move's index among the generated moves plus one,
    "at least", "at most", and 16 bits of score. A index, unlike a move, cannot be illegal when two keys collide.
    """

    def __init__(self, entries: int) -> None:
        """Make room for at least this many entries."""
        size = max(1 << (entries - 1).bit_length(), 4)
        self.entries = array("Q", [0]) * size
        self.buckets = size - 4
        self.age = 0
        # The search's record of how often each step is the best. It is here so that it lasts as long as the entries.
        self.history = array("H", [1 << 15]) * (2 * 64 * 64 + (1 << 14))
        self.move = self.depth = self.score = 0
        self.at_least = self.at_most = False

    def grow_older(self) -> None:
        """Start a new search: what is stored so far is the first to be replaced."""
        self.age = (self.age + 1) & 7

    def find(self, key: int) -> bool:
        """Look for a position, and leave its entry in this object's fields."""
        bucket = key & self.buckets
        for slot in range(4):
            entry = self.entries[bucket + slot]
            if (entry ^ key) >> 36 == 0 and entry:
                self.depth = entry >> 26 & 127
                self.move = entry >> 18 & 255
                self.move -= 1
                self.at_least = entry >> 17 & 1 != 0
                self.at_most = entry >> 16 & 1 != 0
                self.score = entry & 65535
                self.score -= 32768
                return True
        return False

    def store(self, key: int, move: int, depth: int, score: int, at_least: bool, at_most: bool) -> None:
        """Remember a result. A `move` of -1 keeps the one that is known."""
        bucket = key & self.buckets
        victim = 0
        least = 1000
        move = move + 1 if move < 255 else 0
        for slot in range(4):
            entry = self.entries[bucket + slot]
            worth = entry >> 26 & 127
            if entry >> 33 & 7 == self.age:
                worth += 128
            if (entry ^ key) >> 36 == 0:
                if worth > 128 + depth + 2 and not (at_least and at_most):
                    return
                if move == 0:
                    move = entry >> 18 & 255
                victim = slot
                break
            if worth < least:
                least = worth
                victim = slot
        entry = ((key >> 36 << 3 | self.age) << 7 | depth) << 8 | move
        self.entries[bucket + victim] = ((entry << 1 | at_least) << 1 | at_most) << 16 | (score + 32768)
