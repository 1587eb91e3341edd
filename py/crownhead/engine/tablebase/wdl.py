"""Win, loss or draw for English endings. A hot module. See docs/endings.md."""

from math import comb
from pathlib import Path

from crownhead.engine import bits, scores
from crownhead.engine.sealed import DamagedError, check, unseal
from crownhead.engine.tablebase.blocks import BlockCache
from crownhead.engine.tablebase.material import MOST_PIECES, Material, materials
from crownhead.rules.movegen import MoveGenerator
from crownhead.rules.variants import Rules

KIND, VERSION = b"CHWL", 1
# Copies, so that they are C integers here.
LOST = scores.LOST
NOT_LOADED = scores.NOT_LOADED


class Tablebase:
    """Ask `result` only of positions with at most `most_pieces` pieces, or exactly `large_pieces`.

    A small table is inflated whole when first needed. A cell is two bits, and holds the result plus 2.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.most_pieces = self.large_pieces = 0
        self.moves = MoveGenerator(Rules())
        self.files: dict[int, bytes] = {}
        self.cells = bytearray()
        square, offset, size = [0] * 64, [0] * 625, 0
        for number, bit in Rules().board.bit.items():
            square[bits.first(bit)] = number - 1
        for material in materials():
            offset[material.code] = size
            size += material.size
        self.square, self.offset = square, offset
        self.packed = [False] * 625
        self.choose = [comb(squares, pieces) for pieces in range(5) for squares in range(33)]

    def look_for_files(self) -> None:
        """Take up the files that have arrived. A number of pieces counts once all its files are there and sound."""
        for material in materials():
            if material.code not in self.files:
                try:
                    data = (self.folder / material.file_name).read_bytes()
                    check(KIND, VERSION, data)
                except (OSError, DamagedError):
                    self.most_pieces = material.pieces - 1
                    return
                self.files[material.code] = data
                self.packed[material.code] = True
        self.most_pieces = MOST_PIECES

    def use_large(self, large: BlockCache) -> None:
        """Answer for one more piece from these tables. Captures lead from them to the small ones."""
        self.large, self.large_pieces = large, large.pieces

    def span(self, material: Material) -> memoryview:
        """A table's bytes. The first call sets aside room for them all."""
        if len(self.cells) == 0:
            self.cells = bytearray(sum([each.size for each in materials()]))
        start = self.offset[material.code]
        return memoryview(self.cells)[start : start + material.size]

    def unpack(self, code: int) -> None:
        material = Material(code // 125, code // 25 % 5, code // 5 % 5, code % 5)
        self.span(material)[:] = unseal(KIND, VERSION, self.files[code])
        self.packed[code] = False

    def result(self, own: int, enemy: int, kings: int, light: bool) -> int:
        """LOST, DRAWN or WON, without the 40-move rule. The tables leave out captures, so these are played.

        It is NOT_LOADED for a position whose large table is missing.
        """
        if not own:
            return LOST
        base = self.moves.top
        if not self.moves.push_captures(own, enemy, kings, light):
            pieces = bits.count(own | enemy)
            if pieces == self.large_pieces:
                if not 1 < bits.count(own) < 5 and pieces > 5:
                    return NOT_LOADED
                return self.large.value(self.code(own, enemy, kings), self.index(own, enemy, kings, light)) - 2
            cell = self.cell(own, enemy, kings, light)
            return (self.cells[cell >> 2] >> 2 * (cell & 3) & 3) - 2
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

    def cell(self, own: int, enemy: int, kings: int, light: bool) -> int:
        """A position's place among all the cells of the small tables."""
        code = self.code(own, enemy, kings)
        if self.packed[code]:
            self.unpack(code)
        return 4 * self.offset[code] + self.index(own, enemy, kings, light)

    def index(self, own: int, enemy: int, kings: int, light: bool) -> int:
        """A position's place in its own table. Men are ranked from their own back row, kings from the mover's."""
        index = self.rank(own & ~kings, light)
        index = index * self.choose[33 * bits.count(enemy & ~kings) + 28] + self.rank(enemy & ~kings, not light)
        index = index * self.choose[33 * bits.count(own & kings) + 32] + self.rank(own & kings, light)
        return index * self.choose[33 * bits.count(enemy & kings) + 32] + self.rank(enemy & kings, light)

    def rank(self, pieces: int, turned: bool) -> int:
        """The place of a set of squares among all sets of its size, on a board that may be turned round."""
        rank = 0
        order = bits.count(pieces) if turned else 1
        while pieces:
            square = self.square[bits.first(pieces)]
            pieces &= pieces - 1
            rank += self.choose[33 * order + (31 - square if turned else square)]
            order += -1 if turned else 1
        return rank
