"""Playing a friend by link: each link carries the whole game, and the key under which both of them keep it."""

from crownhead.app.host import Host
from crownhead.game import Game, Reason
from crownhead.rules.position import Side
from crownhead.store.played_game import PlayedGame
from crownhead.store.saved_game import read_game, write_game
from crownhead.store.stored import PLAYED, StoredDataError
from crownhead.text import say


def joined(host: Host, game: Game, key: str) -> PlayedGame:
    """A link's game, merged with the saved one, which must have been read."""
    linked = PlayedGame(game, key=key, started=host.now())
    linked.remote = game.turn.other
    if saved := _saved(host, key):
        if not (saved.remote or saved.computer) and len(game.moves) > saved.ply:
            _hand_over(host, saved, saved.game.turn)
        if _same(saved.game, game):
            return saved
        linked.started, linked.ballot, linked.remote = saved.started, saved.ballot, saved.remote or linked.remote
        linked.updated = max(linked.updated, saved.updated + 1)
    if set(host.storage.add(PLAYED, key, write_game(linked))) - {key}:
        host.notify(say("links.diverged"), "games")
    _drop_copy(host, linked)
    if not (kept := _saved(host, key)):
        linked.key = host.new_key()  # a later release has this one
        return linked
    while kept.can_redo and kept.ply < len(game.moves):  # it was taken back here, and the friend has seen it played
        kept.redo()
    if not _same(kept.game, game):
        host.notify(say("links.old"))
    return kept


def _drop_copy(host: Host, linked: PlayedGame) -> None:
    """If this version was once displaced by another link, it is back, and its copy is one too many."""
    from crownhead.store.merging import copy_key  # it needs PDN, which start-up does not

    def drop() -> None:
        versions = _saved(host, linked.key), _saved(host, copy)
        if all(each and _same(each.game, game) and not each.can_redo for each in versions):
            host.storage.put(PLAYED, copy, None)

    copy, game = copy_key(PLAYED, linked.key, write_game(linked)), linked.game.copy()
    host.storage.read([(PLAYED, copy)], drop)


def sent(host: Host, played: PlayedGame) -> None:
    """The link to a game at one board has been copied or sent, so the side to move is now the friend's."""
    outcome = played.game.outcome  # the clock runs on while the link is on show
    if not (played.remote or played.computer) and (not outcome or outcome.reason is Reason.TIME):
        _hand_over(host, played, played.game.turn)


def _hand_over(host: Host, played: PlayedGame, side: Side) -> None:
    """The friend never saw the clock, so it goes, and with it any loss on time."""
    if played.declared and played.declared.reason is Reason.TIME:
        played.game.resume()
    played.remote, played.clock, played.updated = side, None, max(host.now(), played.updated + 1)
    host.storage.put(PLAYED, played.key, write_game(played))


def _saved(host: Host, key: str) -> PlayedGame | None:
    try:
        return read_game(host.storage.values[PLAYED].get(key))
    except StoredDataError:
        return None


def _same(one: Game, other: Game) -> bool:
    return (one.rules, one.positions, one.outcome) == (other.rules, other.positions, other.outcome)
