"""Finding games: by player, result, opening or position, and the moves that they played."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from crownhead.game import Game
from crownhead.openings import named_positions
from crownhead.rules.moves import legal_moves
from crownhead.rules.position import Move, Position, Side
from crownhead.rules.variants import Rules
from crownhead.store.library import CHECKSUM, PLAYER_TAGS, Entry, plain_words, tags_as_shown, trail_of
from crownhead.store.stored import STUDIES
from crownhead.text import language

Players = dict[str, dict[Side, list[Entry]]]  # by name, the games with each colour

_WORD = re.compile(r"\w+")
_MOVE_NUMBER = re.compile(r"\b[0-9]+\.+|,")


class Query(NamedTuple):
    """What to list. An empty part allows anything."""

    words: str = ""
    store: str = ""
    variant: str = ""
    result: str = ""  # as in PDN, or the side that won
    position: tuple[Rules, Position] | None = None
    collection: str = ""
    player: str = ""
    side: str = ""  # the player's
    opening: str = ""  # its name, in English or in the language in use
    typed: str = ""  # a FEN or some first moves, under each game's own rules


def matching(entries: Iterable[Entry], query: Query) -> list[Entry]:
    """By all but the words, which are in the player's language."""
    found = list(entries)
    if query.store:
        found = [entry for entry in found if entry.store == query.store]
    if query.collection:
        found = [entry for entry in found if entry.collection == query.collection]
    if query.variant:
        found = [entry for entry in found if entry.rules.variant == query.variant]
    if query.result:
        found = [entry for entry in found if query.result in (entry.result, entry.winner)]
    if query.position:
        found = [entry for entry, _ in reaching(found, *query.position)]
    if query.opening:
        found = _among(found, {rules: opening_positions(query.opening, rules) for rules in rules_of(found)})
    if query.typed:
        found = _among(found, {rules: typed_positions(query.typed, rules) for rules in rules_of(found)})
    if words_of(query.player):
        theirs = set(map(id, games_of(players_of(found), query.player, query.side)))
        found = [entry for entry in found if id(entry) in theirs]
    return found


def positions_sought(query: Query, rules: Rules) -> set[Position]:
    """Those by which a game under these rules may have been found."""
    given = [query.position[1]] if query.position else []
    return {*given, *opening_positions(query.opening, rules), *typed_positions(query.typed or query.words, rules)}


# Players


def name_of(side: Side, tags: Mapping[str, str]) -> str:
    usual, italian = PLAYER_TAGS[side]
    return tags.get(usual) or tags.get(italian, "")


def sides_of(name: str, tags: Mapping[str, str]) -> list[Side]:
    """The sides that a player had in a game. Both, if the name fits both."""
    return [side for side in Side if is_called(name_of(side, tags), name)]


def is_called(written: str, name: str) -> bool:
    """Whether each word of a name is among those written, in any order and whatever their capitals and accents."""
    sought = words_of(name)
    return bool(sought) and (sought <= words_of(written) or sought <= words_of(tags_as_shown().get(written, "")))


@lru_cache(maxsize=16384)
def words_of(name: str) -> frozenset[str]:
    return frozenset(_WORD.findall(plain_words(name)))


def players_of(entries: Iterable[Entry]) -> Players:
    """A study is not a game."""
    games, players = [entry for entry in entries if entry.store != STUDIES], Players()
    for side in Side:
        for entry in games:
            if (name := name_of(side, entry.tags)) not in players:
                players[name] = {Side.DARK: [], Side.LIGHT: []}
            players[name][side].append(entry)
    return players


def games_of(players: Players, name: str, side: str = "") -> list[Entry]:
    """A player's games with one colour, or with either."""
    called = [games for written, games in players.items() if is_called(written, name)]
    found = (entry for games in called for each in games if side in ("", each) for entry in games[each])
    return list({id(entry): entry for entry in found}.values())


# Positions


def rules_of(entries: Iterable[Entry]) -> list[Rules]:
    """Each that is in use, once. Entries share them, and identity is far quicker than a hash."""
    return list(dict.fromkeys({id(rules): rules for rules in map(attrgetter("rules"), entries)}.values()))


def opening_positions(name: str, rules: Rules) -> frozenset[Position]:
    """An opening may also be given by its moves."""
    return _opening_positions(words_of(name), rules, language()) or typed_positions(name, rules)


@lru_cache(maxsize=32)
def _opening_positions(words: frozenset[str], rules: Rules, tag: str) -> frozenset[Position]:
    named = [*named_positions(rules).items(), *named_positions(rules, tag).items()]
    return frozenset(position for position, name in named if words_of(name) == words)


@lru_cache(maxsize=32)
def typed_positions(text: str, rules: Rules) -> frozenset[Position]:
    """The one that a FEN or some first moves stand for, or none if they mean nothing under these rules."""
    with suppress(ValueError):
        return frozenset([Game(rules, text).position])
    with suppress(ValueError):
        game = Game(rules)
        if [game.play(move) for move in _MOVE_NUMBER.sub(" ", text).split()]:
            return frozenset([game.position])
    return frozenset()


def _among(entries: list[Entry], positions: Mapping[Rules, Iterable[Position]]) -> list[Entry]:
    """The games that came to any of the positions for their rules."""
    came = {
        id(entry) for rules in positions for each in positions[rules] for entry, _ in reaching(entries, rules, each)
    }
    return [entry for entry in entries if id(entry) in came] if came else []


def reaching(entries: Iterable[Entry], rules: Rules, position: Position) -> list[tuple[Entry, int]]:
    """The games that came to a position, each with the place in its trail. A study is not a game."""
    checksum = trail_of([position])
    return [
        (entry, at)
        for entry in entries
        if (at := entry.trail.find(checksum)) % CHECKSUM == 0 and entry.rules == rules and entry.store != STUDIES
    ]


def moves_played(reached: list[tuple[Entry, int]], rules: Rules, position: Position) -> dict[Move, Counter[str]]:
    """The results of the games in which each move was played from a position, the commonest move first.

    `reached` is what `reaching` gives.
    """
    moves = {trail_of([position.after(move, rules.board)]): move for move in reversed(legal_moves(rules, position))}
    pairs = Counter((entry.trail[at + CHECKSUM : at + 2 * CHECKSUM], entry.result) for entry, at in reached)
    played: dict[Move, Counter[str]] = {}
    for (after, result), count in pairs.items():
        if after in moves:
            played.setdefault(moves[after], Counter())[result] = count
    return dict(sorted(played.items(), key=lambda item: (-item[1].total(), item[0])))
