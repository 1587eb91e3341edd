"""The games that are kept, in a form that is quick to list and search. docs/formats.md describes what is stored."""

import json
import re
import time
from binascii import a2b_base64, b2a_base64, crc32
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from hashlib import sha256
from itertools import repeat
from operator import attrgetter, is_
from struct import Struct, pack
from typing import Annotated, Any, NamedTuple, TypedDict
from unicodedata import normalize

from crownhead.engine.levels import LEVELS
from crownhead.notation.fen import write_fen
from crownhead.pdn.limits import OVERSIZE, PdnError
from crownhead.pdn.tree import DRAWN, FIRST_WINS, SECOND_WINS, UNFINISHED, Record, result_of
from crownhead.pdn.writer import write_record
from crownhead.rules.position import Position, Side
from crownhead.rules.variants import Rules
from crownhead.store.codec import Via
from crownhead.store.played_game import PACE, PlayedGame
from crownhead.store.rated import DatedResult, Result, latest, result_for_rating
from crownhead.store.saved_game import read_game
from crownhead.store.slot import Format, Slot, Stored
from crownhead.store.stored import IMPORTED, PLAYED, STUDIES, StoredDataError, bad_field
from crownhead.text import ENGLISH, language, say, separated, speaking

RESULTS = FIRST_WINS, DRAWN, SECOND_WINS, UNFINISHED
PLAYER_RESULTS = "won", "drawn", "lost"
PLAYER_TAGS = {Side.DARK: ("Black", "Nero"), Side.LIGHT: ("White", "Bianco")}

_POSITION = Struct("<QQQ?").pack
CHECKSUM = 4  # bytes a position
_ACCENTS = re.compile("[\u0300-\u036f]")
# Unicode does not take these apart.
_FOLDED = str.maketrans(dict(zip("øłđðħŧŋı’‘ʼ—", "olddhtni'''-", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"})
_COLONS = re.compile(r'(\{[^}]*\}|"[^"]*")|:')  # a comment or a FEN, or else a capture's sign
_UNSEARCHED = ("FEN", "GameType", "SetUp", "Setup")


class KeptRecord(TypedDict):
    """An imported game or a study as it is stored: its PDN, and enough to list it without replaying it."""

    updated: int
    number: int
    pdn: str
    variant: str
    house_rules: tuple[str, ...]
    tags: dict[str, str]
    result: Annotated[str, RESULTS]
    fen: str
    trail: Annotated[bytes, Via(str, a2b_base64, lambda trail: b2a_base64(trail, newline=False).decode())]


KEPT_RECORD = Format(KeptRecord)
OPEN_IMPORT = Slot("import", str, field="name")
"""The name of a file, for as long as it is being imported or restored."""


class Friend(NamedTuple):
    """One who is far away, and meets the player through relays."""

    side: Side
    name: str  # as they gave it, if they did
    joined: bool
    settled: bool
    waits: str  # for a "move" or an "answer" of the player's, if for either


class Standing(NamedTuple):
    """What a result against the computer is counted under."""

    variant: str
    house_rules: tuple[str, ...]
    level: int
    result: str


class Entry(NamedTuple):
    """A game as the list knows it, in no language. A change here needs a new version in store/summaries.py."""

    store: str
    key: str
    order: tuple[bool, int, int, str]  # those in which a friend waits, then the newest, and then as in their file
    tags: dict[str, str]
    fen: str  # the last position
    trail: bytes  # a checksum of each position of the main line
    checksum: int  # of the stored value, unless the rest is quick to make again
    rules: Rules
    computer: Side | None = None
    friend: Friend | None = None
    names: tuple[str, ...] = ()  # of two at one board, Dark's first, if either gave one
    result: str = UNFINISHED
    is_from_start: bool = True
    level: int = 0  # of the computer, if it played, or PACE
    player_result: str = ""  # against it, one of PLAYER_RESULTS. A game given up before its first move has none
    by_link: bool = False
    collection: str = ""  # the import that brought it: a file's name, or else "@" and the time
    from_file: bool = False
    source: str | None = None  # a digest of what was imported
    chosen: bool = False  # the player chose its rules
    for_rating: Result | None = None

    @property
    def plies(self) -> int:
        return len(self.trail) // CHECKSUM - 1

    @property
    def opponent(self) -> Side | None:
        """The side that the player here plays against, if there is one."""
        return self.friend.side if self.friend else self.computer

    @property
    def winner(self) -> Side | None:
        return winner_of(self.result, self.rules)

    @property
    def updated(self) -> int:
        return -self.order[1]

    @property
    def awaits_player(self) -> bool:
        return not self.order[0]


class WholeEntry(Entry):
    """An entry with its game."""

    stored: Stored

    @classmethod
    def of(cls, entry: Entry, stored: Stored) -> "WholeEntry":
        whole = cls._make(entry)
        whole.stored = stored
        return whole

    def record(self) -> Record:
        """The whole game. Raises StoredDataError."""
        if self.store == PLAYED:
            return record_of_played(read_game(self.stored))
        return read_record(self.stored["pdn"])

    def pdn(self) -> str:
        return write_record(self.record()) if self.store == PLAYED else str(self.stored["pdn"])


def winner_of(result: str, rules: Rules) -> Side | None:
    return {FIRST_WINS: rules.first, SECOND_WINS: rules.first.other}.get(result)


def read_record(pdn: str) -> Record:
    """The one game in text that we wrote. Raises StoredDataError."""
    from crownhead.pdn.reader import read_pdn  # it is slow to import, and listing games does not need it

    try:
        records = read_pdn(OVERSIZE + pdn)  # version 1 stored long games without the remark
    except PdnError as error:
        raise StoredDataError(str(error)) from error
    if len(records) != 1:
        raise bad_field("pdn")
    if records[0].problems:
        raise StoredDataError(records[0].problems[0])
    return records[0]


def record_of_played(played: PlayedGame) -> Record:
    return Record.of_game(played.game, _played_tags(played))


@speaking(ENGLISH)
def player_against_computer(record: Record) -> Side | None:
    """The player's side, if the tags are those of a game played here against the computer."""
    names = {side: record.tags.get(PLAYER_TAGS[side][0], "") for side in Side}
    computer = say("games.computer", level="")
    return next((s for s in Side if names[s] == say("games.player") and names[s.other].startswith(computer)), None)


def computer_level(record: Record) -> int | None:
    """The computer's whole level, if the tags are those of a game played here against it."""
    player = player_against_computer(record)
    level = record.tags[PLAYER_TAGS[player.other][0]].rpartition(" ")[2].partition(".")[0] if player else ""
    return int(level) if level.isdecimal() and len(level) <= 2 else None


@speaking(ENGLISH)
def _played_tags(played: PlayedGame) -> dict[str, str]:
    try:
        date = "{}.{:02}.{:02}".format(*time.localtime(played.started // 1000))
    except (OverflowError, OSError, ValueError):
        date = "????.??.??"
    tags = {"Event": say("games.event"), "Date": date}
    for side in (played.game.rules.first, played.game.rules.first.other):
        name = say("games.computer", level=played.strength) if side is played.computer else say("games.player")
        tags[PLAYER_TAGS[side][0]] = (
            name if played.computer else (played.names or played.friends).get(side) or side.label
        )
    return tags


def tags_as_shown() -> dict[str, str]:
    """The tags of a game played here are stored in English, and shown in the player's language, with the character."""
    return _own_tags(language())


@cache
def _own_tags(tag: str) -> dict[str, str]:
    def said() -> list[str]:
        return [say("games.event"), say("games.player"), *(side.label for side in Side)]

    numbers = [level.number for level in LEVELS]
    paces = [tenths / 10 for tenths in range(10, 10 * len(LEVELS) + 1)]  # these always have a decimal point
    with speaking(ENGLISH):
        stored = [*said(), *(say("games.computer", level=number) for number in (*numbers, *paces))]
    with speaking(tag):
        characters = (say("play.level", name=say(f"levels.nickname_{number}"), number=number) for number in numbers)
        paced = (say("play.level", name=say(f"levels.nickname_{PACE}"), number=separated(pace)) for pace in paces)
        return dict(zip(stored, [*said(), *characters, *paced], strict=True))


def fingerprint(pdn: str) -> str:
    """The same for the same game, whatever the order of its tags. It is an imported game's key."""
    header, _, moves = pdn.removeprefix(OVERSIZE).partition("\n\n")
    if ":" in moves:  # Russian captures were once written with x, and such a game keeps its key
        moves = _COLONS.sub(lambda found: found[1] or "x", moves)
    return sha256("\n".join([*sorted(header.split("\n")), moves]).encode(errors="replace")).hexdigest()[:24]


def write_kept(record: Record, pdn: str, updated: int, number: int = 0) -> Stored:
    line = record.root.line()
    kept = KeptRecord(
        updated=updated,
        number=number,
        pdn=pdn,
        variant=record.rules.variant,
        house_rules=record.rules.house_rules,
        tags={name: value for name, value in record.tags.items() if name not in _UNSEARCHED},
        result=record.result,
        fen=write_fen(line[-1].position, record.rules),
        trail=trail_of([node.position for node in line]),
    )
    return KEPT_RECORD.write(kept)


def read_entry(store: str, key: str, stored: Any) -> WholeEntry:
    """Raises StoredDataError, and nothing else."""
    if store == PLAYED:
        return WholeEntry.of(played_entry(key, read_game(stored), checksum_of(stored)), stored)
    kept = KEPT_RECORD.read(stored)
    try:
        rules = listed_rules(kept["variant"], *kept["house_rules"])
    except ValueError as error:
        raise StoredDataError(str(error)) from error
    listed = (True, -kept["updated"], kept["number"], key), kept["tags"], kept["fen"], kept["trail"]
    file, source = stored.get("collection"), stored.get("source")
    entry = Entry(
        store,
        key,
        *listed,
        checksum_of(stored) if store == STUDIES else 0,
        rules,
        result=kept["result"],
        is_from_start=kept["trail"].startswith(_start_of(rules)),
        collection=str(file or f"@{kept['updated']}") if store == IMPORTED else "",
        from_file=bool(file),
        source=None if source is None else str(source),
        chosen=bool(stored.get("chosen")),
    )
    return WholeEntry.of(entry, stored)


def checksum_of(stored: object) -> int:
    return crc32(json.dumps(stored).encode())


def played_entry(key: str, played: PlayedGame, checksum: int) -> Entry:
    game, far, friend = played.game, played.pairing, None
    if (side := played.remote) and side in played.names:
        waits = "" if not played.awaits_player else "answer" if game.outcome or game.turn is side else "move"
        friend = Friend(side, far.friend_name, bool(far.friend), far.settled, waits)
    player_result = ""
    if played.computer and played.begun and (outcome := game.outcome):
        player_result = "drawn" if not outcome.winner else "lost" if outcome.winner is played.computer else "won"
    return Entry(
        PLAYED,
        key,
        (not played.awaits_player, -played.updated, 0, key),
        _played_tags(played),
        game.fen,
        trail_of(game.positions),
        checksum,
        listed_rules(game.rules.variant, *game.rules.house_rules),
        played.computer,
        friend,
        tuple(played.friends[side] for side in Side) if played.friends else (),
        result_of(game.outcome, game.rules),
        game.positions[0] == game.rules.start,
        played.character,
        player_result,
        played.remote is not None,
        for_rating=result_for_rating(played),
    )


@cache
def _start_of(rules: Rules) -> bytes:
    return trail_of([rules.start])


@lru_cache(maxsize=32)
def listed_rules(variant: str, *house_rules: str) -> Rules:
    """One list, whichever draws a Brazilian game has."""
    return Rules.with_house_rules(variant, dict.fromkeys(house_rules, True))


def plain_words(text: str) -> str:
    """Text as it is searched: with no capitals or accents, and with o for ø and the like."""
    text = text.replace("·", " ").replace("–", "-")  # every row has these, and most have nothing else beyond ASCII
    return text.lower() if text.isascii() else _ACCENTS.sub("", normalize("NFKD", text.casefold())).translate(_FOLDED)


def trail_of(positions: Sequence[Position]) -> bytes:
    dark, light, kings, turns = zip(*positions, strict=True)
    sums = map(crc32, map(_POSITION, dark, light, kings, map(is_, turns, repeat(Side.LIGHT))))
    return pack(f"<{len(positions)}I", *sums)


def collections_of(entries: Sequence[Entry]) -> list[tuple[Entry, int]]:
    """The first game of each, with its number of games."""
    names = list(map(attrgetter("collection"), entries))
    firsts = dict(zip(reversed(names), reversed(entries), strict=True))
    return [(firsts[name], count) for name, count in Counter(names).items() if name]


def latest_results(newest_first: Iterable[Entry]) -> list[DatedResult]:
    """Those that the ratings follow from."""
    return latest(
        (each.updated, each.key, each.rules.variant, result) for each in newest_first if (result := each.for_rating)
    )


def results_of(entries: Iterable[Entry]) -> Counter[Standing]:
    """Against the computer. A position that was set up proves nothing."""
    counts = Counter((each.rules, each.level, each.player_result) for each in entries if each.is_from_start)
    return Counter(
        {
            Standing(rules.variant, rules.house_rules, level, result): count
            for (rules, level, result), count in counts.items()
            if result
        }
    )
