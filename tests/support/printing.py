"""Random play, and the plainest ways to print it."""

from crownhead.notation.move_text import write_move


def played(game, random, fewest=6, most=40):
    """Play on at random. Each move is given as written, with two moves of another line that could have stood there."""
    moves = []
    for _ in range(random.randint(fewest, most)):
        if not game.legal_moves:
            break
        other, line = game.copy(), []
        while len(line) < 2 and other.legal_moves:
            line.append(str(other.play(random.choice(other.legal_moves))))
        move = random.choice(game.legal_moves)
        moves.append((write_move(move, game.legal_moves), (line * 2)[:2]))
        game.play(move)
    return moves


def numbered(moves, first=0):
    return [f"{ply // 2 + 1}. {move}" if ply % 2 == 0 else move for ply, move in enumerate(moves, first)]


def wrapped(words, random):
    joint, width = random.choice([" ", ", "]), random.randint(4, 12)
    return (joint.strip() + "\n").join(joint.join(words[at : at + width]) for at in range(0, len(words), width))


def positions_of(record):
    return [node.position for node in record.root.line()]
