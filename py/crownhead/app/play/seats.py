"""The opponent's seat. It answers for its moves, and for what the player asks of it."""

from math import ceil
from random import Random
from typing import TypedDict

from crownhead.app.play import dialogs, new_game
from crownhead.app.play.coaching import Coaching
from crownhead.app.play.offers import FIRST_TO_OFFER, find_offer
from crownhead.app.play.table import Table
from crownhead.app.protocol import Button, Mood, Question, button
from crownhead.app.scheduler import Job, Pause, Steps
from crownhead.engine.levels import LEVELS
from crownhead.game import Reason
from crownhead.rules.position import Side
from crownhead.store.played_game import HURRY, UNSET, PlayedGame
from crownhead.store.recent_results import keeps_losing, suggested_level
from crownhead.text import say, separated

FORCED_PAUSE = 0.35
PAUSE = 0.55, 1.0
DOWNLOAD_WAIT = 10  # seconds, on a first visit, before it plays without its weights or its book
PONDER_SLICE = 20_000  # nodes
HOP_SECONDS = 0.2  # the page takes about this long to show each hop of the player's move


class Status(TypedDict, total=False):
    """The card under the board, which a far friend's seat amends."""

    title: str  # of a game that has ended
    text: str
    refused: str  # the rule that a move broke, as its address within the guide
    coach: str
    lesson: str | None
    delivery: str  # whether the last move has reached a friend far away
    invitation: bool  # to the guide
    usual_rules: Button  # which stands in for that invitation until it is answered
    review: bool  # whether there are moves to review
    buttons: list[Button]


class Seat:
    """A friend at this board."""

    def __init__(self, table: Table) -> None:
        self.table, self.side = table, table.opponent

    def name(self, side: Side) -> str:
        return self.table.name(side)

    def role(self, side: Side) -> str:
        """What is said under a side's name."""
        return say("play.friend_role", side=side, count=self.table.wins(side)) if self.table.keeps_score else ""

    def reaction(self, side: Side) -> tuple[Mood, str]:
        """A side's face, and what it says."""
        return "", ""

    def amend(self, status: Status) -> None:
        """Add what the seat has to say of the latest position."""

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

    @property
    def can_offer_draw(self) -> bool:
        return not self.table.played.game.outcome

    def offer_draw(self) -> Question | None:
        """Returns what to ask, if the answer is to be given here."""
        return dialogs.draw_question()

    def rematch(self, suggested: bool = False) -> PlayedGame | None:
        """None while it has yet to agree."""
        table, level = self.table, self.table.played.character
        if suggested and (advised := suggested_level(table.results, table.played)):
            table.host.change_setting("level", level := advised)
        return new_game.rematch(table.host, table.played, level)


class ComputerSeat(Seat):
    def __init__(self, table: Table, coach: Coaching, offer: Job) -> None:
        super().__init__(table)
        self._coach, self._offer = coach, offer

    def name(self, side: Side) -> str:
        return say(f"levels.character_{self.table.played.character}" if side is self.side else "play.you")

    def role(self, side: Side) -> str:
        played = self.table.played
        if side is not self.side or played.pace == UNSET:
            return side.label
        return say("play.computer_role", side=side, number=separated(played.strength) if played.pace else played.level)

    def reaction(self, side: Side) -> tuple[Mood, str]:
        table = self.table
        # Nothing happens in the first moves, and the first reply must not wait for an import.
        if side is not self.side or table.browsing or table.played.ply < 3 or not table.host.settings["reactions"]:
            return "", ""
        from crownhead.app.play.reactions import reaction_to

        return reaction_to(table.played)

    def amend(self, status: Status) -> None:
        """The coach, a refusal and a jump under way all come first."""
        table, played = self.table, self.table.played
        if status.get("coach") or status.get("refused") or table.board.entry.jumping:
            return
        if played.offer:
            status["coach"] = say(f"reactions.offer.{played.offer}", name=say(f"levels.nickname_{played.character}"))
            status["buttons"] = [
                button(say("play.draw_yes"), "answer", "primary", accept=True),
                button(say("coach.play_on"), "answer", accept=False),
            ]
        elif (not played.begun or played.player_score == -1) and (tip := self._tip()):
            status["coach"] = tip
            if status.pop("invitation", False):
                status["buttons"] = []

    def _tip(self) -> str:
        """How to use the habit of an opponent who keeps winning."""
        table, played = self.table, self.table.played
        habit = LEVELS[played.level - 1].habit if played.pace is None else None
        if not habit or table.host.settings["coach"] == "off" or not keeps_losing(table.results, played.level):
            return ""
        return say(f"levels.tip.{habit}", name=say(f"levels.nickname_{played.level}"))

    def take_turn(self) -> Steps[None]:
        """It is dropped when the position changes or the table is paused, as is `wait_turn`."""
        table, host, played, game = self.table, self.table.host, self.table.played, self.table.played.game
        if self._claims_draw():
            return
        yield from self._set_pace()
        if self._coach.busy:
            yield Pause(until=lambda: not self._coach.busy)
        seed = played.seed + played.ply
        forced = len({move.effect for move in game.legal_moves}) == 1
        # A natural moment before the move.
        pause = FORCED_PAUSE if forced else Random(seed).uniform(*PAUSE)
        pause += HOP_SECONDS * sum(len(move.path) - 2 for move in game.moves[-1:])
        budget = played.clock.budget(game.turn, played.ply) if played.clock else None
        due = host.seconds() + min(pause, budget or pause) - host.late_by
        if not self._is_equipped():
            yield Pause(min(DOWNLOAD_WAIT, budget or DOWNLOAD_WAIT), until=self._is_equipped)
        seconds, spare = host.settings["seconds"], max(due - host.seconds(), 0)
        thought = host.engine.think(game, played.strength, seed, seconds=seconds, deadline=budget, spare=spare)
        while not (forced or thought.advance() or table.hurried):
            yield None
        if not (forced or thought.done or thought.has_enough):
            table.note_help(HURRY)
        yield Pause(due - host.seconds(), until=lambda: table.hurried)
        table.play_for(thought.move)
        self._claims_draw()

    def _set_pace(self) -> Steps[None]:
        """Once a game. With no games to go by, it plays at the level that was last chosen."""
        host, played = self.table.host, self.table.played
        if played.pace == UNSET:
            from crownhead.app.ratings import Ratings  # start-up does not need it

            ratings = host.service(Ratings)
            if not (ratings.known or host.embedded):
                ratings.prepare()
                yield Pause(DOWNLOAD_WAIT, until=lambda: ratings.known)
            played.set_pace(ratings.pace(played.game.rules.variant) or played.level)
            self.table.changed(quietly=True)
            yield Pause(0)

    def _is_equipped(self) -> bool:
        """Whether the weights and the book have arrived, or have failed to."""
        host, played = self.table.host, self.table.played
        rules, level = played.game.rules, LEVELS[ceil(played.strength) - 1]
        return not (host.assets.is_coming("weights", rules) or (level.book and host.assets.is_coming("book", rules)))

    def wait_turn(self) -> Steps[None]:
        """The top level thinks on the player's time."""
        host, played = self.table.host, self.table.played
        yield from self._set_pace()
        yield from self._make_offer()
        if LEVELS[played.level - 1].is_timed and played.ply:
            yield Pause(PAUSE[0])  # the last move is still being shown
            thought = host.engine.ponder(played.game, host.settings["seconds"])
            while not thought.advance(PONDER_SLICE):
                yield Pause(until=lambda: not self._coach.busy) if self._coach.busy else None

    def _make_offer(self) -> Steps[None]:
        played = self.table.played
        if played.level < FIRST_TO_OFFER or not played.begun or played.offer or played.can_redo:
            return
        if offer := (yield from find_offer(self.table.host.engine, played.game, played.offers)):
            played.offers[offer] = played.ply
            self.table.changed(quietly=True)
            yield Pause(0)

    def hear_answer(self, accept: bool) -> None:
        table, offer = self.table, self.table.played.offer
        if offer and not accept:
            table.played.offers[offer] = 0
            table.changed(quietly=True)
        elif offer == "resign":
            table.declare(self.side.other, Reason.RESIGNATION)
        elif offer:
            table.declare(None, Reason.AGREEMENT)

    def offer_draw(self) -> None:
        self._offer.start(self._consider_draw())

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
