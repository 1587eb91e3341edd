"""How a game's rules, state and ending are put into words, on any screen."""

from typing import TypedDict

from crownhead.app.protocol import Option
from crownhead.game import Game, Reason
from crownhead.openings import deck, named_positions, opening_name
from crownhead.rules.position import Side
from crownhead.rules.variants import HOUSE_RULES, VARIANTS, Rules
from crownhead.store.played_game import PACE
from crownhead.text import say

COUNTDOWN_PLIES = 20  # an automatic draw is announced when it is this near


class GameSwitch(TypedDict):
    chosen: str
    label: str
    options: list[Option]


def game_switch(rules: Rules) -> GameSwitch:
    """For js/ui/game-switch.js, which sends the screen's `on_game`."""
    options = [option(name, each.label) for name, each in VARIANTS.items()]
    return GameSwitch(chosen=rules.variant, label=rules_label(rules), options=options)


def rules_label(rules: Rules) -> str:
    return " · ".join([rules.label, *(say(f"variants.{name}") for name in rules.house_rules)])


def level_label(level: int) -> str:
    if level == PACE:
        return say(f"levels.character_{PACE}")
    return say("play.level", number=level, name=say(f"levels.character_{level}"))


def option(value: str | int, label: str) -> Option:
    return Option(value=value, label=label)


def side_option(side: Side, value: str = "") -> Option:
    return Option(value=value or side, label=side.label, piece=f"{side}-man")


def house_rule_options(rules: Rules) -> list[Option]:
    names = HOUSE_RULES if rules.variant == "english" else ()
    return [Option(value=name, label=say(f"variants.{name}"), about=say(f"variants.{name}_about")) for name in names]


def outcome_text(game: Game) -> str:
    """Who won and why, or "" while the game is on."""
    if not (outcome := game.outcome):
        return ""
    if outcome.winner:
        winner = outcome.winner
        return say(f"play.won_{outcome.reason}", side=winner, winner=winner, loser=winner.other)
    if outcome.reason in (Reason.NO_PROGRESS, Reason.ENDING_LIMIT):
        countdown = game.countdowns[0]
        if countdown.rule == "small_ending":
            return say("variants.drawn_small_ending", moves=countdown.moves)
        return say(f"play.drawn_{countdown.rule.removeprefix('on_')}", moves=countdown.moves)
    return say(f"play.drawn_{outcome.reason}")


def countdown_text(game: Game) -> str:
    """An ending's limit comes before a count of quiet moves that ends with it, since no man's move puts it off."""
    countdown = min(game.countdowns, key=lambda each: (each.plies_left, each.rule == "quiet"))
    if game.outcome or countdown.plies_left > COUNTDOWN_PLIES * (1 if countdown.rule == "quiet" else 2):
        return ""
    key = "play.countdown_quiet" if countdown.rule == "quiet" else "play.countdown_ending"
    return say(key, count=(countdown.plies_left + 1) // 2)


def openings_label(rules: Rules) -> str:
    """The name of the browser of a game's openings, or "" if it would be empty."""
    from crownhead.packs import offers  # start-up does not need it

    if deck(rules):
        return say("practise.ballots")
    return say("practise.openings") if offers(rules, "book.bin") or named_positions(rules) else ""


def opening_label(game: Game) -> str:
    """A name that calls itself an opening needs no label."""
    name, label = opening_name(game) or "", say("play.opening", name="").split(":")[0].strip()
    return say("play.opening", name=name) if name and label.lower() not in name.lower() else name
