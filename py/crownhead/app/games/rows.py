"""What a game's row in the list says. A search looks through the same words."""

import re
import time
from functools import cache, lru_cache
from typing import TypedDict

from crownhead.app.headline import has_players, headline
from crownhead.app.wording import level_label, rules_label
from crownhead.pdn.tree import UNFINISHED
from crownhead.rules.position import Side
from crownhead.rules.variants import Rules
from crownhead.store.library import Entry, Friend, plain_words, winner_of
from crownhead.store.played_game import PACE
from crownhead.store.stored import IMPORTED, PLAYED, STUDIES
from crownhead.text import language, say

_TIME = "\0"  # its place in a date


class RowWords(TypedDict):
    title: str
    about: str
    facts: str
    verdict: str
    tone: str


def row_words(entry: Entry) -> RowWords:
    (title, about), (facts, verdict, tone, _) = _heading(entry), _state(entry)
    return RowWords(title=title, about=about, facts=facts, verdict=verdict, tone=tone)


def search_words(entry: Entry) -> str:
    """A game is found by its row as well as by its tags."""
    return plain_words(" ".join((*_heading(entry), *entry.tags.values(), _state(entry)[3])))


def _heading(entry: Entry) -> tuple[str, str]:
    if entry.friend:
        title, about = _far_title(entry.friend), ""
    elif entry.store == PLAYED:
        title, about = say("games.by_link") if entry.by_link else _players(entry), ""
    else:
        title, about = headline(entry.tags, entry.rules)
    untitled = "games.untitled_study" if entry.store == STUDIES else "games.untitled"
    return title or say(untitled), about or _date(entry.updated)


def _state(entry: Entry) -> tuple[str, str, str, str]:
    """The row's facts, verdict and tone, and those as they are searched."""
    kind = "problem" if is_problem(entry) else entry.store
    return _state_of(kind, entry.rules, (entry.plies + 1) // 2, entry.result, entry.computer, entry.friend, language())


def collection_label(entry: Entry) -> str:
    if entry.from_file:
        return re.sub(r"(?i)(?<=.)\.(pdn|txt)$", "", entry.collection)
    return say("games.imported_on", date=_date(entry.updated))


def is_problem(entry: Entry) -> bool:
    """A set-up position with a result and no players, as books of problems have them."""
    return (
        entry.store == IMPORTED and entry.result != UNFINISHED and not (entry.is_from_start or has_players(entry.tags))
    )


def _players(entry: Entry) -> str:
    if entry.computer:
        return _against(entry.level, language())
    if not entry.names:
        return say("games.friends")
    names = dict(zip(Side, entry.names, strict=True))
    first, second = (names[side] or side.label for side in (entry.rules.first, entry.rules.first.other))
    return say("games.named_friends", first=first, second=second)


def friend_name(friend: Friend) -> str:
    return friend.name or say("far.no_name" if friend.joined else "links.friend")


def _far_title(friend: Friend) -> str:
    if friend.joined:
        return say("far.against", name=friend_name(friend))
    return say("far.lapsed" if friend.settled else "far.not_accepted")


def _far_verdict(friend: Friend, result: str) -> tuple[str, str] | None:
    """Who is to act, if anyone is, and the tone to say it in."""
    if friend.waits:
        return say("far.your_answer" if friend.waits == "answer" else "far.your_move"), "awaiting"
    if result != UNFINISHED:
        return None
    return (say("far.their_move"), "plain") if friend.joined else (say("far.open"), "open")


def cost_of_deleting(entry: Entry) -> str:
    """Empty unless a friend would be left waiting. The stored game holds the only key to the player's seat."""
    if not (friend := entry.friend):
        return ""
    name = friend_name(friend)
    if entry.result == UNFINISHED:
        return say("far.delete_live", name=name) if friend.joined else say("far.delete_invitation")
    return say("far.delete_unreceived", name=name) if friend.joined and not friend.settled else ""


# A library has few different ones of each of these, and every game in it is worded as it is listed.


@cache
def _against(level: int, _language: str) -> str:
    if level == PACE:
        return level_label(level)
    return say("games.against", name=say(f"levels.nickname_{level}"), level=level)


def _date(moment: int) -> str:
    try:
        year, month, day, hour, minute, *_ = time.localtime(moment // 1000)
    except (OverflowError, OSError, ValueError):
        return ""
    return _day(year, month, day, language()).replace(_TIME, f"{hour}:{minute:02}")


@lru_cache(maxsize=64)
def _day(year: int, month: int, day: int, _language: str) -> str:
    return say("games.date", day=day, month=say("games.months").split()[month - 1], year=year, time=_TIME)


@lru_cache(maxsize=8192)
def _state_of(
    kind: str, rules: Rules, moves: int, result: str, computer: Side | None, friend: Friend | None, _language: str
) -> tuple[str, str, str, str]:
    """`kind` is the store, or "problem"."""
    facts = f"{say('games.moves', count=moves) if moves > 0 else say('games.position')} · {rules_label(rules)}"
    verdict, tone = (friend and _far_verdict(friend, result)) or _verdict(
        kind, result, winner_of(result, rules), friend.side if friend else computer
    )
    return facts, verdict, tone, plain_words(f"{facts} {verdict}")


def _verdict(kind: str, result: str, winner: Side | None, opponent: Side | None) -> tuple[str, str]:
    """How a game ended, and the tone to say it in."""
    if kind == "problem":
        return say("games.problem"), "plain"
    if kind == STUDIES:
        return say("games.study"), "plain"
    if result == UNFINISHED:
        return (say("games.in_progress"), "open") if kind == PLAYED else ("", "plain")
    if not winner:
        return say("games.drawn"), "plain"
    if not opponent:
        return say("games.side_won", side=winner), "plain"
    return (say("games.you_lost"), "plain") if winner is opponent else (say("games.you_won"), "won")
