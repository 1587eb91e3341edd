"""Random games and positions, in each of the ways that people type and paste them, are read back or reported."""

import re
from random import Random

import pytest

from crownhead import Game, Rules, read_pdn
from crownhead.cli.hub.wire import write_moves
from positions import pieces_of, random_game
from printing import numbered, played, positions_of, wrapped
from training.hub_player import write_position

pytestmark = pytest.mark.property
SEEDS = 30

# Light, Dark, men, kings, "on", "and", and how the turn is given.
LANGUAGES = [
    ("White", "Black", "men", "kings", "on", "and", "{} to play and win."),
    ("Wit", "Zwart", "schijven", "dammen", "op", "en", "{} speelt en wint."),
    ("Wit", "Zw.", "sch.", "d.", "op", "en", None),
    ("Blancs", "Noirs", "pions", "dames", "en", "et", "Trait aux {}."),
    ("Weiß", "Schwarz", "Steine", "Damen", "auf", "und", "{} am Zug."),
    ("Bianco", "Nero", "pedine", "dame", "in", "e", "Mossa al {}."),
    ("Blancas", "Negras", "peones", "damas", "en", "y", "Juegan las {}."),
    ("Brancas", "Pretas", "pedras", "damas", "em", "e", "As {} jogam e ganham."),
    ("Белые", "Чёрные", "простые", "дамки", "на", "и", "{} начинают и выигрывают."),
    ("Б.", "Ч.", "п.", "д.", "", "и", None),
]
CHATS = [
    "[{day}/03/2026, {hour}:{minute}:07] {name}: {move}",
    "3/{day}/26, {hour}:{minute}\u202fPM - {name}: {move}",
    "{day}.03.26, {hour}:{minute} - {name}: {move}",
    "{name}, [{day}.03.2026 {hour}:{minute}]\n{move}\n",
    "{name} — Yesterday at {hour}:{minute}\n{move}",
    "[{hour}:{minute}] <{name}> {move}",
]


def moves_of(game, random, fewest=6, most=40):
    return [move for move, _ in played(game, random, fewest, most)]


def in_a_chat(game, random):
    form, names = random.choice(CHATS), random.sample(["Ann", "Ben Ash", "Оля", "+44 20 7946 0000", "x_12"], 2)
    return "\n".join(
        form.format(
            day=random.randint(1, 28),
            hour=random.randint(1, 12),
            minute=random.randint(10, 59),
            name=names[ply % 2],
            move=move,
        )
        for ply, move in enumerate(moves_of(game, random))
    )


def with_invisible_signs(game, random):
    signs = "\u200b\u200c\u200d\u200e\u200f\u00ad\u2060\u202a\u202c\u2068\ufeff\u061c"
    text = wrapped(numbered(moves_of(game, random)), random)
    return "".join(letter + random.choice(signs) * (random.random() < 0.2) for letter in text)


def with_look_alikes(text, random):
    alike = {"a": "аА", "b": "вВь", "c": "сС", "d": "дД", "e": "еЕ", "h": "Н", "3": "З", "x": "х×:", "-": "—–−"}

    def mistyped(square):
        return "".join(random.choice(alike.get(sign, sign)) if random.random() < 0.4 else sign for sign in square[0])

    return re.sub(r"(?<![^\W\d])(?:[a-h][1-8](?:[-x][a-h][1-8])*|[0-9]+(?:[-x][0-9]+)+)", mistyped, text)


def scanned(game, random):
    return with_look_alikes(wrapped(numbered(moves_of(game, random)), random), random)


def numbered_in_brackets(game, random):
    text = ""
    for ply, move in enumerate(moves_of(game, random)):
        if ply % 2 == 0:
            text += f"\n({ply // 2 + 1}) "
        elif random.random() < 0.2:
            text += f"\n\nA quiet move.\n\n({ply // 2 + 1})  ...  "
        text += f"{move:8} "
    return text


def with_hyphened_notes(game, random):
    labels, words, notes = iter("ABCDEFGHIJKLMNOPQRSTUVWXYZ"), [], []
    for move, line in played(game, random):
        label = next(labels) if random.random() < 0.25 else ""
        words.append(f"{move}---{label}" if label else move)
        notes += [f"{label}---{line[0]} {line[1]} is as good."] * bool(label)
    return "\n\n".join([wrapped(words, random), *notes])


def on_a_score_sheet(game, random):
    moves, gap, blocks = moves_of(game, random, fewest=16), random.choice(["\t", ";", ",", " | "]), random.randint(1, 3)
    rows = -(-len(moves) // (2 * blocks))
    moves += [""] * (2 * rows * blocks - len(moves))
    turns = [gap.join([str(at + 1), *moves[2 * at : 2 * at + 2]]) for at in range(rows * blocks)]
    return "\n".join(
        [gap.join(["No", "White", "Black"] * blocks), *(gap.join(turns[row::rows]) for row in range(rows))]
    )


@pytest.mark.parametrize("variant", ["english", "international", "russian", "italian"])
@pytest.mark.parametrize(
    "typed", [in_a_chat, with_invisible_signs, scanned, numbered_in_brackets, with_hyphened_notes, on_a_score_sheet]
)
def test_a_typed_game(typed, variant):
    for seed in range(SEEDS):
        game = Game(Rules.named(variant))
        text = typed(game, Random(seed))
        assert [(positions_of(record), record.problems) for record in read_pdn(text)] == [(game.positions, [])], text


def in_words(game, random, miscount=0):
    light, dark, men, kings, on, also, turn = random.choice(LANGUAGES)
    counted, lists = random.choice(["before", "after"] + [""] * (not miscount)), []
    for side, colour in random.sample([("light", light), ("dark", dark)], 2):
        groups, total = [], 0
        for noun, crowned in random.sample([(men, False), (kings, True)], 2):
            squares = [game.rules.square_name(at) for at, piece in pieces_of(game).items() if piece == (side, crowned)]
            total += len(squares)
            if squares:
                listed = re.sub(r", (?=\w+$)", random.choice([", ", f" {also} "]), ", ".join(squares))
                count = f"{len(squares) + 21 * miscount} " * (counted == "before")
                groups.append(f"{count}{noun} {on} {listed}".replace("  ", " "))
        joint = random.choice(["; ", f" {also} "] + [", "] * (not miscount))
        lists.append(f"{colour}: {joint.join(groups)}{f' ({total + miscount})' * (counted == 'after')}.")
    terms = (turn or "{} to move.").format(
        (dark if turn else "Black") if game.turn == "dark" else light if turn else "White"
    )
    return random.choice([" ", "\n"]).join([*lists, terms])


@pytest.mark.parametrize("variant", ["english", "international", "russian", "spanish"])
def test_a_position_in_words(variant):
    for seed in range(4 * SEEDS):
        random, rules = Random(seed), Rules.named(variant)
        game = random_game(rules, random)
        text = with_look_alikes(f"{in_words(game, random)}\n{' '.join(moves_of(game, random, 0, 6))}", random)
        records = read_pdn(text, rules)
        assert [(positions_of(record), record.problems) for record in records] == [(game.positions, [])], text


@pytest.mark.parametrize("variant", ["international", "russian"])
def test_a_wrong_count_is_always_noticed(variant):
    for seed in range(2 * SEEDS):
        random, rules = Random(seed), Rules.named(variant)
        text = in_words(random_game(rules, random), random, miscount=1)
        [record] = read_pdn(text, rules)
        assert (record.unread, "The count given" in record.problems[0]) == (text, True), text


def test_a_hub_position_and_its_moves():
    for seed in range(SEEDS):
        random, rules = Random(seed), Rules.named("international")
        game = random_game(rules, random)
        position = write_position(game.position, rules)
        played(game, random, 1, 8)
        [record] = read_pdn(text := f'pos pos={position} moves="{write_moves(game.moves)}"')
        assert (record.rules, positions_of(record), record.problems) == (rules, game.positions, []), text


@pytest.mark.parametrize("variant", ["italian", "russian"])
@pytest.mark.parametrize("careless", [False, True])
def test_crosses_and_landing_squares_are_read_right_or_reported(variant, careless):
    doubts = 0
    for seed in range(SEEDS):
        game, random, words = Game(Rules.named(variant)), Random(seed), []
        while game.legal_moves and len(words) < 40:
            move = random.choice(game.legal_moves)
            if variant == "italian":
                short, alike = "X", game.legal_moves * bool(move.captured)
            else:
                short, alike = str(move)[-2:], [other for other in game.legal_moves if other.end == move.end]
            word = short if words and alike and (careless or len(alike) == 1) else str(move)
            words.append(f"({word})" if len(words) % 2 and variant == "russian" else word)
            game.play(move)
        [record] = read_pdn(text := " ".join(numbered(words)), game.rules)
        read = positions_of(record)
        assert read == game.positions[: len(read)], text
        assert ["could be" in problem for problem in record.problems] == [True] * (read != game.positions), text
        doubts += len(record.problems)
    assert bool(doubts) == careless
