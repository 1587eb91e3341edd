"""The views of the play screen's dialogs: new game, rules card, and questions."""

from functools import cache

from crownhead.app.board_view import board_view
from crownhead.app.host import Json
from crownhead.app.play.new_game import chosen_rules
from crownhead.app.wording import house_rule_options, level_label, option, rules_label, side_option
from crownhead.engine.levels import LEVELS
from crownhead.game import Game
from crownhead.openings import deck
from crownhead.records.settings import CLOCKS, THINKING_SECONDS, Settings
from crownhead.rules.position import Side
from crownhead.rules.variants import VARIANTS, Rules
from crownhead.text import say

# Each variant's picture is a capture that shows what sets it apart. The others show their starting position.
_PICTURES = {
    "russian": ("W:Wb6,c1,e1:Bc7,f6,h8", "b6xd8xh4"),
    "brazilian": ("W:WKa1,g1:Bc3,f6,g5,b8", "a1xg7"),
    "pool": ("B:W15,24,29,30:B2,3,18", "18x11"),
}


@cache
def _variant_card(name: str) -> Json:
    rules = VARIANTS[name]
    fen, route = _PICTURES.get(name, (None, None))
    game = Game(rules, fen)
    picture = board_view(rules, game.position, rules.first)
    if route:
        picture["routes"] = [game.play(route).path]
    return option(name, rules.label) | {"differences": say(f"variants.{name}"), "picture": picture}


def _clock_label(clock: str) -> str:
    minutes, _, seconds = clock.partition("+")
    return say("setup.clock_time", minutes=minutes, seconds=seconds) if seconds else say("setup.no_clock")


def _ballot_options() -> list[Json]:
    return [option("none", say("setup.no_ballot")), option("random", say("setup.random_ballot"))] + [
        option(str(number), say("setup.ballot_moves", number=number, moves=", ".join(ballot.moves)))
        for number, ballot in deck().items()
    ]


def setup_view(choices: Settings) -> Json:
    """A part that does not apply to the choices so far is None."""
    rules = chosen_rules(choices)
    computer = choices["opponent"] == "computer"
    sides = {rules.first: "first", rules.first.other: "second"}
    seconds = [option(count, say("setup.seconds", count=count)) for count in THINKING_SECONDS]
    level = LEVELS[choices["level"] - 1]
    return {
        "kind": "setup",
        "choices": dict(choices),
        "level": {"top": len(LEVELS), "label": level_label(level.number), "about": level.blurb} if computer else None,
        "seconds": seconds if computer and level is LEVELS[-1] else None,
        "sides": [side_option(side) | {"value": sides[side]} for side in Side] if computer else None,
        "side_legend": say("setup.side", side=rules.first),
        "variants": [_variant_card(name) for name in VARIANTS],
        "house_rules": house_rule_options(rules) or None,
        "ballots": _ballot_options() if rules == Rules() else None,
        "clocks": [option(clock, _clock_label(clock)) for clock in CLOCKS],
    }


def rules_card(rules: Rules) -> Json:
    """Worded from the rules' own value, so that it cannot disagree with them."""
    capture = "optional" if rules.captures_optional else rules.priority.name.lower()
    limits = dict.fromkeys(say(f"variants.limit_{limit.name}_{limit.moves}") for limit in rules.ending_limits)
    sections = {
        "board": [
            say("variants.board", size=rules.size, men=rules.board.men_a_side),
            say("variants.mirrored") if rules.mirrored else "",
            say("variants.first", side=rules.first),
        ],
        "men": [
            say("variants.men_both_ways" if rules.men_capture_backwards else "variants.men_forwards"),
            "" if rules.men_capture_kings else say("variants.men_spare_kings"),
        ],
        "captures": [say(f"variants.capture_{capture}")],
        "crowning": [say(f"variants.far_row_{rules.far_row.name.lower()}")],
        "kings": [say("variants.kings_fly" if rules.flying_kings else "variants.kings_step")],
        "winning": [say("variants.winning")],
        "draws": [say("variants.draws", moves=rules.quiet_moves), *limits],
    }
    return {
        "kind": "rules",
        "title": rules_label(rules),
        "sections": [
            {"title": say(f"variants.heading_{name}"), "text": " ".join(filter(None, sentences))}
            for name, sentences in sections.items()
        ],
    }


def question(name: str, side: Side) -> Json:
    """Ask before `side` resigns, or whether their offer of a draw is accepted."""
    sides = {"side": side.label, "other": side.other.label}
    return {"kind": "question", "name": name} | {
        part: say(f"play.{name}_{part}", **sides) for part in ("title", "text", "yes", "no")
    }
