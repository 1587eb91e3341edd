"""`crownhead review`: games with the coach's marks, sentences and better lines."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from concurrent.futures import Future
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from crownhead.cli.arguments import STANDARD, add_files, add_shared
from crownhead.cli.batch import Batch, FileGame, running
from crownhead.cli.diagnosis import PlayersGame, as_remarks, diagnosis_json, diagnosis_lines
from crownhead.cli.files import json_line
from crownhead.cli.records import record_json
from crownhead.cli.status import Status
from crownhead.cli.workers import Workers
from crownhead.coach.diagnosis.faults import faults_of
from crownhead.coach.judge import DEEP, Judge, Look, finish
from crownhead.coach.review.report import Review, review_game
from crownhead.coach.review.search import Search
from crownhead.coach.review.sharing import shared
from crownhead.engine.player import Engine
from crownhead.pdn.standard import plain_text
from crownhead.pdn.tree import first_ply
from crownhead.pdn.writer import write_pdn
from crownhead.rules.position import Side
from crownhead.store.query import name_of, sides_of

FEW = 4  # games for each core. With fewer, the cores work together on each deep review
QUEUED = 2  # searches for each worker, so that it has the next in hand


class Request(NamedTuple):
    deep: bool
    json: bool
    player: str


class Reviewed(NamedTuple):
    text: str
    players_game: PlayersGame | None


def add_arguments(parser: ArgumentParser) -> None:
    add_files(parser)
    add_shared(parser)
    parser.add_argument("--deep", action="store_true", help="search much further, for strong players' games")
    parser.add_argument("--player", default="", metavar="NAME", help="end with what keeps costing this player games")


def run(options: Namespace) -> Status:
    request, theirs = Request(options.deep, options.json, options.player), []
    with running(options, options.files) as batch:
        for text, players_game in _reviews(batch, request):
            batch.write(text)
            theirs += [players_game] if players_game else []
        if request.player and batch.games_read:
            _add_diagnosis(batch, request, theirs, is_saved=options.output != STANDARD)
    return batch.status


def _add_diagnosis(batch: Batch, request: Request, games: list[PlayersGame], is_saved: bool) -> None:
    lines = diagnosis_lines(request.player, games)
    batch.write(diagnosis_json(games) if request.json else as_remarks(lines))
    if not games:  # the name is probably misspelt
        batch.report(lines[0])
    elif is_saved:
        batch.tell("\n".join(map(plain_text, lines)))


def _reviews(batch: Batch, request: Request) -> Iterator[Reviewed]:
    games, few = batch.games(), FEW * batch.workers.jobs
    first = list(islice(games, few))
    if request.deep and len(first) < few:
        return (_written(request, game, _reviewed_together(batch, game)) for game in first)
    return batch.each_game(partial(_reviewed, request), chain(first, games))


def _reviewed(request: Request, given: FileGame) -> Reviewed:
    game = given.record.game
    return _written(request, given, review_game(game, request.deep) if game.moves else None)


def _reviewed_together(batch: Batch, given: FileGame) -> Review | None:
    game, done = given.record.game, 0.0
    review = Review(Judge(Engine(), game.rules, DEEP), game) if game.moves else None
    if review:
        for _ in shared(review, _Helpers(batch.workers)) if batch.workers.jobs > 1 else review.work():
            batch.advance(given.size * (review.progress - done))
            done = max(done, review.progress)
    batch.advance(given.size * (1 - done))
    return review


class _Helpers:
    """The workers, as `shared` wants them. This process is one of the jobs."""

    def __init__(self, workers: Workers) -> None:
        workers.start(workers.jobs - 1)
        self._workers, self._places = workers, QUEUED * (workers.jobs - 1)
        self._results: dict[Search, Future[Look]] = {}

    @property
    def room(self) -> int:
        return self._places - len(self._results)

    @property
    def taken(self) -> list[Search]:
        return list(self._results)

    def take(self, search: Search) -> None:
        self._results[search] = self._workers.submit(_searched, search)

    def collect(self) -> list[tuple[Search, Look]]:
        return [(search, self._results.pop(search).result()) for search in self.taken if self._results[search].done()]


def _searched(search: Search) -> Look:
    return finish(search.work(Engine()))


def _written(request: Request, given: FileGame, review: Review | None) -> Reviewed:
    record, players_game = given.record, None
    if review and len(sides := sides_of(request.player, record.tags)) == 1:
        ply, faults = first_ply(review.game.start, record.rules), faults_of(review, sides[0])
        players_game = PlayersGame(given.name, given.number, name_of(sides[0], record.tags), ply, faults)
    if request.json:
        return Reviewed(json_line(record_json(record) | {"review": review and _review_json(review)}), players_game)
    return Reviewed(write_pdn(review.annotated(record) if review else record), players_game)


def _review_json(review: Review) -> dict[str, object]:
    moves = [
        {
            "move": str(each.move),
            "side": each.side,
            "mark": each.mark,
            "text": each.text,
            "before": each.before,
            "after": each.after,
            "better": list(map(str, each.better)),
        }
        for each in review.moves
    ]
    accuracy = {side: review.accuracy(side) for side in Side}
    return {"accuracy": accuracy, "turning_point": review.turning_point, "moves": moves}
