"""The engine as its users see it."""

import time
from collections.abc import Callable, Collection, Iterator
from functools import partial
from math import inf
from random import Random

from crownhead.engine.book import SHARP, BookMove, book_moves, pick
from crownhead.engine.character import play_level
from crownhead.engine.evaluation.evaluator import Evaluator
from crownhead.engine.evaluation.network import Network
from crownhead.engine.evaluation.weights import load_weights, weights_file
from crownhead.engine.levels import FINISHING_NODES, LEVELS, MOST_FINISHING_NODES, Level, player_at
from crownhead.engine.scores import DEEPEST, UNLIMITED
from crownhead.engine.search.deepening import Deepening, RootLine
from crownhead.engine.search.move_index import moves_by_index, set_root
from crownhead.engine.search.searcher import Searcher
from crownhead.engine.search.thought import Found, Thought, Timing
from crownhead.engine.search.transpositions import Transpositions
from crownhead.engine.settings import EngineSettings, Pruning
from crownhead.engine.tablebase.endgame import Result, Verdict, covers, play_ending, probe, tables_for
from crownhead.engine.tablebase.proof import THOROUGH
from crownhead.engine.tablebase.wdl import Tablebase
from crownhead.game import Game
from crownhead.packs import find, manifest, name_of
from crownhead.rules.per_thread import per_thread
from crownhead.rules.position import Move, Position, Side
from crownhead.rules.variants import Rules
from crownhead.text import say

LARGEST_TABLE = 1 << 21  # entries of 8 bytes
GLANCE_NODES, BLINK_NODES = 10_000, 300  # for quick judgements
PONDER_FACTOR, LONGEST_PONDER = 5, 30  # times the seconds for a move, and seconds
WINNING = 70
WORSE = -40
LEVEL = 25
# The top level varies its first moves by this much noise.
OPENING_PLIES, OPENING_NOISE = 8, 6
# A line of the book ends in searches of about this long, so with more time the top level checks its moves.
BOOK_SECONDS, UNCHECKED_PLIES = 0.25, 3
BOOK_HEAD_START = 5  # it leaves the book for a move that is this much better
FREE_PLIES = 4  # are played without a habit, which would make every game begin alike


@per_thread(maxsize=3)
def _evaluator(rules: Rules, choice: str) -> Evaluator:
    weights = load_weights(choice, rules)
    return Evaluator(rules, weights and Network(rules, weights))


class Engine:
    """Plays and analyses under any rules, and never changes the game that it is given.

    A search with a time limit builds on the earlier ones, and prunes more. Any other starts afresh, so it gives the
    same answer on every build and device. Bad arguments and finished games are ValueErrors.
    """

    def __init__(self, settings: EngineSettings | None = None, clock: Callable[[], float] = time.perf_counter) -> None:
        if settings is not None and not isinstance(settings, EngineSettings):
            raise ValueError(say("engine.not_settings", value=repr(settings)))
        self.settings = settings or EngineSettings()
        self._clock = clock
        self._kept: tuple[Rules, Transpositions] | None = None

    def __getstate__(self) -> dict[str, object]:
        """A copy or a pickle starts without what the timed searches have learned, which is 16 MB."""
        return vars(self) | {"_kept": None}

    def search(
        self, game: Game, *, seconds: float | None = None, nodes: int | None = None, depth: int | None = None
    ) -> Found:
        """Search at full strength until the first of the limits. There must be at least one."""
        if seconds is None and nodes is None and depth is None:
            raise ValueError(say("engine.no_limit"))
        return self.analyse(game, lines=1, seconds=seconds, nodes=nodes, depth=depth).finish()

    def analyse(
        self,
        game: Game,
        *,
        lines: int = 3,
        seconds: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        among: Collection[Move] | None = None,
    ) -> Thought:
        """Start a search for the best few moves, or the best `among` some. With no limit it goes on until dropped."""
        check_game(game)
        _check_count("lines", lines, UNLIMITED)
        timing = Timing(self._clock, inf if seconds is None else _check_time("seconds", seconds))
        most_nodes = UNLIMITED if nodes is None else _check_count("nodes", nodes, UNLIMITED)
        most_depth = DEEPEST if depth is None else _check_count("depth", depth, DEEPEST)
        is_timed = seconds is not None or (nodes is None and depth is None)
        deepening = self._prepare(game, None if is_timed else min(most_nodes, 256 << most_depth), self._endings(game))
        if among is not None:
            deepening.allow(_indexes_of(game, among))
        return Thought(game, deepening, deepening.run(most_depth, most_nodes, lines), timing)

    def weigh(
        self, game: Game, among: Collection[Move], nodes: int, repeated: Collection[Position], practical: bool = True
    ) -> Thought:
        """The coach's search, for the best of some moves. The `repeated` positions are draws.

        If it is `practical`, a win in the tables scores as any decisive lead does: see `Searcher.use_endings`.
        """
        deepening = self._prepare(game, nodes, self._endings(game), practical)
        deepening.allow(_indexes_of(game, among))
        for each in repeated:
            deepening.search.draw_at(each.own, each.enemy, each.kings, each.turn is Side.LIGHT)
        return Thought(game, deepening, deepening.run(nodes=nodes), Timing(self._clock))

    def choose(self, game: Game, level: float = 10, seed: int | None = None, *, seconds: float = 1.0) -> Move:
        """The move that a level plays."""
        thought = self.think(game, level, seed, seconds=seconds)
        thought.advance(UNLIMITED)
        return thought.move

    def think(
        self,
        game: Game,
        level: float = 10,
        seed: int | None = None,
        *,
        seconds: float = 1.0,
        deadline: float | None = None,
        spare: float = 0,
    ) -> Thought:
        """Start choosing a level's move. A fraction gives a strength between two. Without a seed, the choice varies.

        `seconds` is the top level's thinking time. `deadline`, in seconds from now, cuts any level short.
        The top level stops early on a plain move, but not within `spare` seconds, which the caller would wait anyway.
        """
        check_game(game)
        _check_level(level)
        _check_time("seconds", seconds)
        if seed is not None and not isinstance(seed, int):
            raise ValueError(say("engine.bad_seed", value=repr(seed)))
        random = Random(seed)
        player = self._as_it_plays(player_at(level, game.rules, random), game)
        timing = Timing(
            self._clock,
            seconds if player.is_timed else inf,
            inf if deadline is None else _check_time("deadline", deadline, zero=True),
            thrifty=True,
            spare=_check_time("spare", spare, zero=True),
        )
        # The tables may not have arrived, so only the level that already depends on the device uses them.
        endings = self._endings(game) if player.is_timed else None
        deepening = self._prepare(game, None if player.is_timed else player.nodes, endings)
        work: Iterator[bool]
        if player.book and self.settings.book and (known := pick(game, random)):
            (index,) = _indexes_of(game, [known.move])
            deepening.lines, work = [RootLine([index], known.score, 0)], iter(())
            has_time = player.is_timed and min(seconds, timing.deadline) > BOOK_SECONDS
            if has_time and not _is_within(game, UNCHECKED_PLIES):
                deepening.search.favour(index, BOOK_HEAD_START)
                work, timing = deepening.run(), timing._replace(thrifty=abs(known.score) < SHARP)
        elif endings and covers(endings, game.position) and len(deepening.allowed) > 1:
            work = play_ending(deepening, endings, game.copy())
        else:
            another = partial(self._searcher, game.rules, self.settings.pruning)
            work = play_level(deepening, player, random.getrandbits(64), game.rules, game.position, another)
        return Thought(game, deepening, work, timing)

    def ponder(self, game: Game, seconds: float) -> Thought:
        """Start thinking on the opponent's time. Whatever they play, the top level's next move builds on the work.

        `seconds` is the top level's time for a move. In the first moves and in the tables there is little to do.
        """
        check_game(game)
        limit = min(PONDER_FACTOR * _check_time("seconds", seconds), LONGEST_PONDER)
        known = (self.settings.book and _is_within(game, UNCHECKED_PLIES) and self.book_moves(game)) or (
            self.settings.tables and probe(game.rules, game.position, game)
        )
        return self.analyse(game, lines=1, seconds=limit, depth=1 if known else None)

    def has_weights(self, rules: Rules) -> bool:
        """Whether the weights for these rules have arrived. Until then, the hand-written evaluation stands in."""
        return weights_file(self.settings.weights, rules) is not None

    def lacks_book(self, rules: Rules) -> bool:
        """Whether these rules have an opening book that has not arrived. Until it has, there are no book moves."""
        return not find(rules, "book.bin") and name_of(rules, "book.bin") in manifest()

    def probe(self, game: Game) -> Verdict | None:
        """What the endgame tables say. None if they do not cover the position, or cannot prove a win in time."""
        check_game(game, may_be_over=True)
        return probe(game.rules, game.position, game, THOROUGH)

    def is_known_draw(self, rules: Rules, position: Position) -> bool:
        """Whether the tables give a draw, or the pieces are too few to catch a flying king but by a tactic."""
        if verdict := probe(rules, position):
            return verdict.result is Result.DRAW
        return self._evaluator_for(rules).is_dead_draw(position.own, position.enemy, position.kings)

    def book_moves(self, game: Game) -> list[BookMove]:
        """The opening book's moves and their scores, best first."""
        check_game(game, may_be_over=True)
        return [] if game.outcome else book_moves(game.rules, game.position)

    def accepts_draw(self, game: Game, side: Side | str) -> bool:
        """Whether the computer, playing `side`, takes a draw: when it is worse, or level with little left to try."""
        score = self._glance(game, side)
        played_out = _is_ending(game) or game.quiet_plies >= 20 or game.can_claim_draw
        return score <= WORSE or (played_out and score <= LEVEL)

    def is_winning(self, game: Game, side: Side | str) -> bool:
        """Whether `side` is so far ahead that it should play on rather than claim a repetition."""
        return self._glance(game, side) >= WINNING

    def _as_it_plays(self, player: Level, game: Game) -> Level:
        """A level plays its first moves, and finishes off a won game, otherwise than the rest."""
        if player.is_timed:
            return player._replace(noise=OPENING_NOISE) if _is_within(game, OPENING_PLIES) else player
        if player.finishes and (nodes := self._finishing_nodes(game)) > player.nodes:
            return Level(player.number, nodes)
        return player if self.settings.habits and not _is_within(game, FREE_PLIES) else player._replace(habit=None)

    def _glance(self, game: Game, side: Side | str) -> int:
        """A quick score for `side`."""
        if side not in tuple(Side):
            raise ValueError(say("engine.bad_side", value=repr(side)))
        check_game(game)
        score = self._fresh_score(game, GLANCE_NODES, self._endings(game))
        return score if game.turn == side else -score

    def _fresh_score(self, game: Game, nodes: int, endings: Tablebase | None) -> int:
        """The position's score without its past, in which the side that is behind would see a draw."""
        deepening = self._prepare(Game(game.rules, game.fen), nodes, endings)
        for _ in deepening.run(nodes=nodes):
            pass
        return deepening.lines[0].score

    def _finishing_nodes(self, game: Game) -> int:
        """The budget for finishing off the game, or 0 unless the side to move is winning and it is time to."""
        if (_is_ending(game) or game.quiet_plies >= 4) and self._fresh_score(game, BLINK_NODES, None) >= WINNING:
            return min(FINISHING_NODES * (game.quiet_plies + 2), MOST_FINISHING_NODES)
        return 0

    def _endings(self, game: Game) -> Tablebase | None:
        return tables_for(game.rules) if self.settings.tables else None

    def _evaluator_for(self, rules: Rules) -> Evaluator:
        return _evaluator(rules, self.settings.weights if self.has_weights(rules) else "none")

    def _prepare(self, game: Game, nodes: int | None, endings: Tablebase | None, practical: bool = False) -> Deepening:
        """For a search of about this many nodes, or with None for a timed one."""
        if nodes is None:
            pruning, table = self.settings.timed_pruning, self._kept_table(game.rules)
        else:
            pruning, table = self.settings.pruning, _new_table(nodes)
        search = self._searcher(game.rules, pruning, table)
        if endings:
            search.use_endings(endings, practical)
        return Deepening(search, set_root(search, game), pruning.aspiration)

    def _searcher(self, rules: Rules, pruning: Pruning, table: Transpositions | None = None) -> Searcher:
        return Searcher(rules, self.settings, pruning, self._evaluator_for(rules), table or _new_table(BLINK_NODES))

    def _kept_table(self, rules: Rules) -> Transpositions:
        if self._kept is None or self._kept[0] != rules:
            self._kept = None  # first, to make room: WebAssembly's memory never shrinks
            self._kept = rules, Transpositions(LARGEST_TABLE)
        self._kept[1].grow_older()
        return self._kept[1]


def _indexes_of(game: Game, moves: Collection[Move]) -> list[int]:
    effects = [move.effect for move in moves_by_index(game.rules, game.position)]
    if not moves or any(not isinstance(move, Move) or move.effect not in effects for move in moves):
        raise ValueError(say("engine.bad_among", value=repr(moves)))
    return sorted({effects.index(move.effect) for move in moves})


def _is_within(game: Game, plies: int) -> bool:
    """Whether fewer plies than this have been played from the usual start."""
    return len(game.moves) < plies and game.positions[0] == game.rules.start


def _is_ending(game: Game) -> bool:
    """Whether two thirds of the pieces are gone."""
    return 3 * (game.position.dark | game.position.light).bit_count() <= 2 * game.rules.board.men_a_side


def _new_table(nodes: int) -> Transpositions:
    return Transpositions(min(nodes // 2 + 1, LARGEST_TABLE))


def check_game(game: Game, may_be_over: bool = False) -> None:
    if not isinstance(game, Game):
        raise ValueError(say("engine.not_a_game", value=repr(game)))
    if game.outcome and not may_be_over:
        raise ValueError(say("engine.game_over"))


def _check_level(level: float) -> None:
    if isinstance(level, bool) or not isinstance(level, int | float) or not 1 <= level <= len(LEVELS):
        raise ValueError(say("engine.bad_level", value=repr(level), most=len(LEVELS)))


def _check_count(name: str, value: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not 1 <= value <= most:
        key = "engine.bad_count" if most == UNLIMITED else "engine.bad_range"
        raise ValueError(say(key, name=name, value=repr(value), most=most))
    return value


def _check_time(name: str, value: float, zero: bool = False) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not (0 < value < inf or (zero and value == 0)):
        raise ValueError(say("engine.bad_time", name=name, value=repr(value)))
    return value
