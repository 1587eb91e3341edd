"""Random records, and a way to compare them."""

from crownhead import Game, Record
from crownhead.pdn.tree import Node
from crownhead.rules.moves import legal_moves
from positions import random_game

AWKWARD = [
    '"',
    "\\",
    "{",
    "}",
    "(",
    ")",
    "[",
    "]",
    "%",
    "*",
    "1-0",
    "11-15",
    "<b>",
    "é",
    "Ж",
    "高",
    "[%clk 1:02:03]",
    "a",
]


def shape(record):
    """Everything that the tree of a record says."""
    return record.rules, [
        (node.position, node.text, node.comment, node.intro, node.mark, node.nags, len(node.children))
        for node in record.root.walk()
    ]


def main_line(record):
    return [str(move) for move in record.game.moves]


def awkward_text(random):
    return " ".join("".join(random.choices(AWKWARD, k=random.randint(1, 3))) for _ in range(random.randint(1, 30)))


def random_record(rules, random):
    start = random.choice([Game(rules), random_game(rules, random)]).position
    record = Record(rules, start, {name: awkward_text(random) for name in random.sample(["Event", "White", "X_1"], 2)})
    nodes = [record.root]
    for _ in range(random.randint(0, 60)):
        node = nodes[-1] if random.random() < 0.8 else random.choice(nodes)
        moves = legal_moves(rules, node.position) if node.position.enemy else []
        known = len(node.children)
        if random.random() < 0.02:
            child = Node(random_game(rules, random).position)
            node.children.append(child)
        elif moves:
            child = node.play(random.choice(moves), rules)
            child.mark = random.choice(["", "", "", "!", "?!", "(?)"])
            child.nags = random.choice([(), (), (), (7,), (1, 902)])
        else:
            continue
        if 0 < known < len(node.children) and random.random() < 0.3:
            child.intro = awkward_text(random)
        nodes.append(child)
    for node in random.sample(nodes, len(nodes) // 4):
        node.comment = awkward_text(random)
    return record
