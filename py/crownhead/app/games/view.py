"""The parts of the games screen's view."""

from collections.abc import Iterable

from crownhead.app.board_view import cells_view
from crownhead.app.games.jobs import Report
from crownhead.app.host import Json
from crownhead.app.share import headline
from crownhead.app.wording import level_label, option, outcome_text, rules_label
from crownhead.notation.fen import FenError, read_setup
from crownhead.records.library import PLAYED, RESULTS, STORES, STUDIES, Entry, Search, scores_by_level
from crownhead.records.saved_game import read_game
from crownhead.records.tree import DRAWN, FIRST_WINS, UNFINISHED
from crownhead.rules.variants import VARIANTS, Rules
from crownhead.text import say

PROBLEMS_SHOWN = 50


def _options(pairs: Iterable[tuple[str, str]]) -> list[Json]:
    return [option(value, label) for value, label in pairs]


def _variant_options(first: str) -> list[Json]:
    return _options([("", first), *((name, rules.label) for name, rules in VARIANTS.items())])


def filters_view(search: Search) -> Json:
    stores = [(store, say(f"games.store_{store or 'all'}")) for store in ("", *STORES)]
    results = [(result, say(f"games.result_{index}")) for index, result in enumerate(("", *RESULTS))]
    return {
        "values": {**search._asdict(), "position": bool(search.position)},
        "store": _options(stores),
        "variant": _variant_options(say("games.any_rules")),
        "result": _options(results),
    }


def _verdict(entry: Entry) -> tuple[str, str]:
    """How a game ended, and the tone to say it in."""
    if entry.store == STUDIES:
        return say("games.study"), "plain"
    if entry.result == UNFINISHED:
        return (say("games.in_progress"), "open") if entry.store == PLAYED else ("", "plain")
    if entry.result == DRAWN:
        return say("games.drawn"), "plain"
    winner = entry.rules.first if entry.result == FIRST_WINS else entry.rules.first.other
    if not entry.computer:
        return say("games.side_won", side=winner), "plain"
    return (say("games.you_lost"), "plain") if winner is entry.computer else (say("games.you_won"), "won")


def _picture(entry: Entry) -> Json:
    """Where to draw the last position's squares and pieces, with the player's side at the bottom."""
    rules, board = entry.rules, entry.rules.board
    try:
        dark, light, kings, _ = read_setup(entry.fen, rules)
    except FenError:
        dark = light = kings = 0
    bottom = entry.computer.other if entry.computer else rules.first
    cells = [(board.bit[cell["square"]], (cell["x"], cell["y"])) for cell in cells_view(rules, bottom)]
    layers = {"squares": board.all, "dark": dark, "light": light, "kings": kings}
    return {"size": rules.size} | {name: [at for bit, at in cells if bit & bits] for name, bits in layers.items()}


def row_view(entry: Entry) -> Json:
    rules, played = entry.rules, entry.store == PLAYED
    title, about = headline(entry.tags, rules)
    if played:
        title = say("games.against", level=entry.level) if entry.computer else say("games.friends")
        title, about = say("games.by_link") if entry.stored.get("remote") else title, ""
    moves = say("games.moves", count=(entry.plies + 1) // 2) if entry.plies > 0 else say("games.position")
    verdict, tone = _verdict(entry)
    return {
        "id": {"store": entry.store, "key": entry.key},
        "title": title or say("games.untitled_study" if entry.store == STUDIES else "games.untitled"),
        "about": about,
        "updated": entry.updated if played or not about else None,
        "facts": f"{moves} · {rules_label(rules)}",
        "verdict": verdict,
        "tone": tone,
        "picture": _picture(entry),
    }


def game_dialog(entry: Entry) -> Json:
    played = entry.store == PLAYED
    return {
        "kind": "game",
        "row": row_view(entry),
        "ending": outcome_text(read_game(entry.stored).game) if played else "",
        "tags": [] if played else [[name, value] for name, value in entry.tags.items() if value.strip("?")],
        "resume": played and say("games.resume" if entry.result == UNFINISHED else "games.put_on_board"),
    }


def results_dialog(entries: Iterable[Entry]) -> Json:
    tables: dict[Rules, list[Json]] = {}
    for (rules, level), scores in sorted(scores_by_level(entries).items(), key=lambda item: item[0][1]):
        row = {"level": level_label(level), "scores": [scores[name] for name in ("won", "drew", "lost")]}
        tables.setdefault(rules, []).append(row)
    order = sorted(tables, key=lambda rules: (list(VARIANTS).index(rules.variant), rules.house_rules))
    return {"kind": "results", "tables": [{"rules": rules_label(rules), "rows": tables[rules]} for rules in order]}


def report_view(report: Report) -> Json:
    counts = {
        "restored" if report.backup else "imported": len(report.added),
        "repeated": report.repeated,
        "unplayable": report.unplayable,
    }
    sentences = [say(f"games.{name}", count=count) for name, count in counts.items() if count]
    guessed = ", ".join(rules.label for rules, count in report.guesses.most_common() if count)
    rules = None
    if report.data and not report.refusal:
        rules = {
            "value": report.chosen.variant if report.chosen else "",
            "options": _variant_options(guessed or say("games.no_guess")),
            "label": say("games.guessed" if guessed else "games.read_as"),
        }
    problems = len(report.problems)
    return {
        "name": report.name,
        "refused": bool(report.refusal or (report.unplayable and not report.added)),
        "text": report.refusal or " ".join(sentences) or say("games.nothing_new"),
        "rules": rules,
        "problems": report.problems[:PROBLEMS_SHOWN],
        "problem_count": say("games.problems", count=problems),
        "more_problems": say("games.save_problems", count=problems) if problems > PROBLEMS_SHOWN else None,
    }
