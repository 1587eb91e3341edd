"""`crownhead convert`: anything that can be read, as clean PDN."""

from argparse import ArgumentParser, Namespace
from functools import partial
from typing import NamedTuple

from crownhead.cli.arguments import add_files, add_shared
from crownhead.cli.batch import FilePart, Reading, read_part, running
from crownhead.cli.files import json_line
from crownhead.cli.records import record_json
from crownhead.cli.status import CommandError, Status
from crownhead.notation.fen import write_fen
from crownhead.notation.squares import excerpt
from crownhead.openings import named_positions
from crownhead.packs import pack_of
from crownhead.pdn.tree import DRAWN, UNFINISHED, Record
from crownhead.pdn.writer import write_pdn
from crownhead.rules.position import Side
from crownhead.rules.variants import VARIANTS, Rules
from crownhead.store.library import RESULTS, Entry, fingerprint, trail_of
from crownhead.store.query import Query, matching, opening_positions, typed_positions, words_of
from crownhead.store.stored import IMPORTED
from crownhead.text import language, say

PARTS_AHEAD = 3  # for each worker
_SPELLINGS = {"draw": DRAWN, "unfinished": UNFINISHED, "2-0": "1-0", "1-1": DRAWN, "0-2": "0-1"}
_OF_PLAYER = ("won", "lost")


class Conversion(NamedTuple):
    query: Query
    unique: str | None  # by what
    json: bool


def add_arguments(parser: ArgumentParser) -> None:
    add_files(parser)
    add_shared(parser)
    only = parser.add_argument_group("filters", "A game must pass all that are given.")
    only.add_argument("--player", default="", metavar="NAME", help="whole words of the name, in any order")
    only.add_argument("--side", default="", choices=[*map(str, Side)], help="the colour that the player had")
    only.add_argument(
        "--result",
        default="",
        choices=[*map(str, Side), *_OF_PLAYER, *_SPELLINGS, *RESULTS],
        metavar="RESULT",
        help="dark, light, draw, unfinished, the player's won or lost, or as in PDN",
    )
    only.add_argument("--opening", default="", metavar="NAME", help="its name, or its moves")
    only.add_argument("--position", default="", metavar="FEN", help="one that the main line reaches")
    unique = partial(only.add_argument, dest="unique", action="store_const")
    unique("--unique", const="all", help="drop a game with the same tags, moves and notes as an earlier one")
    unique("--unique-moves", const="moves", help="drop a game with the same main line as an earlier one")


def run(options: Namespace) -> Status:
    conversion = Conversion(_query(options), options.unique, options.json)
    with running(options, options.files) as batch:
        for piece, (reading, games) in batch.workers.map(partial(_converted, conversion), batch.parts(), PARTS_AHEAD):
            batch.note(piece, reading)
            batch.write(*(text for key, text in games if not key or batch.is_new(key)))
            batch.advance(piece.size)
        if batch.games_read and not batch.written:
            batch.tell(say("games.none_found"))
    return batch.status


def _query(options: Namespace) -> Query:
    """A filter that no game could pass is a mistake, and is said to be one."""
    if not words_of(options.player) and (options.side or options.result in _OF_PLAYER):
        option = f"--side {options.side}" if options.side else f"--result {options.result}"
        raise CommandError(say("cli.needs_player", option=option))
    games: list[Rules] = [*filter(None, [options.variant]), *VARIANTS.values()]
    if options.opening and not any(opening_positions(options.opening, rules) for rules in games):
        names = sorted({name for rules in games for name in named_positions(rules, language()).values()})
        raise CommandError(say("cli.no_opening", name=excerpt(options.opening), known=", ".join(names)))
    if options.position and not any(typed_positions(options.position, rules) for rules in games):
        raise CommandError(say("cli.no_position", text=excerpt(options.position)))
    result = _SPELLINGS.get(options.result, options.result)
    return Query(
        result=result, player=options.player, side=options.side, opening=options.opening, typed=options.position
    )


def _converted(conversion: Conversion, piece: FilePart) -> tuple[Reading, list[tuple[str, str]]]:
    """The text of each game that passes, after the key by which a duplicate is known."""
    games: list[tuple[str, str]] = []

    def take(record: Record) -> None:
        if not any(conversion.query) or _passes(record, conversion.query):
            text = json_line(record_json(record)) if conversion.json else write_pdn(record)
            games.append((_key(conversion, record, text) if conversion.unique else "", text))

    return read_part(piece, take), games


def _passes(record: Record, query: Query) -> bool:
    by_position = (query.opening or query.typed) and record.unread is None
    trail = trail_of([node.position for node in record.root.line()]) if by_position else b""
    entry = Entry(IMPORTED, "", (True, 0, 0, ""), record.tags, "", trail, 0, record.rules, result=record.result)
    if query.result not in _OF_PLAYER:
        return bool(matching([entry], query))
    side = entry.winner and (entry.winner if query.result == "won" else entry.winner.other)
    return bool(side and query.side in ("", side) and matching([entry], query._replace(result="", side=side)))


def _key(conversion: Conversion, record: Record, text: str) -> str:
    if conversion.unique == "all" or (not record.root.children and record.root.position == record.rules.start):
        return fingerprint(write_pdn(record) if conversion.json else text)  # games with no moves differ by their tags
    line = (node.text or write_fen(node.position, record.rules) for node in record.root.line())
    return fingerprint(" ".join([pack_of(record.rules), *line]))
