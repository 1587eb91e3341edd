"""What a game's row in the list says. A search looks through the same words."""

import re
import time
from functools import lru_cache
from typing import NamedTuple

from crownhead.app.games.far import far_title, far_verdict
from crownhead.app.share import has_players, headline
from crownhead.app.wording import rules_label
from crownhead.pdn.tree import DRAWN, FIRST_WINS, UNFINISHED
from crownhead.rules.position import Side
from crownhead.rules.variants import Rules
from crownhead.store.library import Entry, plain_words
from crownhead.store.stored import IMPORTED, PLAYED, STUDIES
from crownhead.text import language, say


class RowWords(NamedTuple):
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
    verdict = _verdict(entry.store, entry.result, entry.rules.first, entry.opponent, language())
    if is_problem(entry):
        verdict = say("games.problem"), "plain"
    if entry.friend:
        title, verdict = far_title(entry, entry.friend[0]), far_verdict(entry) or verdict
    return RowWords(
        title or say("games.untitled_study" if entry.store == STUDIES else "games.untitled"),
        about or _date(entry.updated // 60_000, language()),
        _facts(entry.rules, (entry.plies + 1) // 2, language()),
        *verdict,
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


def searchable(entry: Entry) -> Entry:
    """The entry, to be found by its row as well as by its tags."""
    return entry._replace(words=plain_words(" ".join([*row_words(entry)[:4], *entry.tags.values()])))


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
def _verdict(store: str, result: str, first: Side, opponent: Side | None, _language: str) -> tuple[str, str]:
    """How a game ended, and the tone to say it in."""
    if store == STUDIES:
        return say("games.study"), "plain"
    if result == UNFINISHED:
        return (say("games.in_progress"), "open") if store == PLAYED else ("", "plain")
    if result == DRAWN:
        return say("games.drawn"), "plain"
    winner = first if result == FIRST_WINS else first.other
    if not opponent:
        return say("games.side_won", side=winner), "plain"
    return (say("games.you_lost"), "plain") if winner is opponent else (say("games.you_won"), "won")
