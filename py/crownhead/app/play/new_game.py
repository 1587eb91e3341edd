"""Starting games: from the dialog's choices, or as a rematch."""

from collections.abc import Mapping

from crownhead.app.host import Host
from crownhead.clock import Clock
from crownhead.game import Game
from crownhead.links.games import FRIEND
from crownhead.openings import deck
from crownhead.rules.position import Side
from crownhead.rules.variants import FMJD_BRAZILIAN, HOUSE_RULES, Rules
from crownhead.store.played_game import HEAD_START, PACE, UNSET, PlayedGame
from crownhead.store.progress import tidy_name
from crownhead.store.settings import Settings, suggested_game, with_setting
from crownhead.text import language

FRIENDS = "first_friend", "second_friend"
CHOICES = ("opponent", "level", "pace", "seconds", "side", "variant", *HOUSE_RULES, "ballot", "clock", "name", *FRIENDS)


def chosen_rules(choices: Mapping[str, object]) -> Rules:
    """House rules stay chosen while another variant is played, but apply only to English."""
    english = choices["variant"] == "english"
    return Rules.named(str(choices["variant"]), **{name: english and bool(choices[name]) for name in HOUSE_RULES})


def chosen_character(choices: Settings) -> int:
    return PACE if choices["pace"] else choices["level"]


def with_character(choices: Settings, character: object) -> Settings:
    """The last level stays chosen under PACE, for the screens that offer only the ladder."""
    choices = with_setting(choices, "pace", character == PACE)
    return choices if character == PACE else with_setting(choices, "level", character)


def chosen_side(host: Host, rules: Rules) -> Side:
    sides = {"first": rules.first, "second": rules.first.other, "random": host.random.choice(list(Side))}
    return sides[host.settings["side"]]


def offered_rules(host: Host, played: PlayedGame) -> Rules | None:
    """The suggested game, where it could not simply be set out, until the player declines, chooses or plays on."""
    if not host.settings["rules_offer"] or played.ply >= 2 or not played.computer:
        return None
    picked = host.settings["language"] != "auto" and not any(tag.startswith(language()[:2]) for tag in host.locales[:1])
    usual = Rules.named(suggested_game([*[language()] * picked, *host.locales, language()]))
    return usual if usual.variant not in (played.game.rules.variant, "english") else None


def from_choices(host: Host) -> PlayedGame:
    """A friend far away has to be invited, so the computer stands in for one."""
    choices, rules = host.settings, chosen_rules(host.settings)
    side = chosen_side(host, rules)
    played = begin(
        host, Game(rules), None if choices["opponent"] == "friend" else side.other, chosen_character(choices)
    )
    names = [" ".join(name.split()) for name in (choices["first_friend"], choices["second_friend"])]
    if choices["opponent"] == "friend" and any(map(tidy_name, names)):
        played.friends = dict(zip((rules.first, rules.first.other), names, strict=True))
    if choices["clock"] != "none":
        minutes, seconds = map(int, choices["clock"].split("+"))
        played.clock = Clock(minutes * 60_000, seconds * 1000)
    if choices["ballot"] != "none" and rules == Rules():
        random = choices["ballot"] == "random"
        played.start_from_ballot(host.random.choice(list(deck())) if random else int(choices["ballot"]))
    return played


def rematch(host: Host, last: PlayedGame, level: int) -> PlayedGame:
    """The same game again. A ballot is played from both sides, as in a match, and friends change colours."""
    computer = last.computer.other if last.computer and last.ballot else last.computer
    rules = Rules.named("brazilian") if last.game.rules == FMJD_BRAZILIAN else last.game.rules
    played = begin(host, Game(rules, last.game.start_fen), computer, level)
    played.friends = {side.other: name for side, name in last.friends.items()}
    if last.clock:
        played.clock = Clock(last.clock.base, last.clock.increment)
    if last.ballot:
        played.start_from_ballot(last.ballot)
    return played


def begin(host: Host, game: Game, computer: Side | None, level: int) -> PlayedGame:
    """With PACE for a level, the computer's seat sets its strength before its first move."""
    seed = host.random.getrandbits(31)
    computer, level = (computer, level) if computer and level != FRIEND else (None, FRIEND)
    played = PlayedGame(game, key=host.new_key(), started=host.now(), seed=seed, computer=computer, level=level)
    if level == PACE:
        played.level, played.pace = host.settings["level"], UNSET
    if computer:
        played.helps = frozenset([HEAD_START] if game.moves else [])
    return played
