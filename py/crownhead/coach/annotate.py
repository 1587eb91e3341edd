"""A review as a recorded game, for export."""

from crownhead.coach.chances import SIGNS
from crownhead.coach.review import Review
from crownhead.records.tree import Record
from crownhead.rules.position import Side
from crownhead.text import say

BETTER_PLIES = 6


def annotated(review: Review, tags: dict[str, str]) -> Record:
    """Each marked move has its sign and its sentence, with the line that the sentence tells and the better move."""
    rules = review.judge.rules
    record = Record(rules, review.positions[0], {**tags, "Annotator": "Crownhead"})
    nodes = [record.root]
    for move in review.moves:
        nodes.append(nodes[-1].play(move, rules))
    accuracies = {side: review.accuracy(side) for side in Side}
    record.root.comment = " ".join(
        say("review.accuracy_of", side=side, percent=percent)
        for side, percent in accuracies.items()
        if percent is not None
    )
    for index, explanation in review.explanations.items():
        judgement = review.judgements[index]
        nodes[index + 1].mark = SIGNS[judgement.mark] if judgement.mark else ""
        nodes[index + 1].comment = explanation.text
        for line in (explanation.line, judgement.best.line[:BETTER_PLIES]):
            nodes[index].add_variation(line, rules)
    return record
