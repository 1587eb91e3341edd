"""Endgame tables that are too large to hold, read a block at a time through a bounded cache. A hot module.

A file is four bytes of length, a sealed list of its blocks' 32-bit offsets, and then the blocks, each a zlib stream
of cells as in `wdl`. What a look-up answers depends only on the files, never on what is in the cache.
"""

import zlib
from array import array
from pathlib import Path

from crownhead.engine.sealed import DamagedError, unseal
from crownhead.engine.tablebase.material import Material, materials_of
from crownhead.rules.board import Board

KIND, VERSION = b"CHWB", 1
BLOCK_BYTES = 4096  # `place` has it written out, to stay in C


def blocks_in(material: Material, board: Board) -> int:
    return (material.size(board) + BLOCK_BYTES - 1) // BLOCK_BYTES


class BlockCache:
    """The tables of one number of pieces. The oldest block makes way for a new one."""

    def __init__(self, board: Board, folder: Path, pieces: int, capacity: int) -> None:
        """`capacity` is in blocks. No room is set aside until one is read."""
        self.board, self.folder, self.pieces, self.capacity = board, folder, pieces, capacity
        self.materials = {material.code: material for material in materials_of(pieces)}
        self.indexes: dict[int, tuple[int, array[int]]] = {}
        first, blocks = [0] * 625, 0
        for code, material in self.materials.items():
            first[code] = blocks
            blocks += blocks_in(material, self.board)
        self.first_block = first
        self.present = [False] * 625
        self.slot_of = array("i", [-1]) * blocks
        self.block_in = array("i", [-1]) * capacity
        self.cells = bytearray()
        self.next_slot = self.reads = self.failures = 0

    def look_for_files(self) -> None:
        """Take up the files that are there now, and give any damaged one another chance."""
        names = {path.name for path in self.folder.iterdir()}
        for code, material in self.materials.items():
            self.present[code] = material.file_name in names

    def value(self, code: int, cell: int) -> int:
        """A cell's two bits, or 0 if its table is missing or damaged."""
        at = self.place(code, cell)
        return self.cells[at] >> 2 * (cell & 3) & 3 if at >= 0 else 0

    def place(self, code: int, cell: int) -> int:
        """Where a cell's byte is in `cells`, or -1."""
        block = self.first_block[code] + (cell >> 14)
        if not self.present[code] or (self.slot_of[block] < 0 and not self.load(code, cell >> 14)):
            return -1
        at = self.slot_of[block]
        return 4096 * at + (cell >> 2 & 4095)

    def load(self, code: int, number: int) -> bool:
        try:
            content = self.read(code, number)
        except (OSError, DamagedError, zlib.error):
            self.present[code] = False
            self.failures += 1
            self.indexes.pop(code, None)
            return False
        self.reads += 1
        self.take_slot(self.first_block[code] + number)[:] = content
        return True

    def read(self, code: int, number: int) -> bytes:
        material = self.materials[code]
        with (self.folder / material.file_name).open("rb", buffering=0) as file:
            if code not in self.indexes:
                length = min(int.from_bytes(file.read(4), "little"), 1 << 20)
                self.indexes[code] = 4 + length, array("I", unseal(KIND, VERSION, file.read(length)))
            start, offsets = self.indexes[code]
            if len(offsets) != blocks_in(material, self.board) + 1:
                raise DamagedError(f"{material.file_name} is another material's table.")
            file.seek(start + offsets[number])
            return zlib.decompress(file.read(offsets[number + 1] - offsets[number]))

    def take_slot(self, block: int) -> memoryview:
        if len(self.cells) == 0:
            self.cells = bytearray(BLOCK_BYTES * self.capacity)
        slot, self.next_slot = self.next_slot, (self.next_slot + 1) % self.capacity
        if self.block_in[slot] >= 0:
            self.slot_of[self.block_in[slot]] = -1
        self.block_in[slot], self.slot_of[block] = block, slot
        return memoryview(self.cells)[BLOCK_BYTES * slot : BLOCK_BYTES * (slot + 1)]

    def begin_table(self, material: Material) -> list[memoryview]:
        """Empty blocks, for the builder to fill. Its cache must be so large that nothing makes way."""
        self.present[material.code] = True
        first = self.first_block[material.code]
        return [self.take_slot(first + number) for number in range(blocks_in(material, self.board))]
