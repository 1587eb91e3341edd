"""The exercise screen's view."""

from typing import TypedDict

from crownhead.app.attempt.card import asking_card, ended_card
from crownhead.app.board.view import BoardView
from crownhead.app.exercise.sitting import Sitting
from crownhead.app.practise.history import ENDING
from crownhead.app.practise.sets import result_text
from crownhead.app.protocol import Button, Card, Question, button, card, question
from crownhead.app.share import ShareView
from crownhead.app.wording import countdown_text, outcome_text, rules_label
from crownhead.clock import clock_text
from crownhead.coach.exercises.goals import Aim
from crownhead.coach.explain.remarks import shot_called
from crownhead.pdn.shapes import prose_of, shapes_of
from crownhead.store.practice import Help
from crownhead.text import say


class ExerciseView(TypedDict):
    title: str
    place: str  # in its set, or a run's score and time
    board: BoardView | None
    card: Card
    notes: list[tuple[str, str]]  # what the record says of the moves so far
    result: str  # to send to whoever set it
    afresh: bool  # whether to say that it is kept apart from the player's practice
    can_share: bool
    dialog: ShareView | Question | None


def exercise_view(sitting: Sitting, dialog: ShareView | Question | None, fault: str, remark: str) -> ExerciseView:
    attempt, draft, embedded = sitting.attempt, sitting.draft, sitting.host.embedded
    if not sitting.shown:
        back = [button(say("practise.back"), "leave")] * (not embedded)
        said = card(say("page.screen.practise"), fault or say("practise.nothing_open"), *back)
        return ExerciseView(
            title="", place="", board=None, card=said, notes=[], result="", afresh=False, can_share=False, dialog=None
        )
    board = attempt.board.view(sitting.goal.side)
    if attempt.ended:
        board["shapes"] = shapes_of(sitting.nodes[-1].comment, sitting.record.rules)
    if attempt.challenge.barred:  # the words name that move
        board["numbered"] = True
    rules = sitting.record.rules
    to_send = draft.finished and sitting.kind == "received"
    return {
        "title": sitting.shown.title,
        "place": " · ".join(filter(None, (rules_label(rules) * (rules != sitting.host.my_game), _place(sitting)))),
        "board": board,
        "card": _summary(sitting) if draft.finished else _ended(sitting) if attempt.ended else _asking(sitting, remark),
        "notes": _notes(sitting),
        "result": f"{sitting.chosen.name}: {result_text(sitting.chosen, sitting.first_try)}" if to_send else "",
        "afresh": draft.results is not None and not embedded and sitting.kind != "weakness",
        "can_share": not (embedded or sitting.in_run or draft.finished),
        "dialog": dialog,
    }


def begun_question(sitting: Sitting) -> Question | None:
    if all(sitting.first_try(each.key) is None for each in sitting.chosen.exercises):
        return None
    text = f"{result_text(sitting.chosen, sitting.first_try)} {say('practise.afresh_about')}"
    afresh = button(say("practise.afresh"), "restart", "primary", afresh=True)
    return question(say("practise.begun"), text, say("learn.carry_on"), afresh)


def _place(sitting: Sitting) -> str:
    chosen, index = sitting.chosen, sitting.index
    if sitting.in_run:
        return say("practise.run_place", count=sitting.draft.score, time=clock_text(1000 * sitting.draft.seconds))
    if chosen.last == 1 or index < 0:
        return ""
    return say("practise.place", name=chosen.name, number=chosen.first + index, count=chosen.last)


def _notes(sitting: Sitting) -> list[tuple[str, str]]:
    """What is said of a position may give away the move from it, so it waits until that has been played."""
    nodes = sitting.nodes
    if not sitting.attempt.ended:
        nodes = nodes[1 : len(nodes) - (nodes[-1].position.turn is sitting.goal.side)]
    # A drill's idea leaves the card after the first move, and is needed to the end.
    drilling = sitting.exercise.key.startswith(ENDING) and sitting.attempt.moves and not sitting.attempt.ended
    idea = [("", sitting.shown.about)] if drilling and sitting.shown else []
    return idea + [(node.text, text) for node in nodes if (text := prose_of(f"{node.intro} {node.comment}"))]


def _summary(sitting: Sitting) -> Card:
    back = [button(say("practise.back"), "leave")] * (not sitting.host.embedded)
    if sitting.in_run:
        best = sitting.history.best_run(sitting.record.rules.variant)
        text = say("practise.run_result", count=sitting.draft.score, best=best)
        return card(say("practise.run_over"), text, button(say("practise.run_again"), "run", "primary"), *back)
    if sitting.kind == "due":
        is_all = sitting.draft.source.count(":") < 2  # Today asks for only some
        return card(say("practise.set_done"), say("practise.due_done") * is_all, *back, tone="right")
    if any(sitting.first_try(each.key) is None for each in sitting.chosen.exercises):
        back = [button(say("learn.carry_on"), "restart", afresh=False)]
    afresh = button(say("practise.afresh"), "restart", afresh=True)
    return card(say("practise.set_done"), result_text(sitting.chosen, sitting.first_try), *back, afresh, tone="right")


def _ended(sitting: Sitting) -> Card:
    attempt, game = sitting.attempt, sitting.attempt.board.game
    is_kept = sitting.draft.results is None and not sitting.host.embedded
    is_missed = sitting.exercise.key in sitting.history.log.missed or sitting.goal.aim is Aim.LINE
    comes_back = say("practise.comes_back") if attempt.help and is_kept and is_missed else ""
    shot = attempt.challenge.shot_along(attempt.moves) * (attempt.stage == "solved")
    said = [attempt.challenge.closing(game) or outcome_text(game), shot and shot_called(shot), comes_back]
    return ended_card(attempt, said, *_onward(sitting))


def _onward(sitting: Sitting) -> list[Button]:
    if sitting.in_run:
        return []
    count, more_lines = len(sitting.chosen.exercises), sitting.has_more_lines
    label = say("practise.next" if sitting.index + 1 < count else "practise.finish")
    first, second = button(label, "next", "primary"), button(say("puzzles.again"), "again")
    if more_lines:
        first, second = button(say("practise.next_line"), "again", "primary"), button(label, "next")
    elif sitting.kind == "due":
        second = button(say("practise.drop"), "drop")
    if sitting.host.embedded:
        return [first, second] if count > 1 else [first if more_lines else second]
    return [first, second, *[button(say("puzzles.analyse"), "analyse")] * (not more_lines)]


def _asking(sitting: Sitting, remark: str) -> Card:
    attempt, goal, game = sitting.attempt, sitting.goal, sitting.attempt.board.game
    your_turn = say("play.your_turn", side=goal.side)
    if not attempt.has_tables:
        prompt = sitting.host.assets.excuse("tables", game.rules)
    elif attempt.stage == "playing":
        prompt = say("play.thinking", side=goal.side.other)
    elif len(game.moves) < 2:
        about = " ".join(filter(None, (goal.doubt, sitting.shown and sitting.shown.about)))
        prompt = about or (your_turn if attempt.challenge.lines else say("practise.play_out"))
    else:
        progress = attempt.verdict.said * attempt.challenge.exact
        prompt = f"{progress} {countdown_text(game)}".strip() or your_turn
    may_skip = len(sitting.chosen.exercises) > 1 or (attempt.help == Help.SHOWN and not sitting.host.embedded)
    return asking_card(
        attempt, f"{remark} {prompt}".strip(), aided=attempt.has_tables and not sitting.in_run, may_skip=may_skip
    )
