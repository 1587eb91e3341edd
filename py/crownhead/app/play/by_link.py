"""Playing a friend by link: each link carries the whole game, and the key under which both of them keep it."""

from collections.abc import Callable

from crownhead.app.host import Host, Json
from crownhead.app.play import new_game
from crownhead.game import Game
from crownhead.records.links import PositionLink
from crownhead.records.played_game import PlayedGame
from crownhead.records.saved_game import read_game
from crownhead.records.stored import NewerDataError, StoredDataError
from crownhead.text import say


def open_link(host: Host, link: PositionLink, begin: Callable[[PlayedGame], None]) -> None:
    """`begin` a link's game. One with a key is first joined to the saved game, of which no move is ever lost."""
    game, key = link.game, link.key
    if key is None:
        begin(new_game.from_link(host, link))
        return

    def join(values: Json, _: int | None) -> None:
        played = PlayedGame(game, key=key, started=host.now())
        played.remote = game.turn.other
        if key in values:
            played = _joined(host, values[key], played)
        begin(played)

    host.read("games", join, start=key)


def _joined(host: Host, stored: Json, linked: PlayedGame) -> PlayedGame:
    try:
        saved = read_game(stored)
    except NewerDataError:
        host.notify(say("stored.left_alone"))
        linked.key = host.new_key()
        return linked
    except StoredDataError:
        host.save("unreadable", f"game-{host.now()}", stored)
        return linked
    if not saved.computer and _leads_to(linked.game, saved.game):
        if not _leads_to(saved.game, linked.game):
            host.notify(say("links.old"))
        return saved
    if not saved.computer and _leads_to(saved.game, linked.game):
        linked.started, linked.ballot = saved.started, saved.ballot
        linked.remote = saved.remote or linked.remote
    else:
        copy = host.new_key()
        host.save("games", copy, {**stored, "key": copy})
        host.notify(say("links.diverged"), {"text": say("page.games"), "href": "#games"})
    return linked


def _leads_to(earlier: Game, later: Game) -> bool:
    positions = earlier.positions
    if earlier.rules != later.rules or later.positions[: len(positions)] != positions:
        return False
    return not earlier.outcome or (earlier.outcome, positions) == (later.outcome, later.positions)
