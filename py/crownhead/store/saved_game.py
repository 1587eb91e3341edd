"""A played game as it is stored, on the board and in the library. docs/formats.md describes the format."""

from contextlib import suppress
from typing import Annotated, NamedTuple, NotRequired, TypedDict

from crownhead.clock import Clock
from crownhead.engine.levels import LEVELS
from crownhead.game import Game, Outcome, Reason
from crownhead.openings import deck
from crownhead.rules.position import Side
from crownhead.rules.variants import FMJD_BRAZILIAN, VARIANTS, Rules
from crownhead.store.codec import IDENTITY, Via
from crownhead.store.played_game import UNSET, Log, Offer, Pairing, PlayedGame, UnaidedEnding
from crownhead.store.slot import Slot
from crownhead.store.stored import StoredDataError, bad_field

# A game is written in the lowest version that holds it, which earlier releases can then read.
PLAIN_VERSION, FAR_VERSION, VERSION = 1, 2, 3  # below 3, a Brazilian game has the FMJD's draws


class SavedComputer(NamedTuple):
    side: Side
    level: Annotated[int, range(1, len(LEVELS) + 1)]


class SavedEnding(NamedTuple):
    winner: Annotated[Side | None, IDENTITY]
    reason: Annotated[Reason, IDENTITY]


class SavedFriends(NamedTuple):
    dark: str
    light: str


class SavedClock(NamedTuple):
    base: int
    increment: int
    used: int
    dark: list[int]  # the time left at each ply
    light: list[int]


_Ending = Annotated[Outcome, Via(SavedEnding, Outcome._make, SavedEnding._make)]


class SavedGame(TypedDict):
    version: int
    far: NotRequired[Pairing]  # of a game through relays, whose moves and ending follow from it
    logs: NotRequired[dict[Side, Log]]  # of one by hand. Without them, its moves and its ending stand for them
    helps: NotRequired[frozenset[str]]
    unaided_ending: NotRequired[UnaidedEnding]
    # A release that does not know of it plays on at the whole level below.
    pace: NotRequired[Annotated[int, (UNSET, *range(10, 10 * len(LEVELS) + 1))]]
    offers: NotRequired[dict[Offer, int]]
    friends: NotRequired[SavedFriends]
    key: Annotated[str, IDENTITY]
    started: int
    updated: int
    seed: int
    variant: str
    house_rules: tuple[str, ...]
    fen: str
    ballot: Annotated[int, lambda number: number in deck()] | None
    computer: SavedComputer | None
    remote: Side | None
    moves: list[str]
    ending: _Ending | None
    undone: list[str]
    undone_ending: _Ending | None
    clock: SavedClock | None


def _save(played: PlayedGame) -> SavedGame:
    game, clock, far = played.game, played.clock, played.pairing
    saved: SavedGame = {
        "version": VERSION if game.rules == VARIANTS["brazilian"] else FAR_VERSION if far.secret else PLAIN_VERSION,
        "key": played.key,
        "started": played.started,
        "updated": played.updated,
        "seed": played.seed,
        "variant": game.rules.variant,
        "house_rules": game.rules.house_rules,
        "fen": game.start_fen,
        "ballot": played.ballot,
        "computer": SavedComputer(played.computer, played.level) if played.computer else None,
        "remote": played.remote,
        "moves": [str(move) for move in game.moves],
        "ending": played.declared,
        "undone": [str(move) for move in reversed(played.undone)],
        "undone_ending": played.undone_ending,
        "clock": None,
    }
    if far.secret:
        saved["far"] = far
    elif logs := played.further_logs:
        saved["logs"] = logs
    if clock:
        dark, light = ([reading[side] for reading in clock.readings] for side in Side)
        saved["clock"] = SavedClock(clock.base, clock.increment, clock.used, dark, light)
    if played.helps is not None:
        saved["helps"] = played.helps
    if played.unaided_ending:
        saved["unaided_ending"] = played.unaided_ending
    if played.pace is not None:
        saved["pace"] = played.pace
    if played.offers:
        saved["offers"] = played.offers
    if played.friends:
        saved["friends"] = SavedFriends(*(played.friends[side] for side in Side))
    return saved


def _replay(saved: SavedGame) -> PlayedGame:
    """Through the rules, which raise ValueError."""
    rules = Rules.with_house_rules(saved["variant"], dict.fromkeys(saved["house_rules"], True))
    if rules.variant == "brazilian" and saved["version"] <= FAR_VERSION:
        rules = FMJD_BRAZILIAN
    game = Game(rules, saved["fen"])
    played = PlayedGame(game, key=saved["key"], started=saved["started"], seed=saved["seed"])
    played.updated, played.ballot, played.helps = saved["updated"], saved["ballot"], saved.get("helps")
    played.computer, played.level = saved["computer"] or (None, 0)
    played.unaided_ending = saved.get("unaided_ending")
    if played.computer:
        played.pace, played.offers = saved.get("pace"), saved.get("offers", {})
    played.friends = dict(zip(Side, saved.get("friends", ()), strict=False))
    if "far" in saved:
        return _far_game(played, saved)
    for move in saved["moves"] + saved["undone"]:
        game.play(move)
    if undone_ending := saved["undone_ending"]:
        played.declare(undone_ending)  # to check that it can be redone
        game.resume()
    played.undone, played.undone_ending = [game.undo() for _ in saved["undone"]], undone_ending
    if ending := saved["ending"]:
        played.declare(ending)
    if clock := saved["clock"]:
        if not len(clock.dark) == len(clock.light) > played.ply + len(played.undone):
            raise bad_field("clock")
        played.clock = Clock(clock.base, clock.increment)
        played.clock.used = clock.used
        played.clock.readings = [
            dict(zip(Side, pair, strict=True)) for pair in zip(clock.dark, clock.light, strict=True)
        ]
    return _far_game(played, saved) if saved["remote"] else played


def _far_game(played: PlayedGame, saved: SavedGame) -> PlayedGame:
    from crownhead.correspondence.game import FarGame, with_friend  # start-up seldom needs it

    if not (remote := saved["remote"]):
        raise bad_field("remote")
    if "far" in saved:
        far = FarGame(played.game, remote.other, saved["far"], played.started)
        far.updated = played.updated
    elif (far := with_friend(played, remote, saved.get("logs"))).game.moves != played.game.moves:
        raise bad_field("logs")
    if far.key != played.key:
        raise bad_field("key")
    return far


GAME = Slot("game", Via(SavedGame, _replay, _save), version=VERSION, own="play")
"""The played game on the board."""
read_game, write_game = GAME.read, GAME.write


def readable_game(stored: object) -> PlayedGame | None:
    with suppress(StoredDataError):
        return read_game(stored)
    return None
