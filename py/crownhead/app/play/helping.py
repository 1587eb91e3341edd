"""Help that an unfinished game gets on another screen. It costs what a hint costs."""

from crownhead.app.host import Host
from crownhead.game import Game
from crownhead.store.played_game import HINT
from crownhead.store.saved_game import GAME, readable_game, write_game
from crownhead.store.stored import PLAYED, STATE


def note_help(host: Host, key: str) -> None:
    """The kept game is changed, and any board that has it follows."""
    storage = host.storage

    def note() -> None:
        played = readable_game(storage.values[PLAYED].get(key))
        if played and played.computer and not played.game.outcome and played.note_help(HINT):
            played.touch(host.now())
            storage.put(PLAYED, key, write_game(played))

    storage.read([(PLAYED, key)], note)


def note_search(host: Host, game: Game) -> None:
    """The engine is asked about a position. It may be that of the game on this tab's board, or another's."""
    for values in host.storage.own, host.storage.values[STATE]:
        played = readable_game(values.get(GAME.key))
        if played and played.begun and (played.game.rules, played.game.position) == (game.rules, game.position):
            note_help(host, played.key)
