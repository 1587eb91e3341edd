"""Who plays a side. A seat answers for its moves, and for what its opponent asks of it."""

from random import Random
from typing import TYPE_CHECKING

from crownhead.app.achievements import Achievements
from crownhead.app.play import dialogs, new_game
from crownhead.app.scheduler import Pause, Steps
from crownhead.engine.levels import LEVELS
from crownhead.game import Reason
from crownhead.rules.position import Side
from crownhead.store.played_game import PlayedGame
from crownhead.store.recent_results import suggested_level
from crownhead.text import say

if TYPE_CHECKING:
    from crownhead.app.play.dialogs import PlayDialog
    from crownhead.app.play.table import Table
    from crownhead.app.play.view import PlayView

FORCED_PAUSE = 0.35
PAUSE = 0.55, 1.0
DOWNLOAD_WAIT = 10  # seconds, on a first visit, before it plays without its weights or its book
PONDER_SLICE = 20_000  # nodes
HOP_SECONDS = 0.2  # the page takes about this long to show each hop of the player's move


class Seat:
    """A person at this board."""

    is_here = True  # so it moves, takes back and resigns by these controls
    is_person = True  # so there is no coach, and nobody to hurry

    def __init__(self, table: "Table", side: Side) -> None:
        self.table = table
        self.side = side

    @property
    def name(self) -> str:
        if not self.table.seats[self.side.other].is_here:
            return say("play.you")
        return self.table.played.friends.get(self.side) or self.side.label

    @property
    def role(self) -> str:
        """What is said under the name."""
        if not self.table.opponent.is_here:
            return self.side.label
        return say("play.friend_role", side=self.side, count=self.wins) if self.table.keeps_score else ""

    @property
    def wins(self) -> int:
        """Against the friend at this board, in all their games."""
        friends = self.table.played.friends
        return self.table.host.service(Achievements).progress.wins(friends[self.side], friends[self.side.other])

    @property
    def turn_text(self) -> str:
        game = self.table.played.game
        turn = say("play.turn" if self.table.seats[self.side.other].is_here else "play.your_turn", side=self.side)
        if self.table.opponent.is_here and (name := self.table.played.friends.get(self.side)):
            turn = say("play.named_turn", name=name)
        must_jump = not game.rules.captures_optional and game.legal_moves[0].captured
        return f"{turn} {say('play.must_jump')}" if must_jump else turn

    def take_turn(self) -> Steps[None]:
        """The work of moving. It is dropped when the position changes or the table is paused."""
        yield from ()

    def wait_turn(self) -> Steps[None]:
        """What it does while the player here is to move. That is dropped in the same way."""
        yield from ()

    # As the opponent

    @property
    def allows_help(self) -> bool:
        """Hints and analysis."""
        return True

    @property
    def can_take_back(self) -> bool:
        return self.table.played.can_undo

    def take_back(self) -> None:
        self.table.played.undo()
        self.table.changed()

    def offer_draw(self) -> None:
        self.table.screen.dialog = dialogs.draw_question(self.table.screen.on_agree)

    def offer_rematch(self, suggested: bool) -> None:
        table, level = self.table, self.table.played.level
        if suggested and (advised := suggested_level(table.results, table.played)):
            table.host.change_setting("level", level := advised)
        table.screen.begin(new_game.rematch(table.host, table.played, level))

    def hear(self, act: str) -> None:
        """An answer or a phrase, for one who is not at this board to hear it."""

    def taken_up(self) -> None:
        """The player has chosen to put this game on the board."""

    def follow(self, played: PlayedGame) -> None:
        """The stored game has changed."""
        self.table.set_out(played)

    def open(self, kind: str) -> "PlayDialog | None":
        """One of the seat's own dialogs."""
        return None

    def amend(self, view: "PlayView") -> None:
        """Add what only this kind of seat has to show."""


class LinkSeat(Seat):
    """A friend whose moves arrive in links. There is no referee, so their answers are entered here."""

    is_here = False

    @property
    def name(self) -> str:
        return say("links.friend")

    @property
    def turn_text(self) -> str:
        return say("links.send")


class ComputerSeat(Seat):
    is_here = is_person = False

    @property
    def name(self) -> str:
        return say(f"levels.character_{self.table.played.level}")

    @property
    def role(self) -> str:
        return say("play.computer_role", side=self.side, number=self.table.played.level)

    @property
    def turn_text(self) -> str:
        return say("play.thinking", side=self.side)

    def take_turn(self) -> Steps[None]:
        table, host, played, game = self.table, self.table.host, self.table.played, self.table.played.game
        if self._claims_draw():
            return
        if table.coach.busy:
            yield Pause(until=lambda: not table.coach.busy)
        seed = played.seed + played.ply
        forced = len({move.effect for move in game.legal_moves}) == 1
        # A natural moment before the move.
        pause = FORCED_PAUSE if forced else Random(seed).uniform(*PAUSE)
        pause += HOP_SECONDS * sum(len(move.path) - 2 for move in game.moves[-1:])
        budget = played.clock.budget(game.turn, played.ply) if played.clock else None
        due = host.seconds() + min(pause, budget or pause)
        if not self._is_equipped():
            yield Pause(min(DOWNLOAD_WAIT, budget or DOWNLOAD_WAIT), until=self._is_equipped)
        thought = host.engine.think(game, played.level, seed, seconds=host.settings["seconds"], deadline=budget)
        while not (forced or thought.advance() or table.hurried):
            yield None
        yield Pause(due - host.seconds(), until=lambda: table.hurried)
        table.play_for(thought.move)
        self._claims_draw()

    def _is_equipped(self) -> bool:
        """Whether the weights and the book have arrived, or have failed to."""
        host, rules, level = self.table.host, self.table.played.game.rules, LEVELS[self.table.played.level - 1]
        return not (host.assets.is_coming("weights", rules) or (level.book and host.assets.is_coming("book", rules)))

    def wait_turn(self) -> Steps[None]:
        """The top level thinks on the player's time."""
        table, host, played = self.table, self.table.host, self.table.played
        if LEVELS[played.level - 1].is_timed and played.ply:
            yield Pause(PAUSE[0])  # the last move is still being shown
            thought = host.engine.ponder(played.game, host.settings["seconds"])
            while not thought.advance(PONDER_SLICE):
                yield Pause(until=lambda: not table.coach.busy) if table.coach.busy else None

    def offer_draw(self) -> None:
        self.table.offer.start(self._consider_draw())

    def _consider_draw(self) -> Steps[None]:
        yield None
        game = self.table.played.game
        if game.outcome:
            return
        if self.table.host.engine.accepts_draw(game, self.side):
            self.table.declare(None, Reason.AGREEMENT)
        else:
            self.table.screen.remark = say("play.draw_declined", side=self.side)

    def _claims_draw(self) -> bool:
        game = self.table.played.game
        if claims := game.can_claim_draw and not self.table.host.engine.is_winning(game, self.side):
            self.table.declare(None, Reason.REPETITION)
        return claims


def seats_of(table: "Table", played: PlayedGame) -> dict[Side, Seat]:
    kinds: dict[Side | None, type[Seat]] = {played.remote: LinkSeat, played.computer: ComputerSeat}
    if played.names:
        from crownhead.app.far.seat import FarSeat

        kinds[played.remote] = FarSeat
    return {side: kinds.get(side, Seat)(table, side) for side in Side}
