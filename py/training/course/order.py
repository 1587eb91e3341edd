"""Each game's lessons, in the order of its tradition. docs/lessons.md names the books."""

from crownhead import Rules
from crownhead.coach.course.tasks import read_task

_TRAPS = "opening_traps bait safe_move"
_RUSSIAN_SHOTS = "two_for_one three_for_two lyubki sieve breather {} give_king catch_king turkish forcing"
_RUSSIAN_DEVICES = "column back_row breakthrough outpost rozhon fork_lock freeze"
_RUSSIAN_ENDINGS = "opposition swap_down king_two_men throwback raspor stolbnyak loop long_diagonal triangle"
_FLYING = {
    "shots": "two_for_one three_for_two give_king catch_king forcing",
    "openings": _TRAPS,
    "formations": "column back_row breakthrough outpost freeze",
    "endings": "opposition swap_down king_two_men loop long_diagonal triangle",
}
_ORDERS = {
    "english": {
        "first_endings": "opposition the_move safe_corner two_kings three_kings_two swap_down",
        "shots": "two_for_one three_for_two squeeze steal fork breeches slip double_corner rebound in_and_out forcing",
        "classic_endings": "first_position",
        "openings": _TRAPS,
        "formations": "back_row breakthrough outpost hold freeze",
        "hard_endings": "bridge paynes_draw",
    },
    "international": {
        "shots": "two_for_one three_for_two majority",
        "named_shots": "haarlem philippe royal ricochet bomb heel napoleon raphael",
        "tricks": "stick give_king catch_king turkish",
        "openings": _TRAPS,
        "formations": "column breakthrough outpost hold freeze fork_lock",
        "endings": "opposition swap_down king_two_men tric_trac loop",
    },
    "russian": {
        "shots": _RUSSIAN_SHOTS.format("crown_and_jump"),
        "openings": _TRAPS,
        "formations": _RUSSIAN_DEVICES,
        "endings": _RUSSIAN_ENDINGS,
    },
    "brazilian": {
        "shots": _RUSSIAN_SHOTS.format("majority"),
        "openings": _TRAPS,
        "formations": _RUSSIAN_DEVICES,
        "endings": _RUSSIAN_ENDINGS,
    },
    "italian": {
        "first_endings": "opposition the_move safe_corner two_kings swap_down",
        "shots": "two_for_one three_for_two majority forcing",
        "openings": _TRAPS,
        "formations": "back_row breakthrough outpost hold freeze",
    },
    "pool": _FLYING,
    "spanish": {
        "shots": "two_for_one three_for_two majority give_king catch_king forcing",
        "openings": "opening_traps safe_move",
        "formations": "back_row breakthrough freeze",
        "endings": _FLYING["endings"],
    },
    "czech": _FLYING | {"formations": "column back_row breakthrough freeze"},
}


def order_of(rules: Rules) -> dict[str, list[str]]:
    """The lessons of each chapter."""
    return {chapter: names.split() for chapter, names in _ORDERS[rules.variant].items()}


_FIRST_POSITION = (
    "10-6 5-1 14-10 1-5 6-1 5-9 10-15 9-5 15-18 5-9 1-5 9-6 18-15 21-17 5-1 6-2 15-18 2-7 1-6 17-13 18-14 7-3 6-2 3-8 "
    "2-7 8-3 7-11 3-7 11x2"
)
# Examples that every player of the game knows.
TRADITIONAL = {
    ("english", "first_position"): read_task(Rules(), f"convert\tB:WK5,21:BK10,K14\t\t{_FIRST_POSITION}\t\t"),
    ("international", "haarlem"): read_task(
        Rules("international"), "win\t\t32-28 18-23 37-32\t23-29 34x23 17-22 28x17 19x26\t\t"
    ),
}
