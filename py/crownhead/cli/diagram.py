"""`crownhead diagram`: a position as SVG."""

from argparse import ArgumentParser, Namespace

from crownhead.cli.arguments import add_position, add_shared
from crownhead.cli.files import open_output
from crownhead.cli.positions import games_given, inputs_of
from crownhead.cli.status import CommandError, Status
from crownhead.notation.diagram import diagram_svg
from crownhead.rules.position import Side
from crownhead.text import say


def add_arguments(parser: ArgumentParser) -> None:
    add_position(parser)
    add_shared(parser, work=False)
    parser.add_argument("--bottom", choices=[*map(str, Side)], help="by default, the side that starts a game")
    parser.add_argument("--numbers", action="store_true", help="name the squares")


def run(options: Namespace) -> Status:
    with open_output(options.output, inputs_of(options)) as write:
        (game, *others), status = games_given(options)
        if others:
            raise CommandError(say("cli.one_position"))
        bottom, last = Side(options.bottom or game.rules.first), game.moves[-1] if game.moves else None
        write(diagram_svg(game.rules, game.position, bottom, numbers=options.numbers, last=last, outcome=game.outcome))
    return status
