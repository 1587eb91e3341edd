"""The words and buttons under the board of a puzzle or an exercise."""

from collections.abc import Sequence

from crownhead.app.attempt.attempt import Attempt
from crownhead.app.board.session import PIECE
from crownhead.app.protocol import Button, Card, button, card
from crownhead.store.practice import Help
from crownhead.text import say


def ended_card(attempt: Attempt, said: Sequence[str], *buttons: Button) -> Card:
    text = " ".join(filter(None, said))
    if attempt.stage != "solved":
        return card(say("practise.ended"), text, *buttons)
    title = "puzzles.shown" if attempt.help == Help.SHOWN else "puzzles.with_help" if attempt.help else "puzzles.solved"
    return card(say(title), text, *buttons, tone="right", lesson=attempt.lesson)


def asking_card(attempt: Attempt, prompt: str, *, aided: bool = True, may_skip: bool = True) -> Card:
    """`prompt` is said when there is nothing more pressing."""
    board, challenge = attempt.board, attempt.challenge
    task, skip = challenge.goal.task(challenge.start.turn), [button(say("puzzles.skip"), "next")] * may_skip
    if attempt.stage == "wrong":
        again = [button(say("review.retry"), "cancel", "primary")] * aided
        anyway = [button(say("practise.anyway"), "anyway")] * (not attempt.verdict.certain)
        return card(task, attempt.verdict.words(), *again, *anyway, *skip, tone="wrong")
    if attempt.help == Help.SHOWN:
        return card(task, say("puzzles.showing"), *skip)
    text, hint = board.entry.text or prompt, [button(say("play.hint"), "hint")]
    if attempt.stage == "judging":
        text = say("coach.looking")
    elif board.hint_step and not board.entry.text:
        text, hint = board.hint_words()
        hint *= board.hint_step == PIECE or bool(challenge.reason())
    helps = [*hint, button(say("puzzles.solution"), "solution")] * aided
    return card(task, text, *helps, *skip, lesson=None if board.entry.text else board.hint_lesson)
