"""Reading the name of a square."""

from crownhead.rules.board import FILES
from crownhead.rules.variants import Rules
from crownhead.text import say


def excerpt(text: str) -> str:
    """Enough of a bad input to recognise it in a message."""
    return text if len(text) <= 40 else text[:40] + "…"


def read_square(name: str, rules: Rules) -> int:
    """The square called "11", "07" or, where the variant uses letters, "c3". Raises ValueError."""
    board = rules.board
    if name.isascii() and name.isdigit() and len(name) < 10:
        if int(name) not in board.squares:
            raise ValueError(say("rules.off_board", name=name, last=board.squares[-1]))
        return int(name)
    if len(name) != 2 or name[0].lower() not in FILES or name[1] not in "12345678":
        raise ValueError(say("rules.not_a_square", name=excerpt(name)))
    if not rules.algebraic:
        raise ValueError(say("rules.numbers_only", name=name, variant=rules.label))
    place = 8 - int(name[1]), FILES.index(name[0].lower())
    if place not in board.square_at:
        raise ValueError(say("rules.light_square", name=name))
    return board.square_at[place]
