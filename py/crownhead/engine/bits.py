"""Questions about a bit set. Compiled modules read these names from `intrinsics.pxd`, as one instruction each."""

count = int.bit_count


def first(bits: int) -> int:
    """The index of the lowest bit of a set that is not empty."""
    return (bits & -bits).bit_length() - 1
