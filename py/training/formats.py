"""Writing the engine's data files. The library only reads them, and each reader describes its format."""

import zlib
from array import array
from collections.abc import Iterable, Mapping
from itertools import accumulate

from crownhead.engine import book
from crownhead.engine.book import BookMove
from crownhead.engine.evaluation import weights
from crownhead.engine.evaluation.weights import Weights
from crownhead.engine.tablebase import blocks
from crownhead.rules.moves import legal_moves
from crownhead.rules.position import Position
from crownhead.rules.variants import Rules


def seal(kind: bytes, version: int, content: bytes, strategy: int = zlib.Z_DEFAULT_STRATEGY) -> bytes:
    compressor = zlib.compressobj(9, strategy=strategy)
    packed = compressor.compress(content) + compressor.flush()
    return kind + bytes([version]) + zlib.crc32(packed).to_bytes(4, "little") + packed


def write_book(rules: Rules, positions: Mapping[Position, Mapping[BookMove, int]]) -> bytes:
    """Each move comes with its prospect. Positions with kings are left out."""
    rows = sorted(
        (*book.key_of(position), legal_moves(rules, position).index(move), score, prospect - score)
        for position, entries in positions.items()
        if not position.kings
        for (move, score), prospect in entries.items()
    )
    columns = (array(kind, [row[column] for row in rows]) for column, kind in enumerate("QQhhh"))
    return seal(book.KIND, book.VERSION, b"".join(columns))


def write_weights(learned: Weights) -> bytes:
    squares, king, first, second, second_bias, third, patterns = learned
    short = array("h", [squares, king, weights.WIDTH, learned.phases, learned.first_layers, *first, *second])
    content = bytes(short) + bytes(array("i", [*second_bias, *third])) + patterns
    return seal(weights.KIND, weights.VERSION, content, zlib.Z_RLE)  # Weights repeat only by chance, but for zeros.


def write_blocks(contents: Iterable[bytes]) -> bytes:
    packed = [zlib.compress(block, 9) for block in contents]
    index = seal(blocks.KIND, blocks.VERSION, bytes(array("I", accumulate(map(len, packed), initial=0))))
    return b"".join([len(index).to_bytes(4, "little"), index, *packed])
