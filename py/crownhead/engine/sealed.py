"""The envelope of the engine's data files: a four-letter kind, a version, a checksum, and the deflated content."""

import zlib


class DamagedError(ValueError):
    """The data is not a sound file of the kind and version that were asked for."""


def check(kind: bytes, version: int, data: bytes) -> None:
    """Raise DamagedError unless `unseal` would succeed. This is much quicker than trying it."""
    if data[:5] != kind + bytes([version]):
        raise DamagedError(f"This is not a {kind.decode()} file of version {version}.")
    if len(data) < 10 or zlib.crc32(data[9:]) != int.from_bytes(data[5:9], "little"):
        raise DamagedError(f"This {kind.decode()} file is damaged: its checksum is wrong.")


def unseal(kind: bytes, version: int, data: bytes) -> bytes:
    check(kind, version, data)
    return zlib.decompress(data[9:])
