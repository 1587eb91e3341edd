"""Cutting a file of any length between its games, into parts that can be read apart."""

from collections.abc import Iterator
from io import TextIOWrapper
from itertools import islice
from typing import BinaryIO

from crownhead.pdn.decoding import PADDING, check_text, encoding_of, plain_lines, with_signs
from crownhead.pdn.limits import OVERSIZE, check_size
from crownhead.pdn.reader import Part, whole_games
from crownhead.pdn.scanner import Scanner
from crownhead.rules.variants import Rules

PART = 2**19  # characters. A part has about this many, which is games enough to show their rules
_UNSURE, _CHOICES = 2, 8  # games: those that a scanner may misread as it finds its feet, and those to cut before


def parts_of(file: BinaryIO, rules: Rules | None) -> Iterator[tuple[Part, int]]:
    """Each with the number of bytes that it stands for. Raises PdnError."""
    start = counted = file.tell()
    encoding = encoding_of(iter(lambda: file.read(PART) + file.readline(PART), b""))
    file.seek(start)
    stream, text, line, wanted = TextIOWrapper(file, encoding, "replace", newline=""), "", 1, 2 * PART
    while True:
        block = stream.read(max(wanted - len(text), 1))
        while block.endswith("\r") and (more := stream.read(1)):
            block += more
        text += plain_lines(block)
        if counted == start:
            check_text(text.rstrip(PADDING))
        if not block:
            yield Part(with_signs(text.rstrip(PADDING), encoding), line), file.tell() - counted
            return
        if len(text) < wanted:
            continue
        if cut := _cut(text, rules):
            size = (file.tell() - counted) * cut // len(text)
            yield Part(with_signs(text[:cut], encoding), line), size
            text, line, counted, wanted = text[cut:], line + text.count("\n", 0, cut), counted + size, 2 * PART
        else:
            check_size(len(text), text)
            wanted *= 2


def _cut(text: str, rules: Rules | None) -> int:
    """The start of a game that is soon after the middle, or else 0. Tags are the surest sign of one."""
    scanner, middle = Scanner(text, skips=True), len(text) // 2
    middle = text.find("\n", middle, middle + middle // 2) + 1 or middle
    comment = text.rfind("{", 0, middle)
    scanner.offset = comment if comment > text.rfind("}", 0, middle) else middle
    later = (game for game in whole_games(scanner, rules) if game and game.start > middle)
    games = list(islice(later, _UNSURE, _UNSURE + _CHOICES))
    start = min(games, key=lambda game: not game.tags).start if games else 0
    return start - len(OVERSIZE) * text.endswith(OVERSIZE, 0, start)
