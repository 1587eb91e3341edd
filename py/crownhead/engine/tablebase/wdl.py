"""Win, loss or draw for one game's endings, on any board. A hot module.

A file such as `2K1m-2K0m.bin` names the mover's material first, and has two bits a position, lowest first: 1 lost, 2
drawn, 3 won. A position's index is four colexicographic ranks in mixed radix: the mover's men, the other side's men,
the mover's kings and the other side's. Where pieces overlap or the mover must capture, a cell is never read, so it
holds the table's commonest result, which compresses well.
"""

from math import comb
from pathlib import Path

from crownhead.engine import bits, scores
from crownhead.engine.sealed import DamagedError, check, unseal
from crownhead.engine.tablebase.blocks import BlockCache
from crownhead.engine.tablebase.material import WHOLE_PIECES, Material, materials, men_squares
from crownhead.rules.movegen import MoveGenerator
from crownhead.rules.variants import Rules

KIND, VERSION = b"CHWL", 1
SLOW_KIND = b"CHWS"  # the same, where some win leaves fewer than `spare_plies` of a fresh count of quiet moves
# Copies, so that they are C integers here.
LOST = scores.LOST
NOT_LOADED = scores.NOT_LOADED
NO_CELLS = bytearray()


class Tablebase:
    """Ask `result` only of positions with at most `most_pieces` pieces, or exactly `large_pieces`.

    A small table is inflated whole when first needed, and takes no room until then. A cell is two bits, and holds the
    result plus 2. The tables are `sure` if each win in the small ones is a win with `spare_plies` quiet plies gone.
    """

    def __init__(self, rules: Rules, folder: Path) -> None:
        self.rules, self.folder = rules, folder
        self.most_pieces = self.large_pieces = 0
        self.sure, self.spare_plies = not rules.ending_limits, rules.quiet_moves // 2
        self.moves = MoveGenerator(rules)
        self.files: dict[int, bytes] = {}
        self.inflated: dict[int, bytearray] = {}  # it owns what `cells` points to
        self.cells = [NO_CELLS] * 625
        self.ready = [False] * 625
        self.squares, self.men_squares = len(rules.board.squares), men_squares(rules.board)
        square = [0] * 128  # each bit's number, and then its number on the turned board
        for number, bit in enumerate(sorted(rules.board.bit.values())):  # from Dark's side, however they are named
            square[bits.first(bit)], square[64 + bits.first(bit)] = number, self.squares - 1 - number
        self.square = square
        self.choose = [comb(squares, pieces) for pieces in range(5) for squares in range(64)]

    def look_for_files(self) -> None:
        """Take up the files that have arrived. A number of pieces counts once all its files are there and sound."""
        self.most_pieces = WHOLE_PIECES[self.rules.size]
        for material in materials(self.most_pieces):
            if not self.take_up(material):
                self.most_pieces = material.pieces - 1
                return

    def take_up(self, material: Material) -> bool:
        """Say whether a table's file is there and sound."""
        if material.code not in self.files:
            try:
                data = (self.folder / material.file_name).read_bytes()
                check(SLOW_KIND if data.startswith(SLOW_KIND) else KIND, VERSION, data)
            except (OSError, DamagedError):
                return False
            self.files[material.code] = data
            self.sure = self.sure and data.startswith(KIND)
        return True

    def use_large(self, large: BlockCache) -> None:
        """Answer for one more piece from these tables. Captures lead from them to the small ones."""
        self.large, self.large_pieces = large, large.pieces

    def begin_table(self, material: Material) -> memoryview:
        """An empty table, for a file or the builder to fill."""
        table = self.inflated[material.code] = bytearray(material.size(self.rules.board))
        self.cells[material.code] = table
        self.ready[material.code] = True
        return memoryview(table)

    def inflate(self, code: int) -> bool:
        if code not in self.files:
            return False
        data, material = self.files[code], Material(code // 125, code // 25 % 5, code // 5 % 5, code % 5)
        self.begin_table(material)[:] = unseal(data[:4], VERSION, data)
        return True

    def result(self, own: int, enemy: int, kings: int, light: bool) -> int:
        """LOST, DRAWN or WON, without the counts of moves, or NOT_LOADED if the table is missing.

        The tables leave out the positions in which the mover must capture, so those captures are played.
        """
        if not own:
            return LOST
        base = self.moves.top
        if self.moves.captures_optional or not self.moves.push_captures(own, enemy, kings, light):
            if bits.count(own | enemy) > 5 and not 1 < bits.count(own) < 5:
                return NOT_LOADED
            code, cell = self.code(own, enemy, kings), self.index(own, enemy, kings, light)
            if bits.count(own | enemy) == self.large_pieces:
                return self.large.value(code, cell) - 2
            if not (self.ready[code] or self.inflate(code)):
                return NOT_LOADED
            return (self.cells[code][cell >> 2] >> 2 * (cell & 3) & 3) - 2
        best = LOST
        for i in range(base, self.moves.top):
            moved = own ^ self.moves.start[i] ^ self.moves.end[i]
            best = max(best, -self.result(enemy ^ self.moves.taken[i], moved, self.moves.kings[i], not light))
        self.moves.top = base
        return best

    def code(self, own: int, enemy: int, kings: int) -> int:
        """As `Material.code`."""
        ours = bits.count(own & ~kings) * 5 + bits.count(own & kings)
        return (ours * 5 + bits.count(enemy & ~kings)) * 5 + bits.count(enemy & kings)

    def index(self, own: int, enemy: int, kings: int, light: bool) -> int:
        """A position's place in its own table. Men are ranked from their own back row, kings from the mover's."""
        index = self.rank(own & ~kings, light) * self.choose[64 * bits.count(enemy & ~kings) + self.men_squares]
        index += self.rank(enemy & ~kings, not light)
        index = index * self.choose[64 * bits.count(own & kings) + self.squares] + self.rank(own & kings, light)
        return index * self.choose[64 * bits.count(enemy & kings) + self.squares] + self.rank(enemy & kings, light)

    def rank(self, pieces: int, turned: bool) -> int:
        """The place of a set of squares among all sets of its size, on a board that may be turned round."""
        rank = 0
        row = 64 * bits.count(pieces) if turned else 64  # of `choose`
        while pieces:
            rank += self.choose[row + self.square[64 * turned + bits.first(pieces)]]
            pieces &= pieces - 1
            row += -64 if turned else 64
        return rank
