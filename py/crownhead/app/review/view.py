"""The review screen's view."""

from functools import partial
from typing import TYPE_CHECKING, TypedDict

from crownhead.app.board.view import BoardView
from crownhead.app.protocol import Card, button, card
from crownhead.app.review.practice import Practice
from crownhead.app.share import headline
from crownhead.coach.chances import SIGNS, Mark
from crownhead.coach.review.marking import ReviewedMove
from crownhead.coach.review.report import Review
from crownhead.pdn.tree import FIRST_WINS, SECOND_WINS, first_ply, move_number
from crownhead.rules.position import Side
from crownhead.text import say

if TYPE_CHECKING:
    from crownhead.app.review.screen import ReviewScreen


class ListedMove(TypedDict):
    ply: int
    text: str
    name: str  # for a screen reader
    mark: Mark | None
    turning: bool


class Scorecard(TypedDict):
    side: Side
    name: str
    accuracy: int | None
    counts: dict[Mark, int]


class ReviewProgress(TypedDict):
    label: str
    percent: int


class ReviewView(TypedDict):
    heading: str
    title: str
    board: BoardView
    ply: int
    plies: int
    progress: ReviewProgress | None
    can_deepen: bool
    graph: list[float]  # the chances of the side at the bottom, from -1 to 1
    rows: list[list[ListedMove | None]]  # each move's two plies
    sides: list[Scorecard]  # the bottom one first
    card: Card


def review_view(screen: "ReviewScreen") -> ReviewView:
    review, game, progress = screen.review, screen.game, _progress(screen)
    plies: list[ListedMove | None] = [None] * first_ply(game.positions[0], game.rules)
    plies += (_listed(screen, index, str(move)) for index, move in enumerate(game.moves))
    sides = screen.bottom, screen.bottom.other
    return {
        "heading": say("review.deep" if review and review.deep else "review.review"),
        "title": headline(screen.record.tags, game.rules)[0] or game.rules.label,
        "board": {**screen.board.view(screen.bottom), "numbered": not screen.plain},
        "ply": screen.ply,
        "plies": len(game.moves),
        "progress": progress,
        "can_deepen": bool(review and not review.deep and not progress),
        "graph": [round(value, 3) for value in review.graph(screen.bottom)] if review else [],
        "rows": [plies[index : index + 2] for index in range(0, len(plies), 2)],
        "sides": [_scorecard(review, side, screen.player) for side in sides] if review else [],
        "card": _card(screen),
    }


def _progress(screen: "ReviewScreen") -> ReviewProgress | None:
    for reviewer, key in (screen.quick, "review.quick_progress"), (screen.deep, "review.deep_progress"):
        if (share := reviewer.progress(screen.game)) is not None:
            return ReviewProgress(label=say(key, percent=int(100 * share)), percent=int(100 * share))
    return None


def _scorecard(review: Review, side: Side, player: Side | None) -> Scorecard:
    name, counts = say("play.you") if side is player else side.label, {mark: review.count(side, mark) for mark in Mark}
    return Scorecard(side=side, name=name, accuracy=review.accuracy(side), counts=counts)


def _listed(screen: "ReviewScreen", index: int, text: str) -> ListedMove:
    review = screen.review
    mark, turning = (review.moves[index].mark, index == review.turning_point) if review else (None, False)
    name = " · ".join([text, *_labels(screen, index)]) if mark else text
    return ListedMove(ply=index + 1, text=text + SIGNS[mark] if mark else text, name=name, mark=mark, turning=turning)


def _labels(screen: "ReviewScreen", index: int) -> list[str]:
    """Whose move it was and how bad, and whether the game turned on it."""
    assert screen.review
    _, side, mark, *_ = screen.review.moves[index]
    kind = mark or "move"
    whose = say(f"review.yours.{kind}") if side is screen.player else say(f"review.theirs.{kind}", side=side)
    return [whose, *[say("review.turning_point")] * (index == screen.review.turning_point)]


def _card(screen: "ReviewScreen") -> Card:
    review, reviewed, title = screen.review, screen.reviewed, say("review.title")
    if not screen.game.moves:
        return card(title, say("review.no_game"))
    if not review:
        if screen.quick.progress(screen.game) is not None:
            return card(title, say("review.working"))
        return card(title, say("review.stopped"), button(say("review.resume"), screen.on_resume, "primary"))
    if not reviewed:
        return _summary(screen, review)
    return (
        _practice_card(screen, screen.practice, reviewed) if screen.practice else _move_card(screen, review, reviewed)
    )


def _summary(screen: "ReviewScreen", review: Review) -> Card:
    first = screen.game.rules.first
    text = review.summary(screen.player, {FIRST_WINS: first.other, SECOND_WINS: first}.get(screen.record.result))
    buttons = [
        button(say("review.practise"), screen.on_practise),
        button(say("review.first_mistake"), screen.on_next_mistake, "primary"),
    ]
    return card(say("review.title"), text, *buttons * bool(review.marked(screen.player)))


def _move_card(screen: "ReviewScreen", review: Review, reviewed: ReviewedMove) -> Card:
    index, game, said = screen.ply - 1, screen.game, reviewed.explanation
    labels = _labels(screen, index)
    if not screen.plain:
        labels.insert(0, f"{move_number(index + first_ply(game.positions[0], game.rules))} {reviewed.move}")
    buttons = [button(say("review.show"), screen.on_show)] * (len(said.line) > 1)
    buttons += [button(say("review.retry"), screen.on_retry)] * bool(reviewed.mark)
    if marked := review.marked(screen.player):
        label = say("review.next_mistake" if marked[-1] > index else "review.finish")
        buttons.append(button(label, screen.on_next_mistake, "primary"))
    return card(" · ".join(labels), said.words(screen.plain), *buttons, tone=reviewed.mark, lesson=said.lesson)


def _practice_card(screen: "ReviewScreen", practice: Practice, reviewed: ReviewedMove) -> Card:
    total, plain = len(practice.indexes), screen.plain
    title = say("review.try_number", number=practice.place + 1, total=total) if total > 1 else say("review.retry")
    # One move leads back to its own card, and a round of them to the summary.
    leave = partial(screen.on_browse, ply=0 if total > 1 else screen.ply)
    stop, answer = button(say("review.give_up"), leave), button(say("review.answer"), screen.on_answer)
    onward = button(say("review.finish" if practice.is_last else "review.next"), screen.on_onward, "primary")
    if total == 1:
        onward = button(say("review.finish"), leave, "primary")
    said = practice.said.words(plain) if practice.said else ""
    show = [button(say("review.show"), screen.on_show)] * bool(practice.said and len(practice.said.line) > 1)
    match practice.stage:
        case "asking":
            task = say("review.find_plain" if plain else "review.find", side=reviewed.side, move=reviewed.move)
            return card(title, screen.board.entry.text or task, stop, answer)
        case "judging":
            return card(title, say("coach.looking"), stop)
        case "wrong":
            return card(
                title, said, stop, answer, button(say("review.retry"), screen.on_retry, "primary"), tone="wrong"
            )
        case "right":
            return card(title, said, *show, onward, tone="right")
        case "answered":
            better = say("review.better_plain" if plain else "review.better", move=reviewed.better[0])
            return card(title, f"{better} {said}".strip(), *show, onward)
    again, done = button(say("review.practise"), screen.on_practise), button(say("review.done"), leave, "primary")
    return card(
        say("review.all_tried"), say("review.score", found=practice.found, total=total), again, done, tone="right"
    )
