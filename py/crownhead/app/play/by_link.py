"""Playing a friend by link: each link carries the whole game, and the key under which both of them keep it."""

from crownhead.app.host import Host
from crownhead.game import Game
from crownhead.records.played_game import PlayedGame
from crownhead.records.saved_game import read_game, write_game
from crownhead.records.stored import PLAYED, StoredDataError
from crownhead.text import say


def joined(host: Host, game: Game, key: str) -> PlayedGame:
    """A link's game, merged with the saved one, which must have been read."""
    linked = PlayedGame(game, key=key, started=host.now())
    linked.remote = game.turn.other
    if saved := _saved(host, key):
        if _same(saved.game, game):
            return saved
        linked.started, linked.ballot, linked.remote = saved.started, saved.ballot, saved.remote or linked.remote
        linked.updated = max(linked.updated, saved.updated + 1)
    if set(host.storage.add(PLAYED, key, write_game(linked))) - {key}:
        host.notify(say("links.diverged"), "games")
    if not (kept := _saved(host, key)):
        linked.key = host.new_key()  # a later release has this one
    elif not _same(kept.game, game):
        host.notify(say("links.old"))
    return kept or linked


def _saved(host: Host, key: str) -> PlayedGame | None:
    try:
        return read_game(host.storage.values[PLAYED].get(key))
    except StoredDataError:
        return None


def _same(one: Game, other: Game) -> bool:
    return (one.rules, one.positions, one.outcome) == (other.rules, other.positions, other.outcome)
