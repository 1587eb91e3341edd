"""When a miss comes back, by the FSRS model of memory.

The page fetches `fsrs`, and the standard modules that only it needs, when it is first asked for.
"""

from functools import lru_cache

from crownhead.records.practice import Exercise, PracticeLog


@lru_cache(maxsize=4096)
def due_day(tries: tuple[tuple[int, bool], ...]) -> int:
    """The day for the next try, given the days of the earlier ones in order, and whether each was right."""
    from datetime import UTC, datetime

    from fsrs import Card, Rating, Scheduler

    # With no learning steps a miss waits for the next day, by when its answer is no longer fresh in mind.
    scheduler, card = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False), Card(card_id=0)
    for day, right in tries:
        when = datetime.fromtimestamp(day * 86_400, UTC)
        card, _ = scheduler.review_card(card, Rating.Good if right else Rating.Again, when)
    return int(card.due.timestamp()) // 86_400 if tries else 0


def schedule(log: PracticeLog) -> list[tuple[int, Exercise]]:
    """Every miss with its day, the soonest first."""
    return sorted((due_day(tuple(sorted(log.tries.get(key, {}).items()))), each) for key, each in log.missed.items())
