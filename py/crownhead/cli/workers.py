"""Sharing work among processes. The answers come in order, so the output is the same with any number of them.

Each process has a pipe of its own, which a thread tends. The standard pools share one pipe under a lock, and can hang
when they are stopped while a large answer is on its way, as at Ctrl+C or a closed pipe.
"""

import multiprocessing
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain, islice
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import TypeVar, cast

from crownhead.cli.status import CommandError
from crownhead.text import language, say, use_language

T = TypeVar("T")
R = TypeVar("R")

_SWITCH = 0.0005  # seconds that a thread may wait for the interpreter, while its process waits for a task


class Workers(ExitStack):
    """They start when there is work for more than one, and are ended with the `with` block."""

    def __init__(self, jobs: int) -> None:
        super().__init__()
        self.jobs = jobs
        self._idle: SimpleQueue[Connection] = SimpleQueue()
        self._threads: ThreadPoolExecutor | None = None

    def start(self, count: int) -> None:
        if self._threads:
            return
        self._threads = ThreadPoolExecutor(count)
        self.callback(self._threads.shutdown, cancel_futures=True)
        self.callback(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(_SWITCH)
        context = multiprocessing.get_context("spawn")  # which every system has
        for _ in range(count):
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=[theirs, language()], daemon=True)
            with _interrupts_held():
                process.start()
                self.callback(process.kill)
            theirs.close()
            self._idle.put(ours)

    def submit(self, work: Callable[[T], R], task: T) -> Future[R]:
        assert self._threads
        return self._threads.submit(self._ask, work, task)

    def map(self, work: Callable[[T], R], tasks: Iterable[T], ahead: int) -> Iterator[tuple[T, R]]:
        """At most `ahead` tasks for each worker are in hand, so memory is flat however slowly the answers are taken."""
        tasks = iter(tasks)
        first = list(islice(tasks, self.jobs))
        count, tasks = len(first), chain(first, tasks)
        if count < 2:
            yield from ((task, work(task)) for task in tasks)
            return
        self.start(count)
        submitted = ((task, self.submit(work, task)) for task in tasks)
        waiting = deque(islice(submitted, ahead * count))
        while waiting:
            task, future = waiting.popleft()
            yield task, future.result()
            waiting += islice(submitted, 1)

    def _ask(self, work: Callable[[T], R], task: T) -> R:
        pipe = self._idle.get()
        try:
            pipe.send((work, task))
            return cast("R", pipe.recv())
        except (EOFError, OSError):
            raise CommandError(say("cli.worker_died")) from None
        finally:
            self._idle.put(pipe)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Ctrl+C waits until the end of this. A process that is started here inherits the mask, and never hears it."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # its own start would lift the mask
    caught: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, _: caught.append(number))  # another thread may take it
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        signal.signal(signal.SIGINT, handler)
    if caught:
        signal.raise_signal(signal.SIGINT)


def _serve(pipe: Connection, tag: str) -> None:
    """Until the other end closes, so that no worker outlives the command."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    use_language(tag)
    with suppress(EOFError, ConnectionError):
        while True:
            work, task = pipe.recv()
            pipe.send(work(task))
