"""Sums in 16 lanes at once. Compiled modules read these names from `vectors.pxd`, as vector instructions.

A compiler that is left to find those instructions misses them in WebAssembly, where the search spends most of its time
on these two sums.
"""

from collections.abc import Sequence
from operator import mul


def add_bytes(totals: list[int], values: bytes, at: int) -> None:
    """Add the signed bytes from `at` on, one to each lane."""
    totals[:] = map(int.__add__, totals, memoryview(values)[at : at + 16].cast("b"))


def dot_products(totals: list[int], values: Sequence[int], count: int, weights: Sequence[int], at: int) -> None:
    """Weigh an even number of values. From `at` on, each pair of them has two weights for each lane."""
    evens, odds, end = values[0:count:2], values[1:count:2], at + 16 * count
    for lane in range(16):
        first = at + 2 * lane
        totals[lane] = sum(map(mul, evens, weights[first:end:32])) + sum(map(mul, odds, weights[first + 1 : end : 32]))


def in_pairs(weights: Sequence[int], count: int) -> list[int]:
    """From `count` weights for each lane in turn, to the order of `dot_products`."""
    found = [0] * len(weights)
    for row in range(len(weights) // count):
        first, each = 16 * count * (row // 16) + 2 * (row % 16), weights[row * count : (row + 1) * count]
        for odd in range(2):
            found[first + odd : first + 16 * count - 30 : 32] = each[odd::2]
    return found
