"""A cache for objects that change as they work, which threads therefore cannot share."""

from _thread import _local  # `threading.local`, without the import that the page would wait for
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def per_thread(maxsize: int | None = None) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """As `lru_cache`, with a cache for each thread, which ends with it."""

    def decorate(make: Callable[P, T]) -> Callable[P, T]:
        class Own(_local):
            def __init__(self) -> None:
                self.make: Callable[..., T] = lru_cache(maxsize)(make)

        own = Own()
        return wraps(make)(lambda *args, **named: own.make(*args, **named))

    return decorate
