"""Choosing the command, and ending it with the right status. docs/command.md describes them."""

import sys
from argparse import ArgumentParser, Namespace
from importlib import import_module
from pathlib import Path

from crownhead import __version__
from crownhead.cli import serve
from crownhead.cli.status import CommandError, Status, exit_on_signals
from crownhead.text import use_language

# Each is a module with `add_arguments` and `run`. Only the one that is named is imported.
COMMANDS = {
    "review": "write games as annotated PDN",
    "analyse": "show the best lines in a position",
    "convert": "write games as clean PDN, or only some of them",
    "puzzles": "find the puzzles in a collection",
    "diagram": "draw a position as SVG",
}


def main(site: Path = serve.SITE) -> None:
    try:
        options = _parser(sys.argv[1:]).parse_args()
        sys.exit(_run(options, site))
    except CommandError as error:
        print(error, file=sys.stderr)
        sys.exit(Status.FAILED)
    except KeyboardInterrupt:
        sys.exit(Status.INTERRUPTED)
    except BrokenPipeError:
        sys.exit(Status.PIPE_CLOSED)


def _parser(arguments: list[str]) -> ArgumentParser:
    parser = ArgumentParser(prog="crownhead", description="With no command, play checkers in your browser.")
    parser.add_argument("--version", action="version", version=f"Crownhead {__version__}")
    ports = f"{serve.USUAL_PORT} by default; 0 takes any free port"
    parser.add_argument("--port", type=serve.port_number, metavar="N", help=ports)
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", title="commands")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name in arguments:
            import_module(f"crownhead.cli.{name}").add_arguments(command)
    commands.add_parser("hub", help="be an engine for another program")
    return parser


def _run(options: Namespace, site: Path) -> Status:
    if options.command in COMMANDS:
        exit_on_signals()
        use_language(options.language)
        return Status(import_module(f"crownhead.cli.{options.command}").run(options))
    if options.command == "hub":
        from crownhead.cli.hub import session  # serving needs no engine

        session.main()
    else:
        serve.serve(site, options.port, open_browser=not options.no_browser)
    return Status.DONE
