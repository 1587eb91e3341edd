"""The end of a game: what it earned, what went well, and what to do next."""

from collections.abc import Callable
from typing import Literal, TypedDict

from crownhead.app.achievements import Achievements
from crownhead.app.board.view import BoardView, board_view
from crownhead.app.play.table import Table
from crownhead.app.progress.earning import GAME_BADGES, earned_by, stars_of
from crownhead.app.protocol import Button, Option, button
from crownhead.app.scheduler import Pause, Steps
from crownhead.app.wording import outcome_text
from crownhead.coach.feats import praise
from crownhead.game import Reason
from crownhead.rules.position import Side
from crownhead.store.rated import can_be_rated
from crownhead.store.recent_results import suggested_level
from crownhead.text import say

STARS = ("win", "no_hint", "no_undo")
SETTLING_SECONDS = 0.3  # the review and the rating wait for the ending to be drawn
ARRIVING_SECONDS = 0.8  # until then a tap on the board was meant for the game


class Star(TypedDict):
    label: str
    earned: bool


class Lapse(TypedDict):
    """How many moves of a lost game to look at, and the first. It stays whatever is found, so that nothing moves."""

    text: str
    picture: BoardView | None  # None while it is being looked for, or if there is none


class EndingView(TypedDict):
    mood: Literal["won", "lost", "drawn"]
    title: str
    why: str
    rating: str | None  # what the game did to it. Empty until that is known
    face: int  # the computer's character, or 0
    winner: Side | None
    stars: list[Star]
    praise: str
    score: str  # between friends
    badges: list[Option]  # the new ones
    lapse: Lapse | None
    onward: Button | None
    onward_face: int
    buttons: list[Button]


class Ending:
    """It lasts for as long as the game stays over."""

    def __init__(self, table: Table) -> None:
        self.table, self.host = table, table.host
        self.on_show, self._came = True, table.host.seconds()
        self.lapse: int | None = None  # the ply
        self._lapses = 0
        earned, achievements = earned_by(table.played), self.host.service(Achievements)
        new = frozenset() if self.host.embedded else earned.badges - achievements.progress.badges
        self.badges = [badge for badge in GAME_BADGES if badge in new]
        achievements.add(earned)
        self._is_rated = can_be_rated(table.played) and table.played.helps is not None and not self.host.embedded
        self._rating = table.screen.job()
        self._rating_line: Callable[[], str] = lambda: ""
        if self._is_rated:
            self._rating.start(self._rate())
        self.looking = table.screen.job()
        lost_to_computer = table.played.begun and self.mood == "lost" and table.played.computer
        self._is_reviewed = lost_to_computer and not self.host.embedded
        if self._is_reviewed:
            self.looking.start(self._find_lapse())

    @property
    def has_just_come(self) -> bool:
        return self.host.seconds() - self._came < ARRIVING_SECONDS

    @property
    def winner(self) -> Side | None:
        outcome = self.table.played.game.outcome
        return outcome.winner if outcome else None

    @property
    def mood(self) -> Literal["won", "lost", "drawn"]:
        return "drawn" if not self.winner else "won" if self.table.is_here(self.winner) else "lost"

    def _name(self, side: Side) -> str:
        """Empty for the one player at this board, and for a friend who gave none."""
        played = self.table.played
        if side is played.computer:
            return say(f"levels.nickname_{played.character}")
        return played.pairing.friend_name if side is played.remote else played.friends.get(side, "")

    def _is_you(self, side: Side) -> bool:
        return self.table.sides_here == [side]

    @property
    def title(self) -> str:
        if not self.winner or self._is_you(self.winner):
            return say(f"ending.title_{self.mood}")
        name = self._name(self.winner)
        return say("ending.title_winner", name=name) if name else say("ending.title_side", side=self.winner)

    def _why(self) -> str:
        game = self.table.played.game
        if game.outcome and self.winner:
            if self._is_you(self.winner.other):
                return say(f"ending.why_you.{game.outcome.reason}")
            if name := self._name(self.winner.other):
                return say(f"ending.why.{game.outcome.reason}", name=name)
        if game.outcome and game.outcome.reason is Reason.AGREEMENT:
            return say("ending.agreed")
        # The title has said what comes before the colon.
        why = outcome_text(game).rpartition(":")[2].strip()
        return why[:1].upper() + why[1:]

    def leave(self) -> None:
        """A win that is taken back comes off the friends' score."""
        self.looking.stop()
        self._rating.stop()
        self.host.service(Achievements).add(earned_by(self.table.played))

    def _rate(self) -> Steps[None]:
        yield Pause(SETTLING_SECONDS)
        from crownhead.app.progress.rating import rating_line
        from crownhead.app.ratings import Ratings

        self.host.service(Ratings).prepare()
        self._rating_line = lambda: rating_line(self.host, self.table.played)

    def _find_lapse(self) -> Steps[None]:
        """By the review that the player will be shown, so that the two agree."""
        yield Pause(SETTLING_SECONDS)
        from crownhead.app.review.reviewer import Reviewer

        review = yield from Reviewer(self.host, lambda _: None, deep=False).made(self.table.played.game.copy())
        marked = review.marked(self.table.opponent.other)
        index = review.turning_point if review.turning_point in marked else next(iter(marked), None)
        self.lapse, self._lapses = None if index is None else index + 1, len(marked)

    def buttons(self) -> list[Button]:
        """The first is the one that is offered most."""
        table, played = self.table, self.table.played
        buttons = [button(say("play.rematch"), "rematch")]
        if level := suggested_level(table.results, played):
            key = "ending.next" if level > played.level else "ending.gentler"
            other = button(say(key, name=say(f"levels.nickname_{level}")), "rematch", suggested=True)
            buttons.insert(level < played.level, other)
        buttons[0]["look"] = "primary"
        return buttons

    def view(self) -> EndingView:
        table, played = self.table, self.table.played
        # A friend who is elsewhere has to be asked for a rematch, and the status carries that exchange.
        onward, *others = [None] if played.remote else self.buttons()
        return {
            "mood": self.mood,
            "title": self.title,
            "why": self._why(),
            "rating": self._rating_line() if self._is_rated else None,
            "face": played.character if played.computer else 0,
            "winner": self.winner,
            "stars": [
                Star(label=say(f"ending.star.{name}"), earned=earned)
                for name, earned in zip(STARS, stars_of(played), strict=False)
            ],
            "praise": self._praise(),
            "score": self._score(),
            "badges": [Option(value=badge, label=say(f"badges.{badge}.title")) for badge in self.badges],
            "lapse": self._lapse(),
            "onward": onward,
            "onward_face": suggested_level(table.results, played) or 0 if self.mood == "won" else 0,
            "buttons": [each for each in others if each],
        }

    def _praise(self) -> str:
        table, game = self.table, self.table.played.game
        if not table.is_here(table.opponent):
            return praise(game, table.opponent.other)
        return praise(game, self.winner, table.name(self.winner)) if self.winner else ""

    def _score(self) -> str:
        table = self.table
        if not table.keeps_score:
            return ""
        (first, second), (first_wins, second_wins) = (map(each, table.sides_here) for each in (table.name, table.wins))
        return say("ending.score", first=first, first_wins=first_wins, second_wins=second_wins, second=second)

    def _lapse(self) -> Lapse | None:
        if self.looking.running:
            return Lapse(text=say("ending.looking"), picture=None)
        if not self.lapse:
            return Lapse(text=say("ending.no_lapse"), picture=None) if self._is_reviewed else None
        game = self.table.played.game
        picture = board_view(game.rules, game.positions[self.lapse - 1], self.table.bottom)
        move = game.moves[self.lapse - 1]
        picture["routes"], picture["hinted"] = [move.path], move.start
        return Lapse(text=say("ending.lapse", count=self._lapses), picture=picture)
