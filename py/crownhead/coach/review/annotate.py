"""A review as a recorded game, for export."""

from crownhead.coach.chances import SIGNS
from crownhead.coach.review.report import Review
from crownhead.pdn.tree import Record
from crownhead.rules.position import Side
from crownhead.text import say


def annotated(review: Review, tags: dict[str, str]) -> Record:
    """Each marked move has its sign and its sentence, with the line that the sentence tells and the better move."""
    rules = review.game.rules
    record = Record(rules, review.game.positions[0], {**tags, "Annotator": "Crownhead"})
    nodes = [record.root]
    for move in review.game.moves:
        nodes.append(nodes[-1].play(move, rules))
    accuracies = {side: review.accuracy(side) for side in Side}
    record.root.comment = " ".join(
        say("review.accuracy_of", side=side, percent=percent)
        for side, percent in accuracies.items()
        if percent is not None
    )
    for index, reviewed in enumerate(review.moves):
        if reviewed.mark:
            nodes[index + 1].mark, nodes[index + 1].comment = SIGNS[reviewed.mark], reviewed.text
            for line in (reviewed.line, reviewed.better):
                nodes[index].add_variation(line, rules)
    return record
