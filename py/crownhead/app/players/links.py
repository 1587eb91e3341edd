"""Whom a link is for. It names no player, and a friend's move or a piece of homework must not go to the wrong one."""

from collections.abc import Callable
from contextlib import suppress

from crownhead.app.host import Host
from crownhead.app.navigation import HOME, screen_at
from crownhead.app.players.sheet import PlayersSheet
from crownhead.app.scheduler import Job, Steps
from crownhead.links.games import LinkError, read_query
from crownhead.store.stored import PLAYED
from crownhead.text import say

HOMEWORK = "learn", "course", "puzzles", "exercise"


class PlayersLinks:
    def __init__(self, host: Host) -> None:
        self.host, self.sheet = host, host.service(PlayersSheet)
        self._asking = Job(host.scheduler)

    def open(self, address: str, from_outside: bool, then: Callable[[], None]) -> None:
        """Go on if it is for this player. The app's own links to lessons and puzzles always are."""
        self._asking.stop()
        name, (path, _, query) = screen_at(address), address.partition("?")
        values = read_query(query)
        is_game = name == HOME and ("far" in values or "game" in values)
        is_homework = (name == "exercise" and query) or (from_outside and name in HOMEWORK and (query or "/" in path))
        if is_game or is_homework:
            self._asking.start(self._ask(address, _game_key(query) if is_game else "", then))
        else:
            then()

    def _ask(self, address: str, game: str, then: Callable[[], None]) -> Steps[None]:
        host, roster = self.host, self.sheet.roster
        names = {key: player.name for key, player in roster.players.items()}
        holders = []
        for key in names if game else ():
            if (yield from self._has(key, game)):
                holders.append(key)
        chosen: str | None = host.player
        if holders != [chosen]:
            owner = holders[0] if len(holders) == 1 else None
            text = say("players.game_of", name=names[owner]) if owner else ""
            chosen = yield from self.sheet.choose(say("players.link_for"), text, names, owner)
        if chosen == host.player:
            return then()
        if chosen:
            yield from self.sheet.switch(chosen, address)
        if "switch" not in host.reply:
            host.reply["go"] = f"#{host.on_show or HOME}"
        return None

    def _has(self, player: str, game: str) -> Steps[bool]:
        storage = self.sheet.roster.storage_of(player)
        yield from storage.reading([(PLAYED, game)])
        return game in storage.values[PLAYED]


def _game_key(query: str) -> str:
    from crownhead.correspondence.game import key_of
    from crownhead.correspondence.links import read_far_link

    with suppress(LinkError):
        return key_of(read_far_link(query).secret)
    return read_query(query).get("game", "")
