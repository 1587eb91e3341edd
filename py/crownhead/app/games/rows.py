"""What a game's row in the list says. A search looks through the same words."""

import re
import time
from functools import lru_cache
from typing import TypedDict

from crownhead.app.share import has_players, headline
from crownhead.app.wording import rules_label
from crownhead.pdn.tree import UNFINISHED
from crownhead.rules.position import Side
from crownhead.rules.variants import Rules
from crownhead.store.library import Entry, plain_words
from crownhead.store.saved_game import read_game
from crownhead.store.stored import IMPORTED, PLAYED, STUDIES
from crownhead.text import language, say


class RowWords(TypedDict):
    title: str
    about: str
    facts: str
    verdict: str
    tone: str


def row_words(entry: Entry) -> RowWords:
    title, about = headline(entry.tags, entry.rules)
    if entry.store == PLAYED:
        title = _players(entry)
        title, about = say("games.by_link") if entry.stored.get("remote") else title, ""
    verdict = _verdict(entry.store, entry.result, entry.winner, entry.opponent, language())
    if is_problem(entry):
        verdict = say("games.problem"), "plain"
    if entry.friend:
        title, verdict = _far_title(entry, entry.friend[0]), _far_verdict(entry) or verdict
    return RowWords(
        title=title or say("games.untitled_study" if entry.store == STUDIES else "games.untitled"),
        about=about or _date(entry.updated // 60_000, language()),
        facts=_facts(entry.rules, (entry.plies + 1) // 2, language()),
        verdict=verdict[0],
        tone=verdict[1],
    )


def collection_label(entry: Entry) -> str:
    if name := entry.stored.get("collection"):
        return re.sub(r"(?i)(?<=.)\.(pdn|txt)$", "", str(name))
    return say("games.imported_on", date=_date(entry.updated // 60_000, language()))


def is_problem(entry: Entry) -> bool:
    """A set-up position with a result and no players, as books of problems have them."""
    return (
        entry.store == IMPORTED and entry.result != UNFINISHED and not (entry.is_from_start or has_players(entry.tags))
    )


def _players(entry: Entry) -> str:
    if entry.computer:
        return say("games.against", name=say(f"levels.nickname_{entry.level}"), level=entry.level)
    if not (names := entry.stored.get("friends")):
        return say("games.friends")
    first, second = (names[side] or side.label for side in (entry.rules.first, entry.rules.first.other))
    return say("games.named_friends", first=first, second=second)


def _far_title(entry: Entry, name: str) -> str:
    far = entry.stored["far"]
    if far["friend"]:
        return say("far.against", name=name)
    return say("far.lapsed" if far.get("settled") else "far.not_accepted")


def _far_verdict(entry: Entry) -> tuple[str, str] | None:
    """Who is to act, if anyone is, and the tone to say it in."""
    if entry.awaits_player:
        game = read_game(entry.stored).game
        asked = game.outcome or game.turn is entry.opponent
        return say("far.your_answer" if asked else "far.your_move"), "awaiting"
    if entry.result != UNFINISHED:
        return None
    return (say("far.their_move"), "plain") if entry.stored["far"]["friend"] else (say("far.open"), "open")


def cost_of_deleting(entry: Entry) -> str:
    """Empty unless a friend would be left waiting. The stored game holds the only key to the player's seat."""
    if not entry.friend:
        return ""
    far, name = entry.stored["far"], entry.friend[0]
    if entry.result == UNFINISHED:
        return say("far.delete_live", name=name) if far["friend"] else say("far.delete_invitation")
    return say("far.delete_unreceived", name=name) if far["friend"] and not far.get("settled") else ""


def searchable(entry: Entry) -> Entry:
    """The entry, to be found by its row as well as by its tags."""
    row = row_words(entry)
    words = row["title"], row["about"], row["facts"], row["verdict"], *entry.tags.values()
    return entry._replace(words=plain_words(" ".join(words)))


# A library has few different ones of each of these, and every game in it is worded as it is listed.


@lru_cache(maxsize=64)
def _date(minutes: int, _language: str) -> str:
    try:
        year, month, day, hour, minute, *_ = time.localtime(60 * minutes)
    except (OverflowError, OSError, ValueError):
        return ""
    return say(
        "games.date", day=day, month=say("games.months").split()[month - 1], year=year, time=f"{hour}:{minute:02}"
    )


@lru_cache(maxsize=1024)
def _facts(rules: Rules, moves: int, _language: str) -> str:
    return f"{say('games.moves', count=moves) if moves > 0 else say('games.position')} · {rules_label(rules)}"


@lru_cache(maxsize=256)
def _verdict(store: str, result: str, winner: Side | None, opponent: Side | None, _language: str) -> tuple[str, str]:
    """How a game ended, and the tone to say it in."""
    if store == STUDIES:
        return say("games.study"), "plain"
    if result == UNFINISHED:
        return (say("games.in_progress"), "open") if store == PLAYED else ("", "plain")
    if not winner:
        return say("games.drawn"), "plain"
    if not opponent:
        return say("games.side_won", side=winner), "plain"
    return (say("games.you_lost"), "plain") if winner is opponent else (say("games.you_won"), "won")
