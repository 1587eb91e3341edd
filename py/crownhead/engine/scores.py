"""The scale of scores. A score is for the side to move, and a man counts 100 before the position is judged."""

MAN = 100
LOGIT = 40  # the learned evaluation expects a result of 1 / (1 + exp(-score / LOGIT)), with a draw as a half
MOST_PLIES = 120  # no line is searched further
DEEPEST = MOST_PLIES - 20  # the deepest pass, leaving room for captures past its horizon
UNLIMITED = 1 << 62  # nodes
DRAWISH = 10  # the most that a known draw scores, for the side that can still hope for a slip
DECISIVE = 250  # past this the network is sure of the result
SMALL_ENDING = 6  # pieces. Such endings are won by long sacrifices, so nothing is pruned in them
# A win that the search has seen to its end scores WIN less its length in plies, which is above PROVEN.
WIN = 30000
PROVEN = WIN - 1000
# A win that the endgame tables promise scores between KNOWN and PROVEN. Every estimate is below KNOWN.
KNOWN = 10000
TABLE_WIN = 20000  # to which the evaluation is added, so that the search still makes progress
LARGE_TABLE_WIN = TABLE_WIN - 1000  # with six pieces, where the way to the win is not known
# Results in the endgame tables.
LOST, DRAWN, WON = -1, 0, 1
NOT_LOADED = -2
NO_LIMIT = 127  # plies left where no count of moves is running: more than any count has


def plies_to_end(score: int) -> int | None:
    """How many plies the game lasts with best play, if the score says so."""
    return WIN - abs(score) if abs(score) > PROVEN else None


def is_decided(score: int) -> bool:
    """Whether the score is a certain win or loss rather than an estimate."""
    return abs(score) >= KNOWN
