"""The rules that a game declares, and the ways in which a file can name their squares."""

import re
from functools import lru_cache
from typing import NamedTuple

from crownhead.notation.fen import Setup, read_setup
from crownhead.notation.squares import excerpt, read_square
from crownhead.records.pdn.scanner import SQUARE
from crownhead.rules.variants import HOUSE_RULES, VARIANTS, Rules
from crownhead.text import say

GAME_TYPES = {
    "international": "20,W,10,10,N2,0",
    "english": "21,B,8,8,N1,0",
    "italian": "22,W,8,8,N2,1",
    "pool": "23,B,8,8,N1,0",
    "russian": "25,W,8,8,A0,0",
    "brazilian": "26,W,8,8,A0,0",
}
_VARIANT_OF_TYPE = {game_type[:2]: variant for variant, game_type in GAME_TYPES.items()}
_OTHER_TYPES = {
    "24": "Spanish",
    "27": "Canadian",
    "28": "Portuguese",
    "29": "Czech",
    "30": "Turkish",
    "31": "Thai",
    "40": "Frisian",
    "41": "Spantsiretti",
}
_VARIANT_WORDS = {"american": "english", "checkers": "english"} | {variant: variant for variant in VARIANTS}
_NO_VARIANT = ("", "?", "standard", "from position", "normal")
_LATIN = str.maketrans("асе", "ace")


class Dialect(NamedTuple):
    """Rules, and how the file's board lies. Letters put Light at a1 unless `dark_at_a1` says otherwise.

    A `swapped` file calls the first player White where the rules call it Dark, or the reverse: its colours are
    exchanged and its board is turned round.
    """

    rules: Rules
    dark_at_a1: bool = False
    swapped: bool = False

    def square(self, name: str) -> int:
        """The square that a name means, before any swap."""
        if name.isdigit() or self.rules.size != 8:
            return read_square(name, self.rules)
        square = read_square(name.translate(_LATIN), self.rules._replace(algebraic=True))
        return self.opposite(square) if self.dark_at_a1 else square

    def setup(self, fen: str) -> Setup:
        fen = "".join(fen.split())
        turn, *lists = fen.removesuffix(".").split(":")
        if len(lists) == 2:  # a side with no pieces may lose its letter too
            missing = iter(colour for colour in "WB" if not any(field.upper().startswith(colour) for field in lists))
            fen = ":".join([turn, *(field or next(missing) for field in lists)])
        if self.dark_at_a1 or not self.rules.algebraic:
            fen = re.sub(r"(?<!:)[a-hA-H][1-8]", lambda name: str(self.square(name[0])), fen)
        setup = read_setup(fen, self.rules)
        if not self.swapped:
            return setup
        board = self.rules.board
        light, dark, kings = (board.mask(map(self.opposite, board.squares_in(bits))) for bits in setup[:3])
        return Setup(dark, light, kings, setup.turn.other)

    def opposite(self, square: int) -> int:
        return len(self.rules.board.squares) + 1 - square


@lru_cache(maxsize=64)
def known_paths(dialect: Dialect) -> dict[str, tuple[int, ...]]:
    """Where a reader keeps the paths that it has worked out. A collection repeats a few hundred of them."""
    return {}


def path_of(text: str, dialect: Dialect) -> tuple[int, ...]:
    """The squares that a move names. Raises ValueError."""
    path = tuple(dialect.square(name) for name in re.findall(SQUARE, text))
    return tuple(map(dialect.opposite, path)) if dialect.swapped else path


def declared_dialect(tags: dict[str, str]) -> Dialect | None:
    """What the tags say, if anything. Raises ValueError for rules that we do not play."""
    fields = [field.strip().upper() for field in tags.get("GameType", "").split(",")]
    named = " ".join(tags.get("Variant", "").lower().split())
    variant = None
    if named not in _NO_VARIANT:
        variant = _variant_called(named)
    if fields[0].isdigit():
        if fields[0] not in _VARIANT_OF_TYPE:
            name = _OTHER_TYPES.get(fields[0], f"GameType {excerpt(fields[0])}")
            raise ValueError(say("pdn.other_variant", name=name))
        variant = _VARIANT_OF_TYPE[fields[0]]
    elif fields[0] not in ("", "?"):
        variant = _variant_called(tags["GameType"].lower())

    house_rules = re.findall(r"[^\s,]+", tags.get("HouseRules", "").lower())
    if unknown := [name for name in house_rules if name not in HOUSE_RULES]:
        raise ValueError(say("rules.unknown_house_rule", name=excerpt(unknown[0]), known=", ".join(HOUSE_RULES)))
    if not variant and not house_rules:
        return None
    rules = Rules.named(variant or "english", **dict.fromkeys(house_rules, True))
    if any(side != str(rules.size) for side in fields[2:4]):
        raise ValueError(say("pdn.other_variant", name=f"GameType {excerpt(tags['GameType'])}"))
    first_colour = GAME_TYPES[rules.variant].split(",")[1]
    return Dialect(rules, swapped=fields[1:2] in (["W"], ["B"]) and fields[1] != first_colour)


def _variant_called(name: str) -> str:
    words = [word for word in name.split() if word != "draughts"]
    variant = "pool" if "pool" in words else _VARIANT_WORDS.get(words[0] if words else "")
    if not variant:
        raise ValueError(say("pdn.other_variant", name=excerpt(name.title())))
    return variant
