"""When a miss comes back, by the FSRS model of memory.

The page fetches `fsrs`, and the standard modules that only it needs, when it is first asked for.
"""

from functools import lru_cache
from itertools import accumulate

from crownhead.store.practice import Exercise, PracticeLog

FIRST_DAY = 20_000  # in 2024, before any release: an earlier one is from a clock that had been reset


@lru_cache(maxsize=4096)
def due_day(tries: tuple[tuple[int, bool], ...]) -> int:
    """The day for the next try, given the days of the earlier ones in order, and whether each was right."""
    from datetime import UTC, datetime

    from fsrs import Card, Rating, Scheduler

    # With no learning steps a miss waits for the next day, by when its answer is no longer fresh in mind.
    scheduler = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    card = Card(card_id=0, due=datetime.fromtimestamp(0, UTC))
    for day, right in tries:
        when = datetime.fromtimestamp(day * 86_400, UTC)
        card, _ = scheduler.review_card(card, Rating.Good if right else Rating.Again, when)
    return int(card.due.timestamp()) // 86_400


def schedule(log: PracticeLog, today: int) -> list[tuple[int, Exercise]]:
    """Every miss with its day, the soonest first."""
    return sorted(
        (due_day(_credible(log.tries.get(key, {}), today)), miss.exercise) for key, miss in log.missed.items()
    )


def _credible(tries: dict[int, bool], today: int) -> tuple[tuple[int, bool], ...]:
    """No try can be later than the next, or than today. Where a clock was wrong, this errs towards coming back soon."""
    days = [today + 1 if day < FIRST_DAY <= today else day for day in tries]
    if days and days[-1] > today and today not in tries:
        return ()  # it is due at once, since nothing tells how long ago it was tried
    latest = list(accumulate(reversed(days), min, initial=today))[:0:-1]
    return tuple(zip(latest, tries.values(), strict=True))
