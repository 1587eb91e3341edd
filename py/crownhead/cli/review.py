"""`crownhead review`: games with the coach's marks, sentences and better lines."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from concurrent.futures import Future
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from crownhead.cli.arguments import add_files, add_shared
from crownhead.cli.batch import Batch, FileGame, running
from crownhead.cli.files import json_line
from crownhead.cli.records import record_json
from crownhead.cli.status import Status
from crownhead.cli.workers import Workers
from crownhead.coach.judge import DEEP, Judge, Look, finish
from crownhead.coach.review.report import Review, review_game
from crownhead.coach.review.search import Search
from crownhead.coach.review.sharing import shared
from crownhead.engine.player import Engine
from crownhead.pdn.tree import Record
from crownhead.pdn.writer import write_pdn
from crownhead.rules.position import Side

FEW = 4  # games for each core. With fewer, the cores work together on each deep review
QUEUED = 2  # searches for each worker, so that it has the next in hand


class Request(NamedTuple):
    deep: bool
    json: bool


def add_arguments(parser: ArgumentParser) -> None:
    add_files(parser)
    add_shared(parser)
    parser.add_argument("--deep", action="store_true", help="search much further, for strong players' games")


def run(options: Namespace) -> Status:
    request = Request(options.deep, options.json)
    with running(options, options.files) as batch:
        for text in _reviews(batch, request):
            batch.write(text)
    return batch.status


def _reviews(batch: Batch, request: Request) -> Iterator[str]:
    games, few = batch.games(), FEW * batch.workers.jobs
    first = list(islice(games, few))
    if request.deep and len(first) < few:
        return (_written(request, game.record, _reviewed_together(batch, game)) for game in first)
    return batch.each_game(partial(_reviewed, request), chain(first, games))


def _reviewed(request: Request, given: FileGame) -> str:
    game = given.record.game
    return _written(request, given.record, review_game(game, request.deep) if game.moves else None)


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


def _written(request: Request, record: Record, review: Review | None) -> str:
    if request.json:
        return json_line(record_json(record) | {"review": review and _review_json(review)})
    return write_pdn(review.annotated(record) if review else record)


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
