"""A large collection of self-played games, and a large tree, to import. They are made through `run_python`."""

from random import Random

from crownhead import Engine, Game, Record, Rules, write_pdn
from crownhead.pdn.tree import DRAWN, FIRST_WINS, SECOND_WINS
from crownhead.rules.moves import legal_moves

LEVEL = 2
PLIES = 40, 64  # masters resign or agree a draw after about 50
SIBLINGS = 5  # games that share their first half, as games of one opening do
NAMES = ("Ash", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Larch", "Maple", "Oak", "Rowan", "Willow", "Yew")


def collection(count: int, seed: int = 1) -> str:
    """Distinct English games, written as most collections are: with no GameType."""
    random, engine = Random(seed), Engine()

    def play_on(game: Game, plies: int) -> Game:
        while len(game.moves) < plies and not game.outcome:
            legal = game.legal_moves
            game.play(legal[0] if len(legal) == 1 else engine.choose(game, LEVEL, random.getrandbits(32)))
        return game

    games: dict[object, str] = {}
    while len(games) < count:
        opening = play_on(Game(), PLIES[0] * 2 // 3)
        for _ in range(min(SIBLINGS, count - len(games))):
            game = play_on(opening.copy(), random.randint(*PLIES))
            dark, light = random.sample(NAMES, 2)
            year = random.randint(1850, 2020)
            record = Record.of_game(game, {"Event": f"Match {len(games)}", "Date": f"{year}.??.??"})
            record.tags |= {"Black": dark, "White": light}
            if not game.outcome:
                lead = game.position.dark.bit_count() - game.position.light.bit_count()
                record.tags["Result"] = FIRST_WINS if lead > 0 else SECOND_WINS if lead < 0 else DRAWN
            lines = write_pdn(record).splitlines(keepends=True)
            games[tuple(game.moves)] = "".join(line for line in lines if not line.startswith("[GameType"))
    return "\n".join(games.values())


def repertoire(moves: int, seed: int = 1) -> str:
    """One game of this many moves: lines of about 20 plies, each branching from somewhere in an earlier one."""
    random, record = Random(seed), Record(Rules(), tags={"Event": f"Repertoire of {moves}"})
    depths, node = {record.root: 0}, record.root
    nodes = [node]
    while len(nodes) <= moves:
        if depths[node] >= 20 + len(nodes) % 10 or not (legal := legal_moves(record.rules, node.position)):
            node = random.choice(nodes)
            continue
        child = node.play(random.choice(legal), record.rules)
        if child not in depths:
            depths[child] = depths[node] + 1
            nodes.append(child)
        node = child
    return write_pdn(record)
