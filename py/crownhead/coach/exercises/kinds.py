"""Every kind of challenge. To add a kind, add its maker here and give what it makes to an `Attempt`."""

from collections.abc import Callable, Iterator

from crownhead.coach.course.answers import lines_of
from crownhead.coach.course.lessons import Drill, Task
from crownhead.coach.exercises import standards
from crownhead.coach.exercises.challenge import Challenge, Line
from crownhead.coach.exercises.goals import Aim, Goal, is_played_out, recorded
from crownhead.coach.judge import Judge
from crownhead.coach.review.marking import ReviewedMove
from crownhead.game import Game
from crownhead.pdn.tree import Node, Record, game_along
from crownhead.rules.position import Move
from crownhead.text import say


def puzzle(game: Game, solution: tuple[Move, ...], reason: Callable[[], str] = str) -> Challenge:
    return Challenge(
        game,
        Goal(game.turn, Aim.WIN),
        [Line(solution)],
        standards.wins,
        reason=reason,
        as_good=lambda _: say("coach.said.wins_too"),
    )


def task(task: Task) -> Challenge:
    """A lesson's, whose every answer is in its data."""
    game = task.start()
    return Challenge(game, Goal(game.turn, Aim.LINE), lines_of(task))


def drill(drill: Drill) -> Challenge:
    game, aim = drill.start(), Aim.DRAW if drill.hold else Aim.WIN
    return Challenge(game, Goal(game.turn, aim), standard=standards.keeps_goal_in_time, exact=True, hold=drill.hold)


def retry(judge: Judge, game: Game, marked: ReviewedMove) -> Challenge:
    """A move that a review has marked, from the game before it."""
    return Challenge(
        game,
        Goal(game.turn, Aim.BEST),
        [Line(marked.better[:1], unproven=(0,))],
        lambda _engine, _challenge, before, move: standards.improves(judge, marked, before, move),
        barred=marked.move,
    )


def problem(record: Record, goal: Goal) -> Challenge:
    game = game_along([record.root], record.rules)
    if is_played_out(record, goal):
        return Challenge(game, goal, standard=standards.keeps_goal)
    return Challenge(game, goal, list(_lines(record, goal)), standards.as_good_as_recorded)


def repertoire(record: Record, goal: Goal, rank: Callable[[Node], float], *, from_book: bool) -> Challenge:
    """The other side plays the move that `rank` puts lowest. The book has not every good move, so others are judged."""
    game, lines = game_along([record.root], record.rules), list(_lines(record, goal, rank))
    return Challenge(game, goal, lines, standards.as_good_as_recorded if from_book else None)


def _lines(record: Record, goal: Goal, rank: Callable[[Node], float] = lambda _: 0) -> Iterator[Line]:
    waiting = [(record.root, Line(()))]
    while waiting:
        node, line = waiting.pop()
        options, mine = recorded(node, goal.side), node.position.turn is goal.side
        if not (options and line.right):
            yield line
        if not line.right:
            continue
        poor = [each for each in node.children if each.move and each not in options]
        for index, each in reversed(list(enumerate(options + poor if mine else sorted(options, key=rank)))):
            assert each.move
            moves = (*line.moves, each.move)
            if each in poor:
                waiting.append((each, Line(moves, False, say("practise.marked_poor"))))
            else:
                # A problem's variations may be tries that fail, so only its main line goes unjudged.
                unproven = (len(line.moves),) * (mine and index > 0 and goal.aim is not Aim.LINE)
                waiting.append((each, Line(moves, unproven=line.unproven + unproven)))
