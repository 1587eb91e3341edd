"""From a file's bytes to text, whatever saved it."""

import re
from collections.abc import Iterable

from crownhead.pdn.limits import PdnError, check_size
from crownhead.text import say

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1250", "cp1251", "cp1252", "cp1257")
# A few names are little to go on, and most files are Western. Unweighted, a third of those were taken for another.
_WEIGHTS = {"Windows-1252": 1.3}
# What moves and tags are written with, beyond ASCII.
_SIGNS = "\ufeff\u00a0‐‑–—−×½…“”асех"
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_SAMPLE = 8192
PADDING = "\0\x1a"  # and DOS's end-of-file mark


def decode(data: bytes | str) -> str:
    """The text, with plain line ends."""
    if not isinstance(data, bytes | bytearray | memoryview | str):
        raise TypeError(say("pdn.not_bytes", kind=type(data).__name__))
    check_size(len(data), data)
    if not isinstance(data, str):
        data = bytes(data)
        encoding = encoding_of([data])
        data = with_signs(data.decode(encoding, "replace"), encoding)
    text = data.rstrip(PADDING)
    check_text(text)
    return plain_lines(text)


def check_text(text: str) -> None:
    sample = text[:_SAMPLE]
    if "\0" in sample or len(_CONTROL.findall(sample)) > 1 + len(sample) // 100:
        raise PdnError(say("pdn.binary"))


def plain_lines(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")


def encoding_of(blocks: Iterable[bytes]) -> str:
    """That of a file, which may come in blocks of whole lines."""
    import chardet  # the page fetches it only to import a file

    # The names are the evidence, and thousands of lines of moves would drown them. UTF-16 has no such lines.
    lines: list[bytes] = []
    for at, block in enumerate(blocks):
        if not at and b"\0" in block[:64]:
            lines = [block[:_SAMPLE]]
            break
        lines += [] if block.isascii() else [line for line in block.splitlines() if not line.isascii()]
        if sum(map(len, lines)) > chardet.DEFAULT_MAX_BYTES:
            break
    guesses = chardet.detect_all(b"\n".join(lines).rstrip(b"\x1a"), ignore_threshold=True, include_encodings=ENCODINGS)
    best = max(guesses, key=lambda guess: guess["confidence"] * _WEIGHTS.get(guess["encoding"] or "", 1))
    return best["encoding"] or "utf-8"


def with_signs(text: str, encoding: str) -> str:
    """Games in UTF-8 may have been pasted into a file in a code page. Their names are garbled, but not their moves."""
    for sign in _SIGNS if encoding.startswith("Windows") else ():
        text = text.replace(sign.encode().decode(encoding, "replace"), sign)
    return text
