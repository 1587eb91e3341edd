"""Check an explanation against a replay of its line. This reads the words, and shares no code with their writer."""

import re
from collections import Counter

from crownhead import Engine, Game

_WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight"]
_NUMBERS = {word: number for number, word in enumerate(_WORDS, 1)}
_PIECES = r"(\w+) (man|men|kings?|pieces?)\b"
_MOVE = r"\b[a-h]?\d+(?:[-x][a-h]?\d+)+\b"


def _board(game: Game) -> dict[str, tuple[str, bool]]:
    """Each occupied square's side, and whether it holds a king, read from the FEN."""
    return {
        item.lstrip("K"): ("Light" if field[0] == "W" else "Dark", item[0] == "K")
        for field in game.fen.split(":")[1:]
        for item in field[1:].split(",")
        if item
    }


def false_claims(game: Game, text: str, line: list[str]) -> list[str]:
    """What the text says that is not so. The line starts in the game's position; an illegal one raises ValueError."""
    game, name = game.copy(), game.rules.square_name
    lost: dict[str, Counter[bool]] = {"Dark": Counter(), "Light": Counter()}
    crowned, movers, positions = [], [], []
    for written in line:
        before, mover = _board(game), game.turn.title()
        move = game.play(written, past_draw=True)
        for square in move.captured:
            side, king = before[name(square)]
            lost[side][king] += 1
        if _board(game)[name(move.end)][1] and not before[name(move.start)][1]:
            crowned.append((mover, name(move.end)))
        movers.append(mover)
        positions.append(game.copy())

    subject = next(iter(re.findall("Dark|Light", text)), movers[0])
    other = "Dark" if subject == "Light" else "Light"
    checks = {f"{move} is played": move in line for move in re.findall(_MOVE, text)}
    for verbs, loser in [("takes?|taken", other), ("give|given|loses only|lost only", subject)]:
        for number, noun in re.findall(rf"(?:{verbs}) {_PIECES}", text):
            wrong_kind = {"m": lost[loser][True], "k": lost[loser][False], "p": 0}[noun[0]]
            count = _NUMBERS.get(number) or int(number)
            checks[f"{loser} loses {number} {noun}"] = lost[loser].total() == count and not wrong_kind
    if "for nothing" in text:
        checks["nothing is given"] = not lost[subject].total()
    if found := re.search(rf"lets \w+ (?:jump|give .* with) ({_MOVE})|answers ({_MOVE})", text):
        checks["the reply comes next"] = line[1] in found.groups() and movers[1] == subject
    if found := re.search(r"within (\w+) moves", text):
        checks["in that many moves"] = movers.count(subject) <= _NUMBERS[found[1]]
    if found := re.search(r"crown on (\w+)", text):
        checks["a king is made there"] = (subject, found[1]) in crowned
    if "opens the back row" in text:
        left = re.split("[-x]", line[0])[0]
        checks["on the square that was left"] = (subject, left) in crowned
    if found := re.search(r"piece on (\w+)", text):
        attack = line.index(re.findall(_MOVE, text)[0])
        checks["the piece cannot escape"] = _cannot_escape(positions[attack], found[1])
    if "without a move" in text:
        checks["the game ends"] = game.outcome is not None and game.outcome.winner == subject.lower()
    if "With perfect play" in text and "wins" in text:
        checks["the move wins"] = Engine().search(Game(game.rules, game.fen), nodes=1_000_000).score < -1000
    return [claim for claim, holds in checks.items() if not holds]


def false_claims_about_move(game: Game, text: str, played: list[str]) -> list[str]:
    """The same, for sentences that show a better move but speak of the one played. `played` is that move's line."""
    game, checks = Game(game.rules, game.fen), {}
    moves = [game.play(written, past_draw=True) for written in played[:4]]
    if "No piece is lost at once" in text:
        checks["no piece is lost"] = not any(move.captured for move in moves[1::2])
    if "is now lost" in text:
        for _ in moves[1:]:
            game.undo()
        checks["the ending is lost"] = Engine().search(game, nodes=1_000_000).score > 1000
    return [claim for claim, holds in checks.items() if not holds]


def _cannot_escape(game: Game, square: str) -> bool:
    name = game.rules.square_name
    if _board(game).get(square, ("", False))[0] != game.turn.title():
        return False
    for move in game.legal_moves:
        game.play(move)
        now_on = name(move.end) if name(move.start) == square else square
        taken = any(now_on in map(name, reply.captured) for reply in game.legal_moves)
        game.undo()
        if not taken:
            return False
    return True
