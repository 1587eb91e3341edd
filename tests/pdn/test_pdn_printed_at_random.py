"""Random games, printed in each of the ways that books and sites print them, are read back."""

import re
from random import Random

import pytest

from crownhead import Game, Record, Rules, read_pdn, write_pdn
from crownhead.notation.fen import write_fen
from crownhead.rules.variants import VARIANTS
from positions import pieces_of, random_game
from printing import numbered, played, positions_of, wrapped

pytestmark = pytest.mark.property
SEEDS = 40

REMARKS = [
    "{0} deserved a look here.",
    "Better was {0}.",
    "{0} {1} would have been safer.",
    "After {0} {1} the game is level.",
    "Not {0}, because of {1}.",
    "If {0} then {1}, as the books say.",
    "The alternative is {0}, when the natural reply, and the one that most\nplayers choose, is {1}.",
    "A quiet move.",
]


def some_numbered(moves, random):
    return numbered(moves) if random.random() < 0.5 else moves


def starred(game, random):
    form = random.choice(["{}*", "*{}", "{}*!", "{}!*"])
    moves = [form.format(move) if random.random() < 0.3 else move for move, _ in played(game, random)]
    return wrapped(some_numbered(moves, random), random)


def with_prose(game, random):
    moves = played(game, random)
    words = some_numbered([move for move, _ in moves], random)
    gap = random.choice(["\n", "\n\n"])
    text = ""
    for ply, word in enumerate(words):
        text += word + " "
        if random.random() < 0.2:
            line = moves[min(ply + random.randint(0, 1), len(moves) - 1)][1]
            text += gap + random.choice(REMARKS).format(*line) + gap
    return text


def with_notes(game, random):
    marker, heading = random.choice([("({})", "{})"), (" ({})", "({})"), ("{}", "{}."), (" [{}]", "Note {}:")])
    labels = iter("ABCDEFGHIJKLMNOPQRSTUVWYZ" if random.random() < 0.5 else "abcdefghijklmnopqrstuvwyz")
    words, notes = [], []
    for move, line in played(game, random):
        label = next(labels) if random.random() < 0.2 else ""
        words.append(move + marker.format(label) * bool(label))
        notes += [f"{heading.format(label)} {random.choice([*REMARKS, '{0} {1}']).format(*line)}"] * bool(label)
    return wrapped(some_numbered(words, random), random) + "\n\n" + random.choice(["\n", "\n\n"]).join(notes)


def replies_in_brackets(game, random):
    moves = [f"({move})" if ply % 2 else move for ply, (move, _) in enumerate(played(game, random))]
    return wrapped(some_numbered(moves, random), random)


def spaces_for_dashes(game, random):
    moves = [re.sub("[-x]", " ", move) for move, _ in played(game, random)]
    return ", ".join(some_numbered(moves, random)) + ","


def in_columns(game, random):
    moves = [move for move, _ in played(game, random, fewest=16)]
    rows = random.randint(2, 6)
    return "\n".join("".join(f"{move:16}" for move in moves[row::rows]).rstrip() for row in range(rows))


def in_numbered_columns(game, random):
    words = numbered([move for move, _ in played(game, random, fewest=16)])
    turns = [" ".join(words[at : at + 2]) for at in range(0, len(words), 2)]
    rows = (len(turns) + 1) // 2
    return "\n".join("".join(f"{turn:28}" for turn in turns[row::rows]).rstrip() for row in range(rows))


@pytest.mark.parametrize("variant", ["english", "international", "russian", "italian"])
@pytest.mark.parametrize(
    "printed",
    [starred, with_prose, with_notes, replies_in_brackets, spaces_for_dashes, in_columns, in_numbered_columns],
)
def test_a_printed_game(printed, variant):
    for seed in range(SEEDS):
        game = Game(Rules.named(variant))
        text = printed(game, Random(seed))
        record, *others = read_pdn(text)
        assert not others, text
        if "order of the moves is ambiguous" not in "".join(record.problems):
            assert positions_of(record) == game.positions, text
        assert ["columns" in problem for problem in record.problems] == [True] * (printed is in_columns), text


@pytest.mark.parametrize("variant", ["russian", "brazilian"])
def test_short_notation(variant):
    for seed in range(SEEDS):
        game, random, words = Game(Rules.named(variant)), Random(seed), []
        colon = random.choice([":", "x", ""])
        while game.legal_moves and len(words) < 60:
            move = random.choice(game.legal_moves)
            alike = [other for other in game.legal_moves if (str(other)[0], other.end) == (str(move)[0], move.end)]
            short = str(move)[0] + colon * bool(move.captured) + str(move)[-2:]
            words.append(short if len(alike) == 1 else str(move).replace("x", ":"))
            game.play(move)
        [record] = read_pdn(wrapped(some_numbered(words, random), random), game.rules)
        assert (positions_of(record), record.problems) == (game.positions, []), words


def test_spanish_games_are_known_by_their_moves():
    for seed in range(SEEDS // 2):
        game = Game(Rules.named("spanish"))
        [record] = read_pdn(" ".join(numbered([move for move, _ in played(game, Random(seed), fewest=30)])))
        assert (record.rules, positions_of(record)) == (game.rules, game.positions)


def listed(game, random):
    name, lists = game.rules.square_name, []
    form = random.choice(["{side}: {all}.", "{side} men on {men}; kings on {kings}.", "{side}—{men}, Kings {kings}"])
    for side, colour in random.sample([("dark", "Black"), ("light", "White")], 2):
        pieces = [(name(square), king) for square, (owner, king) in pieces_of(game).items() if owner == side]
        men, kings = (", ".join(square for square, king in pieces if king == is_king) or "none" for is_king in (0, 1))
        every = ", ".join("K" * king + square for square, king in pieces)
        lists.append(form.format(side=colour, men=men, kings=kings, all=every))
    terms = f"{'Black' if game.turn == 'dark' else 'White'} to {random.choice(['play and win', 'move'])}."
    return random.choice([" ", "\n"]).join(random.choice([[terms, *lists], [*lists, terms]]))


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("printed", [listed, lambda game, _: game.fen], ids=["list", "fen"])
def test_a_page_of_problems(printed, variant):
    for seed in range(SEEDS // 2):
        random, rules = Random(seed), Rules.named(variant)
        games, text = [random_game(rules, random) for _ in range(3)], ""
        for number, game in enumerate(games, 1):
            text += random.choice([f"Problem {number}\n", f"No. {number}. ", ""]) + printed(game, random)
            moves = [move for move, _ in played(game, random, 0, 8)]
            text += random.choice(["\n", "\n\n", "\nSolution: "]) + wrapped(moves, random) + "\n\n"
        records = read_pdn(text, rules)
        assert [(positions_of(record), record.problems) for record in records] == [(g.positions, []) for g in games], (
            text
        )


@pytest.mark.parametrize(
    ("variant", "tags"),
    [
        ("international", '[GameType "99"][FEN "{fen}"]'),
        ("international", '[GameType "20,W,0,0,N2,0"][FEN "{turn}:{fen}"]'),
        ("english", '[Variant "American/English"][FEN "{turn}:{fen}"]'),
        ("russian", '[GameType "25"][FEN "?"]'),
        ("brazilian", '[GameType "26"][FEN "?"]'),
    ],
)
def test_exporters_headers(variant, tags):
    for seed in range(SEEDS // 2):
        random, rules = Random(seed), Rules.named(variant)
        game = random_game(rules, random) if "{fen}" in tags else Game(rules)
        header = tags.format(fen=write_fen(game.position, rules), turn=game.fen[0])
        played(game, random)
        [record] = read_pdn(header + write_pdn(Record.of_game(game)).partition("\n\n")[2])
        assert (record.rules, positions_of(record), record.problems) == (rules, game.positions, [])


@pytest.mark.parametrize(
    ("variant", "tags"), [("english", '[P1 "a"][Variant "American/English"]'), ("pool", '[GameType "23,B,8,8,A1,1"]')]
)
def test_letters_with_the_first_player_at_a1(variant, tags):
    letters = Rules.named("russian").square_name
    for seed in range(SEEDS // 2):
        game = Game(Rules.named(variant))
        moves = " ".join(numbered([move for move, _ in played(game, Random(seed))]))
        [record] = read_pdn(tags + re.sub(r"(?<![0-9])[0-9]++(?!\.)", lambda name: letters(33 - int(name[0])), moves))
        assert (positions_of(record), record.problems) == (game.positions, [])
