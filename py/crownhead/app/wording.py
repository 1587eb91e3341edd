"""How a game's rules, state and ending are put into words, on any screen."""

from crownhead.app.host import Json
from crownhead.app.move_entry import MoveEntry
from crownhead.engine.levels import LEVELS
from crownhead.game import Game, Reason
from crownhead.rules.position import Move, Side
from crownhead.rules.variants import HOUSE_RULES, Rules
from crownhead.text import say

COUNTDOWN_PLIES = 20  # an automatic draw is announced when it is this near


def rules_label(rules: Rules) -> str:
    return " · ".join([rules.label, *(say(f"variants.{name}") for name in rules.house_rules)])


def level_label(level: int) -> str:
    return say("play.level", number=level, name=LEVELS[level - 1].name)


def option(value: object, label: str) -> Json:
    """One choice in a form."""
    return {"value": value, "label": label}


def side_option(side: Side) -> Json:
    return option(side, side.label) | {"piece": f"{side}-man"}


def house_rule_options(rules: Rules) -> list[Json]:
    names = HOUSE_RULES if rules.variant == "english" else ()
    return [option(name, say(f"variants.{name}")) | {"about": say(f"variants.{name}_about")} for name in names]


def outcome_text(game: Game) -> str:
    """Who won and why, or "" while the game is on."""
    if not (outcome := game.outcome):
        return ""
    if outcome.winner:
        return say(f"play.won_{outcome.reason}", winner=outcome.winner, loser=outcome.winner.other)
    if outcome.reason in (Reason.NO_PROGRESS, Reason.ENDING_LIMIT):
        countdown = game.countdowns[0]
        return say(f"play.drawn_{countdown.rule}", moves=countdown.moves)
    return say(f"play.drawn_{outcome.reason}")


def countdown_text(game: Game) -> str | None:
    countdown = game.countdowns[0]
    if game.outcome or (countdown.rule == "quiet" and countdown.plies_left > COUNTDOWN_PLIES):
        return None
    if countdown.plies_left > 2 * COUNTDOWN_PLIES:
        return None
    key = "play.countdown_quiet" if countdown.rule == "quiet" else "play.countdown_ending"
    return say(key, count=(countdown.plies_left + 1) // 2)


def hint_words(rules: Rules, step: int, move: Move, reason: str) -> tuple[str, list[str]]:
    """A hint's piece, move or reason, for steps 1, 2 and on, with the button that asks for the next."""
    if step == 1:
        return say("coach.hint_piece", square=rules.square_name(move.start)), ["which_move"]
    play = say("coach.hint_move", move=move)
    return (play, ["why"]) if step == 2 else (f"{play} {reason}", [])


def entry_text(entry: MoveEntry) -> str | None:
    """What to say about a move being entered, if there is more to say than whose turn it is."""
    if entry.refusal:
        return entry.refusal.text
    if entry.fork:
        return say("play.fork")
    return say("refusals.keep_jumping") if entry.jumping else None
