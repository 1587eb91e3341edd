"""A played game as it is stored. docs/formats.md describes the format."""

from typing import Any

from crownhead.clock import Clock
from crownhead.engine.levels import LEVELS
from crownhead.game import Game, Outcome, Reason
from crownhead.openings import deck
from crownhead.rules.position import Side
from crownhead.rules.variants import FMJD_BRAZILIAN, VARIANTS, Rules
from crownhead.store.played_game import PlayedGame
from crownhead.store.stored import STATE, StoredDataError, check_version, field, list_field
from crownhead.text import say

# A game is written in the lowest version that holds it, which earlier releases can then read.
PLAIN_VERSION, FAR_VERSION, VERSION = 1, 2, 3  # below 3, a Brazilian game has the FMJD's draws


def newest_version(store: str, key: str, value: dict[str, Any]) -> int:
    """The newest that this release writes in a value's place. Games of any version take turns on the board."""
    return VERSION if (store, key) == (STATE, "game") else int(value["version"])


def write_game(played: PlayedGame) -> dict[str, Any]:
    game, clock, far = played.game, played.clock, played.far_part()
    return {
        "version": VERSION if game.rules == VARIANTS["brazilian"] else FAR_VERSION if far else PLAIN_VERSION,
        **({"far": far} if far else {}),
        **({} if played.helps is None else {"helps": sorted(played.helps)}),
        **({"friends": {side.value: name for side, name in played.friends.items()}} if played.friends else {}),
        "key": played.key,
        "started": played.started,
        "updated": played.updated,
        "seed": played.seed,
        "variant": game.rules.variant,
        "house_rules": list(game.rules.house_rules),
        "fen": game.start_fen,
        "ballot": played.ballot,
        "computer": played.computer and {"side": played.computer.value, "level": played.level},
        "remote": played.remote and played.remote.value,
        "moves": [str(move) for move in game.moves],
        "ending": _write_ending(played.declared),
        "undone": [str(move) for move in reversed(played.undone)],
        "undone_ending": _write_ending(played.undone_ending),
        "clock": clock
        and {
            "base": clock.base,
            "increment": clock.increment,
            "used": clock.used,
            **{side.value: [reading[side] for reading in clock.readings] for side in Side},
        },
    }


def read_game(stored: object) -> PlayedGame:
    """Replay a stored game through the rules. Raises StoredDataError, and nothing else."""
    data = check_version(stored, VERSION)
    try:
        return _read_game(data)
    except ValueError as error:
        raise StoredDataError(str(error)) from error


def _read_game(data: dict[str, Any]) -> PlayedGame:
    house_rules = dict.fromkeys(list_field(data, "house_rules", str), True)
    rules = Rules.with_house_rules(field(data, "variant", str), house_rules)
    if rules.variant == "brazilian" and data["version"] <= FAR_VERSION:
        rules = FMJD_BRAZILIAN
    game = Game(rules, field(data, "fen", str))
    if "far" in data:
        return _read_far_game(data, game)
    played = PlayedGame(
        game, key=field(data, "key", str), started=field(data, "started", int), seed=field(data, "seed", int)
    )
    played.updated = field(data, "updated", int)
    if data.get("computer") is not None:
        computer = field(data, "computer", dict)
        played.computer, played.level = Side(field(computer, "side", str)), field(computer, "level", int)
        _require(1 <= played.level <= len(LEVELS), "level")
    if data.get("remote") is not None:
        played.remote = Side(field(data, "remote", str))
    if "helps" in data:
        played.helps = frozenset(list_field(data, "helps", str))
    if "friends" in data:
        played.friends = {side: field(field(data, "friends", dict), side, str) for side in Side}
    if data.get("ballot") is not None:
        played.ballot = field(data, "ballot", int)
        _require(played.ballot in deck(), "ballot")

    undone = list_field(data, "undone", str)
    for move in list_field(data, "moves", str) + undone:
        game.play(move)
    undone_ending = _read_ending(data, "undone_ending")
    if undone_ending:
        played.declare(undone_ending)  # to check that it can be redone
        game.resume()
    played.undone, played.undone_ending = [game.undo() for _ in undone], undone_ending
    if ending := _read_ending(data, "ending"):
        played.declare(ending)
    if data.get("clock") is not None:
        played.clock = _read_clock(field(data, "clock", dict), played.ply + len(played.undone))
    return played


def _read_far_game(data: dict[str, Any], start: Game) -> PlayedGame:
    """Its moves and its ending follow from its logs."""
    from crownhead.correspondence.game import read_far_game

    side = Side(field(data, "remote", str)).other
    played = read_far_game(start, side, field(data, "far", dict), field(data, "started", int))
    played.updated = field(data, "updated", int)
    _require(played.key == data.get("key"), "key")
    return played


def _read_clock(data: dict[str, Any], plies: int) -> Clock:
    clock = Clock(field(data, "base", int), field(data, "increment", int))
    clock.used = field(data, "used", int)
    dark, light = (list_field(data, side, int) for side in Side)
    _require(len(dark) == len(light) > plies, "clock")
    clock.readings = [dict(zip(Side, pair, strict=True)) for pair in zip(dark, light, strict=True)]
    return clock


def _write_ending(ending: Outcome | None) -> dict[str, str | None] | None:
    return ending and {"winner": ending.winner and ending.winner.value, "reason": ending.reason.value}


def _read_ending(data: dict[str, Any], name: str) -> Outcome | None:
    if data.get(name) is None:
        return None
    ending = field(data, name, dict)
    winner = None if ending.get("winner") is None else Side(field(ending, "winner", str))
    return Outcome(winner, Reason(field(ending, "reason", str)))


def _require(condition: bool, name: str) -> None:
    if not condition:
        raise StoredDataError(say("stored.bad_field", name=name))
