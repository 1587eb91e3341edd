"""Opening a link of a game that goes by hand. Both friends keep the game under the key that its links carry."""

from collections.abc import Callable

from crownhead.app.host import Host
from crownhead.correspondence.game import FarGame, with_friend
from crownhead.game import Game, Reason
from crownhead.store.merging import copy_key
from crownhead.store.played_game import PlayedGame
from crownhead.store.saved_game import readable_game, write_game
from crownhead.store.stored import PLAYED
from crownhead.text import say


def handed_over(played: PlayedGame) -> PlayedGame:
    """Once the link to a game at one board has been sent, the side to move is the friend's."""
    outcome = played.game.outcome  # the clock runs on while the link is on show
    is_open = not (played.remote or played.computer) and (not outcome or outcome.reason is Reason.TIME)
    return with_friend(played, played.game.turn) if is_open else played


def open_link(host: Host, linked: FarGame, begin: Callable[[PlayedGame], None]) -> None:
    copy = copy_key(PLAYED, linked.key, write_game(linked))
    host.storage.read([(PLAYED, linked.key), (PLAYED, copy)], lambda: begin(_joined(host, linked, copy)))


def _joined(host: Host, linked: FarGame, copy: str) -> PlayedGame:
    """Nobody referees, so a link may part from the stored game. Then the link's version goes on, and both are kept."""
    storage, key, game = host.storage, linked.key, linked.game
    kept = readable_game(stored := storage.values[PLAYED].get(key))
    if kept and linked.ply > kept.ply:  # a reply shows that the link was sent
        kept = handed_over(kept)
    if kept and (kept.take(linked) if isinstance(kept, FarGame) else _same(kept.game, game)):
        if write_game(kept) != stored:
            kept.touch(host.now())
    else:
        if kept:
            linked = with_friend(linked, kept.remote or linked.side.other, linked.logs)
            linked.started, linked.updated, linked.ballot = kept.started, kept.updated, kept.ballot
            linked.friends = kept.friends
            linked.touch(host.now())
        if set(storage.add(PLAYED, key, write_game(linked))) - {key}:
            host.notify(say("links.diverged"), "games")
        if not (kept := readable_game(storage.values[PLAYED].get(key))):
            kept, linked.key = linked, host.new_key()  # a later release has this one
    if not _same(kept.game, game):
        host.notify(say("links.old"))
    elif (displaced := readable_game(storage.values[PLAYED].get(copy))) and _same(displaced.game, game):
        storage.put(PLAYED, copy, None)  # another link once took this version's place, and it is back
    return kept


def _same(one: Game, other: Game) -> bool:
    return (one.rules, one.positions, one.outcome) == (other.rules, other.positions, other.outcome)
