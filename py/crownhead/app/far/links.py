"""What the links between two friends do: sending the first, and opening an invitation or a message."""

from collections.abc import Callable
from functools import partial

from crownhead.app.far.outbox import Outbox
from crownhead.app.host import Host
from crownhead.app.protocol import Button, button
from crownhead.app.routes import To, ToPlay
from crownhead.app.scheduler import Job, Steps
from crownhead.app.wording import rules_label
from crownhead.correspondence.game import FarGame, clean_name, with_friend
from crownhead.correspondence.links import FarLink, read_far_link, read_hand_link
from crownhead.game import Game, Reason
from crownhead.store.played_game import PlayedGame
from crownhead.store.saved_game import readable_game, write_game
from crownhead.store.stored import PLAYED
from crownhead.text import say


class FarLinks:
    def __init__(self, host: Host, introduce: Callable[[str, str, list[Button], Callable[[], None]], None]) -> None:
        """`introduce` takes a dialog's title, text and buttons, and what to do once the player has agreed to relays."""
        self.host, self.storage, self._introduce = host, host.storage, introduce
        self._invitations: dict[str, FarGame] = {}  # unanswered, by link
        self._opening = Job(host.scheduler)

    def waiting(self, on_board: str) -> list[Button]:
        """To those who wait for an answer to an invitation, and then in other games."""
        links = {
            query: say("far.join_title", name=played.friend_name)
            for query, played in self._invitations.items()
            if played.key not in self.storage.values[PLAYED]
        }
        for played in self.host.service(Outbox).awaiting() if self.host.settings["far_games"] else ():
            if played.key != on_board:
                links[f"resume={played.key}"] = say("far.waiting", name=played.friend_name)
        return [button(label, "follow", "primary", query=query) for query, label in links.items()]

    # Of a game through relays

    def open_sealed(self, query: str) -> None:
        """Raises LinkError."""
        self._opening.start(self._follow(read_far_link(query), query))

    def put_away(self, query: str) -> None:
        """Until then the link stays in the address, so that a reload does not lose it."""
        self._invitations.pop(query, None)
        self.host.reply["used_link"] = f"#play?{query}", "#play"

    def _follow(self, link: FarLink, query: str) -> Steps[None]:
        host, outbox = self.host, self.host.service(Outbox)
        yield from self.storage.caught_up()

        def begin(played: FarGame) -> None:
            self.put_away(query)
            host.go(ToPlay(played))
            if link.sealed:
                outbox.open_by_hand(link.secret, link.sealed)

        def join(offered: FarGame) -> None:
            """Another tab may have joined while the question was open."""
            pairing = offered.pairing._replace(name=clean_name(host.settings["name"]))
            begin(outbox.linked(link.secret) or FarGame(offered.start, offered.side, pairing, host.now()))

        if played := outbox.linked(link.secret):
            begin(played)
        elif (offered := link.invitation) and offered.key not in self.storage.values[PLAYED]:
            self._invitations[query] = offered
            about = say("far.join_text", rules=rules_label(offered.start.rules), side=offered.side)
            buttons = [button(say("far.decline"), "decline", query=query), button(say("far.join"), "start", "primary")]
            self._introduce(say("far.join_title", name=offered.friend_name), about, buttons, partial(join, offered))
        else:
            self.put_away(query)
            host.go(To("play", say("links.refused", reason=say("far.unknown_game"))))

    # Of a game by hand, which both friends keep under the key that its links carry

    def sent(self, played: PlayedGame) -> None:
        if (far := _handed_over(played)) is not played:
            far.touch(self.host.now())
            self.storage.put(PLAYED, far.key, write_game(far))

    def open_plain(self, query: str) -> None:
        """Raises LinkError."""
        from crownhead.store.merging import copy_key  # it needs PDN, which start-up does not

        linked = read_hand_link(query, self.host.now())
        copy = copy_key(PLAYED, linked.key, write_game(linked))
        self.storage.read(
            [(PLAYED, linked.key), (PLAYED, copy)], lambda: self.host.go(ToPlay(self._joined(linked, copy)))
        )

    def _joined(self, linked: FarGame, copy: str) -> PlayedGame:
        """Nobody referees, so a link may part from the stored game. Then its version goes on, and both are kept."""
        host, games, key, game = self.host, self.storage.values[PLAYED], linked.key, linked.game
        kept = readable_game(games.get(key))
        if kept and linked.ply > kept.ply:  # a reply shows that the link was sent
            kept = _handed_over(kept)
        if kept and (kept.take(linked) if isinstance(kept, FarGame) else _same(kept.game, game)):
            if write_game(kept) != games[key]:
                kept.touch(host.now())
        else:
            if kept:
                linked = with_friend(linked, kept.remote or linked.side.other, linked.logs)
                linked.started, linked.updated = kept.started, kept.updated
                linked.ballot, linked.friends = kept.ballot, kept.friends
                linked.touch(host.now())
            if set(self.storage.add(PLAYED, key, write_game(linked))) - {key}:
                host.notify(say("links.diverged"), "games")
            if not (kept := readable_game(games.get(key))):
                kept, linked.key = linked, host.new_key()  # a later release has this one
        if not _same(kept.game, game):
            host.notify(say("links.old"))
        elif (displaced := readable_game(games.get(copy))) and _same(displaced.game, game) and not displaced.can_redo:
            self.storage.put(PLAYED, copy, None)  # another link once took this version's place, and it is back
        return kept


def _handed_over(played: PlayedGame) -> PlayedGame:
    """Once the link to a game at one board has been sent, the side to move is the friend's."""
    outcome = played.game.outcome  # the clock runs on while the link is on show
    is_open = not (played.remote or played.computer) and (not outcome or outcome.reason is Reason.TIME)
    return with_friend(played, played.game.turn) if is_open else played


def _same(one: Game, other: Game) -> bool:
    return (one.rules, one.positions, one.outcome) == (other.rules, other.positions, other.outcome)
