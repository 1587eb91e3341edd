"""From a file's bytes to text, whatever saved it."""

import re

from crownhead.records.pdn.limits import LARGEST_FILE, OVERSIZE, OVERSIZE_ROOM, PdnError, check_size
from crownhead.text import say

__all__ = ["LARGEST_FILE", "PdnError", "decode"]

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_SAMPLE = 8192


def decode(data: bytes | str) -> str:
    """The text, with plain line ends."""
    if not isinstance(data, bytes | bytearray | memoryview | str):
        raise TypeError(say("pdn.not_bytes", kind=type(data).__name__))
    remark = OVERSIZE.strip()
    check_size(len(data), OVERSIZE_ROOM if data[: len(remark)] in (remark, remark.encode()) else 1)
    text = data if isinstance(data, str) else _decoded(bytes(data))
    text = text.rstrip("\0\x1a")  # padding, and DOS's end-of-file mark
    sample = text[:_SAMPLE]
    if "\0" in sample or len(_CONTROL.findall(sample)) > 1 + len(sample) // 100:
        raise PdnError(say("pdn.binary"))
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")


def _decoded(data: bytes) -> str:
    if wide := _wide_encoding(data):
        return data.decode(wide, "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        pass
    # Collections are pasted together from many sources, so each line may be UTF-8 or not.
    lines = [line.decode("utf-8", "surrogateescape") for line in data.splitlines(keepends=True)]
    damaged = re.compile(r"[\udc80-\udcff]").search
    legacy = {
        index: line.encode("utf-8", "surrogateescape")
        for index, line in enumerate(lines)
        if not line.isascii() and damaged(line)
    }
    encoding = _legacy_encoding(b"".join(legacy.values())[: 8 * _SAMPLE])
    for index, line in legacy.items():
        lines[index] = line.decode(encoding, "replace")
    return "".join(lines)


def _wide_encoding(data: bytes) -> str | None:
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return "utf-16"
    # With no byte-order mark, UTF-16 shows as a zero in every other byte.
    sample = data[:_SAMPLE]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) // 8 + 10 * min(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _legacy_encoding(sample: bytes) -> str:
    """Cyrillic words are all high bytes, where Western words have one or two among plain letters."""
    cyrillic = len(re.findall(rb"[\xc0-\xff]{3}", sample))
    western = len(re.findall(rb"[A-Za-z][\xc0-\xff]|[\xc0-\xff][A-Za-z]", sample))
    return "cp1251" if cyrillic > western else "cp1252"
