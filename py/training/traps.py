"""Which of a book's sound moves lead to lines in which the other side most easily goes wrong.

A move's *prospect* is the score that it can expect against an opponent whose mistakes are those of short searches.
"""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from statistics import fmean

from crownhead import Engine, Game, Rules
from crownhead.engine.book import BookMove
from crownhead.engine.scores import MAN
from crownhead.engine.settings import TIMED_PRUNING, EngineSettings
from crownhead.notation.fen import write_fen
from crownhead.rules.moves import legal_moves
from crownhead.rules.position import Move, Position
from training.runs import work_name, write_whole

SoundMoves = Mapping[Position, list[BookMove]]  # best first

GLANCES = 7000, 2300, 700, 230, 70, 23  # the opponent's searches, as the book's own nodes over these
JUDGEMENT = 10  # the same for the search that finds what a mistake costs
FALLIBLE = 0.5  # the share of its moves that the opponent trusts to a glance. The rest are the book's best
SAVED_EVERY = 1000  # positions
ENGINE = Engine(EngineSettings(pruning=TIMED_PRUNING))  # it sees most for its nodes, and still repeats itself


def next_choice(rules: Rules, position: Position, move: Move | None = None) -> Position:
    """The first position with a choice, after a move and any forced ones."""
    if move:
        position = position.after(move, rules.board)
    while len(moves := legal_moves(rules, position)) == 1:
        position = position.after(moves[0], rules.board)
    return position


def glance_at(game: Game, sound: list[BookMove], nodes: int) -> list[BookMove]:
    """The move of each short search. A mistake costs a man at most, lest a rare blunder outweigh the usual play."""
    engine, scores, best = Engine(), dict(sound), sound[0].score
    moves = [engine.search(game, nodes=max(nodes // share, 1)).move for share in GLANCES]
    for move in moves:
        if move not in scores:
            found = ENGINE.analyse(game, lines=1, nodes=max(nodes // JUDGEMENT, 1), among=[move]).finish()
            scores[move] = max(best - MAN, min(found.score, best))
    return [BookMove(move, scores[move]) for move in moves]


def glances_at(rules: Rules, book: SoundMoves, nodes: int, folder: Path) -> SoundMoves:
    """The work is kept in `folder`."""
    path = folder / work_name("glances", rules, nodes, len(book))
    saved: dict[str, list[tuple[int, int]]] = json.loads(path.read_bytes()) if path.exists() else {}
    glances = {}
    for position, sound in book.items():
        game = Game(rules, write_fen(position, rules))
        if game.fen not in saved:
            saved[game.fen] = [(game.legal_moves.index(move), score) for move, score in glance_at(game, sound, nodes)]
            if len(saved) % SAVED_EVERY == 0 or len(saved) == len(book):
                write_whole(path, json.dumps(saved).encode())
                print(f"traps: {len(saved)} positions", flush=True)
        glances[position] = [BookMove(game.legal_moves[index], score) for index, score in saved[game.fen]]
    return glances


def prospects_of(rules: Rules, book: SoundMoves, glances: SoundMoves) -> dict[Position, dict[BookMove, int]]:
    """Backed up from the leaves: we choose the best prospect, and the opponent the best move or a glance's."""

    def after(position: Position, entry: BookMove, ours: bool) -> float:
        """Our prospect once a move is made, by us or by the opponent."""
        reached = next_choice(rules, position, entry.move)
        if reached not in book or entry not in book[position]:
            return entry.score if ours else -entry.score
        return standing(reached, ours == (reached.turn is position.turn))

    @cache
    def standing(position: Position, ours: bool) -> float:
        if ours:
            return max(after(position, entry, True) for entry in book[position])
        best = book[position][0].score
        careful = min(after(position, entry, False) for entry in book[position] if entry.score == best)
        hasty = fmean(after(position, entry, False) for entry in glances[position])
        return careful + FALLIBLE * (hasty - careful)

    return {position: {each: round(after(position, each, True)) for each in book[position]} for position in book}
