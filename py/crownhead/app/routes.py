"""Where one screen can send the player, and with what. `host.go` takes a route to the `enter` of its screen."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from crownhead.pdn.tree import Record
    from crownhead.rules.position import Position, Side
    from crownhead.rules.variants import Rules
    from crownhead.store.library import Entry, WholeEntry
    from crownhead.store.played_game import PlayedGame


class To(NamedTuple):
    """A screen as it was left, perhaps with something to say."""

    screen: str
    remark: str = ""


class ToPlay(NamedTuple):
    played: "PlayedGame"


class ToNewGame(NamedTuple):
    """Its dialog, with an opponent or a ballot chosen."""

    level: int = 0
    ballot: int = 0


class ToAnalyse(NamedTuple):
    game: "Record | PlayedGame"
    ply: int = 0
    bottom: "Side | None" = None
    kept: "WholeEntry | None" = None


class ToReview(NamedTuple):
    game: "Record | PlayedGame"
    ply: int = 0


class ToGamesReaching(NamedTuple):
    rules: "Rules"
    position: "Position"
    player: str = ""
    side: str = ""  # the player's


class ToSet(NamedTuple):
    """The dialog of a set that is made of these games."""

    entries: "list[Entry]"


class ToExercise(NamedTuple):
    """With no `first`, from the first of the set that has not been tried."""

    source: str
    mode: str = "problem"
    first: int | None = None
    afresh: bool = False  # with a result of its own, apart from the player's practice


class ToLesson(NamedTuple):
    """One of the course, by default in the player's own game."""

    name: str
    variant: str = ""
    homework: bool = False


class ToDailyPuzzle(NamedTuple):
    pass


class ToPuzzles(NamedTuple):
    """Those of one theme, in the player's own game. If that has none, any."""

    theme: str


SCREEN_OF: dict[type, str] = {
    ToPlay: "play",
    ToNewGame: "play",
    ToAnalyse: "analyse",
    ToReview: "review",
    ToGamesReaching: "games",
    ToSet: "practise",
    ToExercise: "exercise",
    ToLesson: "course",
    ToDailyPuzzle: "puzzles",
    ToPuzzles: "puzzles",
}
Route = (
    To
    | ToLesson
    | ToPlay
    | ToNewGame
    | ToAnalyse
    | ToReview
    | ToGamesReaching
    | ToSet
    | ToExercise
    | ToDailyPuzzle
    | ToPuzzles
)
