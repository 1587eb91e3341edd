"""The parts of the games screen's view."""

from collections import Counter
from typing import Literal, TypedDict

from crownhead.app.board.view import cells_of
from crownhead.app.games.importing import Report
from crownhead.app.games.rows import RowWords, collection_label, row_words
from crownhead.app.protocol import Option
from crownhead.app.wording import level_label, option, outcome_text, rules_label
from crownhead.notation.fen import FenError, read_setup
from crownhead.openings import named_positions
from crownhead.pdn.tree import DRAWN, UNFINISHED
from crownhead.rules.position import Side
from crownhead.rules.variants import VARIANTS, Rules
from crownhead.store.library import PLAYER_RESULTS, Entry, Standing, WholeEntry, listed_rules, plain_words
from crownhead.store.query import Query, words_of
from crownhead.store.saved_game import read_game
from crownhead.store.stored import LIBRARY, PLAYED
from crownhead.text import language, say

PROBLEMS_SHOWN = 50
Spots = list[tuple[int, int]]


class Thumbnail(TypedDict):
    size: int
    squares: Spots
    dark: Spots
    light: Spots
    kings: Spots


class GameRow(RowWords):
    store: str
    key: str
    picture: Thumbnail


class GameCard(TypedDict):
    kind: Literal["game"]
    row: GameRow
    ending: str
    tags: list[tuple[str, str]]
    resume: str
    can_study: bool  # not while a friend far away is still playing it


class ResultsView(TypedDict):
    kind: Literal["results"]
    tables: list[tuple[str, list[tuple[str, list[int]]]]]  # by rules and level: won, drawn and lost


class ReportView(TypedDict):
    name: str
    text: str
    refused: bool
    rules: tuple[Option, list[Option]] | None  # the choice with its field's label, and the others
    problems: list[str]  # the first few
    problem_count: int
    can_practise: bool


def _variant_options(first: str) -> list[Option]:
    return [option("", first), *(option(name, rules.label) for name, rules in VARIANTS.items())]


def filters_view(
    query: Query, collections: list[tuple[Entry, int]], in_use: list[Rules]
) -> list[tuple[str, Option, list[Option]]]:
    """Each filter's name, its choice with its label, and its options."""
    stores = [option(store, say(f"games.store_{store or 'all'}")) for store in ("", *LIBRARY)]
    results = [
        option("", say("games.any_result")),
        *(option(side, say("games.side_won", side=side)) for side in Side),
        option(DRAWN, say("games.drawn")),
        option(UNFINISHED, say("games.unfinished")),
    ]
    named = [option(entry.collection, collection_label(entry)) for entry, _ in collections]
    named[:0] = [option("", say("games.any_collection"))] * bool(named or query.collection)
    return [
        ("store", option(query.store, say("games.source")), stores),
        ("collection", option(query.collection, say("games.collection")), named),
        ("variant", option(query.variant, say("games.rules")), _variant_options(say("games.any_rules"))),
        ("result", option(query.result, say("games.result")), results),
        ("opening", option(query.opening, say("games.opening")), _opening_options(query, in_use)),
    ]


def _opening_options(query: Query, in_use: list[Rules]) -> list[Option]:
    """Those of the rules that are listed. Each goes by its English name, which outlasts a change of language."""
    labels = {
        name: named_positions(rules, language())[position]
        for rules in in_use
        for position, name in named_positions(rules).items()
        if query.variant in ("", rules.variant) or name == query.opening
    }
    options = [option(name, labels[name]) for name in sorted(labels, key=lambda name: plain_words(labels[name]))]
    return [option("", say("games.any_opening"))] * bool(options or query.opening) + options


def limit_text(query: Query) -> str:
    if not query.position:
        return ""
    if not words_of(query.player):
        return say("games.reached")
    player = f"{query.player.strip()} ({Side(query.side).label})" if query.side else query.player.strip()
    return say("games.reached_by", player=player)


def _picture(entry: Entry) -> Thumbnail:
    """Where to draw the last position's squares and pieces, with the player's side at the bottom."""
    rules, board = entry.rules, entry.rules.board
    try:
        dark, light, kings, _ = read_setup(entry.fen, rules)
    except FenError:
        dark = light = kings = 0
    bottom = entry.opponent.other if entry.opponent else rules.first
    cells = [(board.bit[cell["square"]], (cell["x"], cell["y"])) for cell in cells_of(rules, bottom)]
    layers = [[at for bit, at in cells if bit & bits] for bits in (board.all, dark, light, kings)]
    return Thumbnail(size=rules.size, squares=layers[0], dark=layers[1], light=layers[2], kings=layers[3])


def row_view(entry: Entry) -> GameRow:
    return {**row_words(entry), "store": entry.store, "key": entry.key, "picture": _picture(entry)}


def game_card(entry: WholeEntry) -> GameCard:
    played = entry.store == PLAYED
    return {
        "kind": "game",
        "row": row_view(entry),
        "ending": outcome_text(read_game(entry.stored).game) if played else "",
        "tags": [] if played else [(name, value) for name, value in entry.tags.items() if value.strip("?")],
        "resume": say("games.resume" if entry.result == UNFINISHED else "games.put_on_board") if played else "",
        "can_study": not (entry.friend and entry.result == UNFINISHED),
    }


def results_view(results: Counter[Standing]) -> ResultsView:
    tables: dict[Rules, list[tuple[str, list[int]]]] = {}
    order = list(VARIANTS).index
    for variant, house, level in sorted({each[:3] for each in results}, key=lambda row: (order(row[0]), *row[1:])):
        scores = [results[Standing(variant, house, level, result)] for result in PLAYER_RESULTS]
        tables.setdefault(listed_rules(variant, *house), []).append((level_label(level), scores))
    return ResultsView(kind="results", tables=[(rules_label(rules), rows) for rules, rows in tables.items()])


def report_view(report: Report) -> ReportView:
    guessed = ", ".join(rules.label for rules, count in report.guesses.most_common() if count)
    choice = option(
        report.chosen.variant if report.chosen else "", say("games.guessed" if guessed else "games.read_as")
    )
    may_choose = report.data and not report.refusal
    return {
        "name": report.name,
        "text": report.text,
        "refused": bool(report.refusal or (report.unplayable and not report.added)),
        "rules": (choice, _variant_options(guessed or say("games.no_guess"))) if may_choose else None,
        "problems": report.problems[:PROBLEMS_SHOWN],
        "problem_count": len(report.problems),
        "can_practise": bool(report.held) and not report.refusal,
    }
