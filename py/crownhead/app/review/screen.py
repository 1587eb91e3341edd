"""The review screen's controller."""

from crownhead.app.board.view import Marks
from crownhead.app.host import Host
from crownhead.app.practise.history import History
from crownhead.app.review.deep_reviewer import DeepReviewer
from crownhead.app.review.retries import Retries
from crownhead.app.review.reviewer import Reviewer
from crownhead.app.review.view import Reviewing, ReviewView, review_view
from crownhead.app.routes import Route, ToAnalyse, ToReview
from crownhead.app.screen import BoardScreen
from crownhead.coach import PLAIN_LEVELS
from crownhead.coach.explain.remarks import Explanation
from crownhead.coach.review.marking import ReviewedMove
from crownhead.coach.review.report import Review
from crownhead.game import Game
from crownhead.pdn.tree import Record, game_along
from crownhead.pdn.writer import write_pdn
from crownhead.rules.position import Side
from crownhead.store.library import computer_level, player_against_computer, record_of_played
from crownhead.store.played_game import PlayedGame
from crownhead.store.reviewed_game import REVIEWED
from crownhead.store.stored import STATE
from crownhead.text import ENGLISH, say, speaking

LONGEST_REVIEW = 1000  # plies. No real game is so long, and every move is searched and listed


class ReviewScreen(BoardScreen):
    """`review` is the best finished review of the game, and None until there is one."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.retries = Retries(self, self._point)
        self.board = self.retries.attempt.board
        self.quick, self.deep = Reviewer(host, self._finished, deep=False), DeepReviewer(host, self._finished)
        self.stored_changed(STATE, "review")

    def stored_changed(self, store: str, key: str) -> None:
        if (store, key) == (STATE, "review"):
            self._open(*self.storage.load(REVIEWED) or (Record.of_game(Game()), None))

    def enter(self, route: Route) -> None:
        if isinstance(route, ToReview):
            self._begin(route.game)
            self.on_browse(route.ply)

    def _begin(self, game: Record | PlayedGame) -> None:
        record = record_of_played(game) if isinstance(game, PlayedGame) else game
        player = player_against_computer(record)
        if len(line := record.root.line()) > LONGEST_REVIEW + 1:
            record = Record.of_game(game_along(line[: LONGEST_REVIEW + 1], record.rules), record.tags)
            self.host.notify(say("review.too_long", count=LONGEST_REVIEW // 2))
        self.storage.keep(REVIEWED, (record, player))
        self._open(record, player)
        if self.review:  # the ending has made it
            self._note_mistakes(self.review)

    def _note_mistakes(self, review: Review) -> None:
        if self.player:
            self.host.service(History).note_mistakes(review, self.player)

    def _open(self, record: Record, player: Side | None) -> None:
        """`player` is the side whose mistakes to go through, where the other was the computer."""
        self.record, self.game, self.player = record, record.game, player
        self.plain = computer_level(record) in PLAIN_LEVELS
        self.bottom = player or record.rules.first
        kept = (reviewer.kept(self.game) for reviewer in (self.deep, self.quick))
        self.review: Review | None = next((each for each in kept if each and each.done), None)
        self._ready: Review | None = None  # a deep review that waits for the player to finish trying again
        self.board.set_out(Game(record.rules, self.game.start_fen))
        self.on_browse(0)
        self.quick.stop()
        self.on_resume()
        if self.deep.was_interrupted(self.game):
            self.on_deepen()

    def _finished(self, review: Review) -> None:
        is_this_game = review.is_of(self.game)
        if review.deep and not (self.active and is_this_game):
            self.host.notify(say("review.deep_ready"), "review" if is_this_game else "games")
        elif review.deep:
            self.host.announce(say("review.deep_ready"))
        if is_this_game and (review.deep or not self.review):
            self._ready = review
            self._note_mistakes(review)
            if not self.retries.indexes:
                self.on_browse(self.ply)

    @property
    def reviewed(self) -> ReviewedMove | None:
        """The move on show."""
        return self.review.moves[self.ply - 1] if self.review and self.ply else None

    # Reviewing

    def on_resume(self) -> None:
        if self.game.moves and not self.review:
            self.quick.start(self.game)

    def on_deepen(self) -> None:
        if self.game.moves and not (self._ready or (self.review and self.review.deep)):
            self.deep.start(self.game)

    def on_stop(self) -> None:
        for reviewer in self.quick, self.deep:
            if reviewer.progress(self.game) is not None:
                reviewer.stop()

    def on_device(self, cores: int = 1, gigabytes: float | None = None) -> None:
        self.deep.pool.surveyed(cores, gigabytes)

    def on_helper(self, number: int, looks: list[str] | None) -> None:
        self.deep.pool.heard(number, looks)

    # Looking through it

    def on_browse(self, ply: int) -> None:
        self.review, self._ready = self._ready or self.review, None
        self.ply = max(0, min(ply, len(self.game.moves)))
        self.retries.stop()
        reviewed = self.reviewed
        # A sentence about a better move can be followed only in the position before.
        before = bool(reviewed and not reviewed.explanation.shown)
        self.board.go_to(self.game, self.ply - before)
        if reviewed:
            self._point(reviewed.explanation)
            self.board.marks["barred"] = [reviewed.move.path] * before

    def _point(self, said: Explanation) -> None:
        arrow = next(iter(said.line[said.shown :]), None)
        self.board.marks = Marks(routes=[arrow.path] if arrow else [], pointed=said.squares)
        if self.plain:
            self.board.speak_marks(arrow, said.squares)

    def on_step(self, plies: int) -> None:
        self.on_browse(self.ply + plies)

    def on_next_mistake(self) -> None:
        """After the last comes the summary."""
        indexes = self.review.marked(self.player) if self.review else []
        self.on_browse(next((index + 1 for index in indexes if index >= self.ply), 0))

    def on_show(self) -> None:
        if not self.retries.indexes:
            self.on_browse(self.ply)
        said = self.retries.said if self.retries.indexes else self.reviewed and self.reviewed.explanation
        if self.review and said:
            self.board.demonstrate(self.review.games[self.ply - 1], said.line, Marks(), stay=not self.retries.indexes)

    # Trying again

    def _try_again(self, indexes: list[int]) -> None:
        if self.review and indexes:
            self.retries.begin(self.review, indexes)
            self.ply = self.retries.index + 1

    def on_practise(self) -> None:
        self._try_again(self.review.marked(self.player) if self.review else [])

    def on_retry(self) -> None:
        if not self.retries.indexes and self.reviewed and self.reviewed.mark:
            self._try_again([self.ply - 1])
        self.touch_board()

    def on_answer(self) -> None:
        self.retries.answer(self.plain)

    def on_onward(self) -> None:
        if self.retries.move_on():
            self.ply = self.retries.index + 1

    def touch_board(self) -> None:
        self.retries.attempt.try_again()

    # Elsewhere

    def on_flip(self) -> None:
        self.bottom = self.bottom.other

    def _annotated(self) -> Record:
        return self.review.annotated(self.record) if self.review else Record.of_game(self.game, self.record.tags)

    def on_export(self) -> None:
        with speaking(ENGLISH):
            self.host.reply["download"] = "review.pdn", write_pdn([self._annotated()])

    def on_analyse(self) -> None:
        self.host.go(ToAnalyse(self._annotated(), len(self.board.game.moves), self.bottom))

    def view(self) -> ReviewView:
        progress = self.quick.progress(self.game), self.deep.progress(self.game)
        shown = self.record, self.game, self.review, self.ply, self.player, self.bottom, self.plain
        return review_view(Reviewing(*shown, self.retries, *progress))
