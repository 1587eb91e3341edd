"""The player's settings, and their choices for the next game. A new one is a line of `Settings`."""

from collections.abc import Callable, Iterable
from typing import Annotated, Literal, TypedDict, cast

from crownhead.engine.levels import LEVELS
from crownhead.openings import deck
from crownhead.rules.variants import VARIANTS
from crownhead.store.codec import Default
from crownhead.store.slot import Slot
from crownhead.store.stored import bad_field, check_version
from crownhead.text import languages

THINKING_SECONDS = (1, 2, 5, 10, 30)
CLOCKS = ("none", "1+1", "3+2", "5+3", "10+5", "15+10", "30+20")  # minutes, and seconds added a move
SIDES = ("first", "second", "random")
LONGEST_NAME = 24
# The game of those who read a language, or who live in a region. A whole tag comes before either.
_PLAYED_BY = {
    "english": "en es-MX es-US",
    "international": "nl fy fr NL BE FR SR",
    "russian": "ru uk be kk RU UA BY KZ",
    "brazilian": "pt BR",
    "italian": "it IT",
    "spanish": "es ca eu gl ES PT",  # Portugal plays by the same rules
    "czech": "cs sk CZ SK",
}
_GAME_OF = {name: variant for variant, names in _PLAYED_BY.items() for name in names.split()}

Theme = Literal["auto", "light", "dark"]
PieceSet = Literal["wood", "club", "slate", "contrast"]
CoachChoice = Literal["auto", "on", "off"]
Opponent = Literal["computer", "friend", "far"]
On = Annotated[bool, Default(True)]
Off = Annotated[bool, Default(False)]
Name = Annotated[str, Default(""), lambda name: len(name) <= LONGEST_NAME]


# The usual values come first, since the others take a file to find, which start-up should not wait for.
def _is_language(tag: str) -> bool:
    return tag == "auto" or tag in languages()


def _is_ballot(ballot: str) -> bool:
    return ballot in ("none", "random") or ballot in map(str, deck())


class Settings(TypedDict):
    """One that is not stored takes its default, so adding one needs no new version."""

    language: Annotated[str, Default("auto"), _is_language]  # with "auto", the page follows the browser
    theme: Annotated[Theme, Default("auto")]
    set: Annotated[PieceSet, Default("wood")]  # the board and pieces
    sound: On
    numbers: Off
    analysis_numbers: On  # there, even if nowhere else
    flipped: Off
    invitation: On  # to the guide, on the play screen
    rules_offer: On  # the player has not settled on a game, so `variant` is no more than a suggestion
    analysis_engine: On
    coach: Annotated[CoachChoice, Default("auto")]
    reactions: On  # the computer's faces and lines
    six_pieces: Off  # fetch and keep the large endgame tables, where the site has them
    seconds: Annotated[int, Default(1), THINKING_SECONDS]
    opponent: Annotated[Opponent, Default("computer")]
    level: Annotated[int, Default(2), range(1, len(LEVELS) + 1)]
    pace: Off  # the opponent who keeps pace is chosen, in place of that level
    side: Annotated[str, Default("first"), SIDES]
    variant: Annotated[str, Default("english"), tuple(VARIANTS)]  # the player's own game
    captures_optional: Off
    men_capture_backwards: Off
    flying_kings: Off
    ballot: Annotated[str, Default("none"), _is_ballot]
    clock: Annotated[str, Default("none"), CLOCKS]
    name: Name  # as a friend far away sees it
    first_friend: Name  # of two at one board, the one who moves first
    second_friend: Name
    far_games: Off  # whether the player has been told of the relays, and has gone on


def suggested_game(locales: Iterable[str]) -> str:
    """For a player who has not chosen: the variant of the first of these BCP 47 tags that has one."""
    for locale in locales:
        language, *others = locale.split("-")
        region = next((part.upper() for part in others if len(part) == 2), "")
        for name in (f"{language.lower()}-{region}", region, language.lower()):
            if name in _GAME_OF:
                return _GAME_OF[name]
    return "english"


def default_settings() -> Settings:
    return SETTINGS.read({"version": SETTINGS.version})


def with_setting(settings: Settings, name: str, value: object) -> Settings:
    if name not in settings:
        raise bad_field(name)
    return SETTINGS.read(SETTINGS.write(settings) | {name: value})


def _with_changes(settings: Settings, changed: Settings, since: Settings | None = None) -> Settings:
    before = dict(since or default_settings())
    changes = {name: value for name, value in changed.items() if value != before[name]}
    if not changed["rules_offer"] and settings["rules_offer"]:
        changes["variant"] = changed["variant"]  # a choice beats a suggestion, even if it is the default
    elif changed["rules_offer"] and not (since and settings["rules_offer"]):
        changes.pop("variant", None)
    return cast("Settings", {**settings, **changes})


class _SettingsSlot(Slot[Settings]):
    def _joined(
        self, merge: Callable[[Settings, Settings], Settings], base: object, ours: object, theirs: object
    ) -> Settings:
        """Each takes whichever value was changed. With no base, that is from its default, and a stored choice stays."""
        if not base:
            return merge(self.read(ours), self.read(theirs))
        # An older release leaves out what it does not know.
        ours = check_version(base, self.version) | check_version(ours, self.version)
        return _with_changes(self.read(theirs), self.read(ours), since=self.read(base))


SETTINGS = _SettingsSlot("settings", Settings, merge=_with_changes)
"""Each setting by name. A missing one takes its default."""
