"""Help during a game: hints in steps, pieces in danger, and a word after a blunder.

The searching half of the coach is imported when it is first needed, to keep start-up short.
"""

from typing import TYPE_CHECKING

from crownhead.app.host import Host, Json
from crownhead.app.job import Job
from crownhead.app.playback import Playback
from crownhead.app.wording import hint_words
from crownhead.coach.stories import in_danger
from crownhead.records.played_game import PlayedGame
from crownhead.text import say

if TYPE_CHECKING:
    from crownhead.coach.explain import Explanation

COACHED_LEVELS = (1, 2, 3)
MOVE, REASON = 2, 3  # the steps of a hint, after the piece


class Coaching:
    """The coach never holds up a game for long: the computer waits for its demonstration, and then plays on."""

    def __init__(self, host: Host, played: PlayedGame) -> None:
        self.host = host
        self.played = played
        self.hint: Job[Explanation] | None = None
        self.hint_step = 0
        self.judging: Job[Explanation | None] | None = None
        self.blunder: tuple[int, Explanation] | None = None  # the ply at which it was played, and what it allows
        self.playback: Playback | None = None

    @property
    def on(self) -> bool:
        """With a clock there is no time for it."""
        choice, played = self.host.settings["coach"], self.played
        wanted = choice == "on" or (choice == "auto" and played.level in COACHED_LEVELS)
        return wanted and played.computer is not None and not played.clock

    @property
    def busy(self) -> bool:
        return bool(self.judging or self.playback)

    def position_changed(self) -> None:
        self.hint, self.hint_step = None, 0
        self.interrupt()
        if self.blunder and not self.blunder[0] < self.played.ply <= self.blunder[0] + 2:
            self.blunder = None

    def player_moved(self) -> None:
        game = self.played.game
        if self.on and not game.outcome:
            from crownhead.coach.advice import find_punishment

            self.judging = Job(find_punishment(self.host.engine, game))

    def interrupt(self) -> None:
        """Stop any demonstration, so that the game goes on."""
        self.judging = self.playback = None

    def next_hint(self) -> None:
        from crownhead.coach.advice import find_hint

        self.hint = self.hint or Job(find_hint(self.host.engine, self.played.game))
        self.hint_step = min(self.hint_step + 1, REASON)

    def wake(self) -> int | None:
        if self.judging or (self.hint and not self.hint.done):
            return 0
        return self.playback.wait() if self.playback else None

    def tick(self) -> bool:
        """Say whether the view changed."""
        if self.hint and not self.hint.done:
            return self.hint.advance()
        if self.judging and self.judging.advance():
            punishment, self.judging = self.judging.result, None
            if punishment:
                self._speak_up(punishment)
            return punishment is not None
        if self.playback and self.playback.tick():
            if self.playback.done:
                self.playback = None
                self.host.announce(say("aids.put_back"))
            return True
        return False

    def _speak_up(self, punishment: "Explanation") -> None:
        game = self.played.game
        self.blunder = self.played.ply - 1, punishment
        self.playback = Playback(self.host, game.rules, game.positions[-2], punishment.line, shown=1)

    def marks(self) -> Json:
        """What the coach adds to the board on the player's turn."""
        game, hint = self.played.game, self.hint and self.hint.result
        marks: Json = {"danger": sorted(in_danger(game.rules, game.position))} if self.on else {}
        if hint:
            marks["hinted"] = hint.line[0].start
            if self.hint_step >= MOVE:
                marks["routes"] = [hint.line[0].path]
        return marks

    def view(self) -> Json | None:
        """The coach's words, and the buttons that go with them."""
        if self.hint:
            return self._hint_view(self.hint.result)
        if not self.blunder:
            return None
        explanation = self.blunder[1]
        if self.playback:
            text, actions = explanation.text, ["take_back", "play_on"]
        else:
            text, actions = say("coach.offer", move=explanation.line[0], reason=explanation.text), ["take_back"]
        return {"text": text, "actions": actions, "lesson": explanation.lesson}

    def _hint_view(self, hint: "Explanation | None") -> Json:
        if not hint:
            text, actions = say("coach.looking"), ["which_move"]
        else:
            text, actions = hint_words(self.played.game.rules, self.hint_step, hint.line[0], hint.text)
        return {"text": text, "actions": actions, "lesson": None}
