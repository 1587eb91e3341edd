"""The player's settings, and their choices for the next game. docs/formats.md describes the format."""

from collections.abc import Callable, Container
from typing import Any, Literal, TypedDict, cast, get_args

from crownhead.engine.levels import LEVELS
from crownhead.openings import deck
from crownhead.rules.variants import HOUSE_RULES, VARIANTS
from crownhead.store.stored import StoredDataError, check_version
from crownhead.text import languages, say

VERSION = 1
THINKING_SECONDS = (1, 2, 5, 10, 30)
CLOCKS = ("none", "1+1", "3+2", "5+3", "10+5", "15+10", "30+20")  # minutes, and seconds added a move
LONGEST_NAME = 24

Theme = Literal["auto", "light", "dark"]
PieceSet = Literal["wood", "club", "slate", "contrast"]
CoachChoice = Literal["auto", "on", "off"]
Opponent = Literal["computer", "friend", "far"]


class _Among:
    """Values that take a file to find, which start-up should not wait for."""

    def __init__(self, values: Callable[[], Container[object]]) -> None:
        self._values = values

    def __contains__(self, value: object) -> bool:
        return value in self._values()


class _Names:
    def __contains__(self, value: object) -> bool:
        return len(str(value)) <= LONGEST_NAME


_SWITCH = (False, True)

# Each setting's default, and the values that it may take.
_SETTINGS: dict[str, tuple[object, Container[object]]] = {
    "language": ("auto", _Among(languages)),  # the page follows the browser
    "theme": ("auto", get_args(Theme)),
    "set": ("wood", get_args(PieceSet)),  # the board and pieces
    "sound": (True, _SWITCH),
    "numbers": (False, _SWITCH),
    "analysis_numbers": (True, _SWITCH),  # there, even if nowhere else
    "flipped": (False, _SWITCH),
    "invitation": (True, _SWITCH),  # to the guide, on the play screen
    "rules_offer": (True, _SWITCH),  # of those that go with the language
    "analysis_engine": (True, _SWITCH),
    "coach": ("auto", get_args(CoachChoice)),
    "six_pieces": (False, _SWITCH),  # fetch and keep the large endgame tables, where the site has them
    "seconds": (1, THINKING_SECONDS),
    "opponent": ("computer", get_args(Opponent)),
    "level": (2, range(1, len(LEVELS) + 1)),
    "side": ("first", ("first", "second", "random")),
    "variant": ("english", tuple(VARIANTS)),
    **dict.fromkeys(HOUSE_RULES, (False, _SWITCH)),
    "ballot": ("none", _Among(lambda: ["none", "random", *map(str, deck())])),
    "clock": ("none", CLOCKS),
    "name": ("", _Names()),  # as a friend far away sees it
    "first_friend": ("", _Names()),  # of two at one board, the one who moves first
    "second_friend": ("", _Names()),
    "far_games": (False, _SWITCH),  # whether the player has been told of the relays, and has gone on
}


class Settings(TypedDict):
    language: str
    theme: Theme
    set: PieceSet
    sound: bool
    numbers: bool
    analysis_numbers: bool
    flipped: bool
    invitation: bool
    rules_offer: bool
    analysis_engine: bool
    coach: CoachChoice
    six_pieces: bool
    seconds: int
    opponent: Opponent
    level: int
    side: str
    variant: str
    captures_optional: bool
    men_capture_backwards: bool
    flying_kings: bool
    ballot: str
    clock: str
    name: str
    first_friend: str
    second_friend: str
    far_games: bool


def default_settings() -> Settings:
    return read_settings({"version": VERSION})


def with_setting(settings: Settings, name: str, value: object) -> Settings:
    return cast(Settings, {**settings, name: checked_setting(name, value)})


def checked_setting(name: str, value: object) -> object:
    default, allowed = _SETTINGS.get(name, (None, ()))
    if name not in _SETTINGS or type(value) is not type(default) or (value != default and value not in allowed):
        raise StoredDataError(say("stored.bad_field", name=name))
    return value


def write_settings(settings: Settings) -> dict[str, Any]:
    return {"version": VERSION, **settings}


def read_settings(stored: object) -> Settings:
    """A setting that is not there takes its default, so adding one needs no new version."""
    data = check_version(stored, VERSION)
    values = {name: checked_setting(name, data.get(name, default)) for name, (default, _) in _SETTINGS.items()}
    return cast(Settings, values)
