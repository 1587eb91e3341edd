"""Choosing the moves that were played, from among those that a game's words only speak of."""

from typing import NamedTuple

from crownhead.pdn.tokens import ENDORSED, LETTERS, LIKELY, NAMED, SURE, Item, RawGame, Token, kind_of, span_of
from crownhead.pdn.written_moves import MoveReader
from crownhead.rules.position import Move, Position

_MOST_READINGS = 8  # followed at once
_MOST_OFFERS = 20  # of a solution
_WRONG_NUMBER = -30
_MID_PHRASE = -5  # for leaving the game, or coming back to it, with no word to mark the place


class _Reading(NamedTuple):
    position: Position
    ply: int
    numbering: int | None  # what the printed move numbers add to our own
    playing: bool  # whether the last move was played


# A reading's score, and the last of its played moves: a key of `steps`, which chains them without nesting them.
_Trail = tuple[int, int]


def unplayed_moves(reader: MoveReader, start: Position, ply: int, items: list[Item], first: int = 0) -> set[int]:
    """The indexes of the moves that are no part of the game, which does not start before `first`.

    Each move is played or passed over. The reading that wins plays most of those that look played, in step with their
    numbers, and fewest of those that look merely named. A reading ends at a sure move that it cannot play.
    """
    raw = reader.raw
    places = [index for index, item in enumerate(items) if span_of(item)[0] in raw.leans]
    setup = next((index for index, item in enumerate(items) if kind_of(item) == "setup"), len(items))
    waiting: dict[int, dict[_Reading, _Trail]] = {first: {_Reading(start, ply, None, True): (0, 0)}}
    steps = [(0, 0, 0)]  # the step before, and the items that this one plays
    best = (-SURE, 0, 0)  # a score, where its reading ended, and its last step

    def offer(index: int, reading: _Reading, score: int, step: int) -> None:
        readings = waiting.setdefault(index, {})
        if reading not in readings or readings[reading][0] < score:
            readings[reading] = score, step

    for index in range(first, setup):
        readings = waiting.pop(index, {})
        item = items[index]
        lean = raw.leans.get(span_of(item)[0])
        number = _number(raw, items, index) if lean else None
        for reading, (score, step) in sorted(readings.items(), key=lambda pair: -pair[1][0])[:_MOST_READINGS]:
            if not lean:
                offer(index + 1, reading, score, step)
                continue
            moves, after = reader.options(reading.position, items, index)
            if isinstance(item, Token) and not moves and lean.weight != NAMED:  # a variation of one move
                steps.append((step, index, after))
                offer(after, reading, score, len(steps) - 1 if reading.playing else step)
                continue
            turning = 0 if lean.heads_phrase else _MID_PHRASE
            if lean.weight != SURE and (index != first or not first):
                offer(index + 1, reading._replace(playing=False), score + turning * reading.playing, step)
            elif not moves:
                best = max(best, (score, index, step))
            if lean.weight == LIKELY and turning and not reading.playing:
                continue  # to pick up again after a missing move would be to make up a game
            numbering = reading.numbering if number is None else number - reading.ply // 2
            gain = lean.weight + turning * (not reading.playing)
            gain += _WRONG_NUMBER * (reading.numbering not in (None, numbering))
            steps.append((step, index, after))
            for move in moves:
                played = _Reading(reading.position.after(move, reader.rules.board), reading.ply + 1, numbering, True)
                offer(after, played, score + gain, len(steps) - 1)

    _, end, step = max([best, *((score, setup, step) for score, step in waiting.get(setup, {}).values())])
    unplayed = {index for index in places if index < end or raw.leans[span_of(items[index])[0]].weight == NAMED}
    while step:
        step, index, after = steps[step]
        unplayed.difference_update(range(index, after))
    return unplayed


def rival_solutions(reader: MoveReader, start: Position, items: list[Item], unplayed: set[int]) -> list[int]:
    """If the words offer different first moves for a problem, the indexes of those with the best claim."""
    leans = {index: lean for index, item in enumerate(items) if (lean := reader.raw.leans.get(span_of(item)[0]))}
    played = [index for index in leans if index not in unplayed]
    offers = [(lean.claim, index) for index, lean in leans.items() if lean.claim is not None][:_MOST_OFFERS]
    claims: dict[Move, tuple[int, int]] = {}
    for claim, index in offers:
        if index in played[1:]:  # what was taken to go on with a line may as well start another
            rest = [items[other] for other in played if other >= index]
            if (
                len(rest) < 2
                or not reader.line(start, rest)[1]
                or (claim < ENDORSED and leans[played[0]].weight == SURE)
            ):
                continue
            if claim < ENDORSED:
                claim = leans[played[0]].claim or 0  # only a word such as "solution" can part them
        for move in reader.options(start, items, index)[0][:1]:
            if move not in claims or claim > claims[move][0]:
                claims[move] = claim, index
    best = max(claims.values(), default=(0, 0))[0]
    rivals = sorted(index for claim, index in claims.values() if claim == best)
    return rivals if len(claims) > 1 and rivals != played[:1] else []


def with_prose(raw: RawGame, items: list[Item], unplayed: set[int]) -> list[Item]:
    """The items, with each stretch of words and unplayed moves as one token of prose."""
    merged: list[Item] = []
    floor = raw.start
    for index, item in enumerate(items):
        start, end = span_of(item)
        kind = kind_of(item)
        goes_on = bool(merged) and kind_of(merged[-1]) == "prose"
        is_words = kind == "stray" and (goes_on or LETTERS.search(raw.text, start, end))
        if index in unplayed or is_words or (goes_on and _trails(raw.text, kind, floor, start)):
            number = raw.number_before(start, floor) if index in unplayed else None
            start = span_of(merged.pop())[0] if goes_on else number.start() if number else start
            merged.append(Token("prose", start, end + (kind != "stray" and raw.text.startswith(".", end))))
        else:
            merged.append(item)
        floor = end
    return merged


def _trails(text: str, kind: str, floor: int, start: int) -> bool:
    """Whether a sign belongs to the unplayed move or the word before it."""
    return kind in ("mark", "forced", "marker", "verdict") and "\n" not in text[floor:start]


def _number(raw: RawGame, items: list[Item], index: int) -> int | None:
    number = raw.number_before(span_of(items[index])[0], span_of(items[index - 1])[1] if index else raw.start)
    return int(number[1]) if number else None
