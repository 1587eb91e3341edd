"""How much the reader takes on. docs/formats.md lists these."""

from crownhead.text import say

LARGEST_FILE = 64 * 2**20
MOST_GAMES = 250_000
LONGEST_GAME = 2**20  # characters
LONGEST_TAG = 4096
DEEPEST_NESTING = 200

# Writing adds move numbers and spells things out, so a game that was within the limits can grow past them. It is then
# written under this remark, which other programs skip, and which gives it more room when it is read again.
OVERSIZE = "% Crownhead: oversize\n"
OVERSIZE_ROOM = 16  # times the usual. The tersest text grows about tenfold


class PdnError(ValueError):
    """The whole file is refused: it is not PDN, or it is past a limit."""


def room_for(file: bytes | str) -> int:
    """What a file's limits are multiplied by. Its first bytes are enough."""
    remark = OVERSIZE.strip()
    return OVERSIZE_ROOM if file[: len(remark)] in (remark, remark.encode()) else 1


def check_size(size: int, file: bytes | str) -> None:
    if size > LARGEST_FILE * room_for(file):
        raise PdnError(say("pdn.too_large", most=LARGEST_FILE // 2**20))
