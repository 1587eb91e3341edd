"""The player's own positions that show a weakness, as a set of exercises."""

from crownhead.app.diagnosis.findings import Diagnosis
from crownhead.app.host import Host
from crownhead.app.practise.history import MISTAKE
from crownhead.coach.diagnosis.weaknesses import Theme
from crownhead.coach.exercises.goals import mistake_exercise
from crownhead.links.sets import ExerciseSet


def own_positions(host: Host, source: str) -> ExerciseSet:
    """The set that `retrying` names. They are the exercises that a review's mistakes come back as."""
    _, variant, theme, name = source.split(":", 3)
    moments = host.service(Diagnosis).findings(variant, name).moments(theme)
    exercises = (mistake_exercise(each.game.rules, each.game.position, each.move, each.better) for each in moments)
    return ExerciseSet(Theme(theme).label, [each._replace(key=MISTAKE + each.key) for each in exercises])
