"""Shards: the positions that some games of self-play passed through, in order, with what the search made of each."""

from io import BytesIO

import numpy as np
from numpy.typing import NDArray

SHARD_VERSION = 1
# `kind` says what a row's score is worth.
SEARCHED = 0  # the position was searched, and the best move played
STRAYED = 1  # it was judged, but a random move was played, so what follows says nothing about it
FORCED = 2  # there was one move, and no search
LAST = 3  # the game ended here, and the score is its result
ROW = np.dtype(
    [("own", "u8"), ("enemy", "u8"), ("kings", "u8"), ("light", "?"), ("calm", "?"), ("score", "i2"), ("kind", "u1")]
)
Rows = NDArray[np.void]


def rows_from(words: NDArray[np.uint64]) -> Rows:
    """Unpack what `Playout.record` wrote."""
    own, enemy, kings, rest = words.reshape(-1, 4).T
    rows = np.empty(len(own), ROW)
    rows["own"], rows["enemy"], rows["kings"] = own, enemy, kings
    rows["light"], rows["calm"], rows["kind"] = rest & 1, rest & 2, rest >> 18
    rows["score"] = (rest >> 2 & 65535).astype(np.int32) - 32768
    return rows


def write_shard(rows: Rows) -> bytes:
    file = BytesIO()
    np.savez(file, version=SHARD_VERSION, rows=rows)
    return file.getvalue()


def read_shard(data: bytes) -> Rows:
    with np.load(BytesIO(data)) as shard:
        if shard["version"] != SHARD_VERSION:
            raise ValueError(f"This shard has version {shard['version']}, not {SHARD_VERSION}. Delete it.")
        rows: Rows = shard["rows"]
    return rows
