"""The view of a lesson of the course."""

from typing import Literal, TypedDict

from crownhead.app.attempt.card import asking_card, ended_card
from crownhead.app.board.view import BoardView
from crownhead.app.course.sitting import EXAMPLE, TEST, LessonSitting
from crownhead.app.protocol import Card, button, card
from crownhead.app.wording import countdown_text, outcome_text
from crownhead.coach.course.commentary import caption, gains
from crownhead.coach.course.syllabus import lesson_after, title_of
from crownhead.coach.course.tasks import HOLD_MOVES
from crownhead.store.practice import Help
from crownhead.text import say

Step = Literal["done", "missed", "here", "ahead"]


class CourseView(TypedDict):
    title: str
    place: str
    steps: list[Step]
    board: BoardView | None
    card: Card
    note: str
    up_next: str  # the next lesson's title. Today has a next step of its own
    result: str  # to send to whoever set it


def waiting_view(text: str) -> CourseView:
    said = card(say("learn.course"), text)
    return CourseView(title="", place="", steps=[], board=None, card=said, note="", up_next="", result="")


def lesson_view(sitting: LessonSitting) -> CourseView:
    lesson, attempt, index, finished = sitting.lesson, sitting.attempt, sitting.index, sitting.draft.finished
    board = attempt.board.view(attempt.challenge.goal.side)
    if index == EXAMPLE and attempt.stage == "asking" and not attempt.board.entry.jumping:
        board["routes"] = [attempt.challenge.meant(attempt.moves).path]
        board["pointed"] = sitting.task.marks if not (attempt.moves or sitting.task.before) else ()
    showing = _summary if finished else _example if index == EXAMPLE else _ended if attempt.ended else _asking
    opening = " ".join(sitting.task.before) * (index != EXAMPLE and not finished)
    other_game = lesson.rules.label * (lesson.rules != sitting.host.my_game)
    following = finished and sitting.has_passed and lesson_after(lesson)
    return {
        "title": say("course.test") if index >= TEST and not finished else lesson.title,
        "place": say("course.test") if finished else _place(sitting),
        "steps": [_step(sitting, at, each.key) for at, each in enumerate(sitting.chosen.exercises)],
        "board": board,
        "card": {**showing(sitting), "lesson": None},  # a link to one would lead out of this
        "note": " · ".join(filter(None, (other_game, opening and say("course.opening_moves", moves=opening)))),
        "up_next": say("course.up_next", title=following.title) if following else "",
        "result": f"{lesson.title}. {say('course.test')}: {_score(sitting)}" * (finished and sitting.draft.homework),
    }


def _place(sitting: LessonSitting) -> str:
    if sitting.index == EXAMPLE:
        return say("course.example")
    first, count = (TEST, len(sitting.marks)) if sitting.index >= TEST else (1, TEST - 1)
    return say("course.task", number=sitting.index - first + 1, count=count)


def _step(sitting: LessonSitting, at: int, key: str) -> Step:
    if at == sitting.index and not sitting.draft.finished:
        return "here"
    return "ahead" if at > sitting.index else "missed" if sitting.first_try(key) is False else "done"


def _example(sitting: LessonSitting) -> Card:
    attempt, lesson, task = sitting.attempt, sitting.lesson, sitting.task
    if attempt.ended:
        safe = say("course.safe_was", move=task.moves[0]) if task.warning else ""
        onward = button(say("course.your_turn"), "next", "primary"), button(say("puzzles.again"), "again")
        return card(say("course.look_for"), f"{safe} {lesson.look}".strip(), *onward, tone="right")
    step = button(say("play.next_move"), "step", "primary")
    if attempt.stage in ("judging", "wrong"):
        return card(say("course.how"), say("learn.follow_arrow"), step)
    if not attempt.challenge.own_moves(attempt.board.game):
        return card(say("course.idea"), attempt.board.entry.text or lesson.text, step)
    # While the reply is awaited, the words stay with the move that has been made.
    words = caption(task, attempt.challenge, len(attempt.moves) - (attempt.stage != "asking"))
    return card(say("course.how"), attempt.board.entry.text or words, step)


def _asking(sitting: LessonSitting) -> Card:
    attempt, game, in_test = sitting.attempt, sitting.attempt.board.game, sitting.index >= TEST
    if not attempt.has_tables:
        prompt = sitting.host.assets.excuse("tables", game.rules)
    elif not attempt.moves:
        ask = say(f"course.ask.{sitting.task.kind}", moves=HOLD_MOVES)
        prompt = f"{ask} {say('course.any_idea') if in_test else sitting.lesson.look}"
    elif attempt.stage == "playing":
        prompt = say("learn.playing")
    else:
        progress = attempt.verdict.said * attempt.challenge.exact
        prompt = f"{progress} {countdown_text(game)}".strip() or say("puzzles.go_on")
    # A test gives help only once the task has been missed.
    aided = attempt.has_tables and (not in_test or bool(attempt.help))
    said = asking_card(attempt, prompt, aided=aided, may_skip=attempt.help == Help.SHOWN or not attempt.has_tables)
    if attempt.has_tables and not aided:
        said["buttons"] = [button(say("course.give_up"), "solution")]
    return said


def _ended(sitting: LessonSitting) -> Card:
    attempt, game, kind = sitting.attempt, sitting.attempt.board.game, sitting.task.kind
    challenge = attempt.challenge
    if challenge.lines and not challenge.line(attempt.moves):
        result = challenge.closing(game)
    elif game.outcome:
        result = outcome_text(game)
    else:
        result = gains(challenge, game) if kind in ("win", "play_out") else say(f"course.done.{kind}")
    idea = sitting.index >= TEST and say("course.was", title=title_of(sitting.lesson.test[sitting.index - TEST][0]))
    comes_back = say("practise.comes_back") if attempt.help else ""
    is_last = sitting.index + 1 == len(sitting.chosen.exercises)
    onward = "practise.finish" if is_last else "course.to_test" if sitting.index + 1 == TEST else "practise.next"
    buttons = button(say(onward), "next", "primary"), button(say("puzzles.again"), "again")
    return ended_card(attempt, [result, idea or "", comes_back], *buttons)


def _score(sitting: LessonSitting) -> str:
    return say("practise.result", right=sitting.marks.count(True), count=len(sitting.marks))


def _summary(sitting: LessonSitting) -> Card:
    text = _score(sitting)
    if False in (sitting.draft.results or {}).values():
        text += f" {say('practise.comes_back')}"
    if not sitting.has_passed:
        retake = button(say("course.retake"), "restart", "primary", first=TEST)
        return card(say("course.not_yet"), text, retake, button(say("course.example"), "restart", first=EXAMPLE))
    onward = button(say("learn.onward" if lesson_after(sitting.lesson) else "learn.to_contents"), "onward", "primary")
    return card(say("course.passed"), text, onward, tone="right")
