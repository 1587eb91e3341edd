"""The exercise screen's view."""

from typing import TYPE_CHECKING, TypedDict

from crownhead.app.board.session import PIECE
from crownhead.app.board.view import BoardView
from crownhead.app.exercise.trial import Trial
from crownhead.app.practise.sets import result_text
from crownhead.app.protocol import Button, Card, button, card
from crownhead.app.share import ShareView
from crownhead.app.wording import countdown_text, outcome_text
from crownhead.clock import clock_text
from crownhead.coach.exercises.goals import Aim
from crownhead.pdn.shapes import prose_of, shapes_of
from crownhead.text import say

if TYPE_CHECKING:
    from crownhead.app.exercise.screen import ExerciseScreen


class ExerciseView(TypedDict):
    title: str
    place: str  # in its set, or a run's score and time
    board: BoardView | None
    card: Card
    notes: list[tuple[str, str]]  # what the record says of the moves so far
    result: str  # to send to whoever set it
    can_share: bool
    dialog: ShareView | None


def exercise_view(screen: "ExerciseScreen") -> ExerciseView:
    trial, draft, embedded = screen.trial, screen.draft, screen.host.embedded
    if not screen.shown:
        back = [button(say("practise.back"), screen.on_leave)] * (not embedded)
        said = card(say("page.screen.practise"), screen.fault or say("practise.nothing_open"), *back)
        return ExerciseView(
            title="", place="", board=None, card=said, notes=[], result="", can_share=False, dialog=None
        )
    board = screen.board.view(trial.goal.side)
    if trial.ended:
        board["shapes"] = shapes_of(trial.line[-1].comment, trial.record.rules)
    to_send = draft.finished and screen.kind == "received"
    return {
        "title": screen.shown.title,
        "place": _place(screen),
        "board": board,
        "card": _summary(screen) if draft.finished else _ended(screen) if trial.ended else _asking(screen),
        "notes": _notes(trial),
        "result": f"{screen.chosen.name}: {result_text(screen.log, screen.chosen)}" if to_send else "",
        "can_share": not (embedded or screen.in_run or draft.finished),
        "dialog": screen.dialog,
    }


def _place(screen: "ExerciseScreen") -> str:
    if screen.in_run:
        return say("practise.run_place", count=screen.draft.score, time=clock_text(1000 * screen.draft.seconds))
    count, number = len(screen.chosen.exercises), screen.index + 1
    return say("practise.place", name=screen.chosen.name, number=number, count=count) if count > 1 and number else ""


def _notes(trial: Trial) -> list[tuple[str, str]]:
    """What is said of a position may give away the move from it, so it waits until that has been played."""
    to_find = trial.line[-1].position.turn is trial.goal.side
    nodes = trial.line if trial.ended else trial.line[1 : len(trial.line) - to_find]
    return [(node.text, text) for node in nodes if (text := prose_of(f"{node.intro} {node.comment}"))]


def _summary(screen: "ExerciseScreen") -> Card:
    back = button(say("practise.back"), screen.on_leave)
    if screen.in_run:
        text = say("practise.run_result", count=screen.draft.score, best=screen.log.best_run)
        return card(say("practise.run_over"), text, button(say("practise.run_again"), screen.on_run, "primary"), back)
    text = say("practise.due_done") if screen.kind == "due" else result_text(screen.log, screen.chosen)
    way_out = button(say("puzzles.again"), screen.on_again) if screen.host.embedded else back
    return card(say("practise.set_done"), text, way_out, tone="right")


def _ended(screen: "ExerciseScreen") -> Card:
    trial = screen.trial
    said = [trial.verdict.said or outcome_text(screen.board.game)]
    if not (said[0] or trial.options or trial.played_out):
        said = [say("practise.line_ends" if trial.goal.aim is Aim.LINE else "practise.solution_ends")]
    if (
        trial.helped
        and not screen.host.embedded
        and (trial.exercise.key in screen.log.missed or trial.goal.aim is Aim.LINE)
    ):
        said.append(say("practise.comes_back"))
    solved = "puzzles.shown" if trial.revealing else "puzzles.with_help" if trial.helped else "puzzles.solved"
    title, tone = (say(solved), "right") if trial.stage == "solved" else (say("practise.ended"), None)
    return card(title, " ".join(said).strip(), *_onward(screen), tone=tone)


def _onward(screen: "ExerciseScreen") -> list[Button]:
    if screen.in_run:
        return []
    count = len(screen.chosen.exercises)
    label = say("practise.next" if screen.index + 1 < count else "practise.finish")
    first, second = button(label, screen.on_next, "primary"), button(say("puzzles.again"), screen.on_again)
    if screen.trial.has_more_lines:
        first, second = button(say("practise.next_line"), screen.on_again, "primary"), button(label, screen.on_next)
    elif screen.kind == "due":
        second = button(say("practise.drop"), screen.on_drop)
    if screen.host.embedded:
        return [first, second] if count > 1 else [first if screen.trial.has_more_lines else second]
    return [first, second, *[button(say("puzzles.analyse"), screen.on_analyse)] * (not screen.trial.has_more_lines)]


def _asking(screen: "ExerciseScreen") -> Card:
    trial, board, goal = screen.trial, screen.board, screen.trial.goal
    task = goal.task(trial.record.root.position.turn)
    may_skip = len(screen.chosen.exercises) > 1 or (trial.revealing and not screen.host.embedded)
    skip = [button(say("puzzles.skip"), screen.on_next)] * may_skip
    if trial.stage == "wrong":
        again = [button(say("review.retry"), screen.on_cancel, "primary")] * (not screen.in_run)
        anyway = [button(say("practise.anyway"), screen.on_anyway)] * (not trial.verdict.certain)
        return card(task, trial.verdict.said, *again, *anyway, *skip, tone="wrong")
    aids = [button(say("play.hint"), screen.on_hint), button(say("puzzles.solution"), screen.on_solution)]
    if trial.revealing:
        text = say("puzzles.showing")
    elif trial.stage == "waiting":
        text = say("play.thinking", side=goal.side.other)
    elif board.entry.text:
        text = board.entry.text
    elif board.hint_step:
        text, more = board.hint_words(screen.on_hint)
        aids[:1] = more * (board.hint_step == PIECE)
    elif len(board.game.moves) < 2:
        about = " ".join(filter(None, (goal.doubt, screen.shown and screen.shown.about)))
        text = about or (say("practise.play_out") if trial.played_out else say("play.your_turn", side=goal.side))
    else:
        text = countdown_text(board.game) or say("play.your_turn", side=goal.side)
    return card(task, f"{screen.remark} {text}".strip(), *aids * (not (screen.in_run or trial.revealing)), *skip)
