"""The views of the play screen's dialogs: new game, rules card, questions, and those of a far game."""

from functools import cache
from typing import TYPE_CHECKING, Literal, TypedDict, Union, get_args

from crownhead.app.board.view import BoardView, board_view
from crownhead.app.play.new_game import FRIENDS, chosen_character, chosen_rules
from crownhead.app.progress.ladder import Rung, ladder, pace_rung
from crownhead.app.protocol import Button, Option, Question, button, question
from crownhead.app.wording import house_rule_options, option, rules_label, side_option
from crownhead.engine.levels import LEVELS
from crownhead.game import Game
from crownhead.rules.position import Side
from crownhead.rules.variants import VARIANTS, Rules
from crownhead.store.settings import CLOCKS, LONGEST_NAME, THINKING_SECONDS, Opponent, Settings
from crownhead.text import say

if TYPE_CHECKING:
    from crownhead.app.share import ShareView

# Each variant's picture is a capture that shows what sets it apart. The others show their starting position.
_PICTURES = {
    "russian": ("W:Wb6,c1,e1:Bc7,f6,h8", "b6xd8xh4"),
    "brazilian": ("W:WKa1,g1:Bc3,f6,g5,b8", "a1xg7"),
    "spanish": ("W:W2,3,11:B14,K15,30,31", "11x20"),
    "czech": ("W:WKa1,g3:Bd4,f4,b8,d8", "a1xf6"),
    "pool": ("B:W15,24,29,30:B2,3,18", "18x11"),
}


class VariantCard(TypedDict):
    label: str
    about: str
    picture: BoardView


class NameFields(TypedDict):
    fields: list[Option]  # each value is a setting's name
    longest: int
    notice: str


class Introduction(TypedDict):
    """Before the first game with a friend far away."""

    kind: Literal["introduction"]
    title: str
    text: str
    choices: Settings
    name: NameFields
    buttons: list[Button]


class SetupView(TypedDict):
    """A part that does not apply to the choices so far is empty."""

    kind: Literal["setup"]
    choices: Settings
    opponents: list[Option]
    name: NameFields | None
    ladder: list[Rung]
    pace: Rung
    chosen: int  # one of those
    seconds: list[Option]
    sides: list[Option]
    side_legend: str
    game: VariantCard
    variants: list[Option]
    house_rules: list[Option]
    house_rules_chosen: str
    ballots: list[Option]
    clocks: list[Option]
    options_chosen: str  # of the side, the clock, the thinking time and the ballot, which are folded away
    start: Button


class RulesCard(TypedDict):
    kind: Literal["rules"]
    title: str
    sections: list[tuple[str, str]]


class InvitationView(TypedDict):
    """An invitation, or a message to send by hand."""

    kind: Literal["invitation"]
    title: str
    text: str
    label: str
    address: str  # empty until the page has signed it
    code_label: str  # empty where the link is too long for a QR code


class PhrasesView(TypedDict):
    kind: Literal["phrases"]
    title: str
    answers: list[Button]


PlayDialog = Union[SetupView, RulesCard, Question, Introduction, InvitationView, PhrasesView, "ShareView"]


@cache
def _picture(name: str) -> BoardView:
    rules = VARIANTS[name]
    fen, route = _PICTURES.get(name, (None, None))
    game = Game(rules, fen)
    picture = board_view(rules, game.position, rules.first)
    if route:
        picture["routes"] = [game.play(route).path]
    return picture


def _clock_label(clock: str) -> str:
    minutes, _, seconds = clock.partition("+")
    return say("setup.clock_time", minutes=minutes, seconds=seconds) if seconds else say("setup.no_clock")


def _ballot_options(chosen: str) -> list[Option]:
    """Any other is picked in the ballot browser."""
    picked = [option(chosen, say("play.ballot", number=chosen))] * chosen.isdigit()
    return [option("none", say("setup.no_ballot")), option("random", say("setup.random_ballot")), *picked]


def _own_name() -> NameFields:
    return NameFields(fields=[option("name", say("far.name"))], longest=LONGEST_NAME, notice=say("far.notice"))


def _friends_names(first: Side) -> NameFields:
    sides = zip(FRIENDS, (first, first.other), strict=True)
    fields = [Option(value=name, label=say("setup.friend", side=side), piece=f"{side}-man") for name, side in sides]
    return NameFields(fields=fields, longest=LONGEST_NAME, notice=say("setup.friends_about"))


def introduction(title: str, text: str, choices: Settings, buttons: list[Button]) -> Introduction:
    return Introduction(kind="introduction", title=title, text=text, choices=choices, name=_own_name(), buttons=buttons)


def setup_view(choices: Settings, usual: str, stars: dict[int, int]) -> SetupView:
    """`usual` is the player's own game, which comes first."""
    rules = chosen_rules(choices)
    computer, far = choices["opponent"] == "computer", choices["opponent"] == "far"
    sides = [side_option(side, "first" if side is rules.first else "second") for side in Side]
    seconds = [option(count, say("setup.seconds", count=count)) for count in THINKING_SECONDS]
    view: SetupView = {
        "kind": "setup",
        "choices": choices,
        "opponents": [option(name, say(f"setup.opponents.{name}")) for name in get_args(Opponent)],
        "name": None if computer else _own_name() if far else _friends_names(rules.first),
        "ladder": ladder(stars) if computer else [],
        "pace": pace_rung(),
        "chosen": chosen_character(choices),
        "seconds": seconds if computer and chosen_character(choices) == len(LEVELS) else [],
        "sides": [*sides, option("random", say("setup.random"))] if computer or far else [],
        "side_legend": say("setup.side", side=rules.first),
        "game": VariantCard(label=rules.label, about=say(f"variants.{rules.variant}"), picture=_picture(rules.variant)),
        "variants": [option(name, each.label) for name, each in ({usual: VARIANTS[usual]} | dict(VARIANTS)).items()],
        "house_rules": house_rule_options(rules),
        "house_rules_chosen": " · ".join(say(f"variants.{name}") for name in rules.house_rules)
        or say("setup.no_house_rules"),
        "ballots": _ballot_options(choices["ballot"]) if rules == Rules() and not far else [],
        "clocks": [option(clock, _clock_label(clock)) for clock in CLOCKS if not far],
        "options_chosen": "",
        "start": button(say("far.invite" if far else "setup.start"), "start", "primary"),
    }
    view["options_chosen"] = _options_chosen(view)
    return view


def on_its_own(view: SetupView) -> SetupView:
    """For another site's page, which can reach neither a friend far away nor the ballot browser."""
    return {**view, "opponents": [each for each in view["opponents"] if each["value"] != "far"], "ballots": []}


def _options_chosen(view: SetupView) -> str:
    """Only what applies, so that nothing folded away can come as a surprise."""
    choices = view["choices"]
    folded = (
        (view["sides"], choices["side"]),
        (view["clocks"], choices["clock"]),
        (view["seconds"], choices["seconds"]),
        (view["ballots"], choices["ballot"] != "none" and choices["ballot"]),
    )
    return " · ".join(each["label"] for options, value in folded for each in options if each["value"] == value)


def rules_card(rules: Rules) -> RulesCard:
    """Worded from the rules' own value, so that it cannot disagree with them."""
    capture = "optional" if rules.captures_optional else str(rules.priority.name).lower()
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
            (say(f"variants.heading_{name}"), " ".join(filter(None, text))) for name, text in sections.items()
        ],
    }


def resign_question(sides: list[Side], names: dict[Side, str]) -> Question:
    """Between friends at one board either may resign, whoever has the turn."""
    if len(sides) > 1:
        title, text = say("play.who_resigns"), say("play.other_wins")
        named = {side: say("play.friend_resigns", name=name) for side, name in names.items() if name}
        labels = {side: named.get(side) or say("play.side_resigns", side=side) for side in sides}
        answers = [button(label, "resign_as", side=side) for side, label in labels.items()]
    else:
        title, text = say("play.resign_title", side=sides[0]), say("play.resign_text", side=sides[0].other)
        answers = [button(say("play.resign"), "resign_as", "primary", side=sides[0])]
    return question(title, text, say("play.resign_no"), *answers)


def draw_question() -> Question:
    yes = button(say("play.draw_yes"), "agree", "primary")
    return question(say("play.draw_title"), say("play.draw_text"), say("play.draw_no"), yes)
