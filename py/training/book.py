"""Building a game's opening book from our own searches.

It grows from the starting position, every ballot and every named opening, the likeliest lines first, and each move
takes its score from the deepest search below it. Then longer searches check the lines in which a side is in trouble.
"""

import heapq
import json
from collections.abc import Mapping
from functools import cache
from itertools import count

from crownhead import Game, Rules
from crownhead.engine.book import BookMove, book_moves
from crownhead.notation.fen import write_fen
from crownhead.openings import ballot_game, deck, named_positions
from crownhead.packs import pack_of, path_of
from crownhead.rules.moves import legal_moves
from crownhead.rules.position import Position
from training.formats import write_book
from training.runs import RUNS, write_whole
from training.traps import ENGINE, glances_at, next_choice, prospects_of

SEARCHES_VERSION = 2
SOUND = 12  # a move is in the book if it scores within this of the best
PLY_COST = 4  # a line is put off by this much for each choice in it, and by what its moves give away
BALLOT_COST = 4 * PLY_COST
ROUND = 50  # the fewest positions searched before the scores are brought up to date
MAIN_LINE = 12  # plies past each ballot
LARGEST = 1000
FIRST_MOVE_MARGIN = 20  # in English, 11-15 leads by more than SOUND, and would otherwise begin every game
RISKY = -20  # moves that lose, but that one search thought sound, were all found below this score
CHECK_FACTOR = 2  # the nodes for each line of a check, over those for a whole search
CHECKS_IN_A_ROUND = 200


class Builder:
    def __init__(self, rules: Rules, nodes: int) -> None:
        self.rules, self.nodes = rules, nodes
        self.path = RUNS / "book" / f"{pack_of(rules)}-{SEARCHES_VERSION}-{nodes}.json"
        self.searched: dict[Position, list[BookMove]] = {}
        self.checked: set[Position] = set()
        # Each side's first move is chosen from all that it has.
        self.earliest = [rules.start, *(rules.start.after(move, rules.board) for move in Game(rules).legal_moves)]
        self.roots = [(0, rules.start)]
        self.roots += [(BALLOT_COST, next_choice(rules, position)) for position in named_positions(rules)]
        self.ballots: list[Position] = []
        for number in deck(rules):
            game = ballot_game(number, rules)
            # Whatever is played in the first two moves, the book has an answer.
            self.roots += [(0, next_choice(rules, position)) for position in game.positions[1:3]]
            self.ballots.append(game.position)
            self.roots.append((BALLOT_COST, next_choice(rules, game.position)))
        if not self.ballots:
            self.roots += [(0, next_choice(rules, position)) for position in self.earliest[1:]]
        self.resume()

    def scored(self) -> dict[Position, list[BookMove]]:
        """Each searched position's sound moves, best first."""

        @cache
        def moves_of(position: Position) -> list[BookMove]:
            moves = []
            for move, score in self.searched[position]:
                if (reached := next_choice(self.rules, position, move)) in self.searched:
                    score = moves_of(reached)[0].score * (1 if reached.turn is position.turn else -1)
                moves.append(BookMove(move, score))
            moves.sort(key=lambda entry: -entry.score)
            margin = FIRST_MOVE_MARGIN if position == self.rules.start else SOUND
            return [entry for entry in moves if entry.score >= moves[0].score - margin]

        return {position: moves_of(position) for position in self.searched}

    def missing(self, scored: Mapping[Position, list[BookMove]]) -> list[Position]:
        """What every book must have: the roots, and each ballot's main line."""
        found = [position for _, position in self.roots if position not in scored]
        for position in self.ballots:
            for _ in range(MAIN_LINE):
                moves = legal_moves(self.rules, position)
                if position.kings or not moves:
                    break
                if len(moves) > 1 and position not in scored:
                    found.append(position)
                    break
                position = position.after(scored[position][0].move if len(moves) > 1 else moves[0], self.rules.board)
        return list(dict.fromkeys(found))

    def wanted(self, most: int) -> list[Position]:
        """The positions to search next: any that are missing, then the cheapest to reach."""
        scored, order = self.scored(), count()
        wanted = self.missing(scored)
        waiting = sorted((cost, next(order), position) for cost, position in self.roots)
        seen = set(wanted)
        while waiting and len(wanted) < most:
            cost, _, position = heapq.heappop(waiting)
            if position in seen or position.kings or not legal_moves(self.rules, position):
                continue
            seen.add(position)
            if position not in scored:
                wanted.append(position)
                continue
            for move, score in scored[position]:
                reached = next_choice(self.rules, position, move)
                # A line in which one reply alone is sound is cheap to follow, and is where an opponent goes wrong.
                narrow = len(scored.get(reached, ())) == 1
                price = cost + PLY_COST // (1 + narrow) + scored[position][0].score - score
                heapq.heappush(waiting, (price, next(order), reached))
        return wanted[:most]

    def next_round(self, positions: int) -> list[Position]:
        """New scores move the main lines, so a book that is large enough for those goes on until they are whole."""
        if (left := positions - len(self.searched)) > 0:
            return self.wanted(min(max(ROUND, len(self.searched) // 30), left))
        return self.missing(self.scored()) if positions >= MAIN_LINE * len(self.ballots) > 0 else []

    def doubtful(self) -> list[Position]:
        """What a longer search has yet to check: the answer to each risky move, and both ends of a surprising one."""
        scored, found = self.scored(), []
        for position, moves in scored.items():
            if position.kings:
                continue
            backed_up = dict(moves)
            for move, score in self.searched[position]:
                if move not in backed_up:
                    continue
                reached = next_choice(self.rules, position, move)
                if backed_up[move] <= RISKY:
                    found.append(reached)
                if abs(backed_up[move] - score) > SOUND:
                    found += position, reached
        return [each for each in dict.fromkeys(found) if each not in self.checked and legal_moves(self.rules, each)]

    def search(self, position: Position, lines: int, nodes: int) -> list[BookMove]:
        thought = ENGINE.analyse(Game(self.rules, write_fen(position, self.rules)), lines=lines, nodes=nodes)
        thought.finish()
        return [BookMove(found.move, max(-LARGEST, min(found.score, LARGEST))) for found in thought.lines]

    def check(self, position: Position) -> None:
        """A side in trouble looks for a second defence too. A move that the search passes over is no better."""
        known = self.searched.get(position, [])
        lines = 2 if known and known[0].score < 0 else 1
        found = self.search(position, lines, CHECK_FACTOR * lines * self.nodes)
        others = [BookMove(move, min(score, found[-1].score)) for move, score in known if move not in dict(found)]
        self.searched[position] = found + others
        self.checked.add(position)

    def grow(self, positions: int) -> None:
        while True:
            if wanted := self.next_round(positions):
                for position in wanted:
                    lines = len(legal_moves(self.rules, position)) if position in self.earliest else 3
                    self.searched[position] = self.search(position, lines, self.nodes)
            elif doubtful := self.doubtful():
                for position in doubtful[:CHECKS_IN_A_ROUND]:
                    self.check(position)
            else:
                return
            self.save()
            print(f"book: {len(self.searched)} positions, {len(self.checked)} checked", flush=True)

    def save(self) -> None:
        saved = {}
        for position, moves in self.searched.items():
            lines = [(legal_moves(self.rules, position).index(move), score) for move, score in moves]
            saved[write_fen(position, self.rules)] = position in self.checked, lines
        write_whole(self.path, json.dumps(saved).encode())

    def resume(self) -> None:
        """Take up the saved searches or, without them, what the shipped book holds within reach of the roots."""
        if self.path.exists():
            for fen, (is_checked, lines) in json.loads(self.path.read_bytes()).items():
                game = Game(self.rules, fen)
                self.searched[game.position] = [BookMove(game.legal_moves[index], score) for index, score in lines]
                if is_checked:
                    self.checked.add(game.position)
            return
        waiting = [position for _, position in self.roots]
        while waiting:
            if (position := waiting.pop()) not in self.searched and (moves := book_moves(self.rules, position)):
                self.searched[position] = moves
                waiting += [next_choice(self.rules, position, move) for move, _ in moves]


def build_book(rules: Rules, positions: int, nodes: int) -> None:
    builder = Builder(rules, nodes)
    builder.grow(max(positions, len(builder.searched)))
    sound = builder.scored()
    prospects = prospects_of(rules, sound, glances_at(rules, sound, nodes, builder.path.parent))
    write_whole(path_of(rules, "book.bin"), write_book(rules, prospects))
