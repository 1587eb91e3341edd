"""Which of the moves among a game's words look played, and which are only spoken of. No rule of play is known here.

Moves with no word between them are a phrase. Each phrase is weighed by the sentence that it stands in, and
`main_line` then settles the doubtful ones by playing them.
"""

import re
from collections.abc import Iterator
from itertools import takewhile

from crownhead.pdn.printed.words import folded, words_for
from crownhead.pdn.tokens import (
    ENDORSED,
    LIKELY,
    MOVE,
    NAMED,
    SURE,
    Lean,
    RawGame,
    Token,
    opens_a_game,
    span_of,
)

_PREFERRING = words_for("preferring")
_SUPPOSING = words_for("supposing", "preferring")
_REJECTING = words_for("rejecting", "after")
_REFUTING = words_for("refuting")
_ENDORSING = words_for("endorsing")
_NARRATING = words_for("narrating", "endorsing")
_AND, _AFTER, _BUT = map(words_for, ("and", "after", "but"))
_SIDES = words_for("dark", "light", "either")
_VERDICTS = words_for("verdict", "and") | _SIDES
_LEADING_ON = _SUPPOSING | _REJECTING | words_for("leading", "and", "but")

_WORD = re.compile(r"\W*+([^\W\d_]++)(?![0-9])")
_FULL_STOP = re.compile(r"[.!?][\"”'’)]*$")
_STOP_AFTER_MOVE = re.compile(r"\.(?!\.)")
_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_MARK = re.compile(r"[!?*]*")
_SAID_OF_A_MOVE = 4  # words after it
_LONG_LINE = 60  # characters, from which a line was probably broken only for want of room


class _Phrase:
    def __init__(self, before: list[str], gap: str, numbered: bool) -> None:
        self.before = before  # the words since the last phrase of its sentence, as written
        self.after: list[str] = []
        self.heading: list[str] = []  # the sentence above, if it has no moves and leads up to these
        self.mark = ""  # on its first move
        self.gap = gap  # what parts it from whatever came before
        self.numbered = numbered
        self.starts: list[int] = []
        self.moves: list[str] = []
        self.since_number = 0  # moves
        self.weight = SURE
        self.supposed = False
        self.goes_on = False  # from moves that were played, within a sentence
        self.interrupts = False  # whether its sentence began with moves that were played


def weigh_moves(game: RawGame) -> None:
    """Fill in a game's `leans`, and make its `opening` of the moves that look played."""
    phrases: list[_Phrase] = []
    has_begun, has_position = False, game.is_set_up
    for sentence in _sentences(game):
        for index, phrase in enumerate(sentence):
            phrase.weight = _weight(phrase, sentence[index - 1] if index else None, first=not has_begun)
            if has_position and not has_begun and _is_refuted(phrase, sentence):
                phrase.weight, phrase.supposed = NAMED, True
            elif has_position and not has_begun and phrases and _PREFERRING.intersection(_plain(phrase.before)):
                phrase.weight, phrase.supposed = LIKELY, False  # better than a try that failed
            phrase.goes_on = index > 0 and sentence[index - 1].weight != NAMED
            has_begun |= phrase.weight != NAMED
            phrase.interrupts = index > 0 and not sentence[0].before and sentence[0].weight != NAMED
            phrases.append(phrase)
    position = next((token.start for token in game.tokens if token.kind == "position"), 0)
    for phrase in phrases:
        if phrase.starts[0] < position:  # in its caption
            phrase.weight, phrase.supposed = NAMED, True
    if not has_position and any(opens_a_game(phrase.moves[0]) for phrase in phrases):
        for phrase in phrases:  # a date, a time or a score above the game
            if len(phrase.moves) > 1 or phrase.numbered or opens_a_game(phrase.moves[0]):
                break
            phrase.weight = NAMED
    if all(phrase.weight == NAMED for phrase in phrases):
        fewest = 1 if has_position or game.tags else 3
        told = [phrase for phrase in phrases if len(phrase.moves) >= fewest and not phrase.supposed]
        if told := [phrase for phrase in told if has_position or opens_a_game(phrase.moves[0])]:
            max(told, key=lambda phrase: len(phrase.moves)).weight = LIKELY

    game.leans = {}
    for phrase in phrases:
        game.leans |= {start: Lean(phrase.weight, start == phrase.starts[0]) for start in phrase.starts}
        if has_position and not phrase.supposed and not phrase.goes_on:
            game.leans[phrase.starts[0]] = Lean(phrase.weight, True, _claim(phrase))
        if phrase.since_number == 3 and phrase.weight == LIKELY and phrase.after:
            game.leans[phrase.starts[-1]] = Lean(NAMED, True)  # 2. 6-10 17-13 11-16 was better
        elif phrase.weight == NAMED and _is_parenthesis(game.text, phrase):
            game.leans |= {start: Lean(LIKELY, start == phrase.starts[1]) for start in phrase.starts[1:]}
    played = [move for phrase in phrases if phrase.weight != NAMED for move in phrase.moves[:3]]
    # The game may begin within a sentence, and go on by itself.
    if played and not has_position and not opens_a_game(played[0]):
        played = next((phrase.moves for phrase in phrases if opens_a_game(phrase.moves[0])), [])[:1] + played
    game.opening = played[:3]


def _is_refuted(phrase: _Phrase, sentence: list[_Phrase]) -> bool:
    """Whether a try at a problem is said to fail, as in "6-10 is tempting" and "6-10? and White wins"."""
    after = _plain(phrase.after)
    # "and White loses" and ", but not 9-14" are about something else.
    if after and (after[0] in _VERDICTS or (after[0] in _BUT and phrase is not sentence[-1])):
        after = []
    clause = _plain(list(takewhile(lambda word: not word.endswith(":"), reversed(phrase.before))))
    before = list(takewhile(lambda word: word not in _ENDORSING, clause))
    is_queried = phrase.mark in ("?", "??") and bool(phrase.before or phrase.after)
    return is_queried or not _REFUTING.isdisjoint(before + after[:_SAID_OF_A_MOVE])


def _claim(phrase: _Phrase) -> int | None:
    """How strongly a phrase is put forward as a problem's solution, if at all."""
    words = _plain(phrase.heading + phrase.before)
    claim = ENDORSED * (not _ENDORSING.isdisjoint(words + _plain(phrase.after)[:_SAID_OF_A_MOVE]))
    claim += 2 * (phrase.weight == SURE) + (phrase.mark in ("!", "!!", "*"))
    claim -= not _BUT.isdisjoint(_plain(phrase.after))
    claim -= 8 * (phrase.mark in ("?", "??") or not _REFUTING.isdisjoint(words))
    return claim if claim or phrase.weight != NAMED or len(phrase.moves) > 1 else None


def _weight(phrase: _Phrase, previous: _Phrase | None, *, first: bool) -> int:
    """`previous` is the phrase before it in its sentence. `first` says that no move before it looks played."""
    before, after = _plain(phrase.before), _plain(phrase.after)
    count = len(phrase.moves)
    is_subject = bool(after) and after[0] not in _VERDICTS  # the sentence goes on to say something of these moves
    if not before and not previous:
        if not after:
            return SURE
        phrase.supposed = not _SUPPOSING.isdisjoint(after) or after[0] in ("loses", "or")
        by_itself = not first and bool(_BLANK_LINE.search(phrase.gap) or _STOP_AFTER_MOVE.match(phrase.gap))
        if by_itself and (phrase.supposed or is_subject):
            return NAMED
        if phrase.supposed and count <= 2 and not phrase.numbered and not first:
            return NAMED
        ends_game = _VERDICTS.issuperset(after) and not _AND.issuperset(after)
        if ends_game and (count > 1 or not by_itself):
            return SURE
        return LIKELY if first or ends_game or phrase.numbered or count > 1 else NAMED

    if previous and before and before[0] in _AND:  # "14-17 and after 22x13" tells on
        before = [word for word in before if word not in _AFTER]
    phrase.supposed = bool((_SUPPOSING | _REJECTING).intersection(before) or (previous and previous.supposed))
    if phrase.supposed or (previous and previous.weight == NAMED):
        # "White should resign, but played 22-18" comes back to the game.
        comes_back = _BUT.intersection(before[-3:]) and before[-1] in (_ENDORSING if first else _NARRATING)
        return LIKELY if comes_back else NAMED
    if _NARRATING.intersection(before) or _SIDES.issuperset(before):
        is_of_this_game = first or previous or not is_subject or not _SIDES.isdisjoint(before)
        return LIKELY if is_of_this_game else NAMED  # not "Wyllie played 4-8 here"
    phrase.supposed = not _SUPPOSING.isdisjoint(after)
    if phrase.supposed:
        return NAMED
    if previous or phrase.before[-1].endswith(":"):
        return LIKELY
    if first:
        return LIKELY if count >= 4 or (phrase.numbered and not is_subject) else NAMED
    return LIKELY if (phrase.numbered or count >= 4) and not is_subject and before[-1] not in _LEADING_ON else NAMED


def _is_parenthesis(text: str, phrase: _Phrase) -> bool:
    """Whether only the first move is spoken of, as in "6-10, but not 9-14, 17-13, 1-6"."""
    if len(phrase.moves) < 3 or not phrase.interrupts or not _VERDICTS.issuperset(_plain(phrase.after)):
        return False
    return "," in text[phrase.starts[0] : phrase.starts[1]] and _plain(phrase.before)[-1] in ("not", "or", "of", "than")


def _plain(words: list[str]) -> list[str]:
    return [folded(found[1]) for word in words if (found := _WORD.match(word))]


def _sentences(game: RawGame) -> Iterator[list[_Phrase]]:
    """The phrases of each sentence."""
    text = game.text
    phrases: list[_Phrase] = []
    words: list[str] = []  # since the last phrase
    heading: list[str] = []
    last_end, last_word, has_words = game.start, "", False
    for start, end, kind in _parts(game):
        gap, part = text[last_end:start], text[start:end]
        numbered = kind == "move" and bool(game.number_before(start, last_end))
        if kind == "aside" or _BLANK_LINE.search(gap):
            ends = True
        elif _FULL_STOP.search(last_word) if last_word else _STOP_AFTER_MOVE.match(gap):
            ends = kind != "sign"
        elif kind == "word" and not last_word and part[0].isupper():
            ends = not has_words or "\n" in gap
        else:
            ends = "\n" in gap and not (has_words and _runs_on(text, last_end, last_word, start, numbered))
        if ends:
            yield phrases
            heading = words if not phrases and not _FULL_STOP.search(last_word) else []
            phrases, words, has_words = [], [], False

        if kind == "word":
            words.append(part)
            has_words = True
            if phrases:
                phrases[-1].after = words
        elif kind == "move":
            if words or not phrases:
                phrases.append(_Phrase(words, gap, numbered))
                phrases[-1].heading = heading if len(phrases) == 1 else []
                phrases[-1].mark = mark[0] if (mark := _MARK.match(text, end)) else ""
                words = []
            phrase = phrases[-1]
            phrase.starts.append(start)
            phrase.moves.append(part.strip("()[]*!?"))
            phrase.since_number = 1 if numbered else phrase.since_number + bool(phrase.since_number)
        last_end = end
        if kind != "sign" or last_word:
            last_word = part if kind in ("word", "sign") else ""
    yield phrases


def _runs_on(text: str, last_end: int, last_word: str, start: int, numbered: bool) -> bool:
    """Whether a sentence goes on over a line break."""
    if folded(last_word).rstrip(",:") in _LEADING_ON:
        return True
    if numbered:
        return False
    line = MOVE.sub("", text[start : start + 200].partition("\n")[0])
    word = next((found[1] for part in line.split() if (found := _WORD.match(part))), "")
    if word.islower() and folded(word) not in _VERDICTS:
        return True
    was_full = last_end >= _LONG_LINE and "\n" not in text[last_end - _LONG_LINE : last_end]
    return was_full and (bool(word) or line.rstrip().endswith("."))


def _parts(game: RawGame) -> Iterator[tuple[int, int, str]]:
    """Where each move and word is. An aside ends a sentence, and a sign, such as "!" or "(A)", is passed over."""
    for item in game.items():
        start, end = span_of(item)
        if not isinstance(item, Token) or game.move_in(item):
            yield start, end, "move"
        elif item.kind == "stray":
            for word in re.compile(r"\S+").finditer(game.text, start, end):
                yield *word.span(), "word" if _WORD.match(word[0]) else "sign"
        else:
            yield start, end, "aside" if item.kind in ("comment", "note", "position", "setup") else "sign"
